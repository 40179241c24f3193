"""Making the decks, and drawing from them."""

from workbench.games.auto_battler.pieces import Minion, Side
from workbench.games.auto_battler.table import Table
from workbench.kit import DRAWN, copies


class Drawing(Table):
    def make_decks(self) -> None:
        if not self.own_decks:
            self.deck = [Minion(card) for card in copies(self.cards)]
            self.shuffle(self.deck)
            return
        for side in self.players:
            listed = self.settings.list_1 if side.seat % 2 else self.settings.list_0
            cards = copies(self.cards) if listed is None else list(listed.cards)
            side.deck = [Minion(card) for card in cards]
            self.shuffle(side.deck)

    def draw(self, side: Side) -> None:
        deck, discards = self.piles_of(side)
        if not deck and discards:
            deck.extend(discards)
            discards.clear()
            self.shuffle(deck)
            self.announce("The discard pile is shuffled into a new deck")
        if deck:
            self.take_into_hand(side, deck.pop())

    def take_into_hand(self, side: Side, minion: Minion) -> None:
        if self.settings.open_hands:
            self.reveal(minion)
        side.hand.append(minion)
        self.announce(DRAWN, side, minion)
