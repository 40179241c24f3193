"""How each game of a batch went along the way: who led, and how much there was to choose."""

import numpy as np
from numpy.typing import NDArray

from workbench.kit import DRAWN
from workbench.simulation.batch import Batch
from workbench.simulation.journals import Numbers

Fractions = NDArray[np.float64]


def lead_changes(teams: int, batch: Batch) -> Numbers:
    """How often the lead changes in each game. The winner counts as the last leader, and ties are skipped."""
    games, _, leaders = _leaders(teams, batch)
    games, leaders = np.append(games, np.arange(len(batch))), np.append(leaders, batch.winners)
    order = np.argsort(games, kind="stable")
    order = order[leaders[order] >= 0]
    games, leaders = games[order], leaders[order]
    changes = (games[1:] == games[:-1]) & (leaders[1:] != leaders[:-1])
    return np.bincount(games[1:][changes], minlength=len(batch))


def comebacks(teams: int, batch: Batch) -> NDArray[np.bool_]:
    games, rounds, leaders = _leaders(teams, batch)
    early = rounds <= batch.rounds[games] // 2 + 1
    last = early & ~np.append(early[1:] & (games[1:] == games[:-1]), False)[: len(early)]
    halfway = np.full(len(batch), -1)
    halfway[games[last]] = leaders[last]
    return np.asarray((batch.winners >= 0) & (halfway >= 0) & (halfway != batch.winners))


def decided_at(teams: int, batch: Batch) -> Fractions:
    games, rounds, leaders = _leaders(teams, batch)
    open_still, latest = leaders != batch.winners[games], np.zeros(len(batch), np.int64)
    np.maximum.at(latest, games[open_still], rounds[open_still])
    return np.where(batch.winners >= 0, latest / np.maximum(batch.rounds, 1), 1.0)


def choices(batch: Batch) -> Fractions:
    assert batch.journal is not None
    real = np.bincount(batch.journal.moves.game[batch.journal.options > 1], minlength=len(batch))
    return np.asarray(real / np.maximum(batch.rounds, 1) / batch.payoffs.shape[1])


def options(batch: Batch) -> Fractions:
    assert batch.journal is not None
    real = batch.journal.options > 1
    games = batch.journal.moves.game[real]
    totals = np.bincount(games, batch.journal.options[real], len(batch))
    return np.asarray(totals / np.maximum(np.bincount(games, minlength=len(batch)), 1))


def idle_rounds(batch: Batch) -> Fractions:
    """The share of rounds in which there was a choice, and yet no event but the drawing of cards."""
    journal, width = batch.journal, int(batch.rounds.max(initial=0)) + 1
    assert journal is not None
    chosen = (journal.moves.game * width + journal.moves.round)[journal.options > 1]
    events = [journal.events(name) for name in journal.names if name != DRAWN.name]
    busy = np.concatenate([chosen[:0], *(rows.game * width + rows.round for rows in events)])
    idle = np.bincount(np.setdiff1d(chosen, busy) // width, minlength=len(batch))
    return np.asarray(idle / np.maximum(batch.rounds, 1))


def longest_round(batch: Batch) -> Numbers:
    assert batch.journal is not None
    moves, longest = batch.journal.moves, np.zeros(len(batch), np.int64)
    starts = np.flatnonzero(np.diff(moves.game, prepend=-1) | np.diff(moves.round, prepend=-1))
    np.maximum.at(longest, moves.game[starts], np.diff(starts, append=len(moves.game)))
    return longest


def _leaders(teams: int, batch: Batch) -> tuple[Numbers, Numbers, Numbers]:
    """For the start of each round of each game: the game, the round, and the team with the single best score, or -1."""
    assert batch.journal is not None
    (rows, values), seats = batch.journal.scores, batch.payoffs.shape[1]
    scores = values.reshape(-1, seats // teams, teams).sum(axis=1)
    alone = (scores == scores.max(axis=1, keepdims=True)).sum(axis=1) == 1
    return rows.game[::seats], rows.round[::seats], np.where(alone, scores.argmax(axis=1), -1)
