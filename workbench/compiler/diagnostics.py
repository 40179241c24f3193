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
OVERFLOW = "a whole number grew past 9,223,372,036,854,775,807. Cap it with min()."
INEXACT = "a whole number beyond 9,007,199,254,740,992 is mixed with floats. Keep the two apart."
NEGATIVE_POWER = "a whole number was raised to a negative power. Write the base as a float, as in 2.0 ** n."
COMPLEX = "a negative number was raised to a fractional power. Use abs() first."
MANY_DIGITS = "a number was rounded to more than 22 digits. Round to fewer."
FINAL_SIGMA = "a Greek capital sigma was put in lower case. Compare in upper case."
WRONG_TYPE = "a field or a list was given a type that it does not declare. Declare both, as in `int | None`."
UNBUILT_TEXT = (
    "this bot reads the log, and a line of it is text made in play. "
    'Pass the values to announce() instead, as in announce("{player} bids {amount}", player, amount).'
)
RULEBOOK_LIMIT = (
    "the rulebook goes past a limit. Play the game, or simulate with the plain engine, to see where."
)
PYTHON_ONLY = (
    RULEBOOK_LIMIT,
    OVERFLOW,
    INEXACT,
    NEGATIVE_POWER,
    COMPLEX,
    MANY_DIGITS,
    FINAL_SIGMA,
    WRONG_TYPE,
    UNBUILT_TEXT,
)
"""What compiled code may meet in play and cannot do. The run then goes on in Python."""
FULL = "The game has outgrown its memory. Look for a pile or a list that only ever grows."
