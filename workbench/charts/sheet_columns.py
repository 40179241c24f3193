"""Plotly figures of a bare sheet's columns."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from html import escape

import plotly.graph_objects as go

from workbench.charts.style import ACCENT, figure_of, labels
from workbench.designs.sheets.bare import Cell
from workbench.designs.sheets.grids import some

Cards = Sequence[Mapping[str, Cell]]


def spread(cards: Cards, x: str) -> go.Figure:
    """How many cards have each value."""
    kept, note = _plottable(cards, [x])
    counts = Counter(card[x] for card in kept)
    bars = go.Bar(x=_values([*counts]), y=[*counts.values()], marker_color=ACCENT)
    bars.hovertemplate = "%{x}: %{y}<extra></extra>"
    figure = _titled(f"Cards by {x}", note, bars, 320).update_xaxes(_axis(x, [*counts]), showgrid=False)
    return figure.update_yaxes(_axis("Different cards", [0, *counts.values()]))


def scatter(cards: Cards, x: str, y: str) -> go.Figure:
    """Cards on one spot share a larger dot, which names them."""
    kept, note = _plottable(cards, [x, y])
    spots: dict[tuple[Cell, Cell], list[str]] = defaultdict(list)
    for card in kept:
        spots[card[x], card[y]].append(str(card.get("name") or "unnamed"))
    xs, ys = [spot[0] for spot in spots], [spot[1] for spot in spots]
    most = max([4, *map(len, spots.values())])
    dots = go.Scatter(
        x=_values(xs),
        y=_values(ys),
        mode="markers",
        text=labels(map(some, spots.values())),
        marker={
            "color": ACCENT,
            "opacity": 0.75,
            "size": [max(7, 24 * (len(names) / most) ** 0.5) for names in spots.values()],
        },
        hovertemplate="%{text}<br>%{x}, %{y}<extra></extra>",
    )
    return (
        _titled(f"{y[:1].upper()}{y[1:]} against {x}", note, dots, 400)
        .update_xaxes(_axis(x, xs))
        .update_yaxes(_axis(y, ys))
    )


def _plottable(cards: Cards, columns: list[str]) -> tuple[Cards, str]:
    """A column that is mostly numbers leaves out its words, and the figure says so."""
    kept = [card for card in cards if all(card[column] not in (None, "") for column in columns)]
    for column in columns:
        numbers = [card for card in kept if not isinstance(card[column], str)]
        kept = numbers if 2 * len(numbers) > len(kept) else kept
    left = len(cards) - len(kept)
    return kept, f"Leaves out {left:,} of {len(cards):,} cards: blank, or not a number" * bool(left)


def _values(cells: list[Cell]) -> Sequence[Cell]:
    return labels(cells) if any(isinstance(cell, str) for cell in cells) else cells


def _axis(title: str, cells: Sequence[Cell]) -> dict[str, object]:
    axis: dict[str, object] = {"title": escape(title, quote=False)}
    if any(isinstance(cell, str) for cell in cells):
        return axis | {"type": "category"}
    wholes = [cell for cell in cells if isinstance(cell, int)]
    return (
        axis | {"dtick": 1}
        if wholes and len(wholes) == len(cells) and max(wholes) - min(wholes) <= 12
        else axis
    )


def _titled(title: str, note: str, trace: go.Bar | go.Scatter, height: int) -> go.Figure:
    figure = figure_of(title, trace, height=height)
    return figure.update_layout(title_subtitle_text=note, margin_t=68) if note else figure
