"""The Layout tab. Each change is saved at once, as it is no part of how the game plays."""

import re
from collections.abc import Callable
from copy import deepcopy
from typing import Any

import msgspec

from workbench import bundles
from workbench.designs import images
from workbench.designs.card_faces import CardFaces, folder_of, has_value
from workbench.designs.history import DesignHistory
from workbench.designs.layouts import assets, model, sizes, styles
from workbench.designs.layouts.model import Element, Front, Layout
from workbench.designs.locking import locked
from workbench.designs.snapshot import CardMaker
from workbench.drawing import icons
from workbench.drawing.faces import card_svg
from workbench.kit.errors import InputError, WorkbenchError, pick
from workbench.kit.shape_makers import colour_named
from workbench.kit.shapes import Face
from workbench.printing.card_stock import CardStock
from workbench.widgets.design_panel import DesignPanel
from workbench.widgets.requests import request

BACK = -1
_PROOFS, _MOST_VALUES, _MOST_READ, _MOST_UNDONE, _THUMBNAILS = 6, 40, 1000, 200, 24


class LayoutPanel(DesignPanel):
    _esm = bundles.script("layout/layout.js")
    _css = bundles.styles("layout/layout.css")

    def __init__(self, history: DesignHistory, for_visitors: bool = False) -> None:
        self._side, self._card, self._gesture = 0, "", ""
        self._past: list[Layout] = []
        self._future: list[Layout] = []
        self._seen = Layout()
        super().__init__(history, for_visitors)

    @request
    def look_at(self, side: int, card: str) -> None:
        self._side, self._card = side, card
        self._show()

    @request
    def use_style(self, name: str) -> None:
        columns = self._columns(self._cards_of_the_side(self._seen))
        self._change(
            lambda layout: self._put(layout, styles.elements_of(pick("style", name, styles.STYLES), columns))
        )

    @request
    def start_back(self) -> None:
        self._change(
            lambda layout: setattr(layout, "back", styles.back_for(self._history.current.title[:200]))
        )

    @request
    def set_elements(self, side: int, elements: list[Any], gesture: str) -> None:
        if side != self._side:
            return
        try:
            checked = msgspec.convert(elements, model.Elements)
        except msgspec.ValidationError as error:
            raise InputError(f"The layout cannot take that: {error}.") from None
        self._change(lambda layout: self._put(layout, checked), gesture)

    @request
    def set_size(self, size: str) -> None:
        sizes.size_of(size)
        self._change(lambda layout: setattr(layout, "size", size.strip()))

    @request
    def add_front(self, column: str, value: str) -> None:
        """It begins as a copy of the layout for all other cards."""
        fronts = self._seen.fronts
        if not (column and value) or len(fronts) >= model.MOST_FRONTS or max(len(column), len(value)) > 500:
            raise InputError(
                f"Choose a column and one of its values. There can be {model.MOST_FRONTS} types."
            )
        if not any((front.column, front.value) == (column, value) for front in fronts):
            usual = next((front.elements for front in fronts if not front.column), [])
            self._change(lambda layout: layout.fronts.append(Front(usual, column, value)))
        self.look_at([(front.column, front.value) for front in self._seen.fronts].index((column, value)), "")

    @request
    def remove_side(self, side: int) -> None:
        def remove(layout: Layout) -> None:
            self._put(layout, [])
            layout.fronts = [
                front for at, front in enumerate(layout.fronts) if at != side or not front.column
            ]

        if side == self._side:
            self._change(remove)

    @request
    def upload(self, kind: str, name: str, data: bytes) -> None:
        assets.add(folder_of(self._history.current), kind, name, data)
        self._tell_the_others()

    @request
    def undo(self) -> None:
        self._step(self._past, self._future)

    @request
    def redo(self) -> None:
        self._step(self._future, self._past)

    def _step(self, source: list[Layout], target: list[Layout]) -> None:
        if source:
            before = self._seen
            self._write(source[-1])
            source.pop()
            target.append(before)
            self._gesture = ""
            self._tell_the_others()

    def _change(self, change: Callable[[Layout], None], gesture: str = "") -> None:
        """Changes with one `gesture`, such as a drag, undo together."""
        before, layout = self._seen, deepcopy(self._seen)
        if not any(not front.column for front in layout.fronts):
            layout.fronts.append(Front([]))
        change(layout)
        if layout != before:
            self._write(layout)
            self._past = [*self._past, *[before] * (not gesture or gesture != self._gesture)][-_MOST_UNDONE:]
            self._future, self._gesture = [], gesture
        self._tell_the_others()

    def _write(self, layout: Layout) -> None:
        folder = folder_of(self._history.current)
        with locked(folder):
            if model.read(folder) != self._seen:
                self._show()
                raise InputError(
                    "The layout was changed on another page, and is now shown as it is. Make your change again."
                )
            model.write(folder, layout)
        self._seen = layout

    def _tell_the_others(self) -> None:
        """Every widget that follows the design draws its cards again, as this one does."""
        self._on_screen = True
        self._history.tell(self._history.trouble, self._history.notes)

    def _put(self, layout: Layout, elements: list[Element]) -> None:
        if self._side == BACK:
            layout.back = elements
        else:
            layout.fronts[self._side].elements = elements

    def _cards_of_the_side(self, layout: Layout) -> dict[str, dict[str, str]]:
        """The cells of each, the longest text first."""
        snapshot = self._history.current
        faces, fronts = CardFaces(snapshot, layout), layout.fronts
        cards = {name: faces.cells_of(name) for name in snapshot.names[:_MOST_READ]}
        if 0 <= self._side < len(fronts):
            cards = {
                name: cells for name, cells in cards.items() if faces.front_for(cells) is fronts[self._side]
            } or cards
        return dict(sorted(cards.items(), key=lambda card: -sum(map(len, card[1].values()))))

    @staticmethod
    def _columns(cards: dict[str, dict[str, str]]) -> dict[str, list[str]]:
        keys = dict.fromkeys(key for cells in cards.values() for key in cells)
        return {key: [cells.get(key, "") for cells in cards.values()] for key in keys}

    def _show(self) -> None:
        try:
            self._seen = model.read(folder_of(self._history.current))
            self.state = self._state(self._seen)
        except Exception as error:
            cure = f" Mend {model.FILE}, or delete it to start again." * isinstance(error, InputError)
            self.state = {"problem": self.explain(error) + cure}

    def _state(self, layout: Layout) -> dict[str, Any]:
        snapshot, fronts = self._history.current, layout.fronts or [Front([])]
        self._side = max(BACK, self._side if self._side < len(fronts) else 0)
        cards, maker, faces = (
            self._cards_of_the_side(layout),
            CardMaker(snapshot),
            CardFaces(snapshot, layout),
        )
        if not cards:
            raise WorkbenchError("This game has no cards to lay out.")
        name = self._card if self._card in cards else next(iter(cards))
        # The longest text is often a spell's, which would not show where a style puts the stats.
        example = self._card if self._card in cards else max(cards, key=lambda each: _filled(cards[each]))
        elements = layout.back if self._side == BACK else fronts[self._side].elements
        of_the_side = self._columns(cards)
        every = self._columns({each: faces.cells_of(each) for each in snapshot.names[:_MOST_READ]})

        def face_of(card: str) -> Face:
            return (faces.back(card) if self._side == BACK else None) or faces.face(maker.linked(card))

        def sample(style: str) -> str:
            tried = Layout(size=layout.size, fronts=[Front(styles.elements_of(style, of_the_side))])
            return card_svg(CardFaces(snapshot, tried).face(maker.linked(example)))

        return {
            "size": layout.size,
            "sizes": list(sizes.SIZES),
            "millimetres": faces.size,
            "side": self._side,
            "sides": [f"{front.column}: {front.value}" if front.column else "" for front in fronts],
            "elements": [msgspec.structs.asdict(each) for each in elements],
            "card": name,
            "face": card_svg(face_of(name)),
            "proofs": [_proof(each, face_of(each), faces) for each in list(cards)[:_PROOFS]],
            "cards": sorted(cards),
            "styles": [[style, sample(style)] for style in styles.STYLES if self._side != BACK],
            "columns": {key: _values_of(cells) for key, cells in every.items()},
            "stock_icons": icons.NAMES,
            "files": _files_state(faces),
            "can_undo": bool(self._past),
            "can_redo": bool(self._future),
        }


def _filled(cells: dict[str, str]) -> int:
    return sum(has_value(cells, column) for column in cells)


def _values_of(cells: list[str]) -> dict[str, str]:
    """Each with the colour that it gets unless one is chosen. None if there are too many to list."""
    values = sorted(
        {cell for cell in cells if 0 < len(cell) <= 60},
        key=lambda cell: re.sub(r"\d+", lambda found: found[0].zfill(9), cell),
    )
    return {value: colour_named(value) for value in values} if len(values) <= _MOST_VALUES else {}


def _proof(name: str, face: Face, faces: CardFaces) -> dict[str, str]:
    stock = CardStock(faces.size)
    drawing = stock.drawn(face)
    fault = "Its text is cut" if drawing.is_cut else "Under 6 pt" * stock.is_too_small(drawing)
    return {"name": name, "face": card_svg(face), "fault": fault}


def _files_state(faces: CardFaces) -> dict[str, list[list[str]]]:
    """Each file's name, and for the first few pictures a thumbnail."""
    return {
        kind: [
            [
                name,
                images.address_of(path.name, [path.parent], 64)
                if kind != "fonts" and at < _THUMBNAILS
                else "",
            ]
            for at, (name, path) in enumerate(assets.listed([faces.folder], kind).items())
        ]
        for kind in assets.KINDS
    }
