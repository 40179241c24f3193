"""Which cards to print, how many of each, and what is on both sides."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from workbench.designs import decks_and_maps, images
from workbench.designs.differences import paired_rows
from workbench.designs.errors import RuleError
from workbench.designs.sheets.bare import BareSheet
from workbench.designs.snapshot import DesignSnapshot
from workbench.drawing import faces
from workbench.engine import referee
from workbench.kit import Card, Deck, layout
from workbench.kit.declarations import specs_of
from workbench.kit.errors import InputError, listing, pick
from workbench.kit.shapes import Badge, Face, Picture, Spot

MOST_COPIES = 3000
_CORNERS: dict[str, tuple[str, Spot]] = {
    "cost": ("coin", "top-left"),
    "attack": ("sword", "bottom-left"),
    "health": ("heart", "bottom-right"),
}
_PICTURE = re.compile(r"\.(png|jpe?g|webp|gif|bmp)$", re.IGNORECASE)
_MOST_NOTES = 10
_MOST_STATS = 6
_LONGEST_STAT = 12


class Printed(NamedTuple):
    name: str
    front: str
    back: str
    copies: int


@dataclass
class PrintRun:
    title: str
    cards: list[Printed] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, name: str, face: Face, back: str, copies: int, sharp_image: str = "") -> None:
        if not copies:
            return
        front = faces.front(face)
        if "…<" in front and "…" not in faces.describe(face):
            self.notes.append(f"Not all the text of {name} fits, even at the smallest size. Shorten it.")
        if sharp_image and face.picture and face.picture.image:
            front = front.replace(face.picture.image, sharp_image)
        self.cards.append(Printed(name, front, faces.back(back), copies))

    def checked(self, if_empty: str) -> "PrintRun":
        total = sum(card.copies for card in self.cards)
        if not total:
            raise InputError(f"There is nothing to print. {if_empty}")
        if total > MOST_COPIES:
            raise InputError(
                f"That is {total:,} cards, and at most {MOST_COPIES:,} are printed at once. Lower the counts."
            )
        if len(self.notes) > _MOST_NOTES:
            self.notes[_MOST_NOTES:] = [f"There are {len(self.notes) - _MOST_NOTES:,} more such notes."]
        return self


def run_of_design(
    snapshot: DesignSnapshot, since: DesignSnapshot | None = None, deck: str | None = None
) -> PrintRun:
    """With `since`, a card whose sides are the same as then gets only its added copies."""
    run, copies = PrintRun(snapshot.title), _copies(snapshot, deck)
    sharp = {card: (name, folders) for card, name, folders in snapshot.image_cells()}
    run.notes += [f"{card}: {text}" for card, image in sharp.items() if (text := images.problem_with(*image))]
    before, earlier = {}, Counter[str]()
    if since is not None:
        before = {
            now["name"]: since.by_name[str(was["name"])]
            for was, now in paired_rows(since, snapshot)
            if was and now
        }
        earlier = _copies(since, deck) if deck is None or deck in since.places else earlier
    for card in snapshot.cards:
        sides, count, old = _sides(snapshot, card), copies[card.name], before.get(card.name)
        if since is not None and old is not None and _sides(since, old) == sides:
            count = max(0, count - earlier[old.name])
        image = images.address_of(*sharp[card.name], images.IN_PRINT) if count and card.name in sharp else ""
        run.add(card.name, *sides, count, image)
    return run.checked(
        "No card has changed since that version." if since else "Give some card a count above 0."
    )


def _sides(snapshot: DesignSnapshot, card: Card) -> tuple[Face, str]:
    try:
        face = snapshot.rules.card_face(card)
    except Exception as error:
        raise RuleError.caused_by(error) from error
    return face, ", ".join(
        layout.words(getattr(card, name)) for name, spec in specs_of(type(card)).items() if spec.on_back
    )


def lists_in_use(snapshot: DesignSnapshot) -> list[Counter[str]]:
    """The copies of each card in each deck that is on the table. Two seats with one list need it twice."""
    return [Counter(snapshot.deck_list(deck.name)) for deck in referee.new_game(snapshot, 0).decks_in_use()]


def _copies(snapshot: DesignSnapshot, deck: str | None) -> Counter[str]:
    """Those of one deck list; or enough for all the lists in use, and the count of each other card."""
    if deck is not None:
        return Counter(snapshot.deck_list(pick("deck", deck, decks_and_maps.names_of(snapshot, Deck))))
    listed = sum(lists_in_use(snapshot), Counter[str]())
    return Counter({card.name: listed[card.name] or card.count for card in snapshot.cards})


def run_of_sheet(sheet: BareSheet, folder: Path | None) -> PrintRun:
    run, problems, folders = PrintRun(Path(sheet.book.place).stem), [], [folder] if folder else []
    rows = [
        {key: layout.words(cell) for key, cell in card.items() if cell not in (None, "")}
        for card in sheet.cards
    ]
    columns = {key: [row[key] for row in rows if key in row] for key in sheet.columns}
    pictured = next(
        (key for key, cells in columns.items() if cells and all(map(_PICTURE.search, cells))), "image"
    )
    short = [key for key, cells in columns.items() if max(map(len, [key, *cells])) <= _LONGEST_STAT]
    for number, (card, cells) in enumerate(zip(sheet.cards, rows, strict=True), 1):
        name, count, image = (
            cells.pop("name", f"Card {number}"),
            cells.pop("count", "1"),
            cells.pop(pictured, ""),
        )
        if not count.isdecimal():
            problems.append(
                f"{sheet.book.place}: the count of {name} is {card['count']!r}. Use a whole number."
            )
            continue
        if problem := images.problem_with(image, folders):
            run.notes.append(f"{name}: {problem}")
        caption = cells.pop(sheet.columns[-1]) if len(sheet.tables) > 1 else ""
        run.add(
            name,
            _face(name, caption, cells, short, images.address_of(image, folders, images.IN_PRINT)),
            "",
            int(count),
        )
    if problems:
        raise InputError(listing(problems, "counts that are not whole numbers"))
    return run.checked("Give some card a count above 0.")


def _face(name: str, caption: str, cells: dict[str, str], short: list[str], image: str) -> Face:
    """The usual columns go in the corners, the other short ones in a list, and the rest in the text."""
    corners = [key for key in _CORNERS if 0 < len(cells.get(key, "")) <= 3]
    listed = [key for key in short if key in cells and key not in (*corners, "text")][:_MOST_STATS]
    if any(len(key) + len(cells[key]) > _LONGEST_STAT for key in listed):
        listed = listed[:3]  # more would stand in two columns
    badges = [
        Badge(_heading(key), cells[key], *_CORNERS.get(key if key in corners else "", ("", "list")))
        for key in corners + listed
    ]
    rest = [
        cell if key == "text" else f"{_heading(key)}: {cell}"
        for key, cell in cells.items()
        if key not in corners + listed
    ]
    picture = Picture(image=image) if image else layout.emblem(name)
    return Face(name, tuple(badges), "\n".join(rest), picture, layout.colour_of(name), caption=caption)


def _heading(key: str) -> str:
    return key[:1].upper() + key[1:].replace("_", " ")
