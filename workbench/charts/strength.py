"""The curve of a bot's strength as it trains. It is SVG, so that it can be redrawn often and cheaply."""

import math
from collections.abc import Sequence
from html import escape

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 440, 230, 44, 22, 28, 42
_LINE = "#7773e8"

Point = tuple[int, tuple[float, float, float]]


def strength_svg(title: str, points: Sequence[Point], is_share: bool) -> str:
    """Each point is a number of games, and a value with its interval. The games are on a log scale."""
    points = [point for point in points if point[0] > 0 and all(map(math.isfinite, point[1]))]
    if not points:
        return ""
    first = math.floor(math.log10(min(games for games, _ in points)))
    last = max(math.ceil(math.log10(max(games for games, _ in points))), first + 1)
    ends = [end for _, interval in points for end in interval]
    span = max(0, *ends) - min(0, *ends) or 1
    unit = 10 ** math.floor(math.log10(span / 3))
    step = math.ceil(span / 3 / unit) * unit
    least = 0.0 if is_share else math.floor(min(0, *ends) / step) * step
    most = 1.0 if is_share else least + 4 * step

    def x(games: float) -> float:
        return _LEFT + (math.log10(games) - first) / (last - first) * (_WIDTH - _LEFT - _RIGHT)

    def y(value: float) -> float:
        return _HEIGHT - _BOTTOM - (value - least) / (most - least) * (_HEIGHT - _TOP - _BOTTOM)

    def path(part: int, way: int = 1) -> str:
        return " ".join(f"{x(games):.1f},{y(interval[part]):.1f}" for games, interval in points[::way])

    parts = [f'<text y="14" font-size="13" font-weight="600">{escape(title)}</text>']
    for value in (least + (most - least) * quarter / 4 for quarter in range(5)):
        parts += [
            f'<path d="M{_LEFT} {y(value):.1f}H{_WIDTH - _RIGHT}" stroke="currentColor" opacity=".15"/>',
            f'<text x="{_LEFT - 6}" y="{y(value) + 4:.1f}" text-anchor="end">{value:{".0%" if is_share else ",.6g"}}</text>',
        ]
    labels = {x(10**power): f"{10**power:,}" for power in range(first, last + 1)}
    parts += [
        f'<text x="{at:.1f}" y="{_HEIGHT - 25}" text-anchor="{"end" if at == max(labels) else "middle"}">{text}</text>'
        for at, text in labels.items()
    ]
    parts += [
        f'<text x="{_WIDTH / 2}" y="{_HEIGHT - 5}" text-anchor="middle">Games of training</text>',
        f'<polygon points="{path(1)} {path(2, -1)}" fill="{_LINE}" opacity=".2"/>',
        f'<polyline points="{path(0)}" fill="none" stroke="{_LINE}" stroke-width="2"/>',
        *(
            f'<circle cx="{x(games):.1f}" cy="{y(each[0]):.1f}" r="3" fill="{_LINE}"/>'
            for games, each in points
        ),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
        f'aria-label="{escape(title)}" style="width:100%;max-width:600px" '
        f'font-family="sans-serif" font-size="11" fill="currentColor">{"".join(parts)}</svg>'
    )
