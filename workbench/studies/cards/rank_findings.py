"""The cards' values as findings, tables and figures."""

import math

import numpy as np
import pandas as pd

from workbench import stats
from workbench.charts import style
from workbench.engine.event_counts import HANDS, HANDS_WON
from workbench.kit import DRAWN, PLAYED
from workbench.stats import ALPHA, Contrast, holm
from workbench.studies.cards import curve, pairs
from workbench.studies.cards.values import CardValues, held_cards
from workbench.studies.core.result import Finding, Level, StudyResult, basis_of, names_text

_ALPHA = ALPHA / 5
"""The significance level for each of the four kinds of flag. The spare fifth allows for approximations."""
_MOST_PLOTTED = 80
_MOST_NAMED = 5
_FEWEST_DRAWS = 100


class Ranking:
    def __init__(self, title: str, values: CardValues, check: CardValues | None) -> None:
        self._values, job = values, values.real.job
        self._snapshot, self._bot = job.snapshot, job.bots[0].name
        tried = [group for group, sample in values.blanked.items() if len(sample)]
        worths = {group[0]: values.value(group) for group in tried if len(group) == 1}
        self._worths = dict(sorted(worths.items(), key=lambda item: -item[1].value))
        self._in_play = [name for name in self._worths if values.is_in_play((name,))]
        held = held_cards(job.snapshot)
        self._own = [name for name in self._in_play if name in held]
        """The cards that a seat can hold. In a solo game, the rest are the opposition."""
        self._flags: dict[str, list[str]] = {name: [] for name in self._worths}
        games = min((len(values.blanked[name,]) for name in self._in_play), default=len(values.real))
        self.found = found = StudyResult(title, job.snapshot, basis_of(games, job, "a card"))
        found.replays = {name: values.evidence((name,)) for name in self._worths}
        found.tables["Cards"] = table = self._table()
        self._plot_values(table)
        self._look_at_curves()
        self._look_for_harm(check)
        self._look_for_dead_cards(table)
        self._look_at_pairs([group for group in tried if len(group) == 2])
        table["flags"] = [", ".join(self._flags[name]) for name in table.index]
        found.findings.sort(key=lambda finding: -finding.level)
        found.findings.insert(0, self._verdict())
        found.data["cards"] = [
            {
                "name": name,
                "value": worth.value,
                "low": worth.low,
                "high": worth.high,
                "flags": self._flags[name],
            }
            for name, worth in self._worths.items()
        ]

    def _flag(
        self, level: Level, names: list[str], flag: str, text: str, replay: str = "", basis: str = ""
    ) -> None:
        for name in names:
            self._flags[name].append(flag)
        if names:
            self.found.findings.append(Finding(level, text, replay or names[0], basis))

    def _verdict(self) -> Finding:
        best = next(iter(self._worths))
        if not any(holm([worth.p for worth in self._worths.values()])):
            return Finding(
                Level.NOTE, "No card's value can be told from 0. Play more games, or stronger bots."
            )
        text = f"{best} is worth the most: it adds {_span(self._worths[best])} to a win rate, beside blanks."
        return Finding(Level.NOTE, text, best)

    def _table(self) -> pd.DataFrame:
        totals, names = self._values.real.summary, list(self._worths)
        rows = [worth[:3] for worth in self._worths.values()]
        table = pd.DataFrame(rows, pd.Index(names, name="card"), ["value", "low", "high"])
        indexes = [self._snapshot.by_name[name].index for name in names]
        for event, rate in ((DRAWN, "draw_rate"), (PLAYED, "play_rate")):
            if event.name in totals.events:
                hands, won = totals.events[event.name][indexes][:, [HANDS, HANDS_WON]].T
                table[rate] = hands / (totals.games * self._snapshot.seats)
                table[f"win_rate_when_{event.name}"] = won / np.where(hands, hands, np.nan)
        table.attrs["shares"] = list(table.columns[3:])
        return table

    def _plot_values(self, table: pd.DataFrame) -> None:
        shown = table.loc[self._in_play or list(table.index)]
        if len(shown) > _MOST_PLOTTED:
            shown = pd.concat([shown.head(_MOST_PLOTTED // 2), shown.tail(_MOST_PLOTTED // 2)])
        figure = style.intervals(
            "Value in win-rate points", shown["value"], shown["low"], shown["high"], "+.1f"
        )
        self.found.link(figure.data[0], list(shown.index))
        self.found.figures["Values"] = figure

    def _look_at_curves(self) -> None:
        points = {name: self._values.points((name,)) for name in self._own}
        for each in curve.curves_of(self._snapshot, points, _ALPHA):
            for name in each.outliers:
                is_strong = each.values[name] > each.expected[name]
                like = (
                    f"for a {each.cost} of {each.costs[name]:g}"
                    if each.cost
                    else f"beside the other {each.sheet}"
                )
                word = "strong" if is_strong else "weak"
                text = (
                    f"{name} is {word} {like}: a copy is worth {each.values[name]:+.1f} points, "
                    f"where {each.expected[name]:+.1f} would be usual."
                )
                self._flag(Level.WARNING if is_strong else Level.NOTE, [name], word, text)
            if each.cost:
                self._plot_curve(each)

    def _plot_curve(self, each: curve.Curve) -> None:
        title = "Cost curve" + f" of the {each.sheet}" * (len(self._snapshot.schema.card_sheets) > 1)
        names = sorted(each.costs, key=each.costs.__getitem__)
        costs, figure = [each.costs[name] for name in names], style.figure_of(title, height=360)
        line = {"color": style.GREY, "dash": "dot"}
        figure.add_scatter(
            x=costs, y=[each.expected[name] for name in names], mode="lines", line=line, hoverinfo="skip"
        )
        odd = [name in each.outliers for name in names]
        figure.add_scatter(
            x=costs,
            y=[each.values[name] for name in names],
            mode="markers+text",
            text=[
                style.label(name) * (is_odd or len(names) <= 12)
                for name, is_odd in zip(names, odd, strict=True)
            ],
            textposition="middle right",
            cliponaxis=False,
            hovertext=style.labels(names),
            hovertemplate="%{hovertext}: %{y:+.1f}<extra></extra>",
            marker={
                "size": 12,
                "color": [style.ALARM if is_odd else style.ACCENT for is_odd in odd],
                "symbol": ["diamond" if is_odd else "circle" for is_odd in odd],
            },
        )
        self.found.link(figure.data[1], names)
        figure.update_layout(showlegend=False).update_xaxes(title=style.label(each.cost.capitalize()))
        self.found.figures[title] = figure.update_yaxes(title="Points a copy")

    def _look_for_harm(self, check: CardValues | None) -> None:
        """A blank can be better than a card that a bot misuses."""
        real = holm([self._worths[name].p for name in self._in_play], 2 * _ALPHA)  # only one side is flagged
        harmful = [
            name
            for name, is_real in zip(self._in_play, real, strict=True)
            if is_real and self._worths[name].value < 0
        ]
        walls, harmful = (
            [name for name in harmful if (name in self._own) == is_own] for is_own in (False, True)
        )
        costs = names_text([f"{name} ({-self._worths[name].value:.1f} points)" for name in walls[::-1]])
        self._flag(Level.NOTE, walls[::-1], "wall", f"These cost the most victories: {costs}.")
        text = (
            f"A seat wins more when {names_text(harmful[::-1])} {'is a blank' if len(harmful) == 1 else 'are blanks'}. "
            f"Unless that is intended, {self._bot} may be misplaying {'it' if len(harmful) == 1 else 'them'}."
        )
        self._flag(Level.WARNING, harmful[::-1], "harmful", text)
        again = (
            {group[0]: check.value(group) for group, games in check.blanked.items() if len(games)}
            if check
            else {}
        )
        if check is None or not again:
            self.found.findings.append(
                Finding(Level.FINE, f"The values were not checked with a bot stronger than {self._bot}.")
            )
            return
        bot, basis = check.real.job.bots[0].name, basis_of(len(check.real), check.real.job, "a card")
        gaps = [
            (worth.value - self._worths[name].value) / math.hypot(worth.error, self._worths[name].error)
            for name, worth in again.items()
        ]
        differing = [
            name
            for name, is_real in zip(again, holm([*map(stats.p_of, gaps)], _ALPHA), strict=True)
            if is_real
        ]
        self.found.replays |= {f"{name}, by {bot}": check.evidence((name,)) for name in again}
        for name in differing:
            flips = again[name].value * self._worths[name].value < 0
            text = (
                f"The bots disagree on {name}: it is worth {self._worths[name].value:+.1f} points to {self._bot}, and "
                f"{_span(again[name])} to {bot}.{' That says more about the bot than the card.' * flips}"
            )
            self._flag(
                Level.WARNING if flips else Level.NOTE,
                [name],
                "depends on the bot",
                text,
                f"{name}, by {bot}",
                basis,
            )
        if rest := [f"{name} {_span(worth)}" for name, worth in again.items() if name not in differing]:
            text = f"A check with {bot} found no clear disagreement. It gives {names_text(rest, 4)}."
            self.found.findings.append(Finding(Level.FINE, text, "", basis))
        rows = {f"{name}, by {bot}": (*worth[:3], self._worths[name].value) for name, worth in again.items()}
        columns = ["value", "low", "high", "usual_value"]
        self.found.tables["With a stronger bot"] = pd.DataFrame.from_dict(
            rows, "index", columns=columns
        ).rename_axis("card")

    def _look_for_dead_cards(self, table: pd.DataFrame) -> None:
        hands = len(self._values.real) * self._snapshot.seats
        unplayed = []
        if {"draw_rate", "play_rate"} <= {*table.columns}:
            drawn = table["draw_rate"]
            unplayed = list(
                table.index[(drawn * hands >= _FEWEST_DRAWS) & (table["play_rate"] < drawn / 100)]
            )
        self._flag(
            Level.WARNING,
            unplayed,
            "dead",
            f"Dead, as {self._bot} all but never plays them: {names_text(unplayed)}.",
        )
        idle = [
            name
            for name in self._own
            if name not in unplayed
            and len(self._values.blanked[name,]) >= _FEWEST_DRAWS
            and not self._values.changed((name,)).any()
        ]
        self._flag(
            Level.NOTE, idle, "dead", f"No game goes differently with blanks in place of: {names_text(idle)}."
        )
        beaten = {
            name: other for name, other in curve.beaten_cards(self._snapshot).items() if name in self._own
        }
        text = (
            f"Beaten on every stat: {names_text([f'{name} by {other}' for name, other in beaten.items()])}."
        )
        self._flag(Level.NOTE, list(beaten), "beaten", text)
        if unused := [name for name in self._worths if name not in self._in_play]:
            self.found.findings.append(Finding(Level.FINE, f"Not seen in these games: {names_text(unused)}."))

    def _look_at_pairs(self, tried: list[tuple[str, ...]]) -> None:
        extras = {pair: pairs.extra_together(self._values, pair) for pair in tried}
        if not extras:
            return
        real = dict(zip(extras, holm(stats.wary_ps(list(extras.values())), 2 * _ALPHA), strict=True))
        labels = {pair: " + ".join(pair) for pair in sorted(extras, key=lambda pair: -extras[pair].value)}
        self.found.replays |= {label: self._values.evidence(pair) for pair, label in labels.items()}
        combining = [pair for pair in labels if real[pair] and extras[pair].value > 0]
        for pair in combining[:_MOST_NAMED]:
            text = f"{pair[0]} and {pair[1]} are worth {_span(extras[pair])} more together than apart."
            self._flag(Level.NOTE, list(pair), f"pair {labels[pair]}", text, labels[pair])
        if not combining:
            self.found.findings.append(
                Finding(Level.FINE, f"No pair is clearly worth more together, of the {len(extras)} tried.")
            )
        rows = {label: extras[pair][:3] for pair, label in labels.items()}
        self.found.tables["Pairs"] = pd.DataFrame.from_dict(
            rows, "index", columns=["value", "low", "high"]
        ).rename_axis("pair")


def _span(worth: Contrast) -> str:
    return f"{worth.value:z.1f} points ({worth.low:z.1f} to {worth.high:z.1f})"
