"""Does a faster or a slower extra loop help? More players?"""

from typing import Any

from workbench.games.auto_battler.questions.formation import Formation
from workbench.games.auto_battler.rules import Column, Side
from workbench.kit import Event

BOUT_WON = Event("bout_won", "{player} wins the bout")
KNOCKED_OUT = Event("knocked_out", "{player} is out")


class Loops(Formation):
    clashes: int  # in this round
    bouts: int

    # More fights a round

    def fight(self) -> None:
        self.clashes = 0
        super().fight()

    def end_round(self) -> None:
        if len(self.players) > 2:
            self.knock_out_the_beaten()
        self.clashes += 1
        if self.clashes < self.settings.fights_per_round:
            self.announce("They fight again")
            self.clash()
        else:
            super().end_round()

    # Best of several bouts

    def end_bout(self, winner: Side | None) -> None:
        if self.settings.best_of == 1:
            self.finish(winner)
        self.bouts += 1
        if winner is None:
            self.announce("The bout is drawn")
        else:
            self._contender(winner).bouts_won += 1
            self.announce(BOUT_WON, winner)
        tallies = sorted([side.bouts_won for side in self.players], reverse=True)
        if tallies[0] - tallies[1] > self.settings.best_of - self.bouts:
            self.finish(max(self.players, key=lambda side: side.bouts_won))
        if self.bouts == self.settings.best_of:
            self.finish()
        self.begin_bout(winner)

    def begin_bout(self, winner: Side | None) -> None:
        """Hands and tokens carry over."""
        for side in self.players:
            self._clear_the_board_of(side)
            side.health, side.out = self.settings.starting_health, False
        if winner is not None:
            self.leader = self.after(winner)
            for side in self.players:
                for _ in range(0 if side is winner else self.settings.loser_draws):
                    self.draw(side)
        self.new_round()

    def _clear_the_board_of(self, side: Side) -> None:
        for minion in self.army(side):
            for column in self.columns:
                if minion in column.places:
                    column.places[column.places.index(minion)] = None
            self.discard(side, minion)
        self.close_up()

    # Three or four seats

    def standing(self) -> list[Side]:
        return [side for side in self.players if not side.out]

    def after(self, player: Any) -> Any:
        following = self.players[player.seat + 1 - len(self.players)]
        return self.after(following) if following.out else following

    def unopposed(self) -> list[Column]:
        """Only the minions of whoever attacks you need facing."""
        columns = super().unopposed()
        if len(self.players) == 2:
            return columns
        attacker = next(side for side in self.standing() if self.after(side) is self.player)
        return [column for column in columns if column.places[attacker.seat] is not None]

    def knock_out_the_beaten(self) -> None:
        for side in self.players:
            if side.health <= 0 and not side.out:
                side.out = True
                self._clear_the_board_of(side)
                while side.hand:
                    self.discard(side, side.hand.pop())
                self.announce(KNOCKED_OUT, side)
        if self._contender(self.leader).out:
            self.leader = self.after(self.leader)
