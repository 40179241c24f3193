"""A race for fruit with no bot and no score, in which every kind of fault can be planted."""

from pathlib import Path

import workbench as wb
from workbench.kit import (
    DRAWN,
    PLAYED,
    Card,
    Event,
    Game,
    Hidden,
    Move,
    Piece,
    Pile,
    Player,
    Private,
    Settings,
    Sheet,
    column,
    copies,
    setting,
)

BORE = Event("bore", "{player} picks {fruit} fruit from {card}", total="fruit")
PRIZE = Event("prize", "{player} wins a prize of {fruit} fruit", total="fruit")
CARDS = """name,count,cost,fruit,years,pollen,blossom,note
Apple,3,2,2,2,0,0,
Berry,3,1,1,2,0,0,
Cherry,3,2,1,4,0,0,
Damson,3,3,3,2,0,0,
Elder,3,3,2,3,1,0,
Fig,3,4,4,2,0,0,
Grape,3,2,4,1,0,0,
Hazel,3,4,2,4,0,0,
"""


class Tree(Card):
    cost: int = column("Coins.", high=99)
    fruit: int = column("What it bears each round.", high=99)
    years: int = column("For how many rounds it bears.", high=20)
    pollen: int = column("Multiplies the blossom of its owner's other trees into fruit.", high=9)
    blossom: int = column("", high=99)


class Sapling(Piece):
    card: Tree
    age: int = 0


class Grower(Player):
    hand: Private[Pile[Sapling]]
    deck: Hidden[Pile[Sapling]]
    grove: Pile[Sapling]
    coins: int
    fruit: int


class OrchardSettings(Settings):
    round_limit: int = setting(30, "", low=1, high=1000)
    goal: int = setting(36, "The fruit that ends the game.", low=1, high=9999)
    income: int = setting(2, "Coins a round.", high=20)
    purse: int = setting(6, "The most coins that can be kept.", high=99)
    head_start: int = setting(0, "Seat 0's fruit at the start.", high=99)
    handicap: int = setting(0, "Seat 1's.", high=99)
    prize: int = setting(0, "Fruit each round for whoever has more.", high=99)
    rot: int = setting(0, "Fruit that each loses a round.", high=99)
    crashes_at: int = setting(999, "The rules fail in this round.", high=999)
    paint: int = setting(0, "It changes nothing.", high=9)


class Orchard(Game):
    settings: OrchardSettings
    cards: Sheet[Tree]
    players: list[Grower]

    def setup(self):
        self.players[0].fruit, self.players[1].fruit = self.settings.head_start, self.settings.handicap
        for player in self.players:
            player.deck = [Sapling(card) for card in copies(self.cards)]
            self.shuffle(player.deck)
            self.draw(player)
        self.new_round()

    def draw(self, player):
        if player.deck:
            player.hand.append(player.deck.pop())
            self.announce(DRAWN, player, player.hand[-1])

    def new_round(self):
        self.begin_round()
        if self.round == self.settings.crashes_at:
            raise ValueError("frost")
        for player in self.players:
            player.coins = min(player.coins + self.settings.income, self.settings.purse)
            self.draw(player)

    def legal_moves(self):
        affordable = [tree for tree in self.player.hand if tree.card.cost <= self.player.coins]
        return [Move(self.plant, tree) for tree in affordable] or [Move(self.wait)]

    def plant(self, tree):
        self.player.coins -= tree.card.cost
        self.player.hand.remove(tree)
        self.player.grove.append(tree)
        self.announce(PLAYED, self.player, tree)
        self.wait()

    def wait(self):
        self.player = self.after(self.player)
        if self.player.seat == 0:
            self.harvest()

    def harvest(self):
        for player in self.players:
            for tree in [tree for tree in player.grove if tree.age < tree.card.years]:
                pollen = max([0] + [other.card.pollen for other in player.grove if other is not tree])
                fruit = tree.card.fruit + pollen * tree.card.blossom
                tree.age, player.fruit = tree.age + 1, player.fruit + fruit
                self.announce(BORE, player, fruit, tree)
            player.fruit = max(player.fruit - self.settings.rot, 0)
        one, other = self.players
        leader = one if one.fruit > other.fruit else other
        if one.fruit != other.fruit and self.settings.prize:
            leader.fruit += self.settings.prize
            self.announce(PRIZE, leader, self.settings.prize)
        if one.fruit != other.fruit and leader.fruit >= self.settings.goal:
            self.finish(leader)
        self.new_round()


def orchard():
    Path("cards.csv").write_text(CARDS, encoding="utf-8")
    return wb.load(Orchard)
