"""Errors whose message is written for a designer, and so is shown without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_NAMES_LISTED = 40


class WorkbenchError(Exception):
    """Something a designer can put right. The message names the place and the cure."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of the workbench's own stack.
        return [f"{type(self).__name__}: {self}"]


class InputError(WorkbenchError, ValueError):
    """A bad name, value, option or file."""


def unknown(kind: str, name: object, valid: Iterable[str]) -> InputError:
    """The error for a name that is not among the valid ones."""
    names = list(valid)
    close = get_close_matches(str(name), names, n=1)
    guess = f" Did you mean {close[0]!r}?" if close else ""
    listed = ", ".join(names[:_MOST_NAMES_LISTED])
    if len(names) > _MOST_NAMES_LISTED:
        listed += f" and {len(names) - _MOST_NAMES_LISTED:,} more"
    choices = f"Choose from: {listed}." if names else "There are none."
    return InputError(f"There is no {kind} called {name!r}.{guess} {choices}")


def pick(kind: str, name: object, valid: Iterable[str]) -> str:
    """The valid name that `name` spells, whatever its case and outer spaces."""
    names = list(valid)
    if name in names:
        return str(name)
    wanted = str(name).strip().casefold()
    for candidate in names:
        if candidate.casefold() == wanted:
            return candidate
    raise unknown(kind, name, names)


def listing(problems: list[str], what: str) -> str:
    """One problem by itself, or several under a heading."""
    more = ["..."] * (len(problems) > _MOST_NAMES_LISTED)
    return "\n  ".join(
        [f"There are {len(problems):,} {what}:"] * (len(problems) > 1) + problems[:_MOST_NAMES_LISTED] + more
    )
