"""The icons that every card can use, and dice."""

from workbench.drawing import svg
from workbench.drawing.svg import GOLD, INK, element, moved, rect

SIZE = 42
"""Each icon lies in a square this wide, centred on the origin."""
_CIRCLE = "M-17 0a17 17 0 1 0 34 0a17 17 0 1 0-34 0Z"
# Its outline, its colour and that of a number on it.
_ICONS = {
    "coin": (_CIRCLE, GOLD, INK),
    "sword": ("M-15 0a15 15 0 1 0 30 0a15 15 0 1 0-30 0Z", "#3d4f68", "#ffffff"),
    "heart": ("M0 19C-27 2-21-18-9-18C-4-18-1-15 0-13C1-15 4-18 9-18C21-18 27 2 0 19Z", "#cf3540", "#ffffff"),
    "shield": ("M0-19L17-14V2C17 11 8 17 0 20C-8 17-17 11-17 2V-14Z", "#2f6db5", "#ffffff"),
    "star": ("M0-20L8-10L20-6L13 5L13 18L0 14L-13 18L-13 5L-20-6L-8-10Z", "#7a4fc4", "#ffffff"),
    "hourglass": ("M-15-18H15V-12L9 0L15 12V18H-15V12L-9 0L-15-12Z", "#f3e3b8", INK),
    "drop": ("M0-20C6-10 16-3 16 5A16 15 0 0 1-16 5C-16-3-6-10 0-20Z", "#2b7fc4", "#ffffff"),
}
NAMES = tuple(_ICONS)
_ALSO_CALLED = {
    "coin": "gold coins money cost",
    "sword": "attack damage",
    "heart": "health life hp",
    "shield": "defence defense armour armor",
    "star": "point points vp",
    "hourglass": "time",
    "drop": "mana water",
}
_MEANT = {word: name for name, words in _ALSO_CALLED.items() for word in (name, *words.split())}
_BLADE = "M0-27.5L4.5-21V15H8V18.5H2.5V25H-2.5V18.5H-8V15H-4.5V-21Z"
_PIPS = ("4", "26", "246", "0268", "02468", "023568")
"""For each side of a die, its places on a grid of three by three."""


def icon_meant(word: str) -> str:
    """Empty if the word names none."""
    return _MEANT.get(word.casefold(), "")


def icon(name: str, in_outline: bool = False) -> str:
    outline, fill, _ = _ICONS.get(name, _ICONS["star"])
    blades = [
        element("path", d=_BLADE, fill="#dfe6ef", stroke=INK, stroke_width=1.5, transform=f"rotate({turn})")
        for turn in ((-45, 45) if name == "sword" else ())
    ]
    return "".join(blades) + element(
        "path", d=outline, fill="#ffffff" if in_outline else fill, stroke=INK, stroke_width=2
    )


def ink_on(name: str) -> str:
    return _ICONS.get(name, _ICONS["star"])[2]


def placed(name: str, image: str, x: float, y: float, size: float, in_outline: bool = False) -> str:
    """Centred on (x, y): the designer's own image, or one of ours, or else the name on a disc."""
    if image:
        return svg.image(image, x - size / 2, y - size / 2, size, size, is_whole=True)
    if meant := icon_meant(name):
        return moved(icon(meant, in_outline), x, y, size / SIZE)
    disc = element("circle", r=19, fill="#ffffff" if in_outline else "#ddd6c6", stroke=INK, stroke_width=2)
    return moved(
        disc + svg.text(name[:2], 0, 0, 26 if len(name) == 1 else 20, INK, weight=700), x, y, size / SIZE
    )


def die(number: int, size: float) -> str:
    body = rect(1, 1, size - 2, size - 2, size / 5, "#ffffff", stroke=INK, stroke_width=2)
    if not 1 <= number <= len(_PIPS):
        words, largest = svg.fit(str(number), size * 0.8, size * 0.55, 4)
        return body + svg.text(words, size / 2, size / 2, largest, INK, weight=800)
    places = [divmod(int(place), 3) for place in _PIPS[number - 1]]
    return body + "".join(
        element(
            "circle",
            cx=size * (0.27 + 0.23 * across),
            cy=size * (0.27 + 0.23 * down),
            r=size * 0.085,
            fill=INK,
        )
        for down, across in places
    )
