"""What happened in each of a few games: to some cards, and to each team."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from workbench.simulation.batch import Batch, Job
from workbench.simulation.journals import Journal, Rows
from workbench.studies.core.measures import Values, plays_cards, team_count
from workbench.studies.core.runner import Runner
from workbench.studies.core.sample import Sample
from workbench.studies.diagnosis.profile import uses_in

USE = ""
"""In place of an event's name: the card is played, or chosen."""


class Tally(NamedTuple):
    """Of one event, with a value for each game."""

    times: Values
    total: Values
    round: Values
    """Of the first time, or 0."""
    move: Values
    """How many moves had been made by then."""
    team: Values
    """To which the first is credited."""
    when: Values
    """The sum of the moves at which it happened."""


class Traces:
    def __init__(self, runner: Runner, job: Job, cards: Sequence[str], games: int) -> None:
        snapshot = job.snapshot
        self._cards = {name: snapshot.by_name[name].index for name in cards if name in snapshot.names}
        self._teams, self._by_event = team_count(snapshot), plays_cards(snapshot)
        self._parts = defaultdict[tuple[str, str | int | None], list[tuple[int, Values]]](list)
        self.kinds: set[int] = set()
        """Of the moves that name the cards. Each has the events "offered KIND" and "chosen KIND"."""
        self.sample = runner.fill(
            Sample(replace(job, journal=True, offers=bool(cards) or job.offers), (), self._note), games
        )

    def tally(self, event: str, of: str | int | None = None) -> Tally:
        """Of a card by its name, of a team by its number, or of all."""
        found = np.zeros((len(Tally._fields), len(self.sample)))
        for first, part in self._parts[event, of]:
            found[:, first : first + part.shape[1]] = part
        return Tally(*found)

    def _note(self, batch: Batch) -> None:
        journal = batch.journal
        assert journal is not None
        events = {name: journal.events(name) for name in journal.names}
        offers = journal.offers
        for kind in np.unique(offers.amount[np.isin(offers.subject, [*self._cards.values()])] >> 1).tolist():
            self.kinds.add(kind)
            events[f"offered {kind}"] = offers.where(offers.amount >> 1 == kind)
            events[f"chosen {kind}"] = offers.where(offers.amount == 2 * kind + 1)
        for event, rows in ({USE: uses_in(journal, self._by_event)} | events).items():
            chosen: dict[str | int | None, Values] = {None: rows.game >= 0}
            chosen |= {name: rows.subject == index for name, index in self._cards.items()}
            chosen |= {
                team: (rows.seat >= 0) & (rows.seat % self._teams == team) for team in range(self._teams)
            }
            for of, kept in chosen.items():
                if kept.any():
                    self._parts[event, of].append(
                        (batch.first, self._tallied(journal, rows, kept, len(batch)))
                    )

    def _tallied(self, journal: Journal, rows: Rows, kept: Values, count: int) -> Values:
        games, moves = rows.game[kept], journal.moves
        made = np.searchsorted(moves.place, rows.place[kept]) - np.searchsorted(moves.game, games)
        found = np.zeros((len(Tally._fields), count))
        found[0], found[1], found[5] = (
            np.bincount(games, each, count) for each in (None, rows.amount[kept], made)
        )
        seen, firsts = np.unique(games, return_index=True)
        found[2:5, seen] = rows.round[kept][firsts], made[firsts], rows.seat[kept][firsts] % self._teams
        return found
