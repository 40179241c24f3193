"""Squares on a grid, and ways across it. A step is to one of the four squares that share a side."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

BLOCKED = 0
"""The cost of a square that cannot be entered."""
FAR = 1_000_000
"""The distance to a square that cannot be reached."""


class Square(NamedTuple):
    """Counted from the top left, from 0. It reads as a spreadsheet's cell does: `Square(2, 3)` is C4."""

    x: int
    y: int

    def distance(self, other: "Square") -> int:
        """In steps, whatever lies between."""
        return abs(self.x - other.x) + abs(self.y - other.y)

    def __str__(self) -> str:
        first, last = divmod(self.x, 26)
        return f"{chr(64 + first) if first else ''}{chr(65 + last)}{self.y + 1}"


Cost = Callable[[int], int]
"""What it costs to step onto the square at a place, or BLOCKED."""


class Area(NamedTuple):
    """A rectangle of squares. Keep each layer of a board in a list, with a square's entry at its `place`."""

    width: int
    height: int

    def holds(self, square: Square) -> bool:
        return 0 <= square.x < self.width and 0 <= square.y < self.height

    def place(self, square: Square) -> int:
        """Row by row from the top left, as a map's tiles are."""
        return square.y * self.width + square.x

    def square(self, place: int) -> Square:
        return Square(place % self.width, place // self.width)

    def neighbours(self, square: Square) -> list[Square]:
        return [other for other in self.within(square, 1) if other != square]

    def within(self, centre: Square, distance: int) -> list[Square]:
        """The squares in range, the centre included, row by row."""
        squares = []
        for y in range(max(centre.y - distance, 0), min(centre.y + distance + 1, self.height)):
            spare = distance - abs(y - centre.y)
            for x in range(max(centre.x - spare, 0), min(centre.x + spare + 1, self.width)):
                squares.append(Square(x, y))
        return squares

    def reachable(self, start: Square, budget: int, cost: Cost) -> list[Square]:
        """The other squares to which some way costs no more than `budget`."""
        found = self._spread([self.place(start)], budget, cost)[1]
        return [self.square(found[at]) for at in range(1, len(found))]

    def distances(self, starts: Iterable[Square], cost: Cost) -> list[int]:
        """For each place, the cost of the cheapest way there from any of `starts`, or FAR."""
        return self._spread([self.place(start) for start in starts], FAR - 1, cost)[0]

    def path(self, start: Square, end: Square, cost: Cost) -> list[Square]:
        """The steps of a cheapest way, `end` last. Empty if there is none, or no step is needed."""
        spent = self.distances([start], cost)
        steps: list[Square] = []
        while 0 < spent[self.place(end)] < FAR:
            steps.append(end)
            end = min(self.neighbours(end), key=lambda square: spent[self.place(square)])
        steps.reverse()
        return steps

    def _spread(self, starts: list[int], budget: int, cost: Cost) -> tuple[list[int], list[int]]:
        """The cost of each place, and the places reached. Costs are small, so a plain queue beats a heap."""
        width, size = self.width, self.width * self.height
        spent = [FAR] * size
        for place in starts:
            spent[place] = 0
        found, queue, at = list(starts), starts, 0
        while at < len(queue):
            here = queue[at]
            at += 1
            so_far, x = spent[here], here % width
            for place in (
                here - width,
                here - 1 if x else -1,
                here + 1 if x + 1 < width else -1,
                here + width,
            ):
                if 0 <= place < size and so_far + 1 < spent[place]:
                    total = so_far + cost(place)
                    if so_far < total <= budget and total < spent[place]:
                        if spent[place] == FAR:
                            found.append(place)
                        spent[place] = total
                        if total < budget:
                            queue.append(place)
        return spent, found
