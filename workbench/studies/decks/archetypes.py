"""Group decks that share most of their cards, and name each group by its key cards."""

from collections.abc import Sequence

import numpy as np

from workbench.studies.decks.contest import Build, Contest

_SHARED = 0.55
"""Decks of one kind are one archetype if they have so much of their cards in common."""
_KEY_CARDS = 2


def leaders_of(ranked: Sequence[Build], most: int) -> dict[Build, Build]:
    """For each deck, the first that is of its archetype. Decks beyond the `most` first archetypes are left out."""
    counts = np.array([build.counts for build in ranked])
    shares, leaders = counts / counts.sum(axis=1, keepdims=True), dict[Build, Build]()
    kinds = np.unique([repr(build[:2]) for build in ranked], return_inverse=True)[1]
    is_free = np.ones(len(ranked), bool)
    for _ in range(most):
        if is_free.any():
            first = int(is_free.argmax())
            joins = (
                is_free & (kinds == kinds[first]) & (np.minimum(shares, shares[first]).sum(axis=1) >= _SHARED)
            )
            leaders |= dict.fromkeys((ranked[at] for at in np.flatnonzero(joins).tolist()), ranked[first])
            is_free &= ~joins
    return leaders


def names_for(contest: Contest, builds: Sequence[Build]) -> dict[Build, str]:
    """A saved list keeps its name. Another's key cards are those of which it has most more than its peers."""
    names: dict[Build, str] = {}
    for build in builds:
        own = np.array(build.counts) / sum(build.counts)
        peers = [
            np.array(each.counts) / sum(each.counts)
            for each in builds
            if each.side == build.side and each != build
        ]
        marks = (own - 0.8 * np.mean(peers or [0], axis=0)).round(9)
        keys = [contest.snapshot.names[at] for at in np.argsort(-marks, kind="stable") if own[at]]
        taken = {name.casefold() for name in (*names.values(), *contest.snapshot.places)}
        wanted = [" + ".join(keys[:count]) for count in range(_KEY_CARDS, _KEY_CARDS + 3)]
        wanted += [f"{wanted[0]} deck" + f" {number}" * (number > 1) for number in range(1, len(taken) + 2)]
        names[build] = contest.saved.get(build) or next(
            name for name in wanted if name.casefold() not in taken
        )
    return names
