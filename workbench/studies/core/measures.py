"""What can be measured in each game, by name. docs/measures.md defines them."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from workbench.compiler.fingerprint import Fingerprint
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.referee import DRAW, UNFINISHED, teams_of
from workbench.kit import PLAYED, AbilityGame, Event, Game, abilities, mechanics
from workbench.kit.errors import InputError, pick
from workbench.kit.rulebook import RulebookGame, card_steps, flow_steps, number_steps
from workbench.kit.stock import StockGame
from workbench.simulation.batch import Batch
from workbench.studies.core import flow

if TYPE_CHECKING:
    import pandas as pd

Values = NDArray[Any]
AnyMeasure = str | Callable[["pd.DataFrame"], Any]
"""A name, or a function that is given a table of games and returns a value for each."""


@dataclass(frozen=True)
class Measure:
    name: str
    label: str
    of: Callable[[Batch], Values]
    """One value a game."""
    is_share: bool = False
    needs_journal: bool = False
    event: str = ""
    """The event that the measure counts, if any. `card` limits the count to the card with that index."""
    card: int | None = None

    def text(self, value: float) -> str:
        return value_text(value, self.is_share)

    @property
    def form(self) -> str:
        """For plotly."""
        return ".1%" if self.is_share else ",.2f"

    def for_seat(self, seat: int | None) -> "Measure":
        """A measure of events, limited to those that are credited to one seat."""
        return replace(self, of=partial(self.of, seat=seat)) if self.event and seat is not None else self  # type: ignore[call-arg]


def value_text(value: float, is_share: bool) -> str:
    return f"{value:z.1%}" if is_share else f"{value:z,.2f}"


def team_count(snapshot: DesignSnapshot) -> int:
    """How many can win. To a study, a seat that has no partner is a team of one."""
    return len(teams_of(snapshot))


def outcomes_of(snapshot: DesignSnapshot) -> list[Measure]:
    """The headline measures, which need no journal."""
    solo = team_count(snapshot) == 1
    wins = [
        Measure(f"wins_{team}", "Victories" if solo else f"{name} wins", partial(_ended, team), True)
        for team, name in enumerate(teams_of(snapshot))
    ]
    return [
        *wins,
        Measure("defeats" if solo else "draws", "Defeats" if solo else "Draws", partial(_ended, DRAW), True),
        Measure("unfinished", "Unfinished", partial(_ended, UNFINISHED), True),
        *[Measure("payoff_0", snapshot.rules.payoff_name, partial(_payoff, 0))] * solo,
        Measure("rounds", "Rounds", lambda batch: batch.rounds),
    ]


def flow_of(snapshot: DesignSnapshot) -> list[Measure]:
    """Who leads is known only where the rules have a `score`."""
    teams = team_count(snapshot)
    leads = [
        Measure("lead_changes", "Lead changes", partial(flow.lead_changes, teams), False, True),
        Measure("comebacks", "Comebacks", partial(flow.comebacks, teams), True, True),
        Measure("decided_at", "Decided at", partial(flow.decided_at, teams), True, True),
    ]
    return [
        *leads * (teams > 1 and snapshot.rules.score is not Game.score),
        *[Measure("idle", "Idle rounds", flow.idle_rounds, True, True)] * plays_cards(snapshot),
        Measure("choices", "Real choices a round", flow.choices, False, True),
        Measure("options", "Moves to choose from", flow.options, False, True),
        Measure("longest_round", "Moves in the longest round", flow.longest_round, False, True),
    ]


def measures_of(snapshot: DesignSnapshot, card: str | None = None) -> dict[str, Measure]:
    """Every measure of a design; or, for a card, those of the events that name it."""
    found: list[Measure] = []
    if card is None:
        found += [
            *outcomes_of(snapshot),
            Measure("moves", "Moves", lambda batch: batch.moves),
            *flow_of(snapshot),
        ]
        found += [
            Measure(f"payoff_{seat}", f"{name} payoff", partial(_payoff, seat))
            for seat, name in enumerate(snapshot.seat_names)
        ]
    index, prefix = (None, "") if card is None else (snapshot.by_name[card].index, f"{card}.")
    for event in events_of(snapshot):
        words = f"{card}: " * bool(card) + event.name.replace("_", " ").capitalize()
        total = f"{event.name}_{event.total}"
        kinds = [(event.name, f"{words}, times a game", "count")]
        if event.total:
            kinds += [
                (total, f"{words}, total {event.total}", "sum"),
                (f"{total}_max", f"{words}, most {event.total} at once", "max"),
            ]
        found += [
            Measure(
                prefix + name,
                label,
                partial(_of_events, event.name, index, how),
                False,
                True,
                event.name,
                index,
            )
            for name, label, how in kinds
        ]
    measures: dict[str, Measure] = {}
    for measure in found:
        measures.setdefault(measure.name, measure)
    return measures


def measure_of(snapshot: DesignSnapshot, given: AnyMeasure) -> Measure:
    """By its name or its label. `G.hit_damage` counts only the events that name G.

    A function's name gains brackets, so that it is never taken for one of the usual measures.
    """
    if callable(given):
        name = getattr(given, "__name__", "measure").replace("<lambda>", "measure")
        return Measure(
            f"{name}()",
            name.replace("_", " ").capitalize(),
            partial(_of_function, snapshot, given),
            False,
            True,
        )
    card, dot, rest = str(given).rpartition(".")
    card = pick("card", card, snapshot.names) if dot else ""
    measures = measures_of(snapshot, card or None)
    wanted = str(given).strip().casefold()
    by_label = [each for each in measures.values() if each.label.casefold() == wanted]
    return by_label[0] if by_label else measures[pick("measure", f"{card}{dot}{rest}", measures)]


def events_of(snapshot: DesignSnapshot) -> list[Event]:
    """The named events that the rules can announce."""
    rules: Any = snapshot.rules
    return _events_of(rules)


def plays_cards(snapshot: DesignSnapshot) -> bool:
    return any(event.name == PLAYED.name for event in events_of(snapshot))


@lru_cache(maxsize=16)
def _events_of(rules: Any) -> list[Event]:
    events = [
        *Fingerprint([rules]).events,
        *_stock_events(rules),
        *[abilities.USED, abilities.CUT_OFF] * issubclass(rules, AbilityGame),
    ]
    return list({event.name: event for event in events if event.name}.values())


def _stock_events(rules: Any) -> list[Event]:
    """Those of the kit's modules that a game announces through."""
    modules: list[object] = []
    if issubclass(rules, RulebookGame):
        modules = [mechanics, card_steps, flow_steps, number_steps]
    elif issubclass(rules, StockGame):
        modules = [mechanics, *(sys.modules[base.__module__] for base in StockGame.__mro__[:3])]
    return [each for module in modules for each in vars(module).values() if isinstance(each, Event)]


def _ended(outcome: int, batch: Batch) -> Values:
    return np.asarray(batch.winners == outcome)


def _payoff(seat: int, batch: Batch) -> Values:
    return batch.payoffs[:, seat]


def _of_events(event: str, card: int | None, how: str, batch: Batch, seat: int | None = None) -> Values:
    assert batch.journal is not None
    rows = batch.journal.events(event)
    counted = rows.matching(card, seat)
    games, amounts = rows.game[counted], rows.amount[counted]
    values = np.zeros(len(batch), np.int64)
    if how == "max":
        np.maximum.at(values, games, amounts)
    else:
        np.add.at(values, games, amounts if how == "sum" else 1)
    return values


def _of_function(snapshot: DesignSnapshot, function: Callable[["pd.DataFrame"], Any], batch: Batch) -> Values:
    import pandas as pd

    games = pd.DataFrame({name: measure.of(batch) for name, measure in measures_of(snapshot).items()})
    values = _called(function, games)
    if values.shape != (len(batch),) or values.dtype.kind not in "biuf" or not np.isfinite(values).all():
        raise InputError(
            "A measure must return a number or a truth for each game, as `games.rounds < 5` does."
        )
    # The function gets one batch at a time, and batch sizes vary, so a game's value must not depend on other rows.
    for at in {int(values.argmin()), int(values.argmax())}:
        if not np.allclose(_called(function, games.iloc[[at]]), values[at]):
            raise InputError(
                "A measure must judge each game by itself, with no mean, rank or sum over the games."
            )
    return values


def _called(function: Callable[["pd.DataFrame"], Any], games: "pd.DataFrame") -> Values:
    try:
        return np.asarray(function(games))
    except Exception as error:
        columns = ", ".join(games.columns)
        raise InputError(
            f"Your measure failed with {error!r}. Its table has the columns {columns}."
        ) from error
