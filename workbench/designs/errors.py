"""A failure inside a designer's code, told as their line and the seed that replays it."""

import linecache
import sysconfig
import traceback
from functools import lru_cache
from pathlib import Path

from workbench.designs.files import PACKAGE, shown
from workbench.kit.errors import WorkbenchError

ENDLESS = "The rules were still busy with one move after several seconds. Look for a loop that never ends."
_LIBRARIES = [Path(sysconfig.get_path(name)).resolve() for name in ("stdlib", "purelib", "platlib")]


class Stuck(BaseException):
    """Breaks into rules that do not come back. Not an Exception, so that they cannot catch it by accident."""

    def __str__(self) -> str:
        return ENDLESS


class RuleError(WorkbenchError):
    """Rule or bot code failed. `seed` and `bots` replay the game, and `file` and `line` say where."""

    def __init__(self, problem: str, file: str = "", line: int = 0, function: str = "") -> None:
        super().__init__(problem, file, line, function)
        self.problem, self.file, self.line, self.function = problem, file, line, function
        self.seed: int | None = None
        self.bots: tuple[str, ...] = ()
        self.picks: tuple[int, ...] = ()
        """The moves up to the failure, if they were steered and so do not follow from the seed."""
        self.is_a_limit = False
        """Whether the game only went beyond what the compiled lane can hold."""
        self.needs_python = False
        """Whether it is a limit that the plain lane does not have, so that the game can be played there."""

    @classmethod
    def caused_by(cls, error: BaseException) -> "RuleError":
        if isinstance(error, RuleError):
            return error
        if isinstance(error, SyntaxError):
            return cls(f"SyntaxError: {error.msg}", error.filename or "", error.lineno or 0)
        problem = (
            str(error) if isinstance(error, WorkbenchError | Stuck) else f"{type(error).__name__}: {error}"
        )
        for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
            if is_designers(frame.f_code.co_filename):
                return cls(problem, frame.f_code.co_filename, line, frame.f_code.co_name)
        return cls(problem)

    def in_game(self, seed: int, bots: tuple[str, ...]) -> "RuleError":
        self.seed, self.bots = seed, bots
        return self

    @property
    def in_brief(self) -> str:
        return f"{Path(self.file).name}, line {self.line}: {self.problem}" if self.line else self.problem

    def __str__(self) -> str:
        lines = [self.problem, *quoted(self.file, self.line, self.function)]
        if self.seed is not None:
            bots = f", bots={list(self.bots)}" if self.bots else ""
            lines.append(f"Replay it with design.play(seed={self.seed}{bots}).")
        return "\n".join(lines)


def quoted(file: str, line: int, function: str) -> list[str]:
    """Where a line is, and what it says."""
    if not line:
        return []
    inside = f", in {function}" if function.isidentifier() else ""
    text = linecache.getline(file, line).strip()
    return [f"  {shown(Path(file))}, line {line}{inside}", *([f"    {text}"] if text else [])]


@lru_cache(maxsize=4096)
def is_designers(file: str) -> bool:
    """Whether a source file is a game's, not the workbench's or a library's."""
    if file == "<string>" or file.startswith("<frozen"):
        return False
    path = Path(file).resolve()
    if path.is_relative_to(PACKAGE):
        return path.is_relative_to(PACKAGE / "games")
    return not any(path.is_relative_to(library) for library in _LIBRARIES)
