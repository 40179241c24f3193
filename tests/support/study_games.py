"""Small games whose truths are known, for testing the studies."""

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

STRUCK = Event("struck", "{player} strikes for {damage}", total="damage", effect="harm")


class Hand(Card):
    beats: str = column("The name of the hand that it beats.", default="")


class CoinSettings(Settings):
    chance: int = setting(50, "Seat 0's chance in 100.", high=100)
    longest: int = setting(5, "Games last from 1 to this many rounds, each as likely.", low=1, high=50)
    paint: int = setting(0, "It changes nothing.", high=9)
    hand_0: Hand = setting("Rock", "Beating the other is worth `edge`.", seat=0)
    hand_1: Hand = setting("Rock", "", seat=1)
    edge: int = setting(30, "", high=50)


class Coin(Game):
    settings: CoinSettings
    hands: Sheet[Hand]
    players: list[Player]
    length: int

    def problems(self):
        if self.settings.longest == 13:
            yield None, "Thirteen is unlucky."

    def setup(self):
        self.length = self.roll(self.settings.longest)
        self.begin_round()

    def legal_moves(self):
        return [Move(self.wait)]

    def wait(self):
        if self.round == self.length:
            one, other = self.settings.hand_0, self.settings.hand_1
            edge = self.settings.edge * ((one.beats == other.name) - (other.beats == one.name))
            self.finish(self.players[self.roll(100) > self.settings.chance + edge])
        self.begin_round()


def coin(**settings):
    Path("hands.csv").write_text("name,beats\nRock,Scissors\nPaper,Rock\nScissors,Paper\n", encoding="utf-8")
    return wb.load(Coin).change(settings)


class Chip(Card):
    cost: int = column("Over 9, it cannot be played.", default=1, high=999)
    power: int = column("Its points.", default=0, high=99)
    tricky: int = column("Points that are won or lost, as its player chooses.", default=0, high=99)
    left: int = column(
        "All that a seat has of this is multiplied by all that it has of `right`.", default=0, high=9
    )
    right: int = column("", default=0, high=9)


class Held(Piece):
    card: Chip


class Adder(Player):
    hand: Private[Pile[Held]]
    deck: Hidden[Pile[Held]]
    played: Pile[Held]
    points: int


def eager(game, moves):
    return moves[0]


class Totals(Game):
    """Each seat plays three cards from a deck of its own, and adds a die."""

    bots = (eager,)
    cards: Sheet[Chip]
    players: list[Adder]

    def setup(self):
        self.begin_round()
        for player in self.players:
            player.deck, player.points = [Held(card) for card in copies(self.cards)], self.roll(10)
            self.shuffle(player.deck)
            for _ in range(3):
                player.hand.append(player.deck.pop())
                self.announce(DRAWN, player, player.hand[-1])

    def legal_moves(self):
        playable = [held for held in self.player.hand if held.card.cost < 10]
        return [Move(self.play, held, way) for held in playable[:1] for way in (-1, 1)] or [Move(self.stop)]

    def play(self, held, way):
        self.player.hand.remove(held)
        self.player.played.append(held)
        self.player.points += held.card.power + way * held.card.tricky
        self.announce(PLAYED, self.player, held)

    def stop(self):
        if self.player.seat:
            self.finish()
        self.player = self.players[1]

    def score(self, player):
        cards = [held.card for held in player.played]
        return player.points + sum(card.left for card in cards) * sum(card.right for card in cards)

    def payoff(self, player):
        return self.score(player) - self.score(self.after(player))


def totals(cards):
    """`cards` has the columns of each, by name."""
    columns = {"count": 1, "cost": 1, "power": 0, "tricky": 0, "left": 0, "right": 0}
    lines = [",".join(map(str, [name, *(columns | cells).values()])) for name, cells in cards.items()]
    Path("cards.csv").write_text("\n".join([",".join(["name", *columns]), *lines]), encoding="utf-8")
    return wb.load(Totals)


def fair_cards(count):
    """Their power follows their cost."""
    return {f"Card {at}": {"cost": 1 + at % 3, "power": 1 + at % 3} for at in range(count)}


class ChargeSettings(Settings):
    round_limit: int = setting(60, "", low=1, high=1000)
    crashes_at: int = setting(999, "")
    locks_at: int = setting(999, "")
    may_dither: bool = setting(False, "")


class Charger(Player):
    charge: int


class Charge(Game):
    """Charging up pays, but a random player keeps fumbling it away."""

    settings: ChargeSettings
    players: list[Charger]
    locked: bool

    def setup(self):
        self.begin_round()

    def legal_moves(self):
        moves = [Move(self.charge), Move(self.strike), *[Move(self.fumble, way) for way in range(4)]]
        return moves + [Move(self.dither)] * self.settings.may_dither

    def charge(self):
        self.player.charge += 1
        if self.player.charge == self.settings.crashes_at:
            raise ValueError("too much charge")
        self.locked = self.locked or self.player.charge == self.settings.locks_at
        self.pass_turn()

    def strike(self):
        self.announce(STRUCK, self.player, self.player.charge)
        self.fumble(0)

    def fumble(self, way):
        self.player.charge = 0
        self.pass_turn()

    def dither(self):
        pass

    def pass_turn(self):
        self.player = self.after(self.player)
        if self.player.seat == 0:
            if self.round == 25 and not self.locked:
                self.finish(self.players[self.roll(2) - 1])
            self.begin_round()


def charge(**settings):
    return wb.load(Charge).change(settings)


class RaceSettings(Settings):
    gifts: int = setting(0, "Each seat's points in a round are a digit of this, base 4, from the right.")


class Runner(Player):
    points: int


class Race(Game):
    """Four rounds whose points are written in a setting. A careful seat 1 wins two more at the end."""

    settings: RaceSettings
    players: list[Runner]
    turns: int

    def setup(self):
        self.begin_round()

    def legal_moves(self):
        return [Move(self.run, care) for care in range(3 if self.player.seat and self.round == 4 else 1)]

    def run(self, care):
        self.player.points += self.settings.gifts // 4**self.turns % 4 + 2 * (care == 2)
        self.turns += 1
        self.player = self.after(self.player)
        if self.turns == 8:
            self.finish()
        if self.player.seat == 0:
            self.begin_round()

    def score(self, player):
        return player.points - self.after(player).points

    def payoff(self, player):
        return self.score(player)


def race(*points):
    """Seat 0's and seat 1's, round by round."""
    return wb.load(Race).change({"gifts": sum(each * 4**at for at, each in enumerate(points))})
