"""Small games with secrets, whose best play is known."""

from pathlib import Path

import workbench as wb
from workbench.kit import (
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
    Secret,
    Settings,
    Sheet,
    column,
    copies,
    move,
    setting,
)

WON = Event("won", "{player} wins {card}")


class Rank(Card):
    value: int = column("Its bid, and its points as a prize.", high=13)


class Copy(Piece):
    card: Rank


class Bidder(Player):
    hand: Pile[Copy]
    bid: Secret[Copy | None]
    spent: Pile[Copy]
    won: Pile[Copy]
    points: int


class Goofspiel(Game):
    """Bid for each prize at the same time. A tie discards it."""

    cards: Sheet[Rank]
    players: list[Bidder]
    prizes: Hidden[Pile[Copy]]
    prize: Pile[Copy]
    tied: Pile[Copy]

    def setup(self):
        self.prizes = [Copy(card) for card in copies(self.cards)]
        self.shuffle(self.prizes)
        for player in self.players:
            player.hand = [Copy(card) for card in copies(self.cards)]
        self.turn_up()

    def turn_up(self):
        self.begin_round()
        self.prize.append(self.prizes.pop())
        self.begin_planning()

    def legal_moves(self):
        for copy in self.player.hand:
            yield Move(self.choose, copy)

    @move("Bid {copy}", secret=True)
    def choose(self, copy):
        self.player.bid = copy
        if self.lock_plan():
            self.show()

    def show(self):
        a, b = [p.bid.card.value for p in self.players]
        for p in self.players:
            p.hand.remove(p.bid)
            p.spent.append(p.bid)
            self.announce(PLAYED, p, p.bid)
            p.bid = None
        prize = self.prize.pop()
        if a == b:
            self.tied.append(prize)
        else:
            winner = self.players[0 if a > b else 1]
            winner.won.append(prize)
            winner.points += prize.card.value
            self.announce(WON, winner, prize)
        if self.prizes:
            self.turn_up()
        else:
            self.finish()

    def payoff(self, player):
        lead = player.points - self.after(player).points
        return (lead > 0) - (lead < 0)


class Liar(Player):
    die: Private[int]


class LiarsDice(Game):
    """One die each, sixes wild. Raise the bid or call liar."""

    players: list[Liar]
    quantity: int
    face: int

    def setup(self):
        for player in self.players:
            player.die = self.roll(6)
        self.begin_round()

    def legal_moves(self):
        for quantity in (1, 2):
            for face in range(1, 7):
                if (quantity, face) > (self.quantity, self.face):
                    yield Move(self.bid, quantity, face)
        if self.quantity:
            yield Move(self.call)

    @move("Bid {quantity} x {face}")
    def bid(self, quantity, face):
        self.quantity, self.face = quantity, face
        self.announce("{player} bids {quantity} x {face}", self.player, quantity, face)
        self.player = self.after(self.player)

    @move("Liar!")
    def call(self):
        shown = sum(p.die == self.face or p.die == 6 for p in self.players)
        self.announce("{player} calls; there are {shown}", self.player, shown)
        self.finish(self.after(self.player) if shown >= self.quantity else self.player)


class Holder(Player):
    hand: Private[Pile[Copy]]
    lucky: Private[int]


class CardGame(Game):
    """Each seat is dealt a card. Seat 0 may stay, or do what a subclass says."""

    cards: Sheet[Rank]
    players: list[Holder]
    deck: Hidden[Pile[Copy]]
    worth: float

    def setup(self):
        self.deck = [Copy(card) for card in copies(self.cards)]
        self.shuffle(self.deck)
        for player in self.players:
            player.hand.append(self.deck.pop())

    def legal_moves(self):
        return [Move(self.stay), Move(self.dare)]

    def stay(self):
        self.finish()

    def payoff(self, player):
        return -self.worth if player.seat else self.worth


class Signal(Game):
    """Seat 0 is paid to name its secret number, and seat 1 to guess it."""

    players: list[Holder]
    paid: list[int]

    def setup(self):
        self.players[0].lucky = self.roll(3)

    def legal_moves(self):
        return [Move(self.name, number) for number in (1, 2, 3)]

    def name(self, number):
        self.say(number)
        self.paid.append(int(number == self.players[0].lucky))
        if self.player.seat:
            self.finish()
        self.player = self.players[1]

    def say(self, number):
        self.announce("{player} says {number}", self.player, number)

    def payoff(self, player):
        return self.paid[player.seat]


class Weights(Settings):
    seats: int = setting(2, "", low=2, high=3)
    rock: int = setting(2, "What a win with rock pays.", high=9)


class Thrower(Player):
    thrown: Secret[int]


class RockPaperScissors(Game):
    settings: Weights
    players: list[Thrower]

    def setup(self):
        self.begin_planning()

    def legal_moves(self):
        return [Move(self.throw, hand) for hand in range(4)]

    @move("Throw {hand}", secret=True)
    def throw(self, hand):
        """Each of 0, 1 and 2 beats the one before it, and all of them beat 3."""
        self.player.thrown = hand
        if self.lock_plan():
            self.finish()

    def won_from(self, one, other):
        beats = one.thrown < 3 and (other.thrown == 3 or one.thrown == (other.thrown + 1) % 3)
        return beats * (self.settings.rock if one.thrown == 0 else 1)

    def payoff(self, player):
        return sum(self.won_from(player, other) - self.won_from(other, player) for other in self.players)


def with_cards(rules, values, count=1):
    rows = "".join(f"C{value},{count},{value}\n" for value in values)
    Path("ranks.csv").write_text("name,count,value\n" + rows, encoding="utf-8")
    return wb.load(rules, cards="ranks.csv")


def secret_bids(cards=3):
    return with_cards(Goofspiel, range(1, cards + 1))
