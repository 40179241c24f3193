"""The faces that the rules describe, with the designer's layout, art and icons put on them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from workbench.designs import folders, images
from workbench.designs.layouts import assets, fonts, model, sizes
from workbench.designs.layouts.model import Element, Front, Layout
from workbench.designs.sheets.formats import as_shown
from workbench.designs.snapshot import DesignSnapshot
from workbench.kit import Card, layout, shape_makers, shapes
from workbench.kit.errors import InputError
from workbench.kit.shapes import Face, Icon, Layer, Picture, Tone

Cells = Mapping[str, str]
_HOLDERS = (
    shapes.Tile,
    shapes.Spread,
    shapes.Heap,
    shapes.Grid,
    shapes.Row,
    shapes.Stack,
    shapes.Landscape,
    shapes.Reach,
)


def folder_of(snapshot: DesignSnapshot) -> Path:
    """A copy that is kept for a playtest looks as its design does today."""
    folder = folders.own_folder(snapshot)
    is_kept = folder.parent.parent.name == folders.PLAYTESTS and re.fullmatch("[0-9a-f]{16}", folder.name)
    return folder.parents[2] if is_kept else folder


class CardFaces:
    """It reads the folder once, so make a new one for each showing. A damaged layout leaves the faces automatic."""

    def __init__(
        self, snapshot: DesignSnapshot, given: Layout | None = None, pixels: int = images.ON_SCREEN
    ) -> None:
        self._snapshot, self._pixels, self.folder = snapshot, pixels, folder_of(snapshot)
        self.layout = given or Layout()
        if given is None:
            with suppress(InputError):
                self.layout = model.read(self.folder)
        self.size = sizes.size_of(self.layout.size)
        self._art = {assets.key_of(name): path for name, path in assets.listed([self.folder], "art").items()}
        self._icons = assets.listed([self.folder], "icons")

    def face(self, card: Card) -> Face:
        return self.restyled(self._snapshot.rules.card_face(card))

    def restyled(self, face: Face) -> Face:
        """Its title says which card it is. Where a badge has changed in play, the layout shows that."""
        if face.title not in self._snapshot.places or face.layers or self._changes_nothing:
            return face
        sheet, _ = self._snapshot.places[face.title]
        cells, keys = (
            self.cells_of(face.title),
            {shape_makers.heading(key): key for key in self._snapshot.sheets[sheet].headings},
        )
        formats = {
            label: code
            for label, key in keys.items()
            if (code := self._snapshot.sheets[sheet].formats.get(key))
        }
        badges = tuple(
            replace(each, value=as_shown(each.value, formats.get(each.label, ""))) for each in face.badges
        )
        art = face.picture
        if not (art and art.image) and (image := self._image(self._art.get(assets.key_of(face.title)))):
            art = Picture(image=image)
        face = replace(
            face,
            badges=badges,
            picture=art,
            icons=self._icons_in([face.text, face.keywords, face.flavour, face.caption]),
        )
        if not ((front := self.front_for(cells)) and front.elements):
            return face
        changed = {
            key: badge
            for badge in badges
            for key in cells
            if badge.tone and shape_makers.heading(key) == badge.label
        }
        now = {**cells, **{key: badge.value for key, badge in changed.items()}}
        return self._laid_out(face, front.elements, now, {key: badge.tone for key, badge in changed.items()})

    def back(self, name: str | None = None) -> Face | None:
        """With no card, what is bound to a column is left out."""
        cells = self.cells_of(name) if name else {}
        return self._laid_out(Face(""), self.layout.back, cells, {}) if self.layout.back else None

    def on_board(self, part: Any) -> Any:
        """A board, or any part of one, with every face restyled."""
        if self._changes_nothing:
            return part
        if isinstance(part, Face):
            return self.restyled(part)
        if isinstance(part, tuple):
            return tuple(map(self.on_board, part))
        if isinstance(part, _HOLDERS):
            return replace(
                part, **{name: self.on_board(getattr(part, name)) for name in part.__struct_fields__}
            )
        return part

    def cells_of(self, name: str) -> dict[str, str]:
        sheet, at = self._snapshot.places[name]
        cards, choices = self._snapshot.sheets[sheet], self._choices[sheet]
        return {
            key: shape_makers.heading(str(cell))
            if key in choices
            else as_shown(layout.words(cell), cards.formats.get(key, ""))
            for key, cell in cards.rows[at].items()
        }

    def front_for(self, cells: Cells) -> Front | None:
        fitting = [
            front
            for front in self.layout.fronts
            if not front.column or has_value(cells, front.column, front.value)
        ]
        return min(fitting, key=lambda front: not front.column, default=None)

    @cached_property
    def _changes_nothing(self) -> bool:
        has_formats = any(cards.formats for cards in self._snapshot.sheets.values())
        return not (self.layout.fronts or self._art or self._icons or has_formats)

    @cached_property
    def _choices(self) -> dict[str, set[str]]:
        columns = {sheet: self._snapshot.columns(sheet) for sheet in self._snapshot.sheets}
        return {
            sheet: {key for key, spec in specs.items() if spec.kind == "choice"}
            for sheet, specs in columns.items()
        }

    @cached_property
    def _fonts(self) -> dict[str, Path]:
        return assets.listed([self.folder], "fonts")

    def _image(self, path: Path | None, pixels: int = 0) -> str:
        return images.address_of(path.name, [path.parent], pixels or self._pixels) if path else ""

    def _icons_in(self, texts: Sequence[str]) -> tuple[Icon, ...]:
        pixels = images.AS_ICON * self._pixels // images.ON_SCREEN
        names = sorted({name.casefold() for text in texts for name in re.findall(r"\{([^{}]+)\}", text)})
        return tuple(
            Icon(name, image) for name in names if (image := self._image(self._icons.get(name), pixels))
        )

    def _laid_out(
        self, face: Face, elements: Sequence[Element], cells: Cells, tones: Mapping[str, Tone]
    ) -> Face:
        shown = [
            each
            for each in elements
            if not each.shown_column
            or each.column in tones
            or has_value(cells, each.shown_column, each.shown_value)
        ]
        layers = tuple(
            filter(None, (self._layer(each, face, cells, tones.get(each.column, "")) for each in shown))
        )
        icons = self._icons_in([f"{layer.text} {{{layer.icon}}}" for layer in layers])
        blank = (Layer("frame", 0, 0, 1, 1),)
        return replace(face, layers=layers or blank, icons=icons, height=sizes.drawn_height(self.size))

    def _layer(self, element: Element, face: Face, cells: Cells, tone: Tone) -> Layer | None:
        kind, cell = element.kind, cells.get(element.column, "")
        if element.column and not cell and kind in ("text", "number", "icon"):
            return None
        text = " ".join(filter(None, [element.text, cell])) if kind in ("text", "number") else ""
        fill, colour = element.fill, element.colour
        if value := cells.get(element.colour_column, ""):
            chosen = element.colours.get(value) or shape_makers.colour_named(value)
            fill, colour = (chosen, colour) if fill or kind in ("frame", "art") else (fill, chosen)
        across, down, font = (
            sizes.UNITS / 100,
            sizes.drawn_height(self.size) / 100,
            self._fonts.get(element.font),
        )
        return Layer(
            kind,
            round(element.x * across, 2),
            round(element.y * down, 2),
            round(element.width * across, 2),
            round(element.height * down, 2),
            text,
            element.size * sizes.units_in_a_point(self.size),
            colour,
            fill,
            element.outline,
            element.radius * sizes.UNITS / self.size[0],
            element.align,
            element.bold or kind == "number",
            element.italic,
            (cell or element.picture) if kind == "icon" else element.picture * (kind == "number"),
            self._picture(element, cell, face, fill) if kind == "art" else None,
            fonts.glyphs_of(font, text) if font and text else (),
            tone,
        )

    def _picture(self, element: Element, cell: str, face: Face, colour: str) -> Picture | None:
        """The file that its cell names, or else the element's own, or else the card's usual picture."""
        named = images.address_of(cell, [self.folder], self._pixels)
        stem = re.sub(r".*[/\\]|\.\w+$", "", cell)
        paths = (self._art.get(assets.key_of(name)) for name in (stem, element.picture) if name)
        if image := named or self._image(next(filter(None, paths), None)):
            return Picture(image=image)
        return (shape_makers.recoloured(face, colour) if colour and face.title else face).picture


def has_value(cells: Cells, column: str, value: str = "") -> bool:
    """With no `value`, whether it has any. A cell may list several, with commas between them."""
    cell = cells.get(column, "").casefold()
    if not value:
        return cell not in ("", "0", "no")
    return value.strip().casefold() in (cell, *(part.strip() for part in re.split("[,;]", cell)))
