"""Playing a card from the hand, and paying for it."""

from workbench.games.auto_battler import events
from workbench.games.auto_battler.cards import Payment
from workbench.games.auto_battler.pieces import Column, End, Minion
from workbench.games.auto_battler.table import Table
from workbench.kit import PLAYED, Move, move

BOTH_ENDS = [End.LEFT, End.RIGHT]
ONE_END = [End.RIGHT]  # of an empty board


class Buying(Table):
    # What may be played, and where

    def affordable(self) -> list[Minion]:
        hand = self.player.hand
        if self.settings.payment is Payment.TOKENS:
            return [minion for minion in hand if minion.card.cost <= self.player.tokens]
        return [minion for minion in hand if minion.card.cost < len(hand)]

    def plays(self, minions: list[Minion]) -> list[Move]:
        """Every way to play these cards: minions first, and then spells."""
        if not self.any_abilities:
            return self._placements(minions)
        casts = [Move(self.cast, card) for card in minions if self.is_spell(card)]
        return self._placements([card for card in minions if not self.is_spell(card)]) + casts

    def _placements(self, minions: list[Minion]) -> list[Move]:
        """A minion must face an unopposed enemy if there is one. Otherwise it opens a column at either end."""
        if unopposed := self.unopposed():
            moves = [Move(self.play_opposite, minion, column) for minion in minions for column in unopposed]
        else:
            ends = BOTH_ENDS if self.columns else ONE_END
            moves = [Move(self.play_at_end, minion, end) for minion in minions for end in ends]
        if self.settings.rows > 1:
            for column in self.sheltered():
                moves += [Move(self.play_behind, minion, column) for minion in minions]
        return moves

    def unopposed(self) -> list[Column]:
        """The columns in which a minion that attacks the deciding player has nothing opposite it."""
        columns = [column for column in self.columns if column.places[self.player.seat] is None]
        if len(self.players) == 2:
            return columns
        attacker = next(side for side in self.standing() if self.after(side) is self.player)
        return [column for column in columns if column.places[attacker.seat] is not None]

    def sheltered(self) -> list[Column]:
        """Where the deciding player could play in the back row. Unopposed enemies must be faced first."""
        if self.settings.rows == 1 or self.unopposed():
            return []
        fronts = [column for column in self.columns if column.places[self.player.seat] is not None]
        return [column for column in fronts if self.behind(column, self.player) is None]

    # Playing

    @move("Play {minion} in {column}")
    def play_opposite(self, minion: Minion, column: Column) -> None:
        self.player.hand.remove(minion)
        column.places[self.player.seat] = minion
        self.buy(minion)

    @move("Play {minion} at the {end} end")
    def play_at_end(self, minion: Minion, end: End) -> None:
        column = self.new_column()
        self.columns.insert(0 if end is End.LEFT else len(self.columns), column)
        self.play_opposite(minion, column)

    @move("Play {minion} at the back of {column}")
    def play_behind(self, minion: Minion, column: Column) -> None:
        self.player.hand.remove(minion)
        column.places[self._back_place(self.player)] = minion
        self.buy(minion)

    @move("Cast {spell}")
    def cast(self, spell: Minion) -> None:
        self.player.hand.remove(spell)
        self.player.casting.append(spell)
        self.buy(spell)

    # Paying

    def buy(self, minion: Minion) -> None:
        """Charge for a card that has just been played. Its `on play` ability waits until it is paid for."""
        if self.any_abilities:
            self.reset(minion)
            self.trigger(events.ON_PLAY, minion, self.player)
        self.announce(PLAYED, self.player, minion)
        self.charge(minion.card.cost)

    def charge(self, cost: int) -> None:
        """Tokens are paid at once. Cards are owed, and paid one move at a time."""
        if self.settings.payment is Payment.TOKENS:
            self.player.tokens -= cost
            self.announce(events.SPENT, self.player, cost)
            self.owed = 0
        else:
            self.owed = cost
        if not self.owed:
            self.end_action()

    @move("Pay with {minion}")
    def pay(self, minion: Minion) -> None:
        self.player.hand.remove(minion)
        self.discard(self.player, minion)
        self.owed -= 1
        self.announce(events.PAID, self.player, minion)
        if not self.owed:
            self.end_action()
