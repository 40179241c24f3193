"""A portrait for any kitten. Its name chooses the coat, markings and trinket; its stats shape the rest."""

from random import Random
from typing import NamedTuple

from workbench.games.battle_kittens.rules import Kitten, Stat
from workbench.kit.layout import colour_of, oval, polygon
from workbench.kit.shapes import Figure, Picture

INK = "#33283a"
WHITE = "#fffdf8"
PINK = "#f7a8b8"
GOLD = "#f5c242"
COATS = (  # the fur, and its markings
    ("#f6a94f", "#cf7222"),
    ("#f9d9a6", "#dba05c"),
    ("#b9c0cc", "#7b8496"),
    ("#8794ad", "#5c6882"),
    ("#6b6375", "#4b4455"),
    ("#fbf3e6", "#e89a4a"),
    ("#f3e6d4", "#a07f6a"),
    ("#b98a62", "#835a3a"),
    ("#d9c7dd", "#a78fb0"),
    ("#ee8f5a", "#bb5a2e"),
    ("#eef0f4", "#8f96a6"),
)
EYES = ("#7fd08a", "#f4c945", "#7cc4f2", "#f2a04a", "#6fd6c8")
TRINKETS = ("#e8506e", "#4d9fec", "#45b98a", "#9a6be0", "#f08a3a")
HIGH = 7  # from here on, a stat shows in the face
SIDES = (-1, 1)


class Head(NamedTuple):
    """It is centred on (50, 58), and 64 high."""

    reach: float  # from the nose to a cheek
    fur: str
    marks: str

    def x(self, share: float) -> float:
        return 50 + share * self.reach


def portrait(kitten: Kitten) -> Picture:
    genes = Random(kitten.name)
    pep, chonk, zoomies, mischief, wisdoms = (min(kitten.stat(stat), 10) for stat in Stat)
    head = Head(31 + 1.3 * chonk, *genes.choice(COATS))
    figures = [
        *_tail(head, zoomies),
        Figure(oval(50, 104, head.reach * 1.6, 50), head.fur, INK),
        *_ears(head, pep, genes.random()),
        _outline(head, fluffy=genes.random() < 0.4),
        *genes.choice((_stripes, _stripes, _blaze, _patch, _mask, _freckles))(head),
        *_eyes(head, pep, mischief, genes.choice(EYES)),
        *_muzzle(head, pep, mischief, zoomies),
        *_spectacles(head, wisdoms),
        *genes.choice((_bow, _flower, _bell, _bow_tie, _party_hat))(head, genes.choice(TRINKETS)),
        *_paws(head, genes.choice((WHITE, head.fur, head.marks))),
    ]
    return Picture(tuple(figures), colour_of(kitten.name, 0.86, 0.62))


def _line(*points: tuple[float, float], colour: str = INK, width: float = 1.6) -> Figure:
    return Figure(polygon(*points).removesuffix("Z"), stroke=colour, width=width)


def _tail(head: Head, zoomies: int) -> list[Figure]:
    """The faster the kitten, the higher its tail, and the fastest leave streaks."""
    path = f"M{head.x(0.6):.1f} 98Q99 98 94 {88 - 5 * zoomies}"
    streaks = [
        _line((1 + 2 * row, 20 + 7 * row), (13, 20 + 7 * row), colour=WHITE, width=3)
        for row in range(3 if zoomies >= HIGH else 0)
    ]
    return [*streaks, Figure(path, stroke=INK, width=11), Figure(path, stroke=head.marks, width=7)]


def _ears(head: Head, pep: int, splay: float) -> list[Figure]:
    """Pep pricks them up."""
    figures = []
    for side in SIDES:
        x, y = head.x(side * (0.68 + 0.2 * splay)), 17 - 1.3 * pep
        outer = f"M{head.x(side * 0.92):.1f} 50Q{x + side * 7:.1f} {y + 10:.1f} {x:.1f} {y:.1f}"
        outer += f"Q{x - side * 12:.1f} {y + 3:.1f} {head.x(side * 0.16):.1f} 30Z"
        inner = polygon((head.x(side * 0.78), 40), (x - side, y + 8), (head.x(side * 0.38), 31))
        figures += [Figure(outer, head.fur, INK), Figure(inner, PINK, PINK)]
    return figures


def _outline(head: Head, fluffy: bool) -> Figure:
    left, right = head.x(-1), head.x(1)
    down, up = ("l5 5l-5 2l3 6l-6 1", "l-6-1l3-6l-5-2l5-5") if fluffy else ("q1 8-3 14", "q-4-6-3-14")
    path = f"M{left:.1f} 60C{left:.1f} 14 {right:.1f} 14 {right:.1f} 60{down}"
    path += f"C{right - 12:.1f} 93 {left + 12:.1f} 93 {left + 3:.1f} 74{up}Z"
    return Figure(path, head.fur, INK)


def _stripes(head: Head) -> list[Figure]:
    brow = [polygon((x - 3, 28), (x, 44 - abs(x - 50) / 2), (x + 3, 28)) for x in (41, 50, 59)]
    cheeks = [
        polygon((head.x(side * 0.95), y - 2.5), (head.x(side * 0.72), y + 1), (head.x(side * 0.96), y + 2.5))
        for side in SIDES
        for y in (54, 61)
    ]
    return [Figure(path, head.marks) for path in brow + cheeks]


def _blaze(head: Head) -> list[Figure]:
    return [Figure("M50 34C46 58 29 66 30 77C35 90 65 90 70 77C71 66 54 58 50 34Z", WHITE)]


def _patch(head: Head) -> list[Figure]:
    edge = head.x(-0.97)
    path = f"M{edge:.1f} 60C{edge:.1f} 38 {head.x(-0.5):.1f} 27.5 50 27.5C50 56 38 74 {edge:.1f} 60Z"
    return [Figure(path, head.marks), Figure(oval(50, 75, 26, 18), WHITE)]


def _mask(head: Head) -> list[Figure]:
    return [Figure(oval(50, 66, head.reach * 1.15, 38), head.marks), Figure(oval(50, 75, 22, 15), head.fur)]


def _freckles(head: Head) -> list[Figure]:
    spots = ((-0.35, 37, 7), (0.02, 33, 5), (0.34, 39, 8), (-0.05, 43, 4), (-0.76, 52, 5), (0.78, 54, 5))
    return [Figure(oval(head.x(across), y, size, size), head.marks) for across, y, size in spots]


def _eyes(head: Head, pep: int, mischief: int, colour: str) -> list[Figure]:
    """Pep opens them wide, and without it they doze. Mischief slants the brows, and then winks."""
    figures = []
    size = 13 + 0.6 * pep
    for side in SIDES:
        x = head.x(side * 0.44)
        if mischief >= 9 and side > 0:
            figures.append(_line((x + 6, 53), (x - 5, 58), (x + 7, 61), width=2.6))
        elif pep <= 2 and mischief < HIGH:
            figures.append(Figure(f"M{x - 7:.1f} 57q7 8 14 0", stroke=INK, width=2.6))
        else:
            figures += [
                Figure(oval(x, 57, size, size + 1), colour, INK, 1.6),
                Figure(oval(x, 57, size * 0.64, size * 0.8), INK),
                Figure(oval(x - 2.2, 53.8, 5, 5) + oval(x + 2.6, 60.5, 2.2, 2.2), "#ffffff"),
            ]
        if mischief >= HIGH:
            figures.append(_line((x - side * 7, 47), (x + side * 6, 42), width=2.4))
    return figures


def _muzzle(head: Head, pep: int, mischief: int, zoomies: int) -> list[Figure]:
    figures = []
    for side in SIDES:
        figures.append(Figure(oval(head.x(side * 0.64), 70, 10, 6), PINK))
        figures += [
            _line((head.x(side * 0.76), 71 + tilt), (head.x(side * 1.13), 70 + 3.4 * tilt), width=1.1)
            for tilt in (-1.5, 1.5)
        ]
    if pep >= HIGH:
        figures.append(Figure("M44.5 74.5q5.5 15 11 0l-5.5-2Z", "#e8667f", INK, 1.5))
    elif zoomies >= HIGH:
        figures.append(Figure("M47 74v4a3 3 0 0 0 6 0v-4Z", PINK, INK, 1.2))
    if mischief >= HIGH:
        figures.append(Figure(polygon((54, 75), (56.5, 80.5), (58.5, 74)), "#ffffff", INK, 1))
    return [
        *figures,
        Figure("M40 72q5 6 10-1q5 7 10 1", stroke=INK, width=1.8),
        Figure(polygon((46.5, 66), (53.5, 66), (50, 70.5)), "#ee7f98", INK, 1.3),
    ]


def _spectacles(head: Head, wisdoms: int) -> list[Figure]:
    """The wise wear a monocle, and the wisest a pair."""
    left, right = head.x(-0.44), head.x(0.44)
    if wisdoms > HIGH:
        path = oval(left, 57, 24, 24) + oval(right, 57, 24, 24) + f"M{left + 12:.1f} 55H{right - 12:.1f}"
    elif wisdoms == HIGH:
        path = oval(left, 57, 24, 24) + f"M{left - 10:.1f} 64q-5 12 0 22"
    else:
        return []
    return [Figure(path, stroke=INK, width=3.6), Figure(path, stroke=GOLD, width=1.8)]


def _ribbon(x: float, y: float, colour: str) -> list[Figure]:
    loops = polygon((x - 10, y - 6), (x + 10, y + 6), (x + 10, y - 6), (x - 10, y + 6))
    return [Figure(loops, colour, INK, 1.5), Figure(oval(x, y, 6, 6), colour, INK, 1.5)]


def _bow(head: Head, colour: str) -> list[Figure]:
    return _ribbon(head.x(0.5), 30, colour)


def _bow_tie(head: Head, colour: str) -> list[Figure]:
    return _ribbon(50, 92, colour)


def _flower(head: Head, colour: str) -> list[Figure]:
    x = head.x(-0.52)
    petals = ((0, -5.5), (5.2, -1.7), (3.2, 4.5), (-3.2, 4.5), (-5.2, -1.7))
    return [
        *(Figure(oval(x + across, 30 + down, 8, 8), colour, INK, 1.2) for across, down in petals),
        Figure(oval(x, 30, 6, 6), GOLD, INK, 1.2),
    ]


def _bell(head: Head, colour: str) -> list[Figure]:
    return [Figure("M34 87q16 7 32 0", stroke=colour, width=4.5), Figure(oval(50, 94, 9, 9), GOLD, INK, 1.4)]


def _party_hat(head: Head, colour: str) -> list[Figure]:
    return [
        Figure("M41 29L51 8L59 29q-9 4-18 0Z", colour, INK, 1.5),
        Figure(oval(51, 7, 6, 6), GOLD, INK, 1.2),
    ]


def _paws(head: Head, colour: str) -> list[Figure]:
    figures = []
    for side in SIDES:
        x = head.x(side * 0.66)
        toes = f"M{x - 3:.1f} 95v5M{x + 3:.1f} 95v5"
        figures += [Figure(oval(x, 96, 19, 16), colour, INK), Figure(toes, stroke=INK, width=1.3)]
    return figures
