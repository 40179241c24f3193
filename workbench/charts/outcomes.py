"""Plotly figures of a run's tables."""

from html import escape
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from workbench.charts.style import ACCENT, GREY, figure_of, labels
from workbench.drawing.svg import SEATS

_MOST_CARDS = 120


def outcomes(summary: pd.DataFrame, seats: int) -> go.Figure:
    """`summary` has a row a result, the seats' wins first, with `value`, `low` and `high`."""
    colours = [SEATS[at % len(SEATS)] if at < seats else "#97a1b0" for at in range(len(summary))]
    figure = figure_of(
        "Who wins" if seats > 1 else "How runs end",
        _bars(summary.index, summary["value"], summary["low"], summary["high"], colours),
    )
    figure.update_xaxes(tickformat=".0%", rangemode="tozero", title="Share of games, with 95% intervals")
    return figure.update_yaxes(autorange="reversed", type="category", showgrid=False)


def lengths(table: pd.DataFrame) -> go.Figure:
    bars = go.Bar(
        x=table.index.tolist(),
        y=table["share"].tolist(),
        marker_color=ACCENT,
        hovertemplate="%{x} rounds: %{y:.1%}<extra></extra>",
    )
    figure = figure_of("How long games last", bars).update_xaxes(title="Rounds", showgrid=False)
    if len(table) < 5:
        figure.update_xaxes(dtick=max(1, (table.index.max() - table.index.min()) // 5))
    return figure.update_yaxes(tickformat=".0%", title="Share of games")


def progress(table: pd.DataFrame) -> go.Figure:
    """`table` has a row a payoff, with the `share` of runs that end there and that have `reached` it."""
    name, payoffs = escape(str(table.index.name), quote=False), table.index.tolist()
    bars = go.Bar(x=payoffs, y=table["share"].tolist(), name="End here", marker_color=ACCENT)
    figure = figure_of("How far runs get", bars).update_xaxes(title=name, showgrid=False)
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
        bars = _bars(values.index, values, low, high, ACCENT)
    else:
        bars = go.Bar(x=values.tolist(), y=labels(values.index), orientation="h", marker_color=ACCENT)
        bars.hovertemplate = "%{y}: %{x:.2f}<extra></extra>"
    figure = figure_of(title, bars, height=max(300, 110 + 24 * len(values)))
    figure.update_xaxes(tickformat=".0%" if rate else "", title="With 95% intervals" if rate else "")
    return figure.update_yaxes(autorange="reversed", type="category", showgrid=False)


def _bars(names: Any, values: Any, low: Any, high: Any, colours: Any) -> go.Bar:
    return go.Bar(
        x=values.tolist(),
        y=labels(names),
        orientation="h",
        marker_color=colours,
        error_x={"array": (high - values).tolist(), "arrayminus": (values - low).tolist(), "color": GREY},
        customdata=list(zip(low, high, strict=True)),
        hovertemplate="%{y}: %{x:.1%} (%{customdata[0]:.1%} to %{customdata[1]:.1%})<extra></extra>",
    )
