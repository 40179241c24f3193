"""Put a solution's information states into words, by playing games until they arise."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import information_states, referee
from workbench.engine.action_keys import action_keys
from workbench.engine.agents import Agent
from workbench.engine.views import View
from workbench.engine.watchdog import running_rules
from workbench.kit import Game, Move, Record
from workbench.kit.dice import Dice
from workbench.kit.layout import words
from workbench.kit.state import Visibility, fields_of
from workbench.matches.recording import Recording, replayed
from workbench.simulation.batch import Job
from workbench.solving.solver import Solution
from workbench.solving.usage import state_frequencies
from workbench.studies.core.evidence import Evidence

MOST_SITUATIONS = 200
_MOST_MOVES = 4000
_RANDOM_ONE_IN = 5
"""Random moves reach the situations that good play avoids."""
_LINES_SHOWN, _FACTS_SHOWN = 6, 3
_NOT_FACTS = ("settings", "players", "player", "winner", "over", "unfinished", "seat")


class Visit(NamedTuple):
    """The first game in which an information state arose."""

    seed: int
    picks: list[int]
    """All of that game's."""
    moves: int
    labels: dict[int, str]
    """By sequence."""


@dataclass
class Situation:
    state: int
    seat: int
    text: str
    frequency: float
    play: list[tuple[str, float]]
    """Each move's label and probability, likeliest first."""
    evidence: Evidence
    facts: dict[str, str] = field(repr=False)
    """All that the seat sees, by name."""

    @property
    def story(self) -> str:
        """Its text, without the seat's secrets."""
        return self.text.partition("; ")[2]


class Situations:
    def __init__(
        self, snapshot: DesignSnapshot, solution: Solution, bot: Agent, cancelled: Callable[[], bool]
    ) -> None:
        self._solution, self._job = solution, Job(snapshot, (bot,) * snapshot.seats)
        self._order = np.argsort(solution.tree.keys)
        self._visits: dict[int, Visit] = {}
        self._recordings: dict[int, Recording] = {}
        dice, made, seed = Dice(0), 0, 0
        with running_rules(cancelled):
            while made < _MOST_MOVES and len(self._visits) < len(self._order):
                made, seed = made + 1 + self._play(seed, dice), seed + 1

    def move_labels(self) -> dict[int, str]:
        """The words for those of the tree's `labels` that came up."""
        codes = self._solution.tree.labels
        return {int(codes[at]): text for visit in self._visits.values() for at, text in visit.labels.items()}

    def commonest(self) -> list[Situation]:
        """In the order of play, with those that differ only in a secret together. No two have the same text."""
        frequencies = state_frequencies(self._solution)
        states = sorted(self._visits, key=lambda state: -frequencies[state])[:MOST_SITUATIONS]
        found = [self._situation(state, float(frequencies[state])) for state in states]
        _tell_apart(found)
        stories = defaultdict[str, float](float)
        for each in found:
            stories[each.story] += each.frequency
        return sorted(
            found,
            key=lambda each: (each.evidence.moves, -round(stories[each.story], 6), each.story, each.text),
        )

    def _play(self, seed: int, dice: Dice) -> int:
        game, picks, bot = self._job.new_game(seed), list[int](), self._job.bots[0]
        referee.start(game)
        while not game.over:
            moves = referee.legal_moves(game)
            at = bot.strategy.find(information_states.key_of(game, game.player.seat)) if moves[1:] else -1
            if at >= 0 and (state := int(self._order[at])) not in self._visits:
                self._visits[state] = Visit(seed, picks, len(picks), self._labels(game, moves, state))
            is_random = dice.below(_RANDOM_ONE_IN) == 0
            picks.append(dice.below(len(moves)) if is_random else moves.index(referee.ask(bot, game, moves)))
            referee.apply(game, moves[picks[-1]])
        return len(picks)

    def _labels(self, game: Game, moves: list[Move], state: int) -> dict[int, str]:
        tree, view = self._solution.tree, View(game, game.player.seat)
        by_key = dict(zip(action_keys(game, moves), moves, strict=True))
        return {at: view.label(by_key[tree.actions[at]]) for at in range(*tree.firsts[state : state + 2])}

    def _situation(self, state: int, frequency: float) -> Situation:
        (seed, picks, moves, labels), snapshot = self._visits[state], self._job.snapshot
        if seed not in self._recordings:
            self._recordings[seed] = replayed([(0, snapshot)], seed, [None] * snapshot.seats, picks)
        recording, seat = self._recordings[seed], int(self._solution.tree.seats[state])
        frames = [frame for frame in recording.frames if frame.moves <= moves]
        seen = recording.view(len(frames) - 1, seat).game
        lines = [
            frame.text(seat)
            for frame in frames
            if frame.moves and frame.kind == "event" and frame.known_to(seat)
        ]
        story = ", ".join(["…"] * (len(lines) > _LINES_SHOWN) + lines[-_LINES_SHOWN:])
        own = ", ".join([snapshot.seat_names[seat], *_own_secrets(seen.players[seat])])
        play = sorted(
            ((label, float(self._solution.probabilities[at])) for at, label in labels.items()),
            key=lambda pair: -pair[1],
        )
        evidence = Evidence(snapshot, seed, self._job.bots, tuple(picks[:moves]), moves=moves)
        text = (
            f"{own}; after {story}" if story else f"{own}; at the start" if seat else f"{own}; first to act"
        )
        return Situation(state, seat, text, frequency, play, evidence, dict(_facts(seen)))


def _own_secrets(player: Record) -> Iterator[str]:
    for each in fields_of(type(player)):
        value = getattr(player, each.name)
        if each.visibility in (Visibility.PRIVATE, Visibility.SECRET) and value not in (None, []):
            yield f"holding {words(value)}" if each.name == "hand" else f"{_name(each.name)} {words(value)}"


def _facts(seen: Game) -> Iterator[tuple[str, str]]:
    for record in [seen, *seen.players]:
        for each in fields_of(type(record)):
            if not each.is_sheet and each.name not in _NOT_FACTS:
                owner = "" if record is seen else f"{record}'s "
                yield owner + _name(each.name), words(getattr(record, each.name))


def _name(field: str) -> str:
    return field.replace("_", " ")


def _tell_apart(situations: list[Situation]) -> None:
    """Add what else is in view, where the log does not mention all that differs."""
    for _ in range(_FACTS_SHOWN):
        for alike in _with_one_text(situations):
            varied = (name for name in alike[0].facts if len({each.facts.get(name) for each in alike}) > 1)
            if name := next(varied, ""):
                for each in alike:
                    each.text += f"; {name}: {each.facts.get(name)}"
    for alike in _with_one_text(situations):
        for number, each in enumerate(alike, 1):
            each.text += f" ({number})"


def _with_one_text(situations: list[Situation]) -> list[list[Situation]]:
    groups = defaultdict(list)
    for situation in situations:
        groups[situation.text].append(situation)
    return [group for group in groups.values() if len(group) > 1]
