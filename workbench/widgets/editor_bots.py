"""Which bots play the live balance, and the training that goes on behind it."""

from collections.abc import Callable
from dataclasses import replace

from workbench.bots import Lineup, bot_names, default_bot, names_in, question_bots, seat_bots
from workbench.bots.learned import agents, store
from workbench.bots.solved.agents import SOLVED
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import Agent
from workbench.kit.errors import InputError
from workbench.learning import reporting
from workbench.learning.background import background_of
from workbench.simulation.batch import Job


class EditorBots:
    """Until bots are chosen, it follows the best quick one."""

    def __init__(self, history: DesignHistory, lineup: Lineup, trains: bool) -> None:
        self._history, self._trains, self._is_chosen = history, trains, lineup is not None
        self._rules = history.current.rules
        self._bots = _without_solved(seat_bots(history.current, lineup))
        self._guests = tuple(bot for bot in self._bots if not bot.model)
        self._background = background_of(history)
        self._names = self._learned_names(lineup)

    def choose(self, names: list[str]) -> None:
        self._bots = _without_solved(seat_bots(self._history.current, names, self._guests))
        self._names, self._is_chosen = self._learned_names(names), True

    def choices(self) -> list[str]:
        offered = [name for name in bot_names(self._history.current) if name not in (agents.ADAPTED, SOLVED)]
        return list(dict.fromkeys([*offered, *(bot.name for bot in self._guests)]))

    def jobs(self, edited: DesignSnapshot, saved: DesignSnapshot) -> tuple[Job, Job]:
        """If `learned` has trained under the rules of only one, it plays both, or the bots would be what differs."""
        one, other = self._job(edited), self._job(saved)
        if self._is_chosen or bool(one.bots[0].model) == bool(other.bots[0].model):
            return one, other
        learned = one.bots[0] if one.bots[0].model else other.bots[0]
        return replace(one, bots=(learned,) * edited.seats), replace(other, bots=(learned,) * saved.seats)

    def _job(self, snapshot: DesignSnapshot) -> Job:
        if self._history.current.rules is not self._rules:
            self._reseat(self._history.current)
        if not self._is_chosen:
            return Job(snapshot, seat_bots(snapshot, question_bots(snapshot)[0]), count_events=False)
        seated = (self._seated(snapshot, seat % len(self._bots)) for seat in range(snapshot.seats))
        return Job(snapshot, tuple(seated), count_events=False)

    def use_idle_time(self, job: Job) -> None:
        """Call it once the figures are in. It trains a bot that has no weights, or adapts one that plays."""
        if self._trains:
            self._background.train_if_needed(job.snapshot)
            if any(bot.model and bot.name == agents.LEARNED for bot in job.bots):
                self._background.adapt(job.snapshot)

    def take_turns_with(self, is_busy: Callable[[], bool]) -> Callable[[], None]:
        """Training waits while `is_busy`. Returns the function that ends this."""
        self._background.must_wait.append(is_busy)
        return lambda: self._background.must_wait.remove(is_busy)

    def note(self, job: Job) -> str:
        """Where the figures come from."""
        learned, training = next((bot for bot in job.bots if bot.model), None), self._background.training
        is_training = training is not None and not self._background.is_adapting
        if not self._trains:
            return ""
        if learned and learned.name == agents.ADAPTED:
            return "From learned, adapted to your edits."
        if learned and not store.fits(learned.model.weights, job.snapshot):
            soon = " It is adapting in the background." * self._background.is_adapting
            return f"From learned as it was trained, not yet adapted to your edits.{soon}"
        if is_training and learned:
            return "From learned, which is still training in the background."
        if is_training:
            return (
                f"From {job.bots[0].name}, which may be weak. A stronger bot is training in the background."
            )
        return reporting.weakness(job)

    def _seated(self, snapshot: DesignSnapshot, at: int) -> Agent:
        """A learned bot is seated anew each time, as its weights change."""
        if at in self._names and store.find(snapshot).weights:
            return seat_bots(snapshot, self._names[at])[0]
        return self._bots[at]

    def _learned_names(self, lineup: Lineup) -> dict[int, str]:
        """By seat, for those that were given by name."""
        names = {at: bot.name for at, bot in enumerate(self._bots) if bot.model and names_in(lineup)}
        return {at: agents.ADAPTED if name == agents.LEARNED else name for at, name in names.items()}

    def _reseat(self, snapshot: DesignSnapshot) -> None:
        """Reloaded rules bring bots of their own, in place of the old ones of the same names."""
        gone, names = {*self._rules.bots}, bot_names(snapshot)
        self._rules = snapshot.rules
        self._guests = tuple(bot for bot in self._guests if bot.function not in gone)
        kept = [
            bot.name if bot.name in names or bot.function not in gone else default_bot(snapshot)
            for bot in self._bots
        ]
        self._bots = tuple(
            bot if bot.model else seat_bots(snapshot, name, self._guests)[0]
            for bot, name in zip(self._bots, kept, strict=True)
        )


def _without_solved(bots: tuple[Agent, ...]) -> tuple[Agent, ...]:
    if any(bot.strategy for bot in bots):
        raise InputError(
            "The bot solved cannot follow a slider. Use learned here, and solved in compare or sweep."
        )
    return bots
