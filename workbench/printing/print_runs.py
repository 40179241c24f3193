"""Which cards to print, what is on both sides of each, and what the designer should know first."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from html import unescape
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from workbench.designs import images
from workbench.designs.card_faces import CardFaces, folder_of
from workbench.designs.differences import paired_rows
from workbench.designs.errors import RuleError
from workbench.designs.layouts import assets, model
from workbench.designs.sheets.bare import BareSheet
from workbench.designs.sheets.grids import some
from workbench.designs.snapshot import DesignSnapshot
from workbench.drawing import faces
from workbench.kit import Card, layout
from workbench.kit.declarations import specs_of
from workbench.kit.errors import InputError, listing
from workbench.kit.shapes import Face, Icon, Picture
from workbench.printing import copies, letters
from workbench.printing.card_stock import SMALLEST_POINTS, CardStock
from workbench.printing.sheet_faces import SheetFaces

MOST_COPIES = 3000
_MOST_NAMED = 50
_CUT = "Not all the text of {} fits, even at the smallest size. Shorten it."
_TINY = f"The text of {{}} is smaller than {SMALLEST_POINTS} pt. Shorten it, or give it more room."
_UNSAFE = "Part of {} lies outside the safe zone, and may be cut off. Move it in on the Layout tab."
_NO_PICTURE = "The picture that the sheet names is not in its folder, or cannot be read, for {}."


class Printed(NamedTuple):
    name: str
    front: str
    back: str
    """Each side is a whole SVG document."""
    copies: int
    description: str


@dataclass
class PrintRun:
    title: str
    stock: CardStock
    font_folders: list[Path]
    cards: list[Printed] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    faults: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The names of the cards that each note is about."""

    def add(self, name: str, face: Face, back: Face | str, count: int) -> None:
        if not count:
            return
        drawing = self.stock.drawn(face)
        if drawing.is_cut or self.stock.is_too_small(drawing):
            self.faults[_CUT if drawing.is_cut else _TINY].append(name)
        if self.stock.safe and any(map(self.stock.is_unsafe, drawing.boxes)):
            self.faults[_UNSAFE].append(name)
        self.cards.append(Printed(name, drawing.markup, self.stock.back(back), count, faces.describe(face)))

    def checked(self, if_empty: str) -> "PrintRun":
        if not self.cards:
            raise InputError(f"There is nothing to print. {if_empty}")
        texts = [
            unescape("".join(re.findall(r">([^<]+)</text>", card.front + card.back))) for card in self.cards
        ]
        missing = letters.missing_letters(texts, self.font_folders)
        for card, text in zip(self.cards, texts, strict=True):
            for font in sorted({letters.font_for(letter) for letter in missing.intersection(text)}):
                cure = f"Install the font {font}, or put its file in a folder called fonts beside the cards."
                self.faults[f"No font here has the letters of {{}}, which print as boxes. {cure}"].append(
                    card.name
                )
        self.notes += [note.format(some(names, _MOST_NAMED)) for note, names in self.faults.items()]
        return self


def _check_total(total: int) -> None:
    if total > MOST_COPIES:
        raise InputError(
            f"That is {total:,} cards, and at most {MOST_COPIES:,} are printed at once. Lower the counts."
        )


def size_of_design(snapshot: DesignSnapshot) -> str:
    return model.read(folder_of(snapshot)).size


def run_of_design(
    snapshot: DesignSnapshot, stock: CardStock, since: DesignSnapshot | None = None, deck: str | None = None
) -> PrintRun:
    """With `since`, a card whose sides are the same as then gets only its added copies."""
    sides, counts = _Sides(snapshot, stock), copies.needed(snapshot, deck)
    run = PrintRun(snapshot.title, stock, [folder_of(snapshot) / "fonts"])
    if since is not None:
        before, earlier = (
            _Sides(since, stock),
            copies.needed(since, deck) if deck is None or deck in since.places else Counter[str](),
        )
        for was, now in paired_rows(since, snapshot):
            name, old = str(now["name"]) if now else "", str(was["name"]) if was else ""
            if counts[name] and old and before.of(since.by_name[old]) == sides.of(snapshot.by_name[name]):
                counts[name] = max(0, counts[name] - earlier[old])
    elif deck is None and (more := counts - copies.counted(snapshot)):
        listed = some([f"{count} {name}" for name, count in more.items()])
        run.notes.append(f"The rules use more cards than are counted, so these are added: {listed}.")
    _check_total(counts.total())
    for card in (card for card in snapshot.cards if counts[card.name]):
        run.add(card.name, *sides.of(card), counts[card.name])
        if card.name in sides.images and images.problem_with(*sides.images[card.name]):
            run.faults[_NO_PICTURE].append(card.name)
    return run.checked(
        "No card has changed since that version." if since else "Give some card a count above 0."
    )


class _Sides:
    def __init__(self, snapshot: DesignSnapshot, stock: CardStock) -> None:
        at_this_size = replace(model.read(folder_of(snapshot)), size="{:f}x{:f}".format(*stock.size))
        self._rules, self._faces = snapshot.rules, CardFaces(snapshot, at_this_size, images.IN_PRINT)
        self.images = {card: (name, folders) for card, name, folders in snapshot.image_cells()}

    def of(self, card: Card) -> tuple[Face, Face | str]:
        try:
            face = self._rules.card_face(card)
        except Exception as error:
            raise RuleError.caused_by(error) from error
        if face.picture and face.picture.image and card.name in self.images:
            sharp = images.address_of(*self.images[card.name], images.IN_PRINT)
            face = replace(face, picture=replace(face.picture, image=sharp))
        words = [
            layout.words(getattr(card, name)) for name, spec in specs_of(type(card)).items() if spec.on_back
        ]
        return self._faces.restyled(face), self._faces.back(card.name) or ", ".join(words)


def run_of_sheet(sheet: BareSheet, folder: Path | None, stock: CardStock) -> PrintRun:
    folders, maker = [folder] if folder else [], SheetFaces(sheet)
    run = PrintRun(Path(sheet.book.place).stem, stock, [each / "fonts" for each in folders])
    names = [row.get("name") or f"Card {number}" for number, row in enumerate(maker.rows, 1)]
    counts = ["1" if card.get("count") in (None, "") else str(card["count"]) for card in sheet.cards]
    if problems := [
        f"{sheet.book.place}: the count of {name} is {count!r}. Use a whole number."
        for name, count in zip(names, counts, strict=True)
        if not count.isdecimal()
    ]:
        raise InputError(listing(problems, "counts that are not whole numbers"))
    _check_total(sum(map(int, counts)))
    if maker.left_off:
        run.notes.append(
            f"These columns look like your own records, and are left off the cards: {some(maker.left_off, _MOST_NAMED)}."
        )
    art = {assets.key_of(name): path for name, path in assets.listed(folders, "art").items()}
    icons = [
        Icon(name, images.address_of(path.name, [path.parent]))
        for name, path in assets.listed(folders, "icons").items()
    ]
    for name, count, row in zip(names, map(int, counts), maker.rows, strict=True):
        face, file, own = maker.face(name, row), maker.image_of(row), art.get(assets.key_of(name))
        image = images.address_of(file or (f"art/{own.name}" if own else ""), folders, images.IN_PRINT)
        if not count or (file and not image):
            run.faults[_NO_PICTURE if count else "With a count of 0, these are not printed: {}."].append(name)
        run.add(
            name,
            replace(face, picture=Picture(image=image) if image else face.picture, icons=tuple(icons)),
            "",
            count,
        )
    return run.checked("Give some card a count above 0.")
