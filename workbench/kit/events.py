"""What rules announce. Events feed the log, the stepping and the statistics."""

from collections.abc import Mapping
from string import Formatter
from typing import Literal

Effect = Literal["", "harm", "help", "summon", "spell", "move"]


def holes_in(text: str) -> tuple[str, ...]:
    """The names between braces, each once, in order."""
    return tuple(dict.fromkeys(name for _, name, _, _ in Formatter().parse(text) if name is not None))


class Event:
    """A kind of thing that happens, such as `Event("hit", "{card} hits {target} for {damage}")`.

    `announce` fills the holes in order. Statistics count the event by the card in `{card}`, credit it to
    the seat in `{player}`, and add up the hole named by `total`. With an `effect`, the board draws an
    arrow to `{target}` and shows the total there. Three effects are brief animations instead: a "summon" or
    a "spell" at `{target}`, and a "move" of `{card}` across a map from `{target}`.
    """

    __slots__ = ("effect", "holes", "name", "text", "total")

    def __init__(self, name: str, text: str, *, total: str = "", effect: Effect = "") -> None:
        self.name = name
        self.text = text
        self.total = total
        self.effect = effect
        self.holes = holes_in(text)
        if not all(hole.isidentifier() for hole in self.holes):
            raise ValueError(f"give each hole in {text!r} a plain name, such as {{card}}")
        if total and total not in self.holes:
            raise ValueError(f"total={total!r} names no hole in {text!r}")

    def place_of(self, hole: str) -> int:
        """Which of the announced values fills `hole`, or -1."""
        return self.holes.index(hole) if hole in self.holes else -1

    def __repr__(self) -> str:
        return f"Event({self.name!r}, {self.text!r})"


DRAWN = Event("drawn", "{player} draws {card}")
PLAYED = Event("played", "{player} plays {card}")
ROUND = Event("", "Round {number}")
PHASE = Event("", "{name}")


class Rate:
    """A figure for each card: what the events that name it are worth, on average.

    `Rate("round_chance", {TOOK: 1, TIED: 0.5, LOST: 0})`, in a game's `rates`, is a column of the results.
    """

    def __init__(self, name: str, worths: Mapping[Event, float]) -> None:
        self.name = name
        self.worths = dict(worths)
