"""Whispers, a deduction game of 16 cards, on the stock mechanics."""

from workbench.kit import Ability, Card, Move, Settings, Sheet, Use, column, effect, move, setting
from workbench.kit.stock import StockGame, StockPlayer


class Table(Settings):
    seats: int = setting(3, "How many play.", low=2, high=4)


class Courtier(Card):
    rank: int = column("The highest wins a duel, and the game.", high=9, icon="sword")
    ability: Ability = column("What it does when it is played.")


class Whispers(StockGame):
    """Hold one card. Draw another and play one, until you alone are left, or hold the highest as the deck runs out."""

    shared_deck, reshuffles = True, False

    settings: Table
    cards: Sheet[Courtier]

    def setup(self) -> None:
        self.deck = self.shuffled(self.cards)
        self.deal(1)
        self.start_turns()

    def begin_turn(self, player: StockPlayer) -> None:
        if len(self.deck) <= 1:  # the last card is never seen
            self.finish_by(lambda each: [copy.card.rank for copy in each.hand])
        self.draw(player)

    def legal_moves(self) -> list[Move]:
        return self.plays()

    def play(self, copy) -> None:
        super().play(copy)
        self.later(self.end_turn)

    @effect("guess the card of {target}")
    def ask_for_guess(self, use: Use, target: StockPlayer) -> None:
        self.ask(use.owner, [Move(self.guess, target, card) for card in self.cards[1:]], "Name their card.")

    @move("Guess {card}")
    def guess(self, target: StockPlayer, card: Courtier) -> None:
        self.announce("{player} guesses that {target} holds {card}", self.player, target, card)
        if any(copy.card is card for copy in target.hand):
            self.eliminate(target)

    @effect("duel {target}")
    def duel(self, use: Use, target: StockPlayer) -> None:
        mine, theirs = (sum(copy.card.rank for copy in player.hand) for player in (use.owner, target))
        if mine != theirs:
            self.eliminate(target if mine > theirs else use.owner)
