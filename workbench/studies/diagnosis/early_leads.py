"""How well an early lead foretells the winner. Any event can show who leads, so the rules need no score."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from workbench.simulation.batch import Batch
from workbench.simulation.journals import Journal
from workbench.studies.core.measures import Values
from workbench.studies.diagnosis import blocks

SCORE = ""
_PARTS = 3
"""A lead is taken at the end of the first of so many equal parts of a game's moves."""


class Lead(NamedTuple):
    event: str
    """Or SCORE."""
    way: int
    """1 if the team with the most of it leads, or -1 for the least."""
    win_rate: float
    """Of the team that leads."""
    edge: Values
    """In blocks: how much more it wins than it would by its seat alone. It is 0 in a game with no leader."""


class EarlyLeads:
    def __init__(self, teams: int, totalled: set[str]) -> None:
        """Events that are `totalled` count by their amounts."""
        self._teams, self._totalled = teams, totalled
        self._leaders = defaultdict[tuple[str, int], list[Values]](list)

    def note(self, batch: Batch) -> None:
        assert batch.journal is not None
        for event, amounts in self._amounts(batch, batch.journal).items():
            for way in (1,) if event == SCORE else (1, -1):
                signed = way * amounts
                alone = (signed == signed.max(axis=1, keepdims=True)).sum(axis=1) == 1
                leaders = np.where(alone, signed.argmax(axis=1), -1).astype(np.int8)
                self._leaders[event, way].append(
                    np.column_stack([batch.first + np.arange(len(batch)), leaders])
                )

    def _amounts(self, batch: Batch, journal: Journal) -> dict[str, Values]:
        """For the score and each event, a row for each game with a column for each team."""
        moves, teams, size = journal.moves, self._teams, len(batch) * self._teams
        if not len(moves.game):
            return {}
        third = np.searchsorted(moves.game, np.arange(len(batch))) + batch.moves // _PARTS
        cuts, found = moves.place[np.minimum(third, len(moves.place) - 1)], {}
        scores, values = journal.scores
        if len(values):
            early, latest = scores.place <= cuts[scores.game], np.zeros(len(batch), np.int64)
            np.maximum.at(latest, scores.game[early], scores.round[early])
            kept = early & (scores.round == latest[scores.game])
            found[SCORE] = np.bincount((scores.game * teams + scores.seat % teams)[kept], values[kept], size)
        for event in journal.names:
            rows = journal.events(event)
            kept = (rows.place <= cuts[rows.game]) & (rows.seat >= 0)
            if kept.any():
                amounts = rows.amount[kept] if event in self._totalled else None
                found[event] = np.bincount((rows.game * teams + rows.seat % teams)[kept], amounts, size)
        return {event: amounts.reshape(-1, teams) for event, amounts in found.items()}

    def most_telling(self, winners: Values) -> Lead | None:
        is_won, teams = winners >= 0, np.arange(self._teams)
        if not is_won.any():
            return None
        won = winners[:, None] == teams
        surprise, leads = won - won[is_won].mean(axis=0), []
        for (event, way), parts in sorted(self._leaders.items()):
            leaders, (games, known) = np.full(len(winners), -1), np.concatenate(parts).T
            leaders[games] = known
            led, counted = leaders[:, None] == teams, is_won & (leaders >= 0)
            if counted.any():
                edge = blocks.mean_of(((led - led[is_won].mean(axis=0)) * surprise).sum(axis=1), is_won)
                leads.append(Lead(event, way, float((leaders == winners)[counted].mean()), edge))
        return max(leads, key=lambda lead: round(float(lead.edge.mean()), 9), default=None)
