"""Time a few games, so that a study can choose how many to play."""

import math
import time
from collections.abc import Callable
from contextlib import closing, suppress

from workbench.designs.errors import RuleError
from workbench.simulation.batch import Job
from workbench.simulation.dispatch import Dispatch, Plan

_PILOT_SECONDS = 0.4
_LONGEST_PILOT_SECONDS = 2.0


def seconds_per_game(job: Job, plan: Plan, most: int, cancelled: Callable[[], bool]) -> float:
    """On one worker. It is infinite if no game finished in time, and 0 if the first one failed."""
    started, quickest = time.monotonic(), math.inf

    def is_over() -> bool:
        spent = time.monotonic() - started
        return cancelled() or spent > (_LONGEST_PILOT_SECONDS if quickest == math.inf else _PILOT_SECONDS)

    games, busy = 0, 0.0
    # A crash is left for the real games to report.
    with suppress(RuleError), closing(Dispatch(job, plan, is_over).batches(most)) as batches:
        for batch in batches:
            games, busy = games + len(batch), busy + batch.seconds
            # The first batches pay for starting up, and a small one may be lucky.
            quickest = min(
                busy / games, batch.seconds / len(batch) if len(batch) >= 16 else math.inf, quickest * 2
            )
    return 0 if quickest == math.inf and not is_over() else quickest
