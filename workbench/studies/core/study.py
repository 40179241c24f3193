"""What every study is, and how one is run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.learning.reporting import weakness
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

    def run(self, runner: Runner) -> None:
        """Play the games, keeping what they show in the study as it goes."""
        raise NotImplementedError

    def study_result(self) -> StudyResult | None:
        """From the games so far. It may be called between any two batches, and is None while there are too few."""
        raise NotImplementedError


def carry_out(study: Study, runner: Runner) -> StudyResult | None:
    """A study that is cancelled or interrupted keeps what it has. Ctrl-C before it has anything is passed on."""
    try:
        runner.prepare(study.designs)
        study.run(runner)
    except (Stopped, KeyboardInterrupt) as stop:
        found = study.study_result()
        if found is not None:
            found.interrupted = True
        elif isinstance(stop, KeyboardInterrupt):
            raise
        return found
    if (found := study.study_result()) and (warning := weakness(runner.sample(study.designs[-1]).job)):
        graver = sum(finding.level > Level.NOTE for finding in found.findings)
        found.findings.insert(max(graver, 1), Finding(Level.NOTE, warning))
    return found
