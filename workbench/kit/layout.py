"""What a rules file describes its board and its faces with."""

from typing import Any

from workbench.kit.automatic_board import AutomaticBoard
from workbench.kit.shape_makers import FaceMaker as FaceMaker
from workbench.kit.shape_makers import (
    card_face,
    colour_of,
    emblem,
    grid,
    ground,
    heap,
    key_of,
    oval,
    panel,
    picture,
    piece_face,
    place,
    polygon,
    row,
    spread,
    stack,
    tile,
    words,
)
from workbench.kit.shapes import Shape
from workbench.kit.state import Player

__all__ = [
    "card_face",
    "colour_of",
    "default_board",
    "emblem",
    "grid",
    "ground",
    "heap",
    "key_of",
    "oval",
    "panel",
    "picture",
    "piece_face",
    "place",
    "polygon",
    "row",
    "spread",
    "stack",
    "tile",
    "words",
]


def default_board(game: Any, viewer: Player | None) -> Shape:
    """Each player's fields in a row, the viewer's at the bottom, around the game's own."""
    return AutomaticBoard(game).seen_by(viewer)
