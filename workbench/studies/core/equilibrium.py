"""How often each choice is made, when each side chooses well against the other."""

import numpy as np

from workbench.studies.core.measures import Values

_TOLERANCE = 0.03
"""A choice that wins so much less is made e times less often."""
_STEPS = 400


def equilibrium(shares: Values) -> tuple[Values, Values, float]:
    """The mix of rows, the mix of columns, and the rows' share when both play so."""
    from scipy.optimize import linprog

    rows, columns = shares.shape
    solved = linprog(
        [*[0] * rows, -1],
        np.column_stack([-shares.T, np.ones(columns)]),
        np.zeros(columns),
        [[*[1] * rows, 0]],
        [1],
    )
    return solved.x[:-1].clip(0), (-solved.ineqlin.marginals).clip(0), float(solved.x[-1])


def logit_equilibrium(shares: Values) -> tuple[Values, Values]:
    """The two mixes when players only lean to what wins. Unlike `equilibrium`, it moves smoothly with `shares`.

    `shares` may be a stack of tables. The method is mirror descent with a look ahead, which does not circle.
    """
    odds = np.zeros(shares.shape[:-1]), np.zeros(shares[..., 0, :].shape)

    def mixes_of(odds: tuple[Values, Values]) -> tuple[Values, Values]:
        rows, columns = (np.exp(each - each.max(axis=-1, keepdims=True)) for each in odds)
        return rows / rows.sum(axis=-1, keepdims=True), columns / columns.sum(axis=-1, keepdims=True)

    def stepped(rows: Values, columns: Values) -> tuple[Values, Values]:
        wins, losses = (shares @ columns[..., None])[..., 0], (rows[..., None, :] @ shares)[..., 0, :]
        return (1 - _TOLERANCE) * odds[0] + wins, (1 - _TOLERANCE) * odds[1] - losses

    for _ in range(_STEPS):
        odds = stepped(*mixes_of(stepped(*mixes_of(odds))))
    return mixes_of(odds)
