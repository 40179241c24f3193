"""What every study is, and how one is run."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, Self

from workbench.designs.errors import RuleError
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.watchdog import never
from workbench.learning.reporting import weakness
from workbench.studies.core.exploiting import trust_finding
from workbench.studies.core.result import Finding, Level, StudyResult
from workbench.studies.core.runner import Runner, Stopped


@dataclass(frozen=True)
class Field:
    """One input of a study's form. A page sends text for each, a truth for a switch, and for rows a list of dicts."""

    name: str
    label: str
    kind: Literal["text", "menu", "switch", "rows"] = "text"
    default: Any = ""
    options: Sequence[tuple[str, str]] = ()
    """A menu's values and their labels. For text, suggestions."""
    parts: Sequence["Field"] = ()
    """The inputs of each row."""
    most: int = 20
    """How many rows there may be."""


class Study:
    """Its constructor checks the options, and raises InputError before any game is played."""

    title: ClassVar[str]
    question: ClassVar[str]
    uses_bots: ClassVar[bool] = True
    """Whether the designer chooses its bots and games."""
    rests_on_bots: ClassVar[bool] = True
    """Whether its answer is only as good as those bots."""
    _snapshot: DesignSnapshot

    @property
    def designs(self) -> Sequence[DesignSnapshot]:
        """Those that a learned bot adapts to. The main one is last."""
        return (self._snapshot,)

    @classmethod
    def suits(cls, snapshot: DesignSnapshot) -> bool:
        return True

    @classmethod
    def form(cls, history: DesignHistory) -> list[Field]:
        """The inputs beyond the games, the seed and the bots."""
        return []

    @classmethod
    def from_form(cls, history: DesignHistory, values: Mapping[str, Any], games: int | None) -> Self:
        raise NotImplementedError

    def prepare(self, runner: Runner) -> None:
        """Get the bots ready."""
        runner.prepare(self.designs)

    def run(self, runner: Runner) -> None:
        """Play the games, keeping what they show in the study as it goes."""
        raise NotImplementedError

    def finish_early(self, runner: Runner) -> None:
        """Once it has been stopped, it may play a moment longer, so as to have something to show."""

    def study_result(self) -> StudyResult | None:
        """From the games so far. It may be called between any two batches, and is None while there are too few."""
        raise NotImplementedError


def carry_out(
    study: Study, runner: Runner, preview: Callable[[StudyResult], object] = lambda found: None
) -> StudyResult | None:
    """A study that is cancelled or interrupted keeps what it has. Ctrl-C before it has anything is passed on."""
    try:
        if study.uses_bots:
            study.prepare(runner)
        study.run(runner)
    except (Stopped, KeyboardInterrupt) as stop:
        runner.cancelled = never
        study.finish_early(runner)
        found = study.study_result()
        if found is not None:
            found.interrupted = True
        elif isinstance(stop, KeyboardInterrupt):
            raise
        return found
    found, snapshot = study.study_result(), study.designs[-1]
    if found and study.uses_bots and study.rests_on_bots:
        preview(replace(found, findings=list(found.findings)))
        notes = [
            Finding(Level.NOTE, warning) for warning in [weakness(runner.sample(snapshot).job)] if warning
        ]
        with suppress(Stopped, KeyboardInterrupt, RuleError):  # the answer itself is whole
            notes[:0] = filter(None, [trust_finding(runner, snapshot)])
        graver = max(sum(finding.level > Level.NOTE for finding in found.findings), 1)
        found.findings[graver:graver] = notes
    return found
