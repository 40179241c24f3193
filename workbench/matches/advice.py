"""What a bot makes of a game: its ranking of the moves, and each seat's chance of winning."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.bots import seat_bots
from workbench.designs.errors import RuleError
from workbench.engine import referee
from workbench.engine.agents import Agent
from workbench.engine.views import Viewer
from workbench.engine.watchdog import Cancelled, never
from workbench.kit.errors import InputError
from workbench.kit.game import EVERYONE
from workbench.matches.recording import Recording
from workbench.simulation.evaluation import Evaluator

PLAYOUTS = 200
_MOST_POINTS = 96


class Ranked(NamedTuple):
    """`weight` is a search's share of iterations, greedy's score, or 1 for the choice of any other bot."""

    move: str
    weight: float
    value: float


def ranking(
    recording: Recording, index: int, viewer: Viewer, bot: Agent, cancelled: Callable[[], bool] = never
) -> list[Ranked]:
    """Best first, with the dice that the bot would have in that seat. Empty unless the viewer may see the moves."""
    labels = [choice.label for choice in recording.choices(index, viewer)]
    if not labels:
        return []
    game = recording.position_for_bots(index, viewer, [bot])
    with recording.blamed_on_rules():
        if bot.rate is None:
            moves = referee.legal_moves(game)
            chosen = moves.index(referee.ask(bot, game, list(moves)))
            ratings = [(float(at == chosen),) * 2 for at in range(len(moves))]
        else:
            referee.use_bots_dice(game)
            ratings = list(Evaluator(recording.snapshot, [bot], cancelled).rate(game, bot.effort))
    ranked = dict.fromkeys(Ranked(label, *rating) for label, rating in zip(labels, ratings, strict=False))
    return sorted(ranked, key=lambda move: (-move.weight, -move.value))


def turning_points(recording: Recording, viewer: Viewer) -> list[int]:
    """The frames that complete a move, thinned by a power of two so that most stay listed as the game grows."""
    frames = [at for at, frame in enumerate(recording.frames) if frame.settled and frame.known_to(viewer)]
    stride = 1 << (len(frames) // _MOST_POINTS).bit_length()
    return sorted({*frames[::stride], *frames[-1:]})


def chances(
    recording: Recording,
    indexes: Sequence[int],
    viewer: Viewer,
    bots: Sequence[Agent],
    playouts: int = PLAYOUTS,
    cancelled: Callable[[], bool] = never,
) -> Iterator[list[float]]:
    """At each frame, each seat's share of wins when `bots` play on from what the viewer knows."""
    if any(bot.strategy for bot in bots):
        raise InputError("The bot solved cannot play on from cards that are dealt again. Use learned.")
    evaluator = Evaluator(recording.snapshot, bots, cancelled)
    for index in indexes:
        game = recording.position_for_bots(index, None, bots)
        if game.over:
            yield [float(referee.winning_seats(game) >> seat & 1) for seat in range(len(bots))]
            continue
        with recording.blamed_on_rules():
            # The same dice at every frame, so that the line moves with the game and not with luck.
            wins = evaluator.wins_from(game, EVERYONE if viewer is None else 1 << viewer, playouts, 0)
        yield [count / playouts for count in wins]


@dataclass
class Advice:
    """The advice computed so far for one position."""

    ticket: int
    playing_on: str
    ranking: list[Ranked] | None = None
    chances: dict[int, list[float]] = field(default_factory=dict)
    """By frame."""
    done: bool = False
    error: RuleError | None = None


class Adviser:
    """Works in the background. Each request cancels the one before, but the chances found so far are kept."""

    def __init__(self, report: Callable[[Advice], None]) -> None:
        self._report = report
        self._wanted = threading.Event()
        self._subject: tuple[Recording, Viewer] | None = None
        self._chances: dict[int, list[float]] = {}

    def request(self, ticket: int, recording: Recording, index: int, viewer: Viewer, bot: Agent) -> None:
        self.cancel()
        if self._subject != (recording, viewer):
            self._subject, self._chances = (recording, viewer), {}
        self._wanted = threading.Event()
        self._wanted.set()
        arguments = (ticket, recording, index, viewer, bot, self._chances, self._wanted)
        threading.Thread(target=self._advise, args=arguments, name="adviser", daemon=True).start()

    def cancel(self) -> None:
        self._wanted.clear()

    def _advise(
        self,
        ticket: int,
        recording: Recording,
        index: int,
        viewer: Viewer,
        bot: Agent,
        known: dict[int, list[float]],
        wanted: threading.Event,
    ) -> None:
        def cancelled() -> bool:
            return not wanted.is_set()

        bots = seat_bots(recording.snapshot, None)
        advice = Advice(ticket, bots[0].name, chances=known)
        try:
            advice.ranking = ranking(recording, index, viewer, bot, cancelled)
            points = turning_points(recording, viewer)
            # Coarse to fine, so that the whole line appears early.
            order = sorted(range(len(points)), key=lambda at: -(at & -at or len(points)))
            missing = [points[at] for at in order if points[at] not in known]
            found = chances(recording, missing, viewer, bots, cancelled=cancelled)
            for frame in missing:
                if cancelled():
                    return
                self._report(advice)
                known[frame] = next(found)
        except Cancelled:
            return
        except RuleError as error:
            advice.error = error
        advice.done = True
        if not cancelled():
            self._report(advice)
