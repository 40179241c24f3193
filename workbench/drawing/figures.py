"""Plotly figures of a run's tables. They have no background, so they suit light and dark pages."""

from html import escape
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from workbench.drawing.svg import FONT, SEATS

_GREY = "#7a8494"  # legible on both white and near-black
_GRID = "rgba(128,138,152,0.22)"
_ACCENT = "#7773e8"
_MOST_CARDS = 120


def outcomes(summary: pd.DataFrame, seats: int) -> go.Figure:
    """`summary` has a row a result, the seats' wins first, with `value`, `low` and `high`."""
    colours = [SEATS[at % len(SEATS)] if at < seats else "#97a1b0" for at in range(len(summary))]
    figure = _figure(
        "Who wins" if seats > 1 else "How runs end",
        _bars(summary.index, summary["value"], summary["low"], summary["high"], colours),
    )
    figure.update_xaxes(tickformat=".0%", rangemode="tozero", title="Share of games, with 95% intervals")
    return figure.update_yaxes(autorange="reversed", type="category", showgrid=False)


def lengths(table: pd.DataFrame) -> go.Figure:
    bars = go.Bar(
        x=table.index.tolist(),
        y=table["share"].tolist(),
        marker_color=_ACCENT,
        hovertemplate="%{x} rounds: %{y:.1%}<extra></extra>",
    )
    figure = _figure("How long games last", bars).update_xaxes(title="Rounds", showgrid=False)
    return figure.update_yaxes(tickformat=".0%", title="Share of games")


def progress(table: pd.DataFrame) -> go.Figure:
    """`table` has a row a payoff, with the `share` of runs that end there and that have `reached` it."""
    name, payoffs = escape(str(table.index.name), quote=False), table.index.tolist()
    bars = go.Bar(x=payoffs, y=table["share"].tolist(), name="End here", marker_color=_ACCENT)
    figure = _figure("How far runs get", bars).update_xaxes(title=name, showgrid=False)
    line = {"color": SEATS[1], "shape": "vh"}
    figure.add_scatter(
        x=payoffs, y=table["reached"].tolist(), name="Get this far", mode="lines+markers", line=line
    )
    figure.update_traces(hovertemplate="%{x}: %{y:.1%}")
    figure.update_layout(legend={"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom"})
    return figure.update_yaxes(tickformat=".0%", title="Share of finished runs")


def cards(table: pd.DataFrame, column: str) -> go.Figure:
    values = table[column].dropna()
    title = column.replace("_", " ").capitalize()
    if len(values) > _MOST_CARDS:
        values, title = values.nlargest(_MOST_CARDS), f"{title}: the top {_MOST_CARDS}"
    rate = f"{column}_low" in table
    if rate:
        low, high = (table.loc[values.index, f"{column}_{end}"] for end in ("low", "high"))
        bars = _bars(values.index, values, low, high, _ACCENT)
    else:
        bars = go.Bar(x=values.tolist(), y=_labels(values.index), orientation="h", marker_color=_ACCENT)
        bars.hovertemplate = "%{y}: %{x:.2f}<extra></extra>"
    figure = _figure(escape(title), bars, height=max(300, 110 + 24 * len(values)))
    figure.update_xaxes(tickformat=".0%" if rate else "", title="With 95% intervals" if rate else "")
    return figure.update_yaxes(autorange="reversed", type="category", showgrid=False)


def _bars(names: Any, values: Any, low: Any, high: Any, colours: Any) -> go.Bar:
    return go.Bar(
        x=values.tolist(),
        y=_labels(names),
        orientation="h",
        marker_color=colours,
        error_x={"array": (high - values).tolist(), "arrayminus": (values - low).tolist(), "color": _GREY},
        customdata=list(zip(low, high, strict=True)),
        hovertemplate="%{y}: %{x:.1%} (%{customdata[0]:.1%} to %{customdata[1]:.1%})<extra></extra>",
    )


def _labels(names: Any) -> list[str]:
    return [escape(str(name), quote=False) for name in names]  # plotly reads tags in labels


def _figure(title: str, trace: go.Bar, height: int = 300) -> go.Figure:
    axis = {"gridcolor": _GRID, "zerolinecolor": _GRID, "automargin": True, "title": {"standoff": 8}}
    layout = {
        "template": {"layout": {"xaxis": axis, "yaxis": axis | {"ticklabelstandoff": 6}}},
        "title": {"text": title, "x": 0.02, "font": {"size": 15, "weight": 600}},
        "font": {"family": FONT, "color": _GREY, "size": 13},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "margin": {"l": 10, "r": 16, "t": 48, "b": 10},
        "height": height,
        "barcornerradius": 3,
    }
    return go.Figure([trace], layout)
