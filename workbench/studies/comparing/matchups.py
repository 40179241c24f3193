"""Decks, classes or factions against each other, and the mix that no choice can beat."""

from collections.abc import Mapping
from itertools import product
from typing import Any, Self

import numpy as np
import pandas as pd

from workbench.charts import style
from workbench.designs import decks_and_maps
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.kit import Deck
from workbench.kit.errors import InputError, pick
from workbench.studies.core.choices import legal_way
from workbench.studies.core.equilibrium import equilibrium
from workbench.studies.core.measures import Values, team_count
from workbench.studies.core.result import Finding, Level, StudyResult, basis_of, names_text
from workbench.studies.core.runner import Runner, in_steps
from workbench.studies.core.sample import Sample
from workbench.studies.core.study import Field, Study

_GAMES = 4000
_FEWEST_GAMES = 50
_SECONDS = 20
_MOST_ADAPTED = 16
_MOST_PAIRINGS = 900
_RESAMPLES = 60
_LOPSIDED = 0.65

Pairing = tuple[str, str]


def _contests_of(snapshot: DesignSnapshot) -> dict[str, tuple[str, str]]:
    """For each thing that seats 0 and 1 both choose, such as a deck, the names of their two settings."""
    specs = snapshot.schema.choices.values() if team_count(snapshot) > 1 else ()
    contests: dict[str, tuple[str, str]] = {}
    for first, second in product(specs, specs):
        if (
            (first.seat, second.seat) == (0, 1)
            and first.names_a is second.names_a
            and first.names_a is not None
        ):
            shared = " ".join(word for word in first.name.split("_") if word in second.name.split("_"))
            name = "deck" if issubclass(first.names_a, Deck) else shared or first.names_a.__name__.lower()
            contests.setdefault(name, (first.name, second.name))
    return contests


class Matchups(Study):
    title = "Matchups"
    question = "Which deck, class or faction beats which?"

    def __init__(self, snapshot: DesignSnapshot, games: int | None = None, by: str | None = None) -> None:
        contests = _contests_of(snapshot)
        if not contests:
            raise InputError(
                f"In {snapshot.title} the seats choose nothing before a game. "
                "Declare a setting for each that names a deck or a card, with seat=0 and seat=1."
            )
        self._by = pick("choice", by or next(iter(contests)), contests)
        self._snapshot, self._games, settings = snapshot, games, contests[self._by]
        offered = decks_and_maps.choices_of(snapshot)
        sides = [[name for name in offered[setting] if name] for setting in settings]
        if len(sides[0]) * len(sides[1]) > _MOST_PAIRINGS:
            raise InputError(
                f"That makes over {_MOST_PAIRINGS} pairings. Remove some from a copy of the design."
            )
        ways = [
            {name: legal_way(snapshot, setting, name) for name in names}
            for setting, names in zip(settings, sides, strict=True)
        ]
        self._left_out = [*dict.fromkeys(name for side in ways for name, way in side.items() if way is None)]
        legal = [{name: way for name, way in side.items() if way is not None} for side in ways]
        if not all(legal):
            raise InputError(f"A seat has no legal {self._by}. `workbench check` says what is wrong.")
        self._sides = [list(side) for side in legal]
        self._designs = {
            (one, other): decks_and_maps.with_choices(snapshot, legal[0][one] | legal[1][other])
            for one, other in product(*legal)
        }
        self._samples: dict[Pairing, Sample] = {}

    @property
    def designs(self) -> list[DesignSnapshot]:
        """A bot that never played a deck would make it look weak."""
        pairings = list(self._designs.values())
        return [*pairings * (len(pairings) <= _MOST_ADAPTED), self._snapshot]

    @classmethod
    def suits(cls, snapshot: DesignSnapshot) -> bool:
        return bool(_contests_of(snapshot))

    @classmethod
    def form(cls, history: DesignHistory) -> list[Field]:
        names = [(name, name.capitalize()) for name in _contests_of(history.current)]
        return [Field("by", "By", "menu", names[0][0], names)]

    @classmethod
    def from_form(cls, history: DesignHistory, values: Mapping[str, Any], games: int | None) -> Self:
        return cls(history.current, games, values["by"])

    def run(self, runner: Runner) -> None:
        first = next(iter(self._designs.values()))
        games = self._games or max(
            _FEWEST_GAMES, runner.affordable(first, _GAMES, _SECONDS / len(self._designs))
        )
        runner.begin("Playing each pairing", games * len(self._designs))
        self._samples = {
            pairing: runner.sample(design, seed=runner.fresh_seed(at))
            for at, (pairing, design) in enumerate(self._designs.items())
        }
        for step in in_steps(games, 50):
            for sample in self._samples.values():
                runner.fill(sample, step)

    @property
    def _is_symmetric(self) -> bool:
        return self._sides[0] == self._sides[1] and not self._snapshot.rules.seat_names

    def study_result(self) -> StudyResult | None:
        games = min(map(len, self._samples.values()), default=0)
        if not games:
            return None
        job, (rows, columns) = next(iter(self._samples.values())).job, self._sides
        found = StudyResult(self.title, self._snapshot, basis_of(games, job, "a pairing and seating"))
        winners = [self._samples[pairing]["winner"][:games] for pairing in product(rows, columns)]
        seated = np.array([0.5 + ((each == 0).mean() - (each == 1).mean()) / 2 for each in winners]).reshape(
            len(rows), -1
        )
        shares, trials = self._evened(seated), games * (1 + self._is_symmetric)
        labels = [[f"{one} against {other}" for other in columns] for one in rows]
        cells = {}
        for (down, one), (across, other) in product(enumerate(rows), enumerate(columns)):
            share = float(shares[down, across])
            found.replays[labels[down][across]] = self._samples[one, other].typical(
                f"wins_{int(share < 0.5)}"
            )
            if down < across or not self._is_symmetric:
                cells[labels[down][across]] = self._samples[one, other].summary.share(share * trials, trials)
        names = ["", ""] if self._is_symmetric else self._snapshot.seat_names
        matrix = pd.DataFrame(
            shares, pd.Index(rows, name=names[0] or self._by), pd.Index(columns, name=names[1] or "against")
        )
        matrix.attrs["shares"] = columns
        pairings = pd.DataFrame.from_dict(cells, "index", columns=["value", "low", "high"]).rename_axis(
            "pairing"
        )
        pairings.attrs["shares"] = list(pairings.columns)
        found.tables = {"Shares": matrix, "Pairings": pairings}
        figure = found.figures["Shares"] = style.heat("How often each row wins", matrix, ".0%", 0.5)
        found.link(figure.update_yaxes(autorange="reversed").data[0], labels)
        self._add_mixes(found, seated, games, labels)
        for label, (share, low, high) in sorted(cells.items(), key=lambda cell: -abs(cell[1].value - 0.5))[
            :3
        ]:
            if low > _LOPSIDED or high < 1 - _LOPSIDED:
                text = f"{label} is lopsided: the first takes {share:.0%} ({low:.0%} to {high:.0%})."
                found.findings.append(Finding(Level.WARNING, text, label))
        if any(bot.model for bot in job.bots):
            text = f"The bot learned has trained mostly with the usual {self._by}, so another may look weaker than it is."
            found.findings.append(Finding(Level.NOTE, text))
        if self._left_out:
            found.findings.append(Finding(Level.NOTE, f"Left out as illegal: {names_text(self._left_out)}."))
        return found

    def _evened(self, seated: Values) -> Values:
        """Average each matchup over both seatings, if the two seats have the same choices."""
        return (seated + 1 - seated.T) / 2 if self._is_symmetric else seated

    def _add_mixes(self, found: StudyResult, seated: Values, games: int, labels: list[list[str]]) -> None:
        shares, dice = self._evened(seated), np.random.default_rng(0)
        *mixes, value = equilibrium(shares)
        again = [equilibrium(self._evened(dice.binomial(games, seated) / games)) for _ in range(_RESAMPLES)]
        rows, said, shunned = {}, [], []
        for side in range(1 if self._is_symmetric else 2):
            whose = "" if self._is_symmetric else f"{self._snapshot.seat_names[side]}: "
            low, high = np.percentile([each[side] for each in again], [2.5, 97.5], axis=0)
            against = 1 - mixes[0] @ shares if side else shares @ mixes[1]
            rival, picks = int(mixes[1 - side].argmax()), []
            for at, name in enumerate(self._sides[side]):
                mix = float(mixes[side][at])
                rows[whose + name] = (mix, min(mix, low[at]), max(mix, high[at]), against[at])
                found.replays[whose + name] = found.replays[labels[rival][at] if side else labels[at][rival]]
                picks += [f"{name} {mix:.0%}"] * (mix >= 0.005)
                shunned += [whose + name] * bool(high[at] < 0.005)
            said.append(whose + names_text(picks))
        table = pd.DataFrame.from_dict(
            rows, "index", columns=["value", "low", "high", "share_against_the_mix"]
        )
        table.attrs["shares"] = list(table.columns)
        found.tables["Equilibrium"] = table.rename_axis(self._by)
        figure = found.figures["Equilibrium"] = style.intervals(
            "Equilibrium mix", table["value"], table["low"], table["high"], ".0%"
        )
        found.link(figure.data[0], list(table.index))
        result = (
            ""
            if self._is_symmetric
            else f" {self._snapshot.seat_names[0]} then takes {value:.0%} of the games."
        )
        found.findings.append(
            Finding(
                Level.NOTE,
                f"The best mix by {self._by} is {'; '.join(said)}.{result}",
                str(table["value"].idxmax()),
            )
        )
        if shunned:
            found.findings.append(
                Finding(Level.WARNING, f"Never worth choosing: {names_text(shunned)}.", shunned[0])
            )
