"""The pictures that a card's `art` column can name, on a canvas 100 by 100."""

from enum import Enum, auto

from workbench.kit.layout import emblem, oval
from workbench.kit.shapes import Figure, Picture

INK, BONE, STEEL, WOOD = "#23202b", "#f6f0dc", "#c3ccd8", "#8a5a2b"
SKIN, ROT, RED, GOLD, BLUE = "#f2c9a0", "#8fb573", "#cf3540", "#f5c242", "#35609f"
_GRAVE, _FIELD, _SHRINE = "#d9d0e8", "#d5e4f5", "#fbe0dc"

Figures = tuple[Figure, ...]


class Art(Enum):
    EMBLEM = auto()
    NECROMANCER = auto()
    COMMANDER = auto()
    MAIDEN = auto()
    SKULL = auto()
    HAND = auto()
    ZOMBIE = auto()
    SKELETON = auto()
    GHOST = auto()
    MAGIST = auto()
    WHEEL = auto()
    BLOATED = auto()
    WHIRLWIND = auto()
    GRAVE = auto()
    BONE = auto()
    WILT = auto()
    SUN = auto()
    SOLDIER = auto()
    ARCHER = auto()
    SHIELD = auto()
    CASSOWARY = auto()
    BANNER = auto()
    ARROWS = auto()
    HORN = auto()
    KAPPA = auto()
    TENGU = auto()
    LANTERN = auto()
    DOLL = auto()
    GUARDIAN = auto()
    BOLT = auto()
    BLAST = auto()
    SPIRAL = auto()
    FLAME = auto()
    GATE = auto()


def _solid(path: str, fill: str) -> Figures:
    return (Figure(path, fill, INK, 2.5),)


def _glow(path: str) -> Figures:
    return (Figure(path, "#ffe58a"),)


def _line(path: str, colour: str = INK, width: float = 3) -> Figures:
    return (Figure(path, "", colour, width),)


def _rod(path: str, colour: str, width: float = 4) -> Figures:
    return _line(path, INK, width + 4) + _line(path, colour, width)


def _eyes(y: float, colour: str = INK, size: float = 5, apart: float = 8) -> Figures:
    return (Figure(oval(50 - apart, y, size, size * 1.15) + oval(50 + apart, y, size, size * 1.15), colour),)


def _skull(y: float) -> Figures:
    outline = f"M40 {y + 22}v-8a20 19 0 1 1 20 0v8Z"
    return (
        _solid(outline, BONE)
        + _eyes(y, size=10)
        + _line(f"M47 {y + 16}v6M53 {y + 16}v6M50 {y + 8}v2", INK, 2)
    )


def _body(colour: str) -> Figures:
    return _solid("M24 94Q24 56 50 56T76 94Z", colour)


def _head(colour: str = SKIN) -> Figures:
    return _solid(oval(50, 41, 38, 38), colour) + _eyes(44)


def _trooper(coat: str) -> Figures:
    return _body(coat) + _head() + _solid("M29 38a21 23 0 0 1 42 0H53v10H47V38Z", STEEL)


def _groan(y: float) -> Figures:
    stare = _solid(oval(41, y, 13, 13) + oval(59, y + 1, 8, 8), BONE) + _eyes(y + 0.5, size=3.5, apart=9)
    return stare + _line(f"M41 {y + 13}l18-1M46 {y + 10}v5M54 {y + 10}v5", INK, 2)


_RIBS = _rod("M50 58V92M35 68H65M37 78H63M41 88H59", BONE)
_SWORD = _solid("M79 68V20l5-10l5 10V68Z", STEEL) + _rod("M75 69H93M84 70V82", GOLD, 3)

_PICTURES: dict[Art, tuple[str, Figures]] = {
    Art.NECROMANCER: (
        _GRAVE,
        _rod("M84 94V28", WOOD)
        + _solid(oval(84, 20, 17, 17), "#7df0a8")
        + _body("#4a2c73")
        + _solid("M50 6Q78 30 72 54Q50 72 28 54Q22 30 50 6Z", "#63399c")
        + _solid(oval(50, 43, 30, 30), INK)
        + _eyes(42, "#7df0a8", 7, 7),
    ),
    Art.COMMANDER: (
        _FIELD,
        _solid("M12 94L30 58H70L84 94Z", RED)
        + _body(STEEL)
        + _head()
        + _SWORD
        + _solid("M32 50q18 8 36 0q-4 18-18 18t-18-18Z", WOOD)
        + _solid("M31 33L28 10L41 20L50 6L59 20L72 10L69 33Z", GOLD),
    ),
    Art.MAIDEN: (
        _SHRINE,
        _solid("M26 72V38a24 26 0 0 1 48 0V72Z", INK)
        + _body("#ffffff")
        + _solid("M26 80H74L77 95H23Z", RED)
        + _head()
        + _solid("M30 38a20 20 0 0 1 40 0L58 31L50 36L42 31Z", INK)
        + _line("M40 62L50 76L60 62", RED)
        + _solid("M50 14L32 5V21ZM50 14L68 5V21Z", RED)
        + _rod("M84 92V30", WOOD, 2)
        + _rod("M84 30l9 8l-6 6l7 8", "#ffffff", 3),
    ),
    Art.SKULL: (_GRAVE, _rod("M24 62L76 88M76 62L24 88", BONE, 5) + _skull(42)),
    Art.HAND: (
        _GRAVE,
        _rod("M40 52L31 24M48 48L45 15M56 48L60 17M62 54L73 30M38 62L22 50", ROT, 7)
        + _solid("M40 88L35 52Q50 40 66 52L60 88Z", ROT)
        + _solid("M16 94Q50 66 84 94Z", WOOD),
    ),
    Art.ZOMBIE: (
        _GRAVE,
        _rod("M32 70L10 60M68 70L90 56", ROT, 8)
        + _body("#6b5a8c")
        + _solid(oval(50, 38, 44, 46), ROT)
        + _groan(36),
    ),
    Art.SKELETON: (_GRAVE, _RIBS + _rod("M64 68L82 76", BONE) + _SWORD + _skull(34)),
    Art.GHOST: (
        _GRAVE,
        _solid("M22 90V44a28 32 0 0 1 56 0V90l-10-10l-9 10l-9-10l-9 10l-9-10Z", "#ffffff")
        + _eyes(42, INK, 10, 11)
        + _solid(oval(50, 61, 9, 13), INK),
    ),
    Art.MAGIST: (
        _GRAVE,
        _body("#2f6f6b")
        + _skull(46)
        + _solid("M18 36L36 28L54 3L64 28L82 36Q50 42 18 36Z", "#2f6f6b")
        + _solid(oval(84, 68, 16, 16), "#7df0a8"),
    ),
    Art.WHEEL: (
        _GRAVE,
        _rod("M50 12V88M12 50H88M23 23L77 77M77 23L23 77", WOOD, 3)
        + _rod(oval(50, 50, 78, 78), WOOD, 6)
        + _skull(47),
    ),
    Art.BLOATED: (
        _GRAVE,
        _solid(oval(50, 66, 80, 58), "#a9bb55")
        + _solid(oval(28, 68, 11, 11) + oval(68, 76, 15, 15) + oval(72, 56, 7, 7), "#9a6bb5")
        + _solid(oval(50, 28, 40, 38), "#a9bb55")
        + _groan(25),
    ),
    Art.WHIRLWIND: (
        _GRAVE,
        _rod("M14 54Q50 70 86 54M24 68Q50 82 76 68M36 82Q50 90 64 82M47 94H55", "#a9dcf0", 5)
        + _solid("M30 48L4 22L14 48ZM70 48L96 22L86 48Z", STEEL)
        + _skull(30),
    ),
    Art.GRAVE: (
        _GRAVE,
        _solid("M26 86V36a24 24 0 0 1 48 0V86Z", "#9aa0ad")
        + _line("M50 28V62M38 40H62", "#7df0a8", 6)
        + _solid("M10 94Q50 68 90 94Z", WOOD),
    ),
    Art.BONE: (
        _GRAVE,
        _solid(oval(15, 78, 15, 15) + oval(23, 86, 15, 15), BONE)
        + _rod("M20 80L66 34", BONE, 7)
        + _solid("M56 28L92 8L72 44Z", BONE),
    ),
    Art.WILT: (
        _GRAVE,
        _rod("M40 92V40Q42 12 66 24", "#7c7a3c")
        + _solid("M66 22Q90 30 84 58L74 48L66 60L60 46L50 50Q50 26 66 22Z", "#8a4f86")
        + _solid("M40 62Q18 56 16 82Q34 80 40 62ZM72 74q10 4 4 16q-10-6-4-16Z", "#a08a4a"),
    ),
    Art.SUN: (
        "#fdf1c8",
        _rod("M50 8V92M8 50H92M21 21L79 79M79 21L21 79", GOLD)
        + _solid(oval(50, 50, 50, 50), "#ffe58a")
        + _line("M38 47q4-5 8 0M54 47q4-5 8 0M42 58q8 7 16 0"),
    ),
    Art.SOLDIER: (_FIELD, _trooper(BLUE) + _rod("M84 94V26", WOOD, 3) + _solid("M77 28L84 5L91 28Z", STEEL)),
    Art.ARCHER: (
        _FIELD,
        _body("#3e7d4c")
        + _head()
        + _solid("M26 36L46 10L74 36Z", "#3e7d4c")
        + _line("M76 22V90", INK, 1.5)
        + _rod("M76 22Q108 56 76 90", WOOD)
        + _line("M58 22L72 8", RED, 4),
    ),
    Art.SHIELD: (
        _FIELD,
        _trooper(STEEL)
        + _solid("M22 52H78V72Q74 90 50 97Q26 90 22 72Z", BLUE)
        + _line("M50 58V88M34 69H66", GOLD, 6),
    ),
    Art.CASSOWARY: (
        _FIELD,
        _rod("M36 76L28 94h8M50 76L58 94h8", "#c9a66b", 3)
        + _rod("M62 62Q76 54 74 30", "#2f8fd6", 8)
        + _solid(oval(42, 64, 58, 34), "#33303d")
        + _solid("M68 24Q70 2 81 22ZM82 25L97 32L82 34Z", "#c9a66b")
        + _solid(oval(76, 28, 17, 15), "#2f8fd6")
        + _line("M78 27v1")
        + _line("M80 40v9", RED, 5)
        + _solid("M28 56L32 32H48L52 56Z", RED)
        + _solid(oval(40, 23, 22, 24), STEEL)
        + _line("M39 23H50"),
    ),
    Art.BANNER: (
        _FIELD,
        _trooper(RED) + _rod("M16 94V6", WOOD, 3) + _solid("M18 5H58L48 14L58 23H18Z", GOLD),
    ),
    Art.ARROWS: (
        _FIELD,
        _rod("M10 34L46 74M26 12L66 58M54 8L82 40", WOOD, 2)
        + _solid("M39 78L58 88L51 68ZM59 62L78 72L71 52ZM75 44L94 54L87 34Z", STEEL)
        + _line("M10 34l7 8M26 12l7 8M54 8l7 8", RED, 8),
    ),
    Art.HORN: (
        _FIELD,
        _solid("M8 52Q40 76 58 28L82 52Q44 96 8 60Z", GOLD)
        + _line("M36 62L40 75M50 50L62 68", RED, 4)
        + _line("M72 24l4-12M82 30l9-8M87 41l9-2"),
    ),
    Art.KAPPA: (
        _SHRINE,
        _solid(oval(50, 72, 70, 46), "#7a6a36")
        + _body("#58b28c")
        + _head("#58b28c")
        + _solid("M39 51H61L50 61Z", GOLD)
        + _solid("M26 32L34 18H66L74 32L60 28L50 33L40 28Z", "#24584a")
        + _solid(oval(50, 19, 28, 10), "#a9dcf0"),
    ),
    Art.TENGU: (
        _SHRINE,
        _solid("M34 66L4 22L4 56L12 56L10 72L28 84ZM66 66L96 22L96 56L88 56L90 72L72 84Z", "#33303d")
        + _body("#ffffff")
        + _head("#e2574c")
        + _rod("M50 50L72 54", "#e2574c", 5)
        + _line("M36 35l10 4M64 35l-10 4", "#ffffff")
        + _solid("M43 24V12H57V24Z", INK),
    ),
    Art.LANTERN: (
        _SHRINE,
        _solid("M36 8H64V92H36Z", INK)
        + _solid(oval(50, 50, 62, 68), "#ffb35c")
        + _line("M26 30H74M20 50H80M26 70H74", "#d97f2a", 2)
        + _solid(oval(50, 42, 22, 18), "#ffffff")
        + _solid(oval(50, 42, 6, 8), INK)
        + _solid("M40 62H60Q60 84 50 84T40 62Z", RED),
    ),
    Art.DOLL: (
        _SHRINE,
        _solid("M42 38L10 44V60L36 58L28 94H44L50 78L56 94H72L64 58L90 60V44L58 38Z", "#ffffff")
        + _solid(oval(50, 24, 30, 30), "#ffffff")
        + _line("M50 46V68M43 52H57M44 62H56", RED)
        + _eyes(24, RED, 4, 6),
    ),
    Art.GUARDIAN: (
        _SHRINE,
        _body("#9aa0ad")
        + _solid("M22 42L18 10L38 20H62L82 10L78 42Q78 68 50 68T22 42Z", "#b4bac5")
        + _eyes(36, RED, 8, 12)
        + _solid("M36 50H64L58 60H42Z", INK)
        + _solid("M32 68Q50 76 68 68L50 90Z", RED),
    ),
    Art.BOLT: (_SHRINE, _solid("M58 4L22 56H44L36 96L80 38H55L70 4Z", GOLD)),
    Art.BLAST: (
        "#ffb199",
        _solid(
            "M50 4L60 30L86 16L73 42L97 54L70 62L78 90L54 74L38 96L33 68L5 68L25 48L10 22L38 29Z", "#f0622e"
        )
        + _glow(oval(50, 52, 28, 28)),
    ),
    Art.SPIRAL: (
        "#c6b8f2",
        _rod(
            "M50 50a6 6 0 0 1 12 0a14 14 0 0 1-28 0a21 21 0 0 1 42 0a29 29 0 0 1-58 0a35 35 0 0 1 35-35",
            "#8f74e0",
            4,
        ),
    ),
    Art.FLAME: (
        "#ffd9a0",
        _solid("M52 5Q56 28 72 40L76 28Q98 84 50 94Q8 86 26 40L34 50Q32 22 52 5Z", "#f0812e")
        + _glow("M50 50Q76 82 50 88Q28 82 50 50Z"),
    ),
    Art.GATE: (
        "#fff4f0",
        _rod("M30 26V90M70 26V90M20 44H80", RED, 6) + _solid("M6 14Q50 26 94 14L88 29H12Z", RED),
    ),
}


def picture(art: Art, name: str) -> Picture:
    if art is Art.EMBLEM:
        return emblem(name)
    background, figures = _PICTURES[art]
    return Picture(figures, background)
