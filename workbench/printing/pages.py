"""Cards on pages to cut out, and on Tabletop Simulator's deck sheets.

Typst lays them out. Its source holds only numbers and file names: every text of a card is inside an SVG.
"""

import io
import math
import re
import zipfile
from collections.abc import Mapping, Sequence
from typing import Any

from workbench.drawing import faces, svg
from workbench.printing.print_runs import PrintRun

FORMATS = ("pdf", "tts")
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
CARD = (63, 88)
"""In millimetres."""
_ACROSS = _DOWN = 3
_MARK, _MARK_GAP, _BLEED = 5, 1, 1.5
_SHEET_COLUMNS, _SHEET_CARDS = 10, 69
"""Tabletop Simulator has 70 places, and shows the last one for a card in another's hand."""
_PIXELS_A_CARD = 409
_EDGE, _BACK_EDGE = svg.INK, "#14162e"


def pdf_of(run: PrintRun, paper: str, backs: bool) -> bytes:
    """Each page of faces is followed by its backs, mirrored for a printer that turns it on the long edge."""
    (width, height), art = PAPERS[paper], _Art()
    left, top = (width - _ACROSS * CARD[0]) / 2, (height - _DOWN * CARD[1]) / 2
    cards, pages = [card for card in run.cards for _ in range(card.copies)], []
    for first in range(0, len(cards), _ACROSS * _DOWN):
        fronts, bleeds, reverses = [], [], []
        for at, card in enumerate(cards[first : first + _ACROSS * _DOWN]):
            x, y = left + at % _ACROSS * CARD[0], top + at // _ACROSS * CARD[1]
            mirrored = width - x - CARD[0]
            fronts.append(art.placed(card.front, _EDGE, x, y))
            reverses.append(art.placed(card.back, _BACK_EDGE, mirrored, y))
            # No printer turns a page exactly, so the backs' colour goes a little past the cut.
            bleeds.append(
                _box(mirrored - _BLEED, y - _BLEED, CARD[0] + 2 * _BLEED, CARD[1] + 2 * _BLEED, _BACK_EDGE)
            )
        pages += [
            _page(width, height, [*fronts, *_cut_marks(left, top)]),
            *[_page(width, height, [*bleeds, *reverses])] * backs,
        ]
    made: bytes = art.compiled(pages, format="pdf")
    return made


def deck_sheets_of(run: PrintRun) -> dict[str, bytes]:
    """PNG files, with a place for every copy, and a note of what to type when importing each."""
    art, cards = _Art(), [card for card in run.cards for _ in range(card.copies)]
    has_own_backs, pages, lines = len({card.back for card in cards}) > 1, {}, []
    for number, first in enumerate(range(0, len(cards), _SHEET_CARDS), 1):
        these = cards[first : first + _SHEET_CARDS]
        across = min(_SHEET_COLUMNS, max(2, len(these) + 1))
        down = max(2, math.ceil((len(these) + 1) / across))
        sides = {"faces": [card.front for card in these]}
        if has_own_backs:
            sides["backs"] = [card.back for card in these]
        for side, pictures in sides.items():
            places = [*enumerate(pictures), (across * down - 1, faces.back(""))]
            placed = [
                art.placed(picture, _EDGE, at % across * CARD[0], at // across * CARD[1])
                for at, picture in places
            ]
            pages[f"{side}-{number}.png"] = _page(across * CARD[0], down * CARD[1], placed)
        back = f"backs-{number}.png, with Unique Backs on" if has_own_backs else "back.png"
        lines.append(
            f"Face: faces-{number}.png. Back: {back}. Width: {across}. Height: {down}. Number: {len(these)}."
        )
    if not has_own_backs:
        pages["back.png"] = _page(*CARD, [art.placed(cards[0].back, _BACK_EDGE, 0, 0)])
    images = art.compiled(list(pages.values()), format="png", ppi=_PIXELS_A_CARD / CARD[0] * 25.4)
    note = [
        "In Tabletop Simulator, choose Objects, Components, Custom, Deck. Import one deck for each line:",
        "",
        *lines,
        "",
    ]
    return dict(zip(pages, images, strict=True)) | {"import.txt": "\n".join(note).encode()}


def file_name(run: PrintRun, format: str) -> str:
    name = "-".join(re.findall(r"\w+", run.title.lower())) or "cards"
    return f"{name}.pdf" if format == "pdf" else f"{name}-tts.zip"


def zipped(contents: Mapping[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return file.getvalue()


class _Art:
    """Each different side is stored once, however many copies there are."""

    def __init__(self) -> None:
        self._files: dict[tuple[str, str], str] = {}

    def placed(self, markup: str, edge: str, x: float, y: float) -> str:
        name = self._files.setdefault((markup, edge), f"{len(self._files)}.svg")
        return f'#place(dx: {x}mm, dy: {y}mm, image("{name}", width: {CARD[0]}mm, height: {CARD[1]}mm))'

    def compiled(self, pages: Sequence[str], **options: Any) -> Any:
        import typst

        sources: Any = {"main.typ": "\n".join(pages).encode()}
        for (markup, edge), name in self._files.items():
            square = svg.rect(
                0, 0, faces.WIDTH, faces.HEIGHT, 0, edge
            )  # so that a straight cut leaves no white corner
            sources[name] = svg.document(square + markup, faces.WIDTH, faces.HEIGHT, "").encode()
        return typst.compile(sources, **options)


def _page(width: float, height: float, parts: Sequence[str]) -> str:
    return f"#page(width: {width}mm, height: {height}mm, margin: 0mm)[{''.join(parts)}]"


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'#place(dx: {x:.3f}mm, dy: {y:.3f}mm, rect(width: {width}mm, height: {height}mm, fill: rgb("{colour}")))'


def _cut_marks(left: float, top: float) -> list[str]:
    right, bottom, thin = left + _ACROSS * CARD[0], top + _DOWN * CARD[1], 0.2
    marks = []
    for line in range(_ACROSS + 1):
        x = left + line * CARD[0] - thin / 2
        marks += [_box(x, y, thin, _MARK, "#000000") for y in (top - _MARK - _MARK_GAP, bottom + _MARK_GAP)]
    for line in range(_DOWN + 1):
        y = top + line * CARD[1] - thin / 2
        marks += [_box(x, y, _MARK, thin, "#000000") for x in (left - _MARK - _MARK_GAP, right + _MARK_GAP)]
    return marks
