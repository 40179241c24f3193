"""Why a symptom came about: the measured effects of the edit that lead up to it, and a game that shows them."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from workbench.kit import DRAWN, PLAYED, Event
from workbench.studies.core.evidence import Evidence
from workbench.studies.core.measures import Values, events_of, plays_cards
from workbench.studies.diagnosis import blocks
from workbench.studies.diagnosis.comparison import Comparison
from workbench.studies.diagnosis.profile import Kind
from workbench.studies.diagnosis.symptoms import Symptom
from workbench.studies.diagnosis.traces import USE, Tally, Traces

_Z, _SMALLEST = 3.0, 0.1
"""A link must move by so many standard errors, and by such a share of its size."""
_SUREST = 100
_LINKS = 3
_DIRECTLY = "no event clearly changed, so the edit seems to act on the result directly"
_FEWEST_GAMES = 10


class Link(NamedTuple):
    text: str
    strength: float
    when: float
    """Its mean move in a game."""


def wording(event: Event, card: str = "") -> str:
    """Its line of the log, as in “G hits … for …”."""
    known = {
        "card": card or "a card",
        "player": "a player",
        "counter": "of any counter",
        "stat": "of any stat",
    }
    text = event.text.replace("{player}'s {card}", "{card}").format_map(
        {hole: known.get(hole, "…") for hole in event.holes}
    )
    return f"“{text}”"


def _number(value: float) -> str:
    return f"{value:z,.{0 if abs(value) >= 100 or abs(value) < 0.005 else 1 if abs(value) >= 1 else 2}f}"


class Reasons:
    def __init__(self, comparison: Comparison, cards: Sequence[str], games: int) -> None:
        edit, runner = comparison.edit, comparison.runner
        self._old_names = edit.old_names
        old_cards = [edit.old_names.get(name, name) for name in cards]
        self._before = Traces(runner, comparison.before.real.job, old_cards, games)
        self._after = Traces(runner, comparison.after.real.job, cards, games)
        self._events = events_of(edit.after)
        self._verb = "played" if plays_cards(edit.after) else "chosen"

    def chain(self, symptom: Symptom, cards: Sequence[str], said: Collection[str]) -> tuple[str, ...]:
        """It leaves out what is `said` already."""
        way = {"strong": 1, "dead": -1, "weak": -1}.get(symptom.fault, 0)
        links = [link for card in cards[:2] for link in self._of_card(card, _LINKS - (len(cards) > 1), way)]
        links = [link for link in links if link.text not in said]
        team = symptom.team if len(self._after.sample.summary.teams) > 1 else None
        of_all = self._of_the_game() if team is None else self._of_team(team)
        room = max(_LINKS - len(links), not symptom.card) * (symptom.fault != "dead" or not links)
        rest = _strongest((link for link in of_all if link.text not in said), room)
        links += sorted(rest, key=lambda link: link.when)
        if len(links) < _LINKS and symptom.figure.name != "rounds":
            lengths = [blocks.mean_of(each.sample["rounds"]) for each in (self._before, self._after)]
            links += _link(lengths, lambda was, now: f"a game lasts {now} rounds (was {was})")
        return tuple(link.text for link in links if link.text not in said) or (_DIRECTLY,) * (not said)

    def _both(self, event: str, of: str | int | None) -> tuple[Tally, Tally]:
        was = self._old_names.get(of, of) if isinstance(of, str) else of
        return self._before.tally(event, was), self._after.tally(event, of)

    def _of_card(self, card: str, most: int, way: int) -> list[Link]:
        """How its use changed comes first. Then come the events that name it, for each time that it is used.

        Only more use explains a `way` of 1, and only less one of -1.
        """
        uses, verb, links = self._both(USE, card), self._verb, self._of_chances(card, way)
        is_used = all(np.count_nonzero(each.times) >= _FEWEST_GAMES for each in uses)
        rounds = [blocks.mean_of(each.round, each.times > 0) for each in uses]
        if is_used and way * (rounds[1] - rounds[0]).mean() <= 0:
            links += _link(rounds, lambda was, now: f"{card} is first {verb} in round {now} (was {was})")
        shares = [
            100 * _ratio(own.times, each.times) for own, each in zip(uses, self._both(USE, None), strict=True)
        ]
        if way * (shares[1] - shares[0]).mean() >= 0:
            links += _link(shares, lambda was, now: f"{card} is {now}% of the cards {verb} (was {was}%)")
        wholes = [each.times if is_used else np.ones(len(each.times)) for each in uses]
        unit = f"each time it is {verb}" if is_used else "a game"
        events = [event for event in self._events if event.name not in (PLAYED.name, DRAWN.name)]
        effects = (link for event in events for link in self._of_event(event, card, wholes, unit))
        links = _strongest(iter(links), most - is_used)
        if not is_used and uses[0].times.any():
            return links  # all that a card did is bound to stop with it
        return links + sorted(_strongest(effects, most - len(links)), key=lambda link: link.when)

    def _of_chances(self, card: str, way: int) -> list[Link]:
        """How often the rules allow the move that plays it, which is the one whose choices match its plays."""
        plays = self._both(USE, card)[0].times
        misses = {
            kind: np.abs(self._both(f"chosen {kind}", card)[0].times - plays).sum()
            for kind in self._before.kinds
        }
        kind = min(sorted(misses), key=misses.__getitem__, default=0)
        if not kind or misses[kind] >= plays.sum() / 2:
            return []
        shares = [100 * blocks.mean_of(each.times > 0) for each in self._both(f"offered {kind}", card)]
        if way * (shares[1] - shares[0]).mean() < 0:
            return []
        return _link(
            shares, lambda was, now: f"the rules let {card} be {self._verb} in {now}% of games (was {was}%)"
        )

    def _of_the_game(self) -> Iterator[Link]:
        rounds = [each.sample["rounds"] for each in (self._before, self._after)]
        return (link for event in self._events for link in self._of_event(event, None, rounds, "a round"))

    def _of_event(self, event: Event, card: str | None, wholes: Sequence[Values], unit: str) -> list[Link]:
        tallies = self._both(event.name, card)
        figures = [
            _ratio(each.total if event.total else each.times, whole)
            for each, whole in zip(tallies, wholes, strict=True)
        ]
        said = partial(_of_amount, wording(event, card or ""), event.total, unit)
        return _link(figures, said, _mean_move(tallies))

    def _of_team(self, team: int) -> Iterator[Link]:
        name = self._after.sample.summary.teams[team]
        for event in self._events:
            own, everyone = self._both(event.name, team), self._both(event.name, None)
            field = "total" if event.total else "times"
            shares = [
                100 * _ratio(*(getattr(each, field) for each in pair))
                for pair in zip(own, everyone, strict=True)
            ]
            if all(np.count_nonzero(each.times) >= _FEWEST_GAMES for each in everyone):
                what = f"the {event.total} in " * bool(event.total) + wording(event)
                yield from _link(shares, partial(_of_share, name, what), _mean_move(everyone), _SMALLEST / 4)

    def replays(self, symptom: Symptom, cards: Sequence[str]) -> tuple[Evidence, Evidence]:
        """One deal after the edit, at the move that matters, and the same deal before it."""
        was, now = self._before.sample, self._after.sample
        old_use, use = self._both(USE, cards[0]) if cards else (None, None)
        shows = self._showing(symptom, old_use, use)
        if use is not None and symptom.fault != "dead" and (shows & (use.times > 0)).any():
            game = _typical(use.round, shows & (use.times > 0))
            by_event = self._verb == "played"
            at = {"moves": int(use.move[game]), "event": PLAYED.name * by_event, "nth": 0}
            return now.evidence(game, **at), was.evidence(game, round=int(use.round[game]))
        game = _typical(now["rounds"], shows)
        if symptom.fault == "dead" and old_use is not None:
            place = {"round": int(old_use.round[game])}
        elif symptom.fault in ("stall", "length"):
            place = {"round": int(min(was["rounds"][game], now["rounds"][game]))}
        else:
            place = {"moves": int(now["moves"][game]) // 3} if symptom.fault == "runaway" else {}
        return now.evidence(game, **place), was.evidence(game, **place)

    def _showing(self, symptom: Symptom, old_use: Tally | None, use: Tally | None) -> Values:
        """Which deals show the symptom; if possible, only since the edit."""
        was, now, (kind, name) = self._before.sample, self._after.sample, symptom.figure
        way = 1 if symptom.change.value > 0 else -1
        if kind is Kind.USE and use and old_use:
            shows, is_new = use.times == 0, old_use.times > 0
        elif kind is Kind.VALUE and use:
            shows, is_new = (now["winner"] == use.team) == (way > 0), now["winner"] != was["winner"]
        elif symptom.team is not None:
            shows, is_new = (now["winner"] == symptom.team) == (way > 0), now["winner"] != was["winner"]
        elif name in ("unfinished", "draws", "rounds"):
            shows = is_new = way * (now[name].astype(float) - was[name]) > 0
        else:
            shows, is_new = now["winner"] >= 0, now["winner"] != was["winner"]
        return next((each for each in (shows & is_new, shows) if each.any()), np.ones(len(now), bool))


def _ratio(parts: Values, wholes: Values) -> Values:
    return blocks.ratio(blocks.sums_of(parts), blocks.sums_of(wholes))


def _of_amount(line: str, total: str, unit: str, was: str, now: str) -> str:
    return (
        f"{line} comes to {now} {unit} (was {was})"
        if total
        else f"{line} happens {now} times {unit} (was {was})"
    )


def _of_share(team: str, what: str, was: str, now: str) -> str:
    return f"{team} has {now}% of {what} (was {was}%)"


def _link(
    figures: Sequence[Values], said: Callable[[str, str], str], when: float = 0, smallest: float = _SMALLEST
) -> list[Link]:
    """None unless the figure really moved."""
    change, (was, now) = blocks.change(figures[0], figures[1]), (float(each.mean()) for each in figures)
    share = abs(change.value) / max(abs(was), abs(now), 1e-9)
    if (
        abs(change.value) < _Z * change.error
        or share < smallest
        or max(abs(was), abs(now)) < _SMALLEST
        or _number(was) == _number(now)
    ):
        return []
    return [
        Link(
            said(_number(was), _number(now)),
            share * math.sqrt(min(abs(change.value) / change.error, _SUREST)),
            when,
        )
    ]


def _strongest(links: Iterator[Link], most: int) -> list[Link]:
    """In the order given."""
    found = list(links)
    kept = sorted(found, key=lambda link: -link.strength)[:most]
    return [link for link in found if link in kept]


def _mean_move(tallies: Sequence[Tally]) -> float:
    return float(sum(each.when.sum() for each in tallies) / max(sum(each.times.sum() for each in tallies), 1))


def _typical(values: Values, among: Values) -> int:
    games = np.flatnonzero(among)
    return int(games[np.abs(values[games] - np.median(values[games])).argmin()])
