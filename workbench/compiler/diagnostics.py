"""Why something cannot be compiled, and where compiled code can fail."""

from typing import NamedTuple

from workbench.designs.errors import quoted


class Place(NamedTuple):
    """A line of a designer's code."""

    file: str = ""
    line: int = 0
    function: str = ""


class Site(NamedTuple):
    problem: str
    place: Place


class Note(NamedTuple):
    text: str
    place: Place

    def __str__(self) -> str:
        return "\n".join([self.text, *quoted(*self.place)])


class Unsupported(Exception):
    """Code outside the subset that compiles."""

    def __init__(self, what: str, cure: str) -> None:
        super().__init__(what, cure)
        self.what, self.cure = what, cure
        self.place = Place()
        self.callers: tuple[object, ...] = ()
        """The functions through which it was reached."""

    @property
    def note(self) -> Note:
        return Note(f"{self.what}. {self.cure}.", self.place)

    def __str__(self) -> str:
        return str(self.note)


STOPPED = "stopped"
OVERFLOW = (
    "A whole number grew past 9,223,372,036,854,775,807, the most that compiled rules can hold. "
    "Cap it with min(), or use the plain engine."
)
FULL = "The game has outgrown its memory. Look for a pile or a list that only ever grows."
