"""The cards' values as findings, tables and figures."""

import math
from collections.abc import Mapping
from itertools import compress

import numpy as np
import pandas as pd

from workbench import stats
from workbench.charts import style
from workbench.engine.event_counts import HANDS, HANDS_WON
from workbench.kit import DRAWN, PLAYED
from workbench.stats import ALPHA, Contrast, holm
from workbench.studies.cards import curve, pairs
from workbench.studies.cards.card_use import CardUse
from workbench.studies.cards.draw_odds import odds_of_decks_in_use
from workbench.studies.cards.joint_values import JointValues
from workbench.studies.cards.random_blanks import BLANK_SHARE
from workbench.studies.cards.values import CardValues, Group, held_cards
from workbench.studies.core.result import Finding, Level, StudyResult, basis_of, names_text

_ALPHA = ALPHA / 5
"""The significance level for each of the four kinds of flag. The spare fifth allows for approximations."""
_MOST_PLOTTED = 80
_MOST_NAMED = 5
_FEWEST_DRAWS = 100


class Ranking:
    def __init__(
        self,
        title: str,
        values: CardValues | JointValues,
        use: CardUse,
        check: CardValues | None,
        pair_tests: Mapping[Group, CardValues],
        pairs_screened: int = 0,
    ) -> None:
        """If `pairs_screened`, each pair was tested only on deals in which both its cards come up."""
        self._values, self._use, job = values, use, values.real.job
        self._snapshot, self._bot = job.snapshot, job.bots[0].name
        worths = {group[0]: values.value(group) for group in values.tried() if len(group) == 1}
        self._worths = dict(sorted(worths.items(), key=lambda item: -item[1].value))
        self._in_play = [name for name in self._worths if values.is_in_play((name,))]
        held = held_cards(job.snapshot)
        self._own = [name for name in self._in_play if name in held]
        """The cards that a seat can hold. In a solo game, the rest are the opposition."""
        picked = values.picked if isinstance(values, JointValues) else []
        self._copies = curve.copies_of(job.snapshot) | dict.fromkeys(picked, 1)
        """How many copies each card's value stands for."""
        self._flags: dict[str, list[str]] = {name: [] for name in self._worths}
        games = min((values.games_of((name,)) for name in self._in_play), default=len(values.real))
        each = (
            f"with {BLANK_SHARE:.0%} of the cards blank at random"
            if isinstance(values, JointValues)
            else "a card"
        )
        self.found = found = StudyResult(title, job.snapshot, basis_of(games, job, each))
        if picked:
            found.basis += " Some picks were random, and a card that is picked is valued by taking one copy."
        found.replays = {name: values.evidence((name,)) for name in self._worths}
        found.tables["Cards"] = table = self._table()
        self._plot_values(table)
        self._look_at_curves()
        self._look_for_harm(check)
        self._look_for_dead_cards()
        self._look_for_beaten_cards()
        self._look_at_pairs(pair_tests, pairs_screened)
        found.tables |= use.pick_orders() | odds_of_decks_in_use(found.snapshot)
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
        table = table.assign(**self._use.rates(names))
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
        for each in curve.curves_of(self._snapshot, points, self._copies, _ALPHA):
            for name in each.outliers:
                is_strong = each.values[name] > each.expected[name]
                like = (
                    f"for a {each.cost} of {each.costs[name]:g}"
                    if each.cost
                    else f"beside the other {each.sheet}"
                )
                digits = _digits(self._worths[name])
                word = "strong" if is_strong else "weak"
                text = (
                    f"{name} is {word} {like}: a copy is worth {each.values[name]:+.{digits}f} points, "
                    f"where {each.expected[name]:+.{digits}f} would be usual."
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

    def _look_for_dead_cards(self) -> None:
        """A card that is never an option is not one that the bot refused, and one that works unplayed is not dead."""
        names = [name for name in self._own if self._worths[name].p > _ALPHA or self._worths[name].value < 0]
        drawn, played, offered, chosen = (
            self._use.of(count, names) for count in ("drawn", "drawn_played", "offered", "chosen")
        )
        is_unused = (played < np.maximum(drawn, 1) / 100) & (chosen < np.maximum(offered, 1) / 100)
        refused = list(compress(names, is_unused & (offered >= _FEWEST_DRAWS)))
        text = f"Dead, as {self._bot} all but never chooses them when it could: {names_text(refused)}."
        self._flag(Level.WARNING, refused, "dead", text)
        is_stuck = is_unused & (drawn >= _FEWEST_DRAWS) & (offered < drawn / 100)
        stuck = list(compress(names, is_stuck & self._use.counts["drawn_played"].any()))
        text = f"Drawn, but all but never playable, so {self._bot} had no say: {names_text(stuck)}."
        for name in compress(stuck, self._use.of("offered", stuck) == 0):
            self._flags[name].append("dead")
        self._flag(Level.WARNING, stuck, "unplayable", text)
        idle = [
            name
            for name in self._own
            if name not in {*refused, *stuck}
            and self._values.games_of((name,)) >= _FEWEST_DRAWS
            and self._values.changes_nothing((name,))
        ]
        self._flag(
            Level.NOTE, idle, "dead", f"No game goes differently with blanks in place of: {names_text(idle)}."
        )

    def _look_for_beaten_cards(self) -> None:
        """More is not always better, so the games must agree with the sheet."""
        worths = {name: self._worths[name].value / max(self._copies[name], 1) for name in self._own}
        beaten = {
            name: other
            for name, other in curve.beaten_cards(self._snapshot).items()
            if name in worths and worths.get(other, -math.inf) > worths[name]
        }
        text = (
            f"Beaten on every stat: {names_text([f'{name} by {other}' for name, other in beaten.items()])}."
        )
        self._flag(Level.NOTE, list(beaten), "beaten", text)
        if unused := [name for name in self._worths if name not in self._in_play]:
            self.found.findings.append(Finding(Level.FINE, f"Not seen in these games: {names_text(unused)}."))

    def _look_at_pairs(self, tests: Mapping[Group, CardValues], screened: int) -> None:
        extras = {pair: pairs.extra_together(test, pair) for pair, test in tests.items()}
        if not extras:
            return
        real = dict(zip(extras, holm(stats.wary_ps(list(extras.values())), 2 * _ALPHA), strict=True))
        labels = {pair: " + ".join(pair) for pair in sorted(extras, key=lambda pair: -extras[pair].value)}
        self.found.replays |= {label: tests[pair].evidence(pair) for pair, label in labels.items()}
        when = ", in games where a seat gets both" * bool(screened)
        combining = [pair for pair in labels if real[pair] and extras[pair].value > 0]
        for pair in combining[:_MOST_NAMED]:
            text = f"{pair[0]} and {pair[1]} are worth {_span(extras[pair])} more together than apart{when}."
            self._flag(Level.NOTE, list(pair), f"pair {labels[pair]}", text, labels[pair])
        if not combining:
            self.found.findings.append(
                Finding(
                    Level.FINE,
                    f"No pair is clearly worth more together, of the {screened or len(extras):,} tried.",
                )
            )
        rows = {label: extras[pair][:3] for pair, label in labels.items()}
        self.found.tables["Pairs"] = pd.DataFrame.from_dict(
            rows, "index", columns=["value", "low", "high"]
        ).rename_axis("pair")


def _span(worth: Contrast) -> str:
    value, low, high = (f"{figure:z.{_digits(worth)}f}" for figure in worth[:3])
    return f"{value} points ({low} to {high})"


def _digits(worth: Contrast) -> int:
    """In a large set a card seldom comes up, so its value is small."""
    return 1 + (worth.error < 0.05) + (worth.error < 0.005)
