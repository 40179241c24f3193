"""Tabletop Simulator's deck sheets, and a saved object that loads them as one deck."""

import json
import math
from typing import Any
from urllib.parse import quote

from workbench.printing.print_runs import Printed, PrintRun
from workbench.printing.typeset import Typesetter, page

OBJECT = "deck.json"
_COLUMNS, _ROWS, _CARDS_A_SHEET = 10, 7, 69
"""A sheet has 70 places, and the last is shown for a card in another's hand."""
_PIXELS_A_CARD, _LARGEST_SHEET = 409, 4096
_FACE_DOWN = {
    "posX": 0,
    "posY": 1,
    "posZ": 0,
    "rotX": 0,
    "rotY": 180,
    "rotZ": 180,
    "scaleX": 1,
    "scaleY": 1,
    "scaleZ": 1,
}


def deck_of(run: PrintRun, address: str) -> dict[str, bytes]:
    """The sheets have a place for every copy. `address` is that of the folder where they will be."""
    setter, size = Typesetter(run.font_folders), run.stock.size
    cards = [card for card in run.cards for _ in range(card.copies)]
    has_own_backs, pages, lines, sheets = len({card.back for card in cards}) > 1, {}, [], {}

    def address_of(name: str) -> str:
        return f"{address.rstrip('/')}/{name if address.startswith('file:') else quote(name)}"

    for number, first in enumerate(range(0, len(cards), _CARDS_A_SHEET), 1):
        these = cards[first : first + _CARDS_A_SHEET]
        across = min(_COLUMNS, max(2, len(these) + 1))
        down = max(2, math.ceil((len(these) + 1) / across))
        sides = {"faces": [card.front for card in these], "backs": [card.back for card in these]}
        for side, pictures in list(sides.items())[: 1 + has_own_backs]:
            places = [
                *enumerate(pictures),
                (across * down - 1, run.stock.back("") if has_own_backs else cards[0].back),
            ]
            placed = [
                setter.placed(each, at % across * size[0], at // across * size[1], size)
                for at, each in places
            ]
            pages[f"{side}-{number}.png"] = page(across * size[0], down * size[1], placed)
        back = f"backs-{number}.png" if has_own_backs else "back.png"
        sheets[str(number)] = {
            "FaceURL": address_of(f"faces-{number}.png"),
            "BackURL": address_of(back),
            "NumWidth": across,
            "NumHeight": down,
            "BackIsHidden": False,
            "UniqueBack": has_own_backs,
        }
        back += ", with Unique Backs on" * has_own_backs
        lines.append(
            f"Face: faces-{number}.png. Back: {back}. Width: {across}. Height: {down}. Number: {len(these)}."
        )
    if not has_own_backs:
        pages["back.png"] = page(*size, [setter.placed(cards[0].back, 0, 0, size)])
    dots_a_millimetre = min(_PIXELS_A_CARD / size[0], (_LARGEST_SHEET - 1) / (_ROWS * size[1]))
    note = [
        f"Copy {OBJECT} into Tabletop Simulator's Saves/Saved Objects folder, and load it from Objects, Saved Objects.",
        f"It looks for these pictures in {address}. To play online, upload them from the game's Cloud Manager.",
        "",
        "Or choose Objects, Components, Custom, Deck, and import one deck for each line:",
        *lines,
        "",
    ]
    saved = json.dumps({"SaveName": run.title, "ObjectStates": [_object(run.title, cards, sheets)]}, indent=1)
    made = dict(zip(pages, setter.pngs(list(pages.values()), dots_a_millimetre * 25.4), strict=True))
    return made | {OBJECT: saved.encode(), "import.txt": "\n".join(note).encode()}


def _object(title: str, cards: list[Printed], sheets: dict[str, Any]) -> dict[str, Any]:
    """A card's number is 100 times its sheet's, plus its place there."""
    contained = []
    for at, card in enumerate(cards):
        sheet, place = at // _CARDS_A_SHEET + 1, at % _CARDS_A_SHEET
        about = {
            "Name": "Card",
            "Nickname": card.name,
            "Description": card.description,
            "Transform": _FACE_DOWN,
        }
        contained.append(
            about | {"CardID": 100 * sheet + place, "CustomDeck": {str(sheet): sheets[str(sheet)]}}
        )
    if len(contained) == 1:
        return contained[0]
    numbers = [card["CardID"] for card in contained]
    deck = {"Name": "DeckCustom", "Nickname": title, "Transform": _FACE_DOWN}
    return deck | {"DeckIDs": numbers, "CustomDeck": sheets, "ContainedObjects": contained}
