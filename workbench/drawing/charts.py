"""The look that all plotly figures share. They have no background, so they suit light and dark pages."""

from collections.abc import Iterable
from html import escape
from typing import Any

import plotly.graph_objects as go

from workbench.drawing.svg import FONT

GREY = "#7a8494"  # legible on both white and near-black
ACCENT = "#7773e8"
ALARM = "#e0603f"
_GRID = "rgba(128,138,152,0.22)"


def label(text: object) -> str:
    return escape(str(text), quote=False)  # plotly reads tags in text


def labels(texts: Iterable[object]) -> list[str]:
    return list(map(label, texts))


def figure_of(title: str, *traces: Any, height: int = 300) -> go.Figure:
    axis = {"gridcolor": _GRID, "zerolinecolor": _GRID, "automargin": True, "title": {"standoff": 8}}
    layout = {
        "template": {"layout": {"xaxis": axis, "yaxis": axis | {"ticklabelstandoff": 6}}},
        "title": {"text": label(title), "x": 0.02, "font": {"size": 15, "weight": 600}},
        "font": {"family": FONT, "color": GREY, "size": 13},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "margin": {"l": 10, "r": 16, "t": 48, "b": 10},
        "height": height,
        "barcornerradius": 3,
    }
    return go.Figure(list(traces), layout)


def intervals(title: str, values: Any, low: Any, high: Any, form: str, colours: Any = ACCENT) -> go.Figure:
    """A dot and its 95% interval for each label of a Series, beside a line at 0. `form` is a d3 format."""
    dots = go.Scatter(
        x=values.tolist(),
        y=labels(values.index),
        mode="markers",
        marker={"color": colours, "size": 12},
        error_x={"array": (high - values).tolist(), "arrayminus": (values - low).tolist(), "color": GREY},
        customdata=list(zip(low, high, strict=True)),
        hovertemplate=f"%{{y}}: %{{x:{form}}} (%{{customdata[0]:{form}}} to %{{customdata[1]:{form}}})<extra></extra>",
    )
    figure = figure_of(title, dots, height=max(190, 120 + 26 * len(values)))
    figure.update_xaxes(tickformat=form, title="With 95% intervals", rangemode="tozero", zerolinecolor=GREY)
    return figure.update_yaxes(range=[len(values) - 0.5, -0.5], type="category")
