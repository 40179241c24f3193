"""A design's bots, and training the one that learns."""

import math
from numbers import Real
from typing import TYPE_CHECKING

from workbench.bots import bot_names
from workbench.bots.learned.agents import LEARNED
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.referee import GAMES_PER_RUN
from workbench.kit.dice import LARGEST_SEED
from workbench.kit.errors import InputError
from workbench.simulation.run import plan_of, whole_number

if TYPE_CHECKING:
    from workbench.api.training import TrainingResult
    from workbench.widgets.bots_panel import BotsPanel


class Bots:
    _history: DesignHistory

    @property
    def _snapshot(self) -> DesignSnapshot:
        raise NotImplementedError

    @property
    def bots(self) -> list[str]:
        """The bots that can play it. The first is the default for `simulate` and `play`."""
        return list(dict.fromkeys([*bot_names(self._snapshot), LEARNED]))

    def train(
        self,
        games: int | None = None,
        *,
        seconds: float | None = None,
        seed: int = 0,
        fresh: bool = False,
        engine: str = "auto",
        workers: int | None = None,
        scheduler: str | None = None,
        progress: bool = True,
    ) -> "TrainingResult":
        """Train the bot `learned` for so many more games or seconds, or else until it stops improving.

        It goes on from the weights that it has, unless `fresh`. Interrupting it keeps what it has learned.
        """
        from workbench.api.training import TrainingResult, run
        from workbench.learning.background import background_of
        from workbench.learning.preparing import new_training
        from workbench.learning.training import FULL, Budget

        if seconds is not None and not (isinstance(seconds, Real) and 0 < seconds < math.inf):
            raise InputError(f"seconds is {seconds!r}. Use a number above 0, or leave it out.")
        count = math.inf if games is None else whole_number("games", games, 1, GAMES_PER_RUN)
        budget = FULL if games is None and seconds is None else Budget(count, seconds or math.inf)
        seed, plan = whole_number("seed", seed, 0, LARGEST_SEED), plan_of(engine, workers, scheduler)
        background = background_of(self._history)
        with background.held_back():
            saves = self._history.is_followed
            training = new_training(self._snapshot, budget, fresh=fresh, saves=saves, seed=seed, plan=plan)
            run(training, progress)
        return TrainingResult(training)

    def bots_panel(self) -> "BotsPanel":
        """A widget that trains `learned` in the background, with a live curve of its strength."""
        from workbench.widgets.bots_panel import BotsPanel

        return BotsPanel(self._history)
