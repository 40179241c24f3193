"""Fit the effects of random blanks, or of random picks, on who wins."""

from typing import Any, NamedTuple

import numpy as np

from workbench.studies.core.measures import Values

BLOCKS = 100
_FIT_STEPS = 12


class Trials(NamedTuple):
    """An item for each time that chance decided whether a team had a card."""

    hands: Any
    """The game's number times the number of teams, plus the team."""
    cards: Any
    """Its place among the cards that are valued."""
    amounts: Any
    """1 if it had the card, or else 0, less the chance that it would. So their mean is 0 whatever came before."""


class Effects(NamedTuple):
    """Of having each card once, on a team's chance of winning."""

    errors: Values
    counts: Values
    blocks: Values
    """Each card's effect in each of some independent parts of the games."""
    rest: Values
    """What the effects leave unexplained of each team's wins in each game."""

    @property
    def values(self) -> Values:
        return np.asarray(self.blocks.mean(axis=1))


def least_squares(wins: Values, trials: Trials, count: int) -> tuple[Values, Values]:
    """Of each team's wins on its own amounts less its rivals'. Gives the effects, and what is left."""
    from scipy.sparse import csr_array
    from scipy.sparse.linalg import LinearOperator, lsqr

    (hands, cards, amounts), teams = trials, wins.shape[1]
    scales = np.sqrt(np.bincount(cards, amounts * amounts, count) + 1)
    own = csr_array((amounts / scales[cards], (hands, cards)), (wins.size, count))

    def less_rivals(flat: Values) -> Values:
        rows = flat.reshape(-1, teams)
        return np.asarray(rows - (rows.sum(axis=1, keepdims=True) - rows) / max(teams - 1, 1)).ravel()

    terms = LinearOperator(
        own.shape,
        lambda effects: less_rivals(own @ effects),
        lambda rest: own.T @ less_rivals(rest),
        dtype=float,
    )
    effects = lsqr(terms, wins.ravel(), iter_lim=_FIT_STEPS)[0]
    return effects / scales, wins.ravel() - terms @ effects


def effects_of(wins: Values, trials: Trials, count: int) -> Effects:
    """`wins` has a row for each game and a column for each team, with a mean of 0."""
    (hands, cards, amounts), (games, teams) = trials, wins.shape
    effects, rest = least_squares(wins, trials, count)
    counts, sizes = np.bincount(cards, minlength=count), np.bincount(cards, amounts * amounts, count) + 1e-9
    # With few games for each card the fit takes up some of the noise, which is put back.
    kept = max(1 - np.count_nonzero(counts) / (games * max(teams - 1, 1)), 0.02)
    noise, blocks = amounts * rest[hands] / kept, min(BLOCKS, games)
    # A card with few trials may show no spread by luck, so one more coin toss is counted.
    errors = np.minimum(np.sqrt(np.bincount(cards, noise * noise, count) + 0.25) / sizes, 1.0)
    parts = np.bincount(cards * blocks + hands // teams % blocks, noise, count * blocks).reshape(
        count, blocks
    )
    parts = (parts - parts.mean(axis=1, keepdims=True)) * (blocks / sizes)[:, None]
    return Effects(errors, counts, effects[:, None] + parts, rest.reshape(games, teams))
