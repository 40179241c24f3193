"""The sizes of cards, in millimetres."""

import re

from workbench.kit.errors import InputError

USUAL = "standard"
SIZES = {
    USUAL: (63.0, 88.0),
    "poker": (63.5, 88.9),
    "bridge": (57.15, 88.9),
    "tarot": (69.85, 120.65),
    "mini": (44.45, 63.5),
    "square": (63.5, 63.5),
}
UNITS = 126
"""The width of any card, as it is drawn."""
_SHORTEST, _LONGEST, _MOST_OBLONG = 25, 190, 2.0
_CUSTOM = re.compile(r'(\d+(?:[.,]\d+)?) *(?:mm|in|")? *[x×] *(\d+(?:[.,]\d+)?) *(mm|in|")?')


def size_of(name: str) -> tuple[float, float]:
    """By its name, or as `70x120` or `2.5x3.5in`."""
    text = name.strip().casefold()
    if text in SIZES:
        return SIZES[text]
    if not (found := _CUSTOM.fullmatch(text)):
        raise InputError(
            f"{name[:40]!r} is no size of card. Use {', '.join(SIZES)}, or one such as 70x120 or 2.5x3.5in."
        )
    width, height = (
        float(side.replace(",", ".")) * (25.4 if found[3] in ("in", '"') else 1)
        for side in found.groups()[:2]
    )
    short, long = sorted((width, height))
    if short < _SHORTEST or long > _LONGEST or long > _MOST_OBLONG * short:
        raise InputError(
            f"A card cannot be {width:g} by {height:g} mm. Keep each side from {_SHORTEST} to {_LONGEST} mm, "
            "and at most twice the other. For inches, write 2.5x3.5in."
        )
    return width, height


def units_in_a_point(size: tuple[float, float]) -> float:
    return 25.4 / 72 * UNITS / size[0]


def drawn_height(size: tuple[float, float]) -> float:
    return round(UNITS * size[1] / size[0], 2)
