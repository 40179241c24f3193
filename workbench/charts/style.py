"""The look that all plotly figures share. They have no background, so they suit light and dark pages."""

import math
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import plotly.graph_objects as go

from workbench.drawing.svg import FONT

GREY = "#7a8494"  # legible on both white and near-black
ACCENT = "#7773e8"
ALARM = "#e0603f"
LINES = (ACCENT, "#e08a2e", "#35a87c", "#d05c9b", "#3f9bd8", "#b3a020", ALARM, GREY)
_GRID = "rgba(128,138,152,0.22)"


def label(text: object) -> str:
    return escape(str(text), quote=False)  # plotly reads tags in text


def labels(texts: Iterable[object]) -> list[str]:
    return list(map(label, texts))


def figure_of(title: str, *traces: Any, height: int = 300) -> go.Figure:
    axis = {
        "gridcolor": _GRID,
        "zerolinecolor": _GRID,
        "automargin": True,
        "title": {"standoff": 8, "font": {"size": 12}},
    }
    layout = {
        "template": {
            "layout": {"xaxis": axis, "yaxis": axis | {"ticklabelstandoff": 6}},
            "data": {"bar": [{"marker": {"opacity": 0.75}}]},  # so that an interval shows through
        },
        "title": {"text": label(title), "x": 0.02, "font": {"size": 15, "weight": 600}},
        "font": {"family": FONT, "color": GREY, "size": 13},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "margin": {"l": 10, "r": 16, "t": 48, "b": 10},
        "height": height,
        "barcornerradius": 3,
    }
    return go.Figure(list(traces), layout)


def dots(values: Any, low: Any, high: Any, form: str, colours: Any = ACCENT) -> go.Scatter:
    """A dot and its interval for each label of a Series. `form` is a d3 format."""
    return go.Scatter(
        x=values.tolist(),
        y=labels(values.index),
        mode="markers",
        marker={"color": colours, "size": 12},
        cliponaxis=False,
        error_x={"array": (high - values).tolist(), "arrayminus": (values - low).tolist(), "color": GREY},
        customdata=list(zip(low, high, strict=True)),
        hovertemplate=f"%{{y}}: %{{x:{form}}} (%{{customdata[0]:{form}}} to %{{customdata[1]:{form}}})<extra></extra>",
    )


def intervals(title: str, values: Any, low: Any, high: Any, form: str) -> go.Figure:
    """`dots`, beside a line at 0."""
    figure = figure_of(title, dots(values, low, high, form), height=max(190, 120 + 26 * len(values)))
    figure.update_xaxes(tickformat=form, title="With 95% intervals", rangemode="tozero", zerolinecolor=GREY)
    return figure.update_yaxes(range=[len(values) - 0.5, -0.5], type="category")


def add_band(
    figure: go.Figure, name: str, x: Sequence[Any], points: Sequence[Any], colour: str, form: str
) -> Any:
    """A line through (value, low, high) points, with its interval shaded. Returns the line's trace."""
    values, low, high = ([point[part] for point in points] for part in range(3))
    known = [at for at, end in enumerate(low) if not math.isnan(end)]
    shared = {"legendgroup": label(name), "name": label(name)}
    figure.add_scatter(
        x=[x[at] for at in [*known, *known[::-1]]],
        y=[*(high[at] for at in known), *(low[at] for at in known[::-1])],
        mode="none",
        fill="toself",
        fillcolor=f"rgba({','.join(map(str, bytes.fromhex(colour[1:])))},0.18)",
        hoverinfo="skip",
        showlegend=False,
        **shared,
    )
    figure.add_scatter(
        x=list(x),
        y=values,
        mode="lines+markers",
        line={"color": colour},
        marker={"size": 8 if len(x) < 30 else 4},
        customdata=list(zip(low, high, strict=True)),
        hovertemplate=f"%{{x}}: %{{y:{form}}} (%{{customdata[0]:{form}}} to %{{customdata[1]:{form}}})",
        **shared,
    )
    figure.update_layout(showlegend=len(figure.data) > 2, legend={"orientation": "h", "y": -0.28})
    figure.update_yaxes(tickformat=form.replace(".1%", ".1~%").replace(".2f", ".2~f"))
    return figure.data[-1]


def heat(title: str, table: Any, form: str, middle: float | None = None) -> go.Figure:
    """A DataFrame's cells, each with its figure where there is room. The colours part at `middle`."""
    scale = (
        [[0, "#d9772b"], [0.5, "#f4f2ee"], [1, ACCENT]]
        if middle is not None
        else [[0, "#f4f2ee"], [1, ACCENT]]
    )
    cells = go.Heatmap(
        z=table.to_numpy(float).tolist(),
        x=labels(table.columns),
        y=labels(table.index),
        zmid=middle,
        colorscale=scale,
        colorbar={"tickformat": form, "thickness": 10, "outlinewidth": 0},
        texttemplate=f"%{{z:{form}}}" if table.size <= 150 else None,
        textfont={"color": "#23202b"},
        hovertemplate=f"%{{y}}, %{{x}}: %{{z:{form}}}<extra></extra>",
        hoverongaps=False,
        xgap=2,
        ygap=2,
    )
    figure = figure_of(title, cells, height=min(700, max(300, 140 + 34 * len(table))))
    figure.update_xaxes(title=label(table.columns.name or ""), type="category", showgrid=False)
    return figure.update_yaxes(title=label(table.index.name or ""), type="category", showgrid=False)
