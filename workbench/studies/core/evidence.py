"""One game behind a finding, to be opened in the stepper."""

from dataclasses import dataclass

from workbench.designs.differences import differences
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import Agent
from workbench.matches.recording import Recording, replayed


@dataclass(frozen=True)
class Evidence:
    """It opens at the first decision; or at the start of `round`; or once `moves` moves have been made."""

    snapshot: DesignSnapshot
    seed: int
    bots: tuple[Agent, ...]
    picks: tuple[int, ...] = ()
    """Its first moves, where the bots would not have made them."""
    round: int | None = None
    moves: int | None = None
    event: str = ""
    """With `moves`, it opens at such an event of that move: number `nth` from 0, or the last."""
    nth: int = -1

    def opened(self) -> tuple[Recording, int]:
        """The game, and the frame to show."""
        playthrough = replayed([(0, self.snapshot)], self.seed, self.bots, self.picks)
        if self.moves is not None:
            while len(playthrough.picks) < self.moves and playthrough.extend():
                pass
            before = [at for at, frame in enumerate(playthrough.frames) if frame.moves <= self.moves]
            named = [
                at
                for at in before
                if playthrough.frames[at].event == self.event and playthrough.frames[at].moves == self.moves
            ]
            return playthrough, named[min(self.nth, len(named) - 1)] if self.event and named else before[-1]
        if self.round is None:
            return playthrough, next((at for at, frame in enumerate(playthrough.frames) if frame.settled), 0)
        while playthrough.frames[-1].round < self.round and playthrough.extend():
            pass
        later = [at for at, frame in enumerate(playthrough.frames) if frame.round >= self.round]
        return playthrough, later[0] if later else len(playthrough.frames) - 1

    def recipe(self, design: DesignSnapshot) -> str:
        """How to play it again from a notebook. Empty if it has other cards or rules."""
        changes = differences(design, self.snapshot) if design is not self.snapshot else []
        if any(change.kind != "changed" for change in changes) or design.rules is not self.snapshot.rules:
            return ""
        if any(pick < 0 for pick in self.picks) or any(bot.name == "exploiter" for bot in self.bots):
            return ""  # `play` takes no move out of turn, and that bot cannot be named
        keys = {change.key: change.after for change in changes if not change.key.startswith("target ")}
        bots, moves = ",".join(bot.name for bot in self.bots), list(self.picks[: self.moves])
        given = f"seed={self.seed}, bots={bots!r}" + f", moves={moves}" * bool(moves)
        return f"design{f'.change({keys})' * bool(keys)}.play({given})"
