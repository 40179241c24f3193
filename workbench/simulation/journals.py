"""What a probe is given for a batch of games, and the journal that it brings back."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.designs.errors import RuleError
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.probes import Probe
from workbench.engine.probes.ablation import Ablation, blank_places
from workbench.engine.probes.recorder import (
    END,
    HELD,
    MOVE,
    OFFER,
    OPTIONS,
    RANDOM_PICK,
    ROW,
    SCORE,
    SCORE_STEPS,
    Recorder,
)
from workbench.engine.probes.steering import Steerer
from workbench.kit import Card
from workbench.kit.dice import Dice

Numbers = NDArray[np.int64]
NEVER = 1 << 40
_ROOM = ROW << 23
"""The size of the journal's buffer. It can be large, as memory is not committed until it is written."""


@dataclass(frozen=True, eq=False)
class Steering:
    """Game i has the deal `seeds[i]`, and begins with the moves `scripts[i]`, given by their numbers.

    After those, the `hunters` (seats, as bits) may overrule their bots, and pick a habit with odds by `weights`,
    which has one for each of `steering.HABITS`. Where the habits on offer weigh 1 on average, they do so in a
    share `boldness` of their decisions, and the odds of it grow with that average.
    """

    seeds: Sequence[int]
    scripts: Sequence[Sequence[int]]
    hunters: int
    weights: NDArray[np.float64]
    boldness: float | NDArray[np.float64]
    """For all games, or for each."""
    last_rounds: int | Numbers = NEVER
    """After this round, the bots are left to themselves."""
    habits: Sequence[int] = ()
    leanings: NDArray[np.float64] | None = None
    """Each game's own weights for `habits`: a row for each game, a column for each habit."""


class Blanking(NamedTuple):
    """Each of a job's blanks stands in at random. `Ablation` explains the fields."""

    chance: int
    skips_hidden: bool
    pick_kind: int = 0
    pick_chance: int = 0


@dataclass(frozen=True)
class Rows:
    """Some rows of a journal, by column, in the order in which they happened. `game` counts from the batch's first."""

    game: Numbers
    round: Numbers
    seat: Numbers
    subject: Numbers
    amount: Numbers
    place: Numbers
    """Its row in the journal."""

    def where(self, kept: NDArray[np.bool_]) -> "Rows":
        return Rows(*(column[kept] for column in vars(self).values()))

    def matching(self, subject: int | None, seat: int | None) -> NDArray[np.bool_]:
        """None matches any."""
        found = np.ones(len(self.game), bool)
        for column, wanted in ((self.subject, subject), (self.seat, seat)):
            if wanted is not None:
                found &= column == wanted
        return found


class Journal:
    def __init__(self, rows: Numbers, events: Sequence[str]) -> None:
        self._rows, self.names = rows, tuple(events)

    @property
    def room_to_grow(self) -> float:
        """How many times larger the next batch may be, with plenty to spare for games that are longer."""
        return _ROOM / 32 / max(self._rows.size, 1)

    def events(self, name: str) -> Rows:
        """The subject is the card's index, or -1, and the amount is the event's total."""
        return self._of_kind(self.names.index(name) if name in self.names else len(self.names))

    @cached_property
    def moves(self) -> Rows:
        """The subject is the move's habit, and the amount its number among the legal moves."""
        return self._of_kind(MOVE)

    @cached_property
    def options(self) -> Numbers:
        """How many legal moves there were at each of `moves`."""
        return self._of_kind(OPTIONS).amount

    @cached_property
    def offers(self) -> Rows:
        """A row for each legal move that names a card, before the row of the move that was made."""
        return self._of_kind(OFFER)

    @cached_property
    def held(self) -> Rows:
        """With `Blanking`, the first time that a team, as `seat`, holds a card: its place, and 1 if it is a blank."""
        return self._of_kind(HELD)

    @cached_property
    def random_picks(self) -> Rows:
        """Likewise for each option of a random pick: the amount is twice their number, plus 1 if it was taken."""
        return self._of_kind(RANDOM_PICK)

    @cached_property
    def scores(self) -> tuple[Rows, NDArray[np.float64]]:
        """Each seat's score at the first decision of each round. Empty if the game has no score."""
        rows = self._of_kind(SCORE)
        return rows, rows.amount / SCORE_STEPS

    def picks(self, game: int) -> tuple[int, ...]:
        """The moves that play a game again."""
        first, last = np.searchsorted(self.moves.game, [game, game + 1])
        return tuple(self.moves.amount[first:last].tolist())

    @cached_property
    def _kinds(self) -> Numbers:
        return np.ascontiguousarray(self._rows[:, 0])

    @cached_property
    def _ends(self) -> Numbers:
        return np.flatnonzero(self._kinds == END)

    def _of_kind(self, kind: int) -> Rows:
        places = np.flatnonzero(self._kinds == kind)
        _, round, seat, subject, amount = self._rows[places].T
        return Rows(np.searchsorted(self._ends, places), round, seat, subject, amount, places)


def ablation_for(
    snapshot: DesignSnapshot, blanks: Sequence[Card], blanking: Blanking | None, seed: int
) -> Ablation:
    ablation: Any = Ablation(originals=[snapshot.cards[blank.index] for blank in blanks], blanks=list(blanks))
    if blanks:
        ablation.places = blank_places(blanks, len(snapshot.cards))
    if blanking:
        vars(ablation).update(blanking._asdict(), seed=seed)
        ablation.noted = array("q", [0]) * (len(blanks) * snapshot.seats)
    found: Ablation = ablation
    return found


def recorder_for(*, play: bool, offers: bool, holdings: bool) -> Recorder:
    recorder: Any = Recorder(notes_play=play, notes_offers=offers)
    if play or holdings:
        recorder.log, recorder.room = np.empty(_ROOM, np.int64), _ROOM
    found: Recorder = recorder
    return found


def steerer_for(steering: Steering | None, seed: int, games: range) -> Steerer:
    steerer: Any = Steerer(dice=Dice(0), stream_seed=seed)
    if steering is not None:
        scripts = steering.scripts[games.start : games.stop]
        steerer.seeds = list(steering.seeds[games.start : games.stop])
        steerer.starts = np.cumsum([0, *map(len, scripts)], dtype=np.int64)
        steerer.scripts = np.concatenate([np.asarray(script, np.int64) for script in scripts])
        steerer.hunters, steerer.weights = steering.hunters, np.array(steering.weights, np.float64)
        count, these = len(steering.seeds), slice(games.start, games.stop)
        steerer.boldnesses = np.full(count, steering.boldness, np.float64)[these]
        steerer.last_rounds = np.full(count, steering.last_rounds, np.int64)[these]
        if steering.leanings is not None and len(steering.habits):
            steerer.habits = np.array(steering.habits, np.int64)
            steerer.leanings = np.array(steering.leanings[these], np.float64).ravel()
    found: Steerer = steerer
    return found


def journal_of(probe: Probe | None, events: Sequence[str]) -> Journal | None:
    if probe is None or not probe.recorder.room:
        return None
    if probe.recorder.used > probe.recorder.room:
        raise RuleError(
            f"A few games made over {_ROOM // ROW:,} moves and events, too many to study. Lower round_limit."
        )
    return Journal(np.asarray(probe.recorder.log[: probe.recorder.used]).reshape(-1, ROW).copy(), events)
