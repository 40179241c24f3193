"""Leduc poker (Southey and others, 2005): two rounds of betting, with a shared card turned up between them."""

from workbench import kit
from workbench.kit import DRAWN, Card, Game, Hidden, Move, Moves, Piece, Pile, Player, Private, Sheet


class Rank(Card):
    rank: int = kit.column("The higher wins a showdown, unless the other makes a pair.", high=99, slider=13)


class PlayingCard(Piece):
    card: Rank


class Stakes(kit.Settings):
    first_bet: int = kit.setting(2, "The size of a bet before the shared card.", low=1, high=99, slider=10)
    second_bet: int = kit.setting(4, "The size of a bet after it.", low=1, high=99, slider=10)
    most_bets: int = kit.setting(2, "How many bets and raises a round may have.", low=1, high=4)


class Gambler(Player):
    hand: Private[Pile[PlayingCard]]
    stake: int = 1


class LeducPoker(Game):
    """Each player stakes a chip and gets a card. They bet, see a shared card, and bet again."""

    title = "Leduc Poker"
    default_bot = "greedy"

    cards: Sheet[Rank]
    settings: Stakes
    players: list[Gambler]
    player: Gambler
    deck: Hidden[Pile[PlayingCard]]
    shared: Pile[PlayingCard]
    bets: int

    def problems(self) -> list[tuple[Card | None, str]]:
        enough = len(kit.copies(self.cards)) >= 3
        return [] if enough else [(None, "A game takes three cards. Add a row, or raise a count.")]

    def setup(self) -> None:
        self.deck = [PlayingCard(card) for card in kit.copies(self.cards)]
        self.shuffle(self.deck)
        self.begin_round()
        for player in self.players:
            player.hand.append(self.deck.pop())
            self.announce(DRAWN, player, player.hand[0])

    def legal_moves(self) -> Moves:
        if not self.bets:
            return [Move(self.check), Move(self.bet)]
        moves = [Move(self.fold), Move(self.call)]
        return [*moves, Move(self.raise_)] if self.bets < self.settings.most_bets else moves

    def check(self) -> None:
        self.announce("{player} checks", self.player)
        if self.player.seat == 1:
            self.end_betting()
        else:
            self.player = self.after(self.player)

    def bet(self) -> None:
        self.announce("{player} bets", self.player)
        self.add_a_bet()

    def raise_(self) -> None:
        self.announce("{player} raises", self.player)
        self.add_a_bet()

    def call(self) -> None:
        self.announce("{player} calls", self.player)
        self.player.stake = self.after(self.player).stake
        self.end_betting()

    def fold(self) -> None:
        self.announce("{player} folds", self.player)
        self.finish(self.after(self.player))

    def add_a_bet(self) -> None:
        size = self.settings.second_bet if self.shared else self.settings.first_bet
        self.player.stake = self.after(self.player).stake + size
        self.bets += 1
        self.player = self.after(self.player)

    def end_betting(self) -> None:
        if self.shared:
            self.show_down()
        self.begin_round()
        self.shared.append(self.deck.pop())
        self.announce("The shared card is {card}", self.shared[0])
        self.bets, self.player = 0, self.players[0]

    def show_down(self) -> None:
        for player in self.players:
            self.reveal(player.hand[0])
            self.announce("{player} shows {card}", player, player.hand[0])
        first, second = self.players
        lead = self.strength(first) - self.strength(second)
        self.finish(first if lead > 0 else second if lead < 0 else None)

    def strength(self, player: Gambler) -> int:
        rank = player.hand[0].card.rank
        return rank + 100 * (rank == self.shared[0].card.rank)

    def payoff(self, player: Gambler) -> float:
        if self.winner is None:
            return 0
        return self.after(player).stake if player is self.winner else -player.stake
