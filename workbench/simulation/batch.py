"""What to play many times, and what comes back."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.bots.learned.luck import Luck, luck_of
from workbench.designs.errors import RuleError
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import histories, peeks
from workbench.engine.agents import Agent, Needs
from workbench.engine.checkpoints import text_code
from workbench.engine.likelihood_tables import add_likelihoods
from workbench.engine.peeks import Peek
from workbench.engine.probes import Probe
from workbench.engine.referee import game_seed, new_game
from workbench.engine.value_tables import add_value_table
from workbench.kit import Card, Game, internals
from workbench.kit.game import Listener
from workbench.simulation.journals import (
    Blanking,
    Journal,
    Steering,
    ablation_for,
    journal_of,
    recorder_for,
    steerer_for,
)

Counts = NDArray[np.int64]
"""One row a card, and a last row for the events that name no card."""


@dataclass(frozen=True)
class Job:
    snapshot: DesignSnapshot
    bots: tuple[Agent, ...]
    seed: int = 0
    rotate: bool = False
    count_events: bool = True
    trace: bool = False
    """Whether to hash every decision, so that two ways of playing can be compared move for move."""
    journal: bool = False
    """Whether to keep every event, move and round's score."""
    blanks: tuple[Card, ...] = ()
    """Blank cards. In game i they replace the cards with the same indexes, for team i % teams."""
    steering: Steering | None = None
    peek: Peek | None = None
    blanking: Blanking | None = None
    offers: bool = False
    """Whether the journal also keeps the cards that each decision offered."""

    def __post_init__(self) -> None:
        """A learned model must be told of the blanks."""
        if any(bot.model and bot.model.blanks != self.blanks for bot in self.bots):
            told = [
                bot._replace(extra=(replace(bot.model, blanks=self.blanks),)) if bot.model else bot
                for bot in self.bots
            ]
            object.__setattr__(self, "bots", tuple(told))

    @property
    def luck(self) -> Luck:
        return luck_of(self.bots)

    def seed_of(self, number: int) -> int:
        return game_seed(self.seed, number) if self.steering is None else int(self.steering.seeds[number])

    def new_game(self, seed: int, listener: Listener | None = None) -> Game:
        """What seats know is tracked only for bots that sample hidden state, as it slows a game."""
        game, samples = new_game(self.snapshot, seed, listener), any(bot.effort for bot in self.bots)
        records = [bot.model.weights.record for bot in self.bots if bot.model]
        internals.track_knowledge(game, samples or any(record.counts_own_deck for record in records))
        if samples:
            add_value_table(game, self.snapshot)
        if any(bot.rate and bot.needs & Needs.RECENT_LINES for bot in self.bots):
            add_likelihoods(game, self.snapshot)
        is_exact = any(bot.strategy for bot in self.bots)
        if is_exact or internals.likelihoods_of(game) or any(record.has_secrets for record in records):
            histories.follow(game, exactly=is_exact)
        if self.peek:
            peeks.allow(game, text_code(self.peek.field), self.peek.team)
        return game

    def probe(self, first: int, games: int) -> Probe | None:
        if not (self.blanks or self.steering or self.journal):
            return None
        return Probe(
            recorder_for(play=self.journal, offers=self.offers, holdings=self.blanking is not None),
            ablation_for(self.snapshot, self.blanks, self.blanking, self.seed),
            steerer_for(self.steering, self.seed, range(first, first + games)),
        )

    def blame(self, error: RuleError, number: int, probe: Probe | None, at: int) -> RuleError:
        """Add the seed and bots of game `number` to `error`, and its moves if steered. `at` is its batch index."""
        error.in_game(self.seed_of(number), tuple(bot.name for bot in self.seated(number)))
        if self.steering is not None and probe is not None and 0 < probe.recorder.used <= probe.recorder.room:
            journal = journal_of(probe, ())
            error.picks = journal.picks(at) if journal else ()
        return error

    def seated(self, number: int) -> tuple[Agent, ...]:
        """The bots of game `number`, by seat. With `rotate`, each moves up one seat a game."""
        shift = number % len(self.bots) if self.rotate else 0
        return self.bots[-shift:] + self.bots[:-shift]


@dataclass(frozen=True)
class Batch:
    """Consecutive games of a job, from number `first`."""

    first: int
    winners: NDArray[np.int8]  # a team (without teams, a seat), DRAW or UNFINISHED
    rounds: NDArray[np.int32]
    moves: NDArray[np.int32]
    trace_hashes: NDArray[np.int64]  # empty unless the job is traced
    payoffs: NDArray[np.float64]  # games x seats
    events: dict[str, Counts]
    totals: dict[str, str]
    """For each event that sums a placeholder of its wording, that placeholder's name."""
    seconds: float
    engine: str = "plain"
    journal: Journal | None = None
    overhead: float = 0.0
    """Further seconds, which do not grow with the games: mostly packing the cards for machine code."""

    def __len__(self) -> int:
        return len(self.winners)

    def without_events(self) -> "Batch":
        return replace(self, events={}, journal=None)


class WorkerPool(NamedTuple):
    """Workers for one job. `submit(first, games)` gives the future of a batch."""

    submit: Callable[[int, int], Future[Batch]]
    size: int
    batch_seconds: float | None = None
