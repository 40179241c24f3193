"""The cards in a pile that someone has opened on a board."""

from collections import Counter
from collections.abc import Sequence

from workbench.designs.card_faces import CardFaces
from workbench.designs.snapshot import DesignSnapshot
from workbench.drawing.faces import card_svg
from workbench.kit.shapes import Face
from workbench.widgets.failures import face_or_name

_MOST_SHOWN = 200


def pile_state(snapshot: DesignSnapshot | None, names: Sequence[str]) -> list[tuple[str, int]]:
    """Each different card, and how many of it. The names come from the board that the page already has."""
    faces = CardFaces(snapshot) if snapshot else None

    def drawn(name: str) -> str:
        if snapshot and name in snapshot.by_name and snapshot.by_name[name].index >= 0:
            return face_or_name(snapshot, snapshot.by_name[name], faces)[0]
        return card_svg(Face(name[:200]))

    return [(drawn(name), count) for name, count in list(Counter(names).items())[:_MOST_SHOWN]]
