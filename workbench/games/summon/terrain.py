"""The kinds of ground, who can cross each, and the maps that are made of them."""

from collections.abc import Iterable, Sequence
from enum import Enum

from workbench.games.summon import scenery
from workbench.kit import BLOCKED, Area, Map, Paint, layout
from workbench.kit.shapes import Landscape, Shape


class Ground(Enum):
    GRASS = "grass"
    MARSH = "marsh"
    WATER = "water"
    WOODEN_BRIDGE = "wooden bridge"
    STONE_BRIDGE = "stone bridge"
    TREE = "tree"
    ROCK = "rock"
    FIRST_START = "first start"
    SECOND_START = "second start"


class Travel(Enum):
    WALKS = "walks"
    SWIMS = "swims"
    FLIES = "flies"


STARTS = (Ground.FIRST_START, Ground.SECOND_START)
DESTRUCTIBLE = (Ground.TREE, Ground.WOODEN_BRIDGE)
_ORDINARY = (Ground.GRASS, Ground.WOODEN_BRIDGE, Ground.STONE_BRIDGE, *STARTS)


def step_cost(ground: Ground, travel: Travel) -> int:
    """The movement that it takes to enter a square."""
    if ground in _ORDINARY:
        return 1
    if ground is Ground.ROCK:
        return BLOCKED
    if travel is Travel.FLIES:
        return 1
    if ground is Ground.TREE:
        return BLOCKED
    if travel is Travel.SWIMS:
        return 1
    return 2 if ground is Ground.MARSH else BLOCKED


def route_cost(ground: Ground) -> int:
    """For a walker who will stop to fell a tree."""
    return 3 if ground is Ground.TREE else step_cost(ground, Travel.WALKS)


class Battlefield(Map):
    tiles: Sequence[Ground]
    palette = {
        Ground.GRASS: Paint(".", "#80c060"),
        Ground.MARSH: Paint(",", "#808000"),
        Ground.WATER: Paint("~", "#0080ff"),
        Ground.WOODEN_BRIDGE: Paint("=", "#a05020"),
        Ground.STONE_BRIDGE: Paint("+", "#d0d0d0"),
        Ground.TREE: Paint("T", "#006000"),
        Ground.ROCK: Paint("#", "#505050"),
        Ground.FIRST_START: Paint("A", "#ff00ff"),
        Ground.SECOND_START: Paint("B", "#ffff00"),
    }
    largest = 24

    def problems(self) -> Iterable[str]:
        wrong = [start for start in STARTS if self.tiles.count(start) != 1]
        for start in wrong:
            found, colour = self.tiles.count(start), self.palette[start].colour
            yield f"It needs one {start.value} ({colour}), and has {found}. Paint exactly one."
        if not wrong:
            area = Area(self.width, self.height)
            first, second = (area.square(self.tiles.index(start)) for start in STARTS)
            if not area.path(first, second, lambda place: route_cost(self.tiles[place])):
                yield f"Water or rock cuts the start at {first} off from the one at {second}. Paint a way across."

    def preview(self) -> Shape:
        return Landscape(layout.ground(self.tiles, self.width, LOOKS))


LOOKS = {ground: scenery.TERRAINS[ground.value] for ground in Ground}
