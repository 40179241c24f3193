"""One thread's or process's share of a batch of training games."""

from array import array
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from workbench.bots.learned import self_play
from workbench.bots.learned.agents import agent_with
from workbench.bots.learned.model import CardTable, new_network
from workbench.bots.learned.network import FIRST_CARD, ROWS
from workbench.bots.learned.self_play import Learner, PastSelf
from workbench.bots.learned.vectors import Matrix, zero_matrix
from workbench.bots.learned.weights import Record, Weights
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import peeks, watchdog
from workbench.engine.agents import Agent
from workbench.kit import Game
from workbench.simulation.batch import Job

if TYPE_CHECKING:
    from workbench.compiler.machine import Code, Machine

MOST_GAMES = 1 << 14
"""In one share."""
_ROOM = 8
_MOST_DECISIONS = 8192


class TrainingGame(NamedTuple):
    seed: int
    team: int
    """The team that learns, or -1 for all."""
    rival: int
    """The index of the bot in the other seats, or -1 for a past self."""
    peeked_field: int = 0
    peeking_team: int = 0
    """As for `peeks.allow`."""


_WORDS = len(TrainingGame._fields)


class Settings(NamedTuple):
    """Of one batch, in the order in which `self_play` reads them."""

    return_scale: float
    advantage_scale: float
    score_scale: float
    advantage_lambda: float
    value_lambda: float
    """How far the advantage, and the value's target, trust later results over later values."""
    imitation: float
    """How strongly it is drawn towards the teacher's moves."""
    entropy: float
    """How strongly the policy is drawn towards uniform play, as a share of a typical advantage."""
    barrier: float
    """The same for a log barrier, which pulls as hard on a rare move as on a common one."""
    exploration: float
    """The chance of a random move, in a game that explores."""
    variation: int = 0
    """Which of the setup's is played, if it has any."""


class Setup(NamedTuple):
    """What stays the same throughout a training."""

    snapshot: DesignSnapshot
    record: Record
    rivals: tuple[Agent, ...]
    """The game's own bots. The first is also the teacher."""
    variations: tuple[DesignSnapshot, ...] = ()
    """Designs with the same cards, which are played in place of `snapshot`."""

    def new_game(self, seed: int) -> Game:
        """It keeps what the learner and its rivals need."""
        learner = agent_with(Weights(record=self.record), ())
        return Job(self.snapshot, (learner, *self.rivals)).new_game(seed)


class Share(NamedTuple):
    """The sums over some games. All are whole numbers, so shares add up to the same in any order."""

    rows: Any
    weight_gradients: Any
    card_gradients: Any
    totals: Any


class Actor:
    """It reads `weights` and `past` in place. With no `code`, it plays in Python."""

    def __init__(self, setup: Setup, weights: Matrix, past: Matrix, code: "Code | None") -> None:
        self._setup, self._code = setup, code
        self.cards = CardTable(setup.new_game(0))
        network = new_network(weights, self.cards, setup.record, room=_ROOM)
        self._past = PastSelf(new_network(past, self.cards, setup.record))
        self._vector_gradients = zero_matrix(len(network.vectors), np.int32)
        self._weight_gradients, self._touched = zero_matrix(ROWS, np.int32), np.zeros(ROWS, np.int8)
        self._totals, self._settings = (
            np.zeros(self_play.TOTALS, np.int64),
            array("d", [0.0] * len(Settings._fields)),
        )
        self._learner = Learner(
            network,
            self._vector_gradients,
            self._weight_gradients,
            self._touched,
            array("d", bytes(8 * len(network.ends))),
            array("q", bytes(8 * self_play.STEP * _MOST_DECISIONS)),
            self._totals,
            self._settings,
        )
        self._numbers = np.zeros(_WORDS * MOST_GAMES + 1, np.int64)
        self._machine: Machine | None = None

    def play(
        self,
        games: Sequence[TrainingGame],
        settings: Settings,
        card_vectors: tuple[Matrix, Matrix],
        cancelled: Callable[[], bool] = watchdog.never,
    ) -> Share:
        self._settings[:] = array("d", settings)
        if (designs := self._setup.variations) and designs[settings.variation] is not self._setup.snapshot:
            self._setup, self._machine = self._setup._replace(snapshot=designs[settings.variation]), None
        for network, vectors in zip((self._learner.network, self._past.network), card_vectors, strict=True):
            np.asarray(network.vectors)[FIRST_CARD:] = vectors
        if self._code is None:
            self._play_plain(games, cancelled)
        else:
            self._play_compiled(self._code, games, cancelled)
        return self._take_share()

    def _take_share(self) -> Share:
        self._touched[self_play.FIRST_DENSE_ROW :] = 1
        rows = np.flatnonzero(self._touched)
        share = Share(
            rows,
            self._weight_gradients[rows],
            self._vector_gradients[FIRST_CARD:].copy(),
            self._totals.copy(),
        )
        self._weight_gradients[rows] = self._touched[:] = self._vector_gradients[:] = self._totals[:] = 0
        return share

    def _play_plain(self, games: Sequence[TrainingGame], cancelled: Callable[[], bool]) -> None:
        for seed, team, rival, field, peeking_team in games:
            with watchdog.running_rules(cancelled):
                opponent = self._past if rival < 0 else self._setup.rivals[rival]
                teacher, self._learner.network.rival = next(iter(self._setup.rivals), None), rival + 1
                game = self._setup.new_game(seed)
                peeks.allow(game, field, peeking_team)
                self_play.play_and_learn(game, self._learner, opponent, team, teacher)

    def _play_compiled(
        self, code: "Code", games: Sequence[TrainingGame], cancelled: Callable[[], bool]
    ) -> None:
        from workbench.compiler.machine import retry_with_more_memory
        from workbench.compiler.runtime import entries

        self._numbers[: _WORDS * len(games)], self._numbers[_WORDS * len(games)] = np.ravel(games), -1

        @retry_with_more_memory
        def attempt(code: "Code") -> None:
            machine, self._machine = self._machine or self._loaded(code), None
            try:
                machine.call(entries.train, self._request, cancelled)
            except BaseException:
                self._take_share()
                raise
            self._machine = machine

        attempt(code)

    def _loaded(self, code: "Code") -> "Machine":
        """Packing a design takes longer than a batch, so it is done once."""
        from workbench.compiler.machine import Machine
        from workbench.compiler.runtime.entries import Request
        from workbench.simulation.compiled import compiled_agents

        game = self._setup.new_game(0)
        rivals = compiled_agents(code, game, self._setup.rivals)
        self._request = Request(rivals, numbers=self._numbers, learner=self._learner, past=self._past)
        machine = Machine(code, np.empty(4 * code.area, np.int64))
        machine.load(game, self._request)
        return machine
