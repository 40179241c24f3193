"""A face from a designer's layout: its layers, one on top of another."""

from workbench.drawing import face_parts, icons, svg, typesetting
from workbench.drawing.face_parts import WIDTH, Drawing, Medium
from workbench.drawing.svg import INK, TONES, element, rect
from workbench.drawing.typesetting import Block, Box, Style
from workbench.kit.shapes import Face, Layer

_AT_THE_EDGE = 0.7
_PADDING = 1.5


def draw(face: Face, medium: Medium) -> Drawing:
    whole = Box(0, 0, WIDTH, face.height)
    drawing = Drawing(rect(*_bled(whole, face.height, medium.bleed), 0, "#ffffff"))
    for layer in face.layers:
        box = Box(layer.x, layer.y, max(layer.width, 1), max(layer.height, 1))
        drawing.markup += _ground(layer, _bled(box, face.height, medium.bleed), medium)
        drawing.add(_content(layer, box, face, medium), box)
    drawing.markup += face_parts.ribbons(
        face.tags[:4], Box(7, face.height * 0.22, WIDTH - 14, face.height * 0.36)
    )
    if not medium.is_paper:
        edge = rect(0.5, 0.5, WIDTH - 1, face.height - 1, 8, "none", stroke=INK, stroke_width=1)
        drawing.markup = element("g", drawing.markup, style="clip-path:inset(0 round 8px) fill-box") + edge
    return drawing


def _bled(box: Box, height: float, bleed: float) -> Box:
    """Whatever touches an edge of the card goes on past it."""
    left, top = (-bleed if side < _AT_THE_EDGE else side for side in (box.x, box.y))
    right, bottom = (
        most + bleed if side > most - _AT_THE_EDGE else side
        for side, most in ((box.x + box.width, WIDTH), (box.y + box.height, height))
    )
    return Box(left, top, right - left, bottom - top)


def _ground(layer: Layer, box: Box, medium: Medium) -> str:
    fill, outline = svg.colour(layer.fill), svg.colour(layer.outline, "")
    if medium.saves_ink:
        is_boxed = (layer.fill or layer.outline) and box.x > 0 and layer.kind != "art"
        return (
            rect(*box, layer.radius, "none", stroke=outline or "#888888", stroke_width=0.5)
            if is_boxed
            else ""
        )
    art = face_parts.picture(layer.picture, box, radius=layer.radius) if layer.picture else ""
    if layer.icon or not (layer.fill or outline):
        return art
    return art + rect(*box, layer.radius, "none" if art else fill, stroke=outline, stroke_width=1)


def _content(layer: Layer, box: Box, face: Face, medium: Medium) -> Block:
    image = next((icon.image for icon in face.icons if icon.name == layer.icon.casefold()), "")
    x, y, size = box.x + box.width / 2, box.y + box.height / 2, min(box.width, box.height)
    if layer.icon and layer.text and not image and (meant := icons.icon_meant(layer.icon)):
        return face_parts.number_on_icon(layer.text, meant, box, layer.tone, medium, layer.size)
    icon = icons.placed(layer.icon, image, x, y, size, medium.saves_ink) if layer.icon else ""
    style = Style(layer.bold, layer.italic, layer.align, False, face.icons, layer.glyphs, medium.saves_ink)
    colour = INK if medium.saves_ink else svg.colour(layer.colour, INK)
    if layer.tone:  # which must show on any ground
        icon, colour = icon + rect(*box, size / 3, TONES[layer.tone]), "#ffffff"
    margin = _PADDING * bool(layer.fill or layer.outline) * (box.width > 4 * _PADDING)
    inside = box._replace(x=box.x + margin, width=box.width - 2 * margin)
    words = typesetting.fitted(layer.text, inside, layer.size, colour, style, medium.least)
    return words._replace(markup=icon + words.markup)
