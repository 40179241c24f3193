"""A round of the auto battler, step by step: draw, buy, fight.

Each part that `Rules` lists has the details of one job. No part overrides another, so a rule is written once.
"""

from __future__ import annotations

from workbench.games.auto_battler import checks, events
from workbench.games.auto_battler.abilities import Abilities
from workbench.games.auto_battler.buying import Buying
from workbench.games.auto_battler.cards import BattlerSettings, MinionCard, Payment, Type
from workbench.games.auto_battler.combat import Combat
from workbench.games.auto_battler.drawing import Drawing
from workbench.games.auto_battler.events import DIED, HIT, PAID, UPGRADED
from workbench.games.auto_battler.pieces import Column, End, Minion, Side
from workbench.games.auto_battler.reordering import Reordering
from workbench.games.auto_battler.upgrading import Upgrading
from workbench.kit import Move, Moves, move

# Variants import the game's basic names from here.
__all__ = [
    "DIED",
    "HIT",
    "PAID",
    "UPGRADED",
    "BattlerSettings",
    "Column",
    "End",
    "Minion",
    "MinionCard",
    "Rules",
    "Side",
]


class Rules(Drawing, Buying, Upgrading, Reordering, Combat, Abilities):
    def problems(self) -> checks.Problems:
        yield from checks.deck_problems(self.cards, self.settings)
        yield from checks.spell_problems(self.cards)

    def setup(self) -> None:
        self.any_abilities = any(card.ability.clauses or card.type is Type.SPELL for card in self.cards)
        self.own_decks = not self.share_a_deck()
        self.make_decks()
        for side in self.players:
            side.health = self.settings.starting_health
        self.leader = self.players[0]
        self.new_round()

    # 1. Draw

    def new_round(self) -> None:
        self.begin_round()
        self.begin_phase("Draw")
        side = self.player = self.leader
        for _ in self.standing():
            for _ in range(self.settings.cards_drawn):
                self.draw(side)
            side = self.after(side)
        self.begin_buying()

    # 2. Buy

    def begin_buying(self) -> None:
        for side in self.players:
            side.reorders_made = 0
        if self.settings.payment is Payment.TOKENS:
            for side in self.standing():
                side.tokens += self.settings.income
        self.passes = 0
        self.begin_phase("Buy")
        if self.any_abilities:
            self.bury_the_dead()  # health bonuses that lasted one round have ended
            self._trigger_all(events.ON_ROUND)
            self.resolve()

    def legal_moves(self) -> Moves:
        if self.owed:
            return [Move(self.pay, minion) for minion in self.player.hand]
        if self.parts:
            card = self.parts[0].card
            return [Move(self.merge, m) for m in self.mergeable() if m.card is card and m not in self.parts]
        return [*self.actions(), Move(self.pass_turn)]

    def actions(self) -> list[Move]:
        """All that the deciding player may do instead of passing."""
        minions = self.affordable()
        moves = self.plays(minions) + self.upgrades() if minions else self.upgrades()
        if self.player.reorders_made < self.settings.reorders:
            moves += self.reorderings()
        return moves

    def end_action(self) -> None:
        """Resolve the abilities that the action triggered, and then give the next player a turn."""
        if self.any_abilities:
            self.bury_the_dead()  # a minion that moved or merged may have been giving a health bonus
        self.resolve(self._next_turn)

    def _next_turn(self) -> None:
        while self.player.casting:
            self.discard(self.player, self.player.casting.pop())
        self.passes = 0
        self.player = self.after(self.player)

    @move("Pass")
    def pass_turn(self) -> None:
        self.announce("{player} passes", self.player)
        self.passes += 1
        self.player = self.after(self.player)
        if self.passes == len(self.standing()):
            self.fight()

    # 3. Fight

    def fight(self) -> None:
        self.clashes = 0
        self.begin_phase("Fight")
        for side in self.players:
            side.health_lost = side.minions_lost = 0
        self.clash()

    def clash(self) -> None:
        """Resolve `on fight` abilities, and then let every minion strike once."""
        if self.any_abilities:
            self.occupied.clear()
            self._trigger_all(events.ON_FIGHT)
        self.resolve(self._strike_with_all)

    def _strike_with_all(self) -> None:
        """Strikes are simultaneous: attacks are fixed first, and nothing dies until all have struck."""
        if self.any_abilities:
            self.blows = {minion: self.attack_of(minion) for minion in self.minions_on_board()}
        for column in self.columns:
            for side in self.players:
                minion = column.places[side.seat]
                if minion is not None:
                    self.strike(minion, side, column)
        self.bury_the_dead()
        self.end_fight()

    def end_fight(self) -> None:
        """Resolve the abilities that strikes and deaths triggered, and then see who is left."""
        self.blows.clear()
        self.resolve(self._settle_fight)

    def _settle_fight(self) -> None:
        if self.settings.minions_heal:
            for side in self.players:
                for minion in self.army(side):
                    if minion.damage:
                        minion.damage = 0
                        self.announce("{player}'s {card} heals", side, minion)
        alive = [side for side in self.players if side.health > 0]
        if len(alive) <= 1:
            self.end_bout(alive[0] if alive else None)
        else:
            self.end_round()

    # 4. The end of a round

    def end_round(self) -> None:
        """Clash again if `fights_per_round` asks for it. Otherwise start the next round."""
        if len(self.players) > 2:
            self.knock_out_the_beaten()
        self.clashes += 1
        if self.clashes < self.settings.fights_per_round:
            self.announce("They fight again")
            self.clash()
        else:
            self.choose_leader()
            self.new_round()

    def knock_out_the_beaten(self) -> None:
        for side in self.players:
            if side.health <= 0 and not side.out:
                side.out = True
                self._clear_the_board_of(side)
                while side.hand:
                    self.discard(side, side.hand.pop())
                self.announce(events.KNOCKED_OUT, side)
        if self.leader.out:
            self.leader = self.after(self.leader)

    def _clear_the_board_of(self, side: Side) -> None:
        for minion in self.army(side):
            self._take_off_board(minion)
            self.discard(side, minion)
        self.close_up()

    def choose_leader(self) -> None:
        """The loser of the fight leads: by health lost, then by minions lost. If level, the leader stays."""
        for side in self.standing():
            if (side.health_lost, side.minions_lost) > (self.leader.health_lost, self.leader.minions_lost):
                self.leader = side
                self.announce("{player} lost the fight, and now goes first", side)

    # 5. The end of a bout, which is the end of the game unless `best_of` is above 1

    def end_bout(self, winner: Side | None) -> None:
        if self.settings.best_of == 1:
            self.finish(winner)
        self.bouts += 1
        if winner is None:
            self.announce("The bout is drawn")
        else:
            winner.bouts_won += 1
            self.announce(events.BOUT_WON, winner)
        tallies = sorted([side.bouts_won for side in self.players], reverse=True)
        if tallies[0] - tallies[1] > self.settings.best_of - self.bouts:
            self.finish(max(self.players, key=lambda side: side.bouts_won))
        if self.bouts == self.settings.best_of:
            self.finish()
        self.begin_bout(winner)

    def begin_bout(self, winner: Side | None) -> None:
        """Reset health and the board. Hands and tokens carry over."""
        for side in self.players:
            self._clear_the_board_of(side)
            side.health, side.out = self.settings.starting_health, False
        if winner is not None:
            self.leader = self.after(winner)
            for side in self.players:
                for _ in range(0 if side is winner else self.settings.loser_draws):
                    self.draw(side)
        self.new_round()
