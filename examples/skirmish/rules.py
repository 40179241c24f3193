"""Skirmish, a draft followed by a duel, on the stock mechanics."""

from workbench.kit import Ability, Card, Move, Settings, Sheet, column, setting
from workbench.kit.stock import StockGame, StockPlayer


class Rules(Settings):
    packs: int = setting(3, "The packs that each player opens.", low=1, high=6)
    pack_size: int = setting(5, "The cards in each.", low=1, high=10)
    life: int = setting(18, "Lose it all, and you lose the game.", low=1, high=999, slider=40)
    opening_hand: int = setting(3, "Cards dealt to each player.", high=9)
    most_troops: int = setting(5, "The most troops that a player may have in play.", low=1, high=12)


class Troop(Card):
    cost: int = column("The gold that it takes to play.", high=30, slider=8)
    attack: int = column("The damage that it deals.", default=0, high=99, slider=10)
    health: int = column("The damage that kills it. With none, it is a spell.", default=0, high=99, slider=10)
    ability: Ability = column("What else it does.")


class Captain(StockPlayer):
    life: int
    gold: int


class Skirmish(StockGame):
    """Draft an army by passing packs, and then take the other player's life with it."""

    counters = ("life", "gold")
    currency = "gold"
    reshuffles = False
    hand_limit = 7

    settings: Rules
    cards: Sheet[Troop]
    players: list[Captain]

    def setup(self) -> None:
        self.deck = self.shuffled(self.cards)
        self.begin_phase("Draft")
        for _ in range(self.settings.packs):
            self.later(self.draft, self.settings.pack_size)
        self.later(self.begin_duel)

    def begin_duel(self) -> None:
        for captain in self.players:
            captain.life = self.settings.life
            self.shuffle(captain.deck)
        self.begin_phase("Duel")
        self.deal(self.settings.opening_hand)
        self.draw(self.players[1])
        self.start_turns()

    def begin_turn(self, captain: Captain) -> None:
        captain.gold = min(self.round, 8)
        if not self.draw(captain):
            self.announce("{player} has no card to draw, and starves", captain)
            self.hurt(captain, 2)

    def legal_moves(self) -> list[Move]:
        has_room = len(self.player.in_play) < self.settings.most_troops
        plays = [play for play in self.plays() if has_room or not self.stays_in_play(play.args[0])]
        return [*plays, *self.attacks(), Move(self.end_turn)]
