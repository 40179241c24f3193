"""One game behind a finding, to be opened in the stepper."""

from dataclasses import dataclass

from workbench.designs.blueprint import Blueprint
from workbench.designs.differences import differences
from workbench.engine.contestants import Contestant
from workbench.engine.recording import Recording, replayed


@dataclass(frozen=True)
class Evidence:
    """It opens at the first decision; or at the start of `round`; or once `moves` moves have been made."""

    blueprint: Blueprint
    seed: int
    bots: tuple[Contestant, ...]
    picks: tuple[int, ...] = ()
    """Its first moves, where the bots would not have made them."""
    round: int | None = None
    moves: int | None = None
    event: str = ""
    """With `moves`, it opens at such an event of that move: number `nth` from 0, or the last."""
    nth: int = -1

    def opened(self) -> tuple[Recording, int]:
        """The game, and the frame to show."""
        story = replayed([(0, self.blueprint)], self.seed, self.bots, self.picks)
        if self.moves is not None:
            while len(story.picks) < self.moves and story.extend():
                pass
            before = [at for at, frame in enumerate(story.frames) if frame.moves <= self.moves]
            named = [
                at
                for at in before
                if story.frames[at].event == self.event and story.frames[at].moves == self.moves
            ]
            return story, named[min(self.nth, len(named) - 1)] if self.event and named else before[-1]
        if self.round is None:
            return story, next((at for at, frame in enumerate(story.frames) if frame.settled), 0)
        while story.frames[-1].round < self.round and story.extend():
            pass
        later = [at for at, frame in enumerate(story.frames) if frame.round >= self.round]
        return story, later[0] if later else len(story.frames) - 1

    def recipe(self, design: Blueprint) -> str:
        """How to play it again from a notebook. Empty if it has other cards or rules."""
        changes = differences(design, self.blueprint) if design is not self.blueprint else []
        if any(change.kind != "changed" for change in changes) or design.rules is not self.blueprint.rules:
            return ""
        keys = {change.key: change.after for change in changes if not change.key.startswith("target ")}
        bots, moves = ",".join(bot.name for bot in self.bots), list(self.picks[: self.moves])
        given = f"seed={self.seed}, bots={bots!r}" + f", moves={moves}" * bool(moves)
        return f"design{f'.change({keys})' * bool(keys)}.play({given})"
