"""Branching a game off from an earlier frame of another."""

from collections.abc import Sequence

from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import referee
from workbench.engine.agents import Agent
from workbench.engine.views import View
from workbench.matches.recording import Recording, replayed


def fork_at(
    recording: Recording, index: int, bots: Sequence[Agent | None], snapshot: DesignSnapshot | None = None
) -> Recording:
    """A game that shares a recording's past up to frame `index`, and goes on with other players or design.

    A move that is under way at that frame is made again, if it is still legal.
    """
    frame = recording.frames[index]
    complete = frame.moves if frame.settled else frame.moves - 1
    if snapshot is not None and complete <= 0:
        return Recording(snapshot, recording.seed, bots)  # nothing has been decided, so set up afresh too
    designs = [(made, design) for made, design in recording.designs if made <= max(complete, 0)]
    fork = replayed(designs, recording.seed, bots, recording.picks[: max(complete, 0)])
    if snapshot is not None:
        fork.switch_design(snapshot)
    if complete < frame.moves and complete >= 0:
        (pick, seat), label = recording.move_made(complete), recording.labels[complete]
        game = fork.position(-1, seat)
        with fork.blamed_on_rules():
            view = View(game, None)
            labels = [] if fork.stopped else list(map(view.label, referee.moves_for_people(game)))
        if label in labels:
            fork.choose(pick if labels[pick : pick + 1] == [label] else labels.index(label), seat)
    return fork
