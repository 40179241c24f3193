"""Harold Kuhn's three-card poker: hidden cards, and payoffs of more than one size."""

from workbench import kit
from workbench.kit import DRAWN, Card, Game, Hidden, Move, Moves, Piece, Pile, Player, Private, Sheet


class Rank(Card):
    rank: int = kit.column("The higher wins a showdown.", high=99, slider=13)


class PlayingCard(Piece):
    card: Rank


class Gambler(Player):
    hand: Private[Pile[PlayingCard]]
    stake: int = 1


class KuhnPoker(Game):
    """Each player stakes a chip, gets one card, and may bet one more chip. The higher card takes the pot."""

    title = "Kuhn Poker"
    default_bot = "greedy"

    cards: Sheet[Rank]
    players: list[Gambler]
    player: Gambler
    deck: Hidden[Pile[PlayingCard]]

    def problems(self) -> list[tuple[Card | None, str]]:
        enough = len(kit.copies(self.cards)) >= 2
        return [] if enough else [(None, "Each player needs a card. Add a row, or raise a count.")]

    def setup(self) -> None:
        self.deck = [PlayingCard(card) for card in kit.copies(self.cards)]
        self.shuffle(self.deck)
        self.begin_round()
        for player in self.players:
            player.hand.append(self.deck.pop())
            self.announce(DRAWN, player, player.hand[0])

    def legal_moves(self) -> Moves:
        if self.player.stake < self.after(self.player).stake:
            return [Move(self.fold), Move(self.call)]
        return [Move(self.check), Move(self.bet)]

    def check(self) -> None:
        if self.player.seat == 1:
            self.show_down()
        self.player = self.after(self.player)

    def bet(self) -> None:
        self.player.stake += 1
        self.player = self.after(self.player)

    def call(self) -> None:
        self.player.stake += 1
        self.show_down()

    def fold(self) -> None:
        self.finish(self.after(self.player))

    def show_down(self) -> None:
        for player in self.players:
            self.reveal(player.hand[0])
            self.announce("{player} shows {card}", player, player.hand[0])
        first, second = self.players
        lead = first.hand[0].card.rank - second.hand[0].card.rank
        self.finish(first if lead > 0 else second if lead < 0 else None)

    def payoff(self, player: Gambler) -> float:
        if self.winner is None:
            return 0
        return self.after(player).stake if player is self.winner else -player.stake
