"""What a simulation found, as pandas tables and plotly figures."""

import math
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np

from workbench import stats
from workbench.designs.versions import label_of
from workbench.engine.event_counts import HANDS, HANDS_WON, TIMES, TOTAL
from workbench.engine.referee import game_seed
from workbench.kit import DRAWN, PLAYED, Rate
from workbench.kit.errors import InputError, pick
from workbench.simulation.run import Run
from workbench.simulation.summary import Summary, lineup_text, mean_of

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go


class Results:
    """The tables are `summary`, `seats`, `bots`, `lengths`, `cards`, `events` and `games`.

    A solo game also has `progress`.
    """

    def __init__(self, run: Run) -> None:
        self._run = run
        self._totals = run.summary
        self._job = run.summary.job
        self.version = label_of(self._job.snapshot)
        """The design's version label, as in `Design.version`."""

    def __len__(self) -> int:
        return self._totals.games

    def to_dict(self) -> dict[str, Any]:
        """The headline counts, as `workbench simulate --json` prints them."""
        totals = self._totals
        return {
            "design": self._job.snapshot.name,
            "version": self.version,
            "seed": self._job.seed,
            "bots": [bot.name for bot in self._job.bots],
            "rotate": self._job.rotate,
            "games": totals.games,
            "wins": list(totals.wins),
            "bot_wins": list(totals.bot_wins),
            "draws": totals.draws,
            "unfinished": totals.unfinished,
            "mean_rounds": totals.rounds().value,
            "mean_payoffs": [mean_of(payoffs).value for payoffs in totals.payoffs],
            "moves": totals.moves,
            "engine": self._run.engine,
            "seconds": self._run.seconds,
            "interrupted": self.interrupted,
            "note": self.note,
        }

    @property
    def note(self) -> str:
        """Why the games could not be compiled, with the line and what to use there. Empty if all is well."""
        return self._run.dispatch.note

    @property
    def interrupted(self) -> bool:
        """Whether it was stopped early, and rests on the games played until then."""
        return self._run.interrupted

    @cached_property
    def summary(self) -> "pd.DataFrame":
        """Each outcome's share of the games, then the means, with 95% intervals."""
        rows = self._totals.outcomes() | self._mean_progress() | {"Rounds": self._totals.rounds()}
        return _table(list(rows.values()), ["value", "low", "high"], "measure", list(rows))

    @cached_property
    def seats(self) -> "pd.DataFrame":
        totals = self._totals
        rows = [
            (wins, *totals.share(wins, totals.games), mean_of(payoffs).value)
            for wins, payoffs in zip(totals.wins, totals.payoffs, strict=True)
        ]
        columns = ["wins", "win_rate", "low", "high", "mean_payoff"]
        return _table(rows, columns, "seat", list(self._job.snapshot.seat_names))

    @cached_property
    def bots(self) -> "pd.DataFrame":
        rows = [(wins, *stats.share(wins, len(self))) for wins in self._totals.bot_wins]
        return _table(rows, ["wins", "win_rate", "low", "high"], "bot", [bot.name for bot in self._job.bots])

    @cached_property
    def progress(self) -> "pd.DataFrame":
        """How far a solo game's finished runs get: the share that end at each payoff, and that reach it."""
        if not self._totals.solo:
            raise InputError(
                "Only a solo game has a progress table. See `seats` for each seat's mean payoff."
            )
        counts = self._totals.progress()
        payoffs, rows = sorted(counts), []
        finished = reaching = counts.total()
        for payoff in payoffs:
            rows.append((counts[payoff], counts[payoff] / finished, *stats.share(reaching, finished)))
            reaching -= counts[payoff]
        index = [int(payoff) for payoff in payoffs] if all(payoff % 1 == 0 for payoff in payoffs) else payoffs
        return _table(rows, ["games", "share", "reached", "low", "high"], self._payoff_name, list(index))

    @cached_property
    def lengths(self) -> "pd.DataFrame":
        lengths = sorted(self._totals.lengths.items())
        rows = [(games, games / len(self)) for _, games in lengths]
        return _table(rows, ["games", "share"], "rounds", [rounds for rounds, _ in lengths])

    @cached_property
    def cards(self) -> "pd.DataFrame":
        """One row a card: its columns, its event counts per game, and the win rate of the seats that played it."""
        snapshot, totals = self._job.snapshot, self._totals
        sheets = snapshot.schema.card_sheets
        rows = [dict(row) for sheet in sheets for row in snapshot.sheets[sheet].rows]
        names = [row.pop("name") for row in rows]
        columns = list(dict.fromkeys(key for sheet in sheets for key in snapshot.columns(sheet)))[1:]
        table = _table(rows, columns, "card", names)
        for name in self._event_names():
            counts = totals.events[name][:-1]
            if counts[:, TIMES].any():
                table[f"{name}_per_game"] = counts[:, TIMES] / len(self)
                if name in totals.totals:
                    table[f"{name}_{totals.totals[name]}_per_game"] = counts[:, TOTAL] / len(self)
        if PLAYED.name in totals.events and rows:
            played = totals.events[PLAYED.name][:-1].tolist()
            rates = [stats.share(counts[HANDS_WON], counts[HANDS]) for counts in played]
            table[[f"win_rate_when_played{end}" for end in ("", "_low", "_high")]] = np.array(rates)
        for rate in snapshot.rules.rates:
            table[[f"{rate.name}{end}" for end in ("", "_low", "_high")]] = np.array(
                rate_by_card(totals, rate)
            )
        return table

    @cached_property
    def events(self) -> "pd.DataFrame":
        """How often a game each of the rules' events happens, and what its amounts add up to."""
        names, totals = self._event_names(), self._totals
        sums = [totals.events[name].sum(axis=0) / len(self) for name in names]
        rows = [
            (row[TIMES], row[TOTAL] if name in totals.totals else np.nan)
            for name, row in zip(names, sums, strict=True)
        ]
        return _table(rows, ["per_game", "total_per_game"], "event", names)

    @cached_property
    def games(self) -> "pd.DataFrame":
        """One row a game. `design.play(seed=..., bots=...)` with a row's values replays it."""
        import pandas as pd

        if not self._run.batches:
            raise InputError("This run kept only its totals. Simulate again with keep_games=True.")
        winners, rounds, moves = (
            np.concatenate([getattr(batch, name) for batch in self._run.batches])
            for name in ("winners", "rounds", "moves")
        )
        job, numbers = self._job, np.arange(len(winners))
        lineups = np.array(
            [",".join(bot.name for bot in job.seated(shift)) for shift in range(len(job.bots))], object
        )
        results = [*(f"{name} wins" for name in self._totals.teams), "unfinished", "draw"]
        if self._totals.solo:
            results = ["victory", "unfinished", "defeat"]
        columns = {
            "seed": (np.int64(game_seed(job.seed, 0)) + numbers) & np.iinfo(np.int64).max,
            "bots": pd.Categorical(lineups[numbers % len(lineups)]),
            "result": pd.Categorical.from_codes(winners % len(results), pd.Index(results)),
            "winner": pd.arrays.IntegerArray(winners, winners < 0),
            "rounds": rounds,
            "moves": moves,
        }
        if self._totals.solo:
            del columns["winner"]
        payoffs = np.concatenate([batch.payoffs for batch in self._run.batches])
        columns |= {f"payoff_{seat}": each for seat, each in enumerate(payoffs.T)}
        return pd.DataFrame(columns).rename_axis("game")

    def plot_outcomes(self) -> "go.Figure":
        from workbench.charts import outcomes

        return outcomes.outcomes(self.summary.iloc[: len(self._totals.outcomes())], len(self._totals.teams))

    def plot_progress(self) -> "go.Figure":
        from workbench.charts import outcomes

        return outcomes.progress(self.progress)

    def plot_lengths(self) -> "go.Figure":
        from workbench.charts import outcomes

        return outcomes.lengths(self.lengths)

    def plot_cards(self, column: str = "win_rate_when_played") -> "go.Figure":
        """Any numeric column of `cards`, as bars."""
        from workbench.charts import outcomes

        return outcomes.cards(self.cards, pick("column", column, self.cards.select_dtypes("number").columns))

    @property
    def _caption(self) -> str:
        job = self._job
        stopped = " (stopped early)" if self.interrupted else ""
        games = f"{len(self):,} {'game' if len(self) == 1 else 'games'}"
        return f"{job.snapshot.title}: {games}{stopped}, {lineup_text(job)}, seed {job.seed}"

    def __repr__(self) -> str:
        rows = [("", "Result", "95% interval"), *self._headline()]
        width = max(len(name) for name, _, _ in rows)
        return "\n".join(
            [
                self._caption,
                *(f"  {name:<{width}}  {value:>7}   {span}".rstrip() for name, value, span in rows),
            ]
        )

    def _repr_html_(self) -> str:
        rows = "".join(
            f"<tr><th>{escape(name)}</th><td>{value}</td><td>{span}</td></tr>"
            for name, value, span in self._headline()
        )
        head = "<thead><tr><th></th><th>Result</th><th>95% interval</th></tr></thead>"
        return (
            f'<p>{escape(self._caption)}</p><table style="margin-left:0">{head}<tbody>{rows}</tbody></table>'
        )

    def _headline(self) -> list[tuple[str, str, str]]:
        """The main figures as text: each one's name, value and interval."""
        shares = self._totals.outcomes()
        if self._job.rotate and not self._totals.solo:
            for name, wins in zip(self._bot_labels(), self._totals.bot_wins, strict=False):
                shares[f"{name} wins"] = stats.share(wins, len(self))
        rows = [
            (name, f"{value:.1%}", f"{low:.1%} to {high:.1%}") for name, (value, low, high) in shares.items()
        ]
        means = {f"{name}, mean": mean for name, mean in self._mean_progress().items()}
        rows += [_mean_row(name, mean, 3) for name, mean in self._mean_payoffs().items()]
        means["Mean rounds"] = self._totals.rounds()
        return rows + [_mean_row(name, mean, 2) for name, mean in means.items()]

    def _bot_labels(self) -> list[str]:
        """One for each team, if partners have the same bot."""
        bots, teams = self._job.bots, len(self._totals.teams)
        listed = bots[:teams] if bots[teams:] == bots[:-teams] else bots
        return [f"Bot {number} ({bot.name})" for number, bot in enumerate(listed, 1)]

    def _mean_payoffs(self) -> dict[str, stats.Estimate]:
        totals, job = self._totals, self._job
        counts = dict(zip(job.snapshot.seat_names, totals.payoffs, strict=True))
        if job.rotate:
            counts |= dict(zip(self._bot_labels(), totals.bot_payoffs, strict=False))
        name = self._payoff_name.lower()
        return {f"{who}, mean {name}": totals.mean(each) for who, each in counts.items() if totals.has_stakes}

    @property
    def _payoff_name(self) -> str:
        return self._job.snapshot.rules.payoff_name

    def _mean_progress(self) -> dict[str, stats.Estimate]:
        return {self._payoff_name: self._totals.mean(self._totals.progress())} if self._totals.solo else {}

    def _event_names(self) -> list[str]:
        return sorted(self._totals.events, key=lambda name: (name != DRAWN.name, name != PLAYED.name, name))


def _mean_row(name: str, mean: stats.Estimate, digits: int) -> tuple[str, str, str]:
    value, low, high = (f"{figure:z.{digits}f}" for figure in mean)
    return (
        name,
        "none" if math.isnan(mean.value) else value,
        "" if math.isnan(mean.low) else f"{low} to {high}",
    )


def rate_by_card(totals: Summary, rate: Rate) -> list[stats.Estimate]:
    """Its intervals treat the events as independent, which those of one game are not quite."""
    heard = [
        (worth, totals.events[event.name][:-1, TIMES])
        for event, worth in rate.worths.items()
        if event.name in totals.events
    ]
    nothing = np.zeros(len(totals.job.snapshot.cards))
    count, total, squares = (
        sum((worth**power * times for worth, times in heard), nothing) for power in range(3)
    )
    means = [
        stats.mean(*sums)
        for sums in zip(total.tolist(), squares.tolist(), count.astype(int).tolist(), strict=True)
    ]
    least, most = min(rate.worths.values()), max(rate.worths.values())
    return [mean.within(float(least), float(most)) for mean in means]


def _table(rows: list[Any], columns: list[str], index_name: str, index: list[Any]) -> "pd.DataFrame":
    import pandas as pd  # imported late: it takes half a second

    return pd.DataFrame(rows, pd.Index(index, name=index_name), columns)
