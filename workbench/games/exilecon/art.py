"""The signs of the symbols, and the pictures on the cards."""

import math
import zlib
from functools import lru_cache

from workbench.games.exilecon.cards import Craft, Slot
from workbench.games.exilecon.combat import Symbol
from workbench.kit.layout import colour_of, oval, polygon
from workbench.kit.shapes import Figure, Picture

INK = "#23202b"
STEEL = "#d5dce6"
DARK_STEEL = "#8794a8"
WOOD = "#8a5a34"
GOLD = "#e8b93c"
BONE = "#f4ecd6"


def star(points: int, outer: float, inner: float, x: float = 50, y: float = 50) -> str:
    return polygon(
        *(
            (x + radius * math.sin(step * math.pi / points), y - radius * math.cos(step * math.pi / points))
            for step, radius in enumerate((outer, inner) * points)
        )
    )


SIGNS = {
    Symbol.PHYSICAL: ("#6b6f7b", "M78 22L76 40L48 64L55 72L48 78L39 68L28 80L20 72L32 61L22 52L28 45L36 52L60 24Z"),
    Symbol.FIRE: ("#e0532f", "M52 12C54 34 76 42 74 62C72 90 28 90 26 62Q26 47 37 38Q38 50 44 50Q41 26 52 12Z"),
    Symbol.COLD: ("#2f8fd6", star(6, 39, 13)),
    Symbol.LIGHTNING: ("#d49a00", "M60 12L26 56H46L39 88L75 42H54Z"),
    Symbol.CHAOS: ("#8a3fc2", "M12 50Q50 8 88 50Q50 92 12 50Z" + oval(50, 50, 14, 32)),
    Symbol.LIFE: ("#d43a6e", "M50 82C8 54 18 26 36 26C43 26 48 30 50 35C52 30 57 26 64 26C82 26 92 54 50 82Z"),
    Symbol.BLOCK: ("#3d8f6d", "M50 18L77 26V50C77 68 63 78 50 85C37 78 23 68 23 50V26Z"),
    Symbol.WILD: ("#15131c", star(5, 38, 16, y=52)),
}  # fmt: skip
"""Each symbol's colour and shape: either is enough to tell it from the others."""
ANY_SIGN = ("#a29c90", oval(50, 50, 56, 56) + oval(50, 50, 34, 34))


def _inked(path: str, fill: str) -> Figure:
    return Figure(path, fill, INK, 2.2)


def _weapon(name: str, two_handed: bool, gem: str) -> list[Figure]:
    shaft = _inked("M12 84L70 24L76 30L18 90Z" if two_handed else "M24 76L66 28L73 34L31 82Z", WOOD)
    words = name.casefold()
    if any(word in words for word in ("axe", "reaver")):
        blade = _inked("M52 22Q62 12 68 4Q98 22 90 56Q80 46 66 46Z", STEEL)
        return [shaft, blade, _inked(oval(66, 33, 11, 11), gem)]
    if any(word in words for word in ("club", "maul")):
        return [shaft, _inked("M46 26L66 6L94 34L74 54Z", DARK_STEEL), _inked(star(4, 10, 5, 70, 30), gem)]
    if any(word in words for word in ("wand", "staff", "pole", "song")):
        return [shaft, Figure(star(8, 26, 14, 72, 27), "#ffffff"), _inked(oval(72, 27, 24, 24), gem)]
    return [
        _inked("M90 8L86 28L42 68L31 57L71 13Z", STEEL),
        Figure("M82 17L39 60", stroke=DARK_STEEL),
        _inked("M32 61L38 67L21 84L15 78Z", WOOD),
        _inked("M24 47L52 75L46 80L19 53Z", GOLD),
        _inked(oval(16, 83, 13, 13), gem),
    ]


@lru_cache(maxsize=2048)
def item_picture(name: str, slot: Slot, two_handed: bool, symbol: Symbol, background: str) -> Picture:
    """The slot gives the outline, and the item's commonest symbol the colour."""
    gem, tint = SIGNS[symbol][0], colour_of(name, 0.62, 0.25)
    if slot is Slot.WEAPON:
        figures = _weapon(name, two_handed, gem)
    elif slot is Slot.SHIELD:
        figures = [
            _inked("M50 8L84 18V48C84 72 66 85 50 94C34 85 16 72 16 48V18Z", DARK_STEEL),
            _inked("M50 17L76 24V48C76 67 63 77 50 85C37 77 24 67 24 48V24Z", tint),
            _inked(star(3 + zlib.crc32(name.encode()) % 4, 21, 9), gem),
        ]
    elif slot is Slot.BODY:
        figures = [
            _inked("M36 12Q50 24 64 12L84 22L94 46L77 52L72 42L74 90H26L28 42L23 52L6 46L16 22Z", tint),
            Figure("M50 19V66M31 54Q50 62 69 54", stroke=INK, width=1.5),
            _inked("M27 68H73V77H27Z", WOOD),
            _inked(star(4, 13, 7, 50, 40), gem),
        ]
    elif slot is Slot.AMULET:
        figures = [
            Figure("M22 8Q24 44 50 50Q76 44 78 8", stroke="#a9832a", width=3.5),
            _inked(star(5 + zlib.crc32(name.encode()) % 4, 27, 19, 50, 67), GOLD),
            _inked(oval(50, 67, 25, 25), gem),
        ]
    else:
        figures = [
            Figure(oval(50, 62, 50, 50), stroke=INK, width=13),
            Figure(oval(50, 62, 50, 50), stroke=GOLD if zlib.crc32(name.encode()) % 2 else STEEL, width=9),
            _inked("M38 12H62L72 26L50 46L28 26Z", gem),
            Figure("M30 26H70M42 14L50 43L58 14", stroke="#ffffff", width=1),
        ]
    return Picture(tuple(figures), background)


@lru_cache(maxsize=256)
def currency_picture(name: str, craft: Craft) -> Picture:
    if craft is Craft.SHARPEN:
        figures = [
            _inked("M10 58L62 30L90 44V58L38 86L10 72Z", DARK_STEEL),
            _inked("M10 58L62 30L90 44L38 72Z", STEEL),
        ]
        figures.append(_inked(star(4, 15, 4, 34, 26), "#ffffff"))
    elif craft is Craft.REINFORCE:
        figures = [_inked("M18 24L70 14L86 40L76 52L84 78L28 88L22 62L12 52Z", DARK_STEEL)]
        figures += [_inked(oval(x, y, 8, 8), STEEL) for x, y in ((30, 34), (66, 27), (36, 76), (70, 70))]
    else:
        figures = [
            _inked(star(12, 45, 37), GOLD),
            _inked(oval(50, 50, 64, 64), colour_of(name, 0.5, 0.6)),
            Figure(star(3 + list(Craft).index(craft), 22, 9), colour_of(name, 0.85, 0.7)),
            Figure("M28 44Q31 30 44 27", stroke="#ffffff", width=3),
        ]
    return Picture(tuple(figures), "#efe6d2")


def _horns(way: int, half: int, tier: int, genes: int) -> list[Figure]:
    figures = []
    for horn in range((tier + 1) // 2):
        root, drop = 50 + way * (half - 12 + 5 * horn), 13 * horn
        tip = (root + way * (8 + genes % 12 + 4 * horn), 16 - 2.5 * tier + 1.5 * drop)
        figures.append(_inked(polygon((root - way * 9, 34 + drop), tip, (root + way * 5, 44 + drop)), BONE))
    return figures


def _limbs(way: int, build: int, skin: str) -> list[Figure]:
    """Wings, legs or tentacles."""
    if build == 0:
        corners = ((18, 50), (40, 10), (78, 22), (66, 36), (74, 56), (54, 54), (50, 76))
        return [_inked(polygon(*((50 + way * x, y) for x, y in corners)), skin)]
    bends = [
        f"M50 {y}l{way * 46} -16l{way * 16} 28"
        if build == 1
        else f"M50 {y}q{way * 30} 22 {way * 44} 2t{way * 22} -12"
        for y in (42, 57, 72)
    ]
    return [Figure(bend, stroke=skin, width=3 + 2 * build) for bend in bends]


@lru_cache(maxsize=2048)
def monster_picture(name: str, tier: int, boss: bool, symbol: Symbol) -> Picture:
    """A head out of the dark. Its teeth grow with its tier, and its eyes glow with its chief attack."""
    genes = zlib.crc32(name.encode())
    skin, glow = colour_of(name, 0.55, 0.32), SIGNS[symbol][0]
    build, half, chin = 3 if boss else genes % 4, 26 + (genes >> 2) % 12, 9 + (genes >> 6) % 15
    figures = [Figure(star(9 + (genes >> 10) % 5, 49, 41), colour_of(name, 0.24, 0.3))]
    for way in (-1, 1):
        figures += (
            _horns(way, half, tier, genes >> 12)
            if build == 3
            else _limbs(way, build, colour_of(name, 0.42, 0.3))
        )
    if genes >> 16 & 1:
        head = (
            f"M{50 - half} 52Q{50 - half} 24 50 24Q{50 + half} 24 {50 + half} 52L{50 + chin} 92H{50 - chin}Z"
        )
    else:
        head = oval(50, 58, 2 * half, 68)
    figures.append(_inked(head, skin))
    if boss:
        figures.append(_inked("M30 34L26 8L40 20L50 3L60 20L74 8L70 34Z", GOLD))

    eyes = (genes >> 18) % 3
    if eyes == 0:
        figures += [Figure(oval(50, 48, 30, 22), glow, "#ffffff", 2), Figure(oval(50, 48, 6, 18), INK)]
    for way in (-1, 1) if eyes else ():
        slant = polygon((50 + way * 5, 55), (50 + way * (half - 6), 43), (50 + way * 17, 60))
        dots = oval(50 + way * 9, 54, 12, 12) + oval(50 + way * 17, 42, 8, 8)
        figures.append(Figure(slant if eyes == 1 else dots, glow, "#ffffff", 1.5))
    jaw, teeth = min(chin, 15) + 3, 2 + tier // 2
    figures.append(Figure(polygon((50 - jaw, 68), (50 + jaw, 68), (45 + jaw, 84), (55 - jaw, 84)), INK))
    for tooth in range(teeth):
        x = 50 + (tooth - (teeth - 1) / 2) * 1.7 * jaw / teeth
        figures.append(Figure(polygon((x - 3, 68), (x + 3, 68), (x, 74 + tier)), BONE))
    return Picture(tuple(figures), colour_of(name, 0.15, 0.3))
