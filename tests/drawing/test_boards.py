"""How rows of shapes are laid out on a board."""

from itertools import combinations

import pytest

from workbench.drawing.boards import DESKTOP, Layout
from workbench.kit.shapes import Face, Heap, Meter, Panel, Row, Spread, Tag, Tile

PHONE = 336


def seat(cards, hidden):
    def tiles(name, face):
        return tuple(Tile(face, face is None, key=f"{name} {number}") for number in range(cards))

    meters = tuple(Meter(f"Meter {number}", number, 5) for number in range(3))
    return Row(
        (
            Panel("Seat", meters, (Tag("Goes first"),), key="panel"),
            Spread("Field", tiles("field", Face("Imp"))),
            Spread("Hand", tiles("hand", None if hidden else Face("Imp"))),
            Heap("Deck", cards, Tile(None, True, key="deck")),
        )
    )


@pytest.mark.parametrize("width", [260, PHONE, 600, DESKTOP])
@pytest.mark.parametrize("cards", [0, 1, 4, 12])
def test_nothing_overlaps_or_leaves_the_board(width, cards):
    areas = Layout(width < 560).draw(seat(cards, False), width).areas
    assert len(areas) == 2 + 2 * cards
    assert all(x >= 0 and x + across <= width + 1 for x, _, across, _ in areas.values())
    for (x, y, across, down), (left, top, wide, tall) in combinations(areas.values(), 2):
        assert x + across <= left or left + wide <= x or y + down <= top or top + tall <= y


@pytest.mark.parametrize(("width", "together"), [(DESKTOP, ["field 0", "hand 0"]), (PHONE, ["hand 0"])])
def test_a_row_that_breaks_keeps_what_fits_side_by_side(width, together):
    areas = Layout(width < 560).draw(seat(3, True), width).areas
    assert {areas[key][1] for key in together} == {areas["deck"][1]}
    assert areas["panel"][2] == width
