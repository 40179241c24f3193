"""A small game for teams, whose truths are known."""

from pathlib import Path

import workbench as wb
from workbench.kit import (
    PLAYED,
    Card,
    Game,
    Move,
    Piece,
    Pile,
    Player,
    Settings,
    Sheet,
    column,
    copies,
    setting,
)


class Weight(Card):
    pull: int = column("Its points.", high=9)


class Grip(Piece):
    card: Weight


class Puller(Player):
    hand: Pile[Grip]
    points: int


class TugSettings(Settings):
    seats: int = setting(4, "", low=1, high=6)
    luck: int = setting(1, "Each seat adds a die with this many sides.", low=1, high=9)
    last_seat_bonus: int = setting(0, "", high=9)


def keen(game, moves):
    return moves[0]


class Tug(Game):
    """For two rounds, each seat pulls with a card of its own or slacks. Its payoff is its own points."""

    team_names = ("Us", "Them")
    bots = (keen,)
    settings: TugSettings
    cards: Sheet[Weight]
    players: list[Puller]

    def setup(self):
        for player in self.players:
            player.hand = [Grip(card) for card in copies(self.cards)]
            player.points = self.roll(self.settings.luck)
        self.players[-1].points += self.settings.last_seat_bonus
        self.begin_round()

    def legal_moves(self):
        return [Move(self.pull), Move(self.slack)]

    def pull(self):
        grip = self.player.hand[self.round - 1]
        self.player.points += grip.card.pull
        self.announce(PLAYED, self.player, grip)
        self.slack()

    def slack(self):
        self.player = self.after(self.player)
        if self.player.seat == 0:
            if self.round == 2:
                self.end()
            self.begin_round()

    def end(self):
        self.finish()

    def payoff(self, player):
        return player.points

    def score(self, player):
        return sum(each.points for each in self.players if self.team_of(each) == self.team_of(player))


class Haul(Tug):
    """All win together if the last seat has 4 points."""

    team_names = ("Everyone",)

    def end(self):
        self.finish(self.players[-1] if self.players[-1].points >= 4 else None)


def tug(rules=Tug, **settings):
    Path("cards.csv").write_text("name,pull\nHeave,2\nRest,0\n", encoding="utf-8")
    return wb.load(rules).change(settings)
