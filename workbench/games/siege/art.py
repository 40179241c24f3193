"""Pictures. A card's side gives the colours, its type the backdrop, and its `emblem` column the thing shown."""

import math
from functools import lru_cache
from typing import NamedTuple

from workbench.games.siege.cards import Allegiance, Emblem, Roof, Type
from workbench.kit.layout import oval, polygon
from workbench.kit.shapes import Figure, Picture

INK, STEEL, WOOD, GOLD, BONE = "#26222c", "#d9e0e8", "#b07d48", "#f2c14e", "#fff8e7"
STONE, FIRE, WATER, LEAF = "#b9b4aa", "#f2762e", "#58a9dc", "#63b365"
CLOTH = "cloth"
"""Stands for the colour of the card's side."""


class Palette(NamedTuple):
    deep: str
    cloth: str
    soft: str
    pale: str


# The two sides take after the colours of their seats.
PALETTES = {
    Allegiance.ATTACK: Palette("#275590", "#4585d4", "#a9c8e8", "#e0edf9"),
    Allegiance.DEFENCE: Palette("#a04a1c", "#e2692e", "#f1c094", "#fce9d2"),
    Allegiance.EITHER: Palette("#55682f", "#8aa843", "#c9d6a0", "#eef3da"),
}
FACTION = Palette("#5b3d8c", "#9a74d6", "#cdbbea", "#eee6fa")


def _disc(x: float, y: float, across: float) -> str:
    return oval(x, y, across, across)


_WHEELS = (_disc(28, 80, 20) + _disc(72, 80, 20), WOOD)
_FLAME = (
    "M52 8C56 28 80 38 78 62C77 80 64 90 50 90C34 90 22 79 22 63C22 52 28 45 33 38L39 48C39 32 42 20 52 8Z"
)

# Each is drawn in order, as outlines with their fills. One with no fill is a line.
_EMBLEMS: dict[Emblem, tuple[tuple[str, str], ...]] = {
    Emblem.SWORD: (
        ("M86 12L83 30L44 68L31 55L69 16Z", STEEL),
        ("M32 60L40 68L21 88L12 79Z", CLOTH),
        ("M25 46L53 74L46 81L18 53Z", GOLD),
    ),
    Emblem.AXE: (
        ("M45 10h10v82H45Z", WOOD),
        ("M50 26Q68 26 78 12Q96 38 78 64Q68 48 50 48Q32 48 22 64Q4 38 22 12Q32 26 50 26Z", STEEL),
        ("M43 24h14v26H43Z", CLOTH),
    ),
    Emblem.PIKE: (
        ("M12 84L62 32L68 38L18 90Z", WOOD),
        ("M91 9L80 40L65 36L60 21Z", STEEL),
        ("M57 44L82 66L58 64L56 82L42 59Z", CLOTH),
    ),
    Emblem.BOW: (
        ("M30 8Q100 50 30 92Q76 50 30 8Z", WOOD),
        ("M30 8L20 50L30 92M20 50H80", ""),
        ("M94 50L76 41V59Z", STEEL),
        ("M6 41H22L30 50L22 59H6L12 50Z", CLOTH),
    ),
    Emblem.DAGGER: (
        ("M50 93L39 68V40H61V68Z", STEEL),
        ("M44 14h12v22H44Z", CLOTH),
        ("M28 33H72V43H28Z" + _disc(50, 13, 15), GOLD),
        ("M50 50V74", ""),
    ),
    Emblem.HELM: (
        ("M50 30Q44 4 78 8Q64 14 60 32Z", CLOTH),
        ("M22 86V54C22 16 78 16 78 54V86L58 92H42Z", STEEL),
        ("M32 54H68V61H54V82H46V61H32Z", INK),
    ),
    Emblem.SHIELD: (
        ("M50 8L84 18V50Q84 78 50 93Q16 78 16 50V18Z", CLOTH),
        ("M17 54L50 30L83 54L77 70L50 50L23 70Z", BONE),
    ),
    Emblem.CROWN: (
        ("M18 72L9 26L33 46L50 14L67 46L91 26L82 72Z", GOLD),
        ("M18 72H82V86H18Z" + _disc(50, 56, 14), CLOTH),
    ),
    Emblem.BANNER: (
        ("M20 10h8v83h-8Z", WOOD),
        ("M28 16H90L74 38L90 60H28Z", CLOTH),
        ("M50 27L60 38L50 49L40 38Z" + _disc(24, 11, 13), GOLD),
    ),
    Emblem.TORCH: (
        ("M41 56H59L54 94H46Z", WOOD),
        ("M52 5C56 20 74 26 68 44L62 54H38C24 42 32 30 38 22L43 30Z", FIRE),
        ("M34 52H66V62H34Z", STEEL),
    ),
    Emblem.LADDER: (
        ("M36 20H76V28H34ZM31 44H71V52H29ZM26 68H66V76H24Z", GOLD),
        ("M35 7h9L26 93h-9ZM74 7h9L65 93h-9Z", WOOD),
    ),
    Emblem.PICK: (("M66 22L74 30L21 91L12 82Z", WOOD), ("M22 14Q88 2 88 74Q68 30 22 14Z", STEEL)),
    Emblem.HAMMER: (("M54 36L64 46L22 91L11 81Z", WOOD), ("M54 8L92 44L72 65L34 29Z", STEEL)),
    Emblem.RAM: (
        ("M22 78L36 30H60L76 78Z", ""),
        ("M6 48H76V64H6Z", WOOD),
        ("M74 43H86L96 56L86 69H74Z", STEEL),
        ("M14 38L28 16H68L82 38Z", CLOTH),
        _WHEELS,
    ),
    Emblem.CATAPULT: (
        ("M44 68L62 36L78 68Z", CLOTH),
        ("M22 32L28 26L74 66L68 72Z", WOOD),
        (_disc(20, 18, 22), STONE),
        ("M5 24H36Q22 48 5 24ZM10 66H90V77H10Z", WOOD),
        _WHEELS,
    ),
    Emblem.BALLISTA: (
        ("M28 90L50 54L72 90H60L50 72L40 90Z", CLOTH),
        ("M56 8Q92 44 56 78Q72 44 56 8ZM8 39H78V50H8Z", WOOD),
        ("M56 8L22 44L56 78", ""),
        ("M97 44L78 33V56Z", STEEL),
    ),
    Emblem.TOWER: (
        ("M24 80L32 24H68L76 80Z", WOOD),
        ("M29 44H71M27 62H73M29 44L73 62M71 44L27 62", ""),
        ("M26 7H37V14H45V7H55V14H63V7H74V28H26Z", CLOTH),
        _WHEELS,
    ),
    Emblem.ARROWS: (
        ("M10 34L44 68M22 16L68 60M48 10L76 36", ""),
        ("M58 84L34 74L50 58ZM84 76L58 66L74 50ZM93 53L68 43L83 28Z", FIRE),
        ("M6 30l14 2l2 14l-14-2ZM18 12l14 2l2 14l-14-2ZM44 6l14 2l2 14l-14-2Z", BONE),
    ),
    Emblem.FLAME: ((_FLAME, FIRE), ("M51 50C66 66 66 84 50 84C36 84 36 68 51 50Z", GOLD)),
    Emblem.CAULDRON: (
        ("M24 44H76C96 70 74 86 50 86C26 86 4 70 24 44Z", "#59596a"),
        ("M16 36H84V47H16Z", STEEL),
        (_disc(36, 25, 14) + _disc(58, 16, 17) + "M58 47H72V64Q65 76 58 64Z", GOLD),
        ("M30 84L25 93M70 84L75 93", ""),
    ),
    Emblem.CALTROP: (("M50 6L60 50L92 84L50 68L8 84L40 50Z", STEEL), ("M42 54L58 54L52 88Z", STONE)),
    Emblem.BOOT: (
        ("M32 20H62V56L88 68Q94 76 90 86H30Z", WOOD),
        ("M27 10H67V28H27Z", CLOTH),
        ("M30 79H91M6 42H22M10 56H22M6 70H20", ""),
    ),
    Emblem.DRUM: (
        ("M16 44V76Q50 100 84 76V44Z", CLOTH),
        ("M18 52L32 83L50 58L68 83L82 52", ""),
        (oval(50, 44, 68, 26), BONE),
        ("M14 10L42 38M86 10L58 38", ""),
    ),
    Emblem.HORN: (
        ("M8 40Q44 62 66 16L92 52Q44 104 8 50Z", BONE),
        ("M66 16Q90 20 92 52Q68 48 66 16Z", GOLD),
        ("M36 46L48 40L60 74L45 76Z", CLOTH),
    ),
    Emblem.SKULL: (
        ("M30 68C-2 44 22 10 50 10S102 44 70 68V88H30Z", BONE),
        (_disc(36, 46, 16) + _disc(64, 46, 16) + "M50 58L54 67H46Z", INK),
        ("M43 77V88M57 77V88", ""),
    ),
    Emblem.HERB: (
        (
            "M50 46Q28 24 50 6Q72 24 50 46ZM48 68Q14 68 12 34Q46 36 48 68ZM52 68Q86 68 88 34Q54 36 52 68Z",
            LEAF,
        ),
        ("M50 30V92", ""),
        ("M40 74H60V84H40Z", CLOTH),
    ),
    Emblem.COINS: (
        ("M10 72H58V86H10ZM14 58H62V72H14ZM10 44H58V58H10ZM14 30H62V44H14Z", GOLD),
        (_disc(70, 66, 42), GOLD),
        ("M70 55L79 66L70 77L61 66Z", CLOTH),
    ),
    Emblem.WAGON: (
        ("M16 56C6 4 94 4 84 56Z", BONE),
        ("M38 19V56M62 19V56", ""),
        ("M10 54H90L84 74H16Z", CLOTH),
        _WHEELS,
    ),
    Emblem.WAVES: (
        ("M8 32Q22 44 29 20Q50 48 71 20Q78 44 92 32V84H8Z", WATER),
        ("M8 60Q22 72 29 50Q50 76 71 50Q78 72 92 60V84H8Z", "#2f78b5"),
    ),
    Emblem.FENCE: (
        ("M12 88V28L24 10L37 28V88ZM37 88V28L50 10L63 28V88ZM63 88V28L76 10L88 28V88Z", WOOD),
        ("M8 52H92V64H8Z", CLOTH),
    ),
    Emblem.WALL: (
        ("M10 86V18H28V32H41V18H59V32H72V18H90V86Z", STONE),
        ("M10 50H90M10 68H90M36 50V68M64 50V68M50 68V86M50 36V50", ""),
    ),
    Emblem.GATE: (
        ("M12 90V12H28V22H42V12H58V22H72V12H88V90Z", STONE),
        ("M28 90V58C28 28 72 28 72 58V90Z", GOLD),
        ("M42 38V70M58 38V70M29 52H71M28 64H72", ""),
    ),
    Emblem.EYE: (
        ("M6 50Q50 0 94 50Q50 100 6 50Z", BONE),
        (_disc(50, 50, 40), CLOTH),
        (_disc(50, 50, 14), INK),
    ),
    Emblem.MOON: (
        ("M54 10A40 40 0 1 0 88 64A34 34 0 0 1 54 10Z", GOLD),
        ("M74 18L78 29L89 33L78 37L74 48L70 37L59 33L70 29Z", BONE),
    ),
}


def _backdrop(kind: Type | None, palette: Palette) -> Figure:
    """Ground for a unit, rays for a tactic, bars for a confine and a disc for a faction. It runs past the canvas."""
    if kind is Type.UNIT:
        return Figure("M-150 80Q-50 52 50 72T250 66V100H-150Z", palette.soft)
    if kind is Type.CONFINE:
        return Figure("".join(f"M{x} 0h12v100h-12Z" for x in range(-148, 250, 24)), palette.soft)
    if kind is Type.TACTIC:
        rim = [
            (50 + 220 * math.cos(step * math.pi / 12), 50 + 220 * math.sin(step * math.pi / 12))
            for step in range(24)
        ]
        return Figure("".join(polygon((50, 50), *rim[at : at + 2]) for at in range(0, 24, 2)), palette.soft)
    return Figure(_disc(50, 50, 98), palette.soft)


@lru_cache(maxsize=1024)
def picture(emblem: Emblem, kind: Type | None, palette: Palette) -> Picture:
    figures = (
        Figure(path, palette.cloth if fill == CLOTH else fill, INK, 3.5) for path, fill in _EMBLEMS[emblem]
    )
    return Picture((_backdrop(kind, palette), *figures), palette.pale)


@lru_cache(maxsize=1024)
def building(roof: Roof, hit_points: int, upgrades: int) -> Picture:
    """Wider with more hit points, and with a window for each upgrade that it needs."""
    half = 10 + 3 * min(hit_points, 16) - 12 * (hit_points > 4)
    left, right, merlon = 50 - half, 50 + half, 2 * half / 7
    tops = {
        Roof.BATTLEMENTS: "".join(f"M{left + at * merlon:.1f} 40V20h{merlon:.1f}V40Z" for at in (0, 2, 4, 6)),
        Roof.GABLE: polygon((left - 8, 40), (left + 10, 14), (right - 10, 14), (right + 8, 40)),
        Roof.SPIRE: polygon((left - 5, 40), (40, 28), (50, 3), (60, 28), (right + 5, 40)),
        Roof.DOME: f"M{left} 40C{left} 2 {right} 2 {right} 40Z",
    }
    windows = min(upgrades, 8)
    panes = "".join(f"M{48 + (at - (windows - 1) / 2) * 9:.1f} 48h4v11h-4Z" for at in range(windows))
    figures = (
        Figure("M-150 84H250V100H-150Z", "#b7c79a"),
        Figure(tops[roof], STONE if roof is Roof.BATTLEMENTS else "#c0603f", INK, 3),
        Figure(f"M{left} 40H{right}V90H{left}Z", STONE, INK, 3),
        Figure(panes, INK),
        Figure("M40 90V76Q50 60 60 76V90Z", WOOD, INK, 3),
    )
    return Picture(figures, "#e9eef0")
