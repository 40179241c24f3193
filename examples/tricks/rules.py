"""Crosswinds, a trick-taking game for two crews of two. rules.md is its rule book."""

from collections.abc import Iterator
from enum import Enum

from deckhand import deckhand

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
    Settings,
    Sheet,
    column,
    copies,
    mechanics,
    move,
    setting,
)

BID = Event("bid", "{player} bids {tricks}", total="tricks")
TAKEN = Event("taken", "{player}'s {card} takes the trick")
GOLD = Event("gold", "{player}'s crew gets {gold} gold with it", total="gold")
MADE = Event("made", "{player}'s crew makes its bid, and scores {points}", total="points")
SUNK = Event("sunk", "{player}'s crew is sunk, and the other scores {points}", total="points")


class Suit(Enum):
    SAILS = "sails"
    ROPES = "ropes"
    STARS = "stars"
    SHELLS = "shells"
    WILD = "wild"


class Power(Enum):
    NONE = "none"
    KRAKEN = "kraken"
    SQUALL = "squall"


SUITS = (Suit.SAILS, Suit.ROPES, Suit.STARS, Suit.SHELLS)
COLOURS = {"sails": "#b83c3c", "ropes": "#94621f", "stars": "#2f5fb0", "shells": "#1f7f62", "wild": "#5f3494"}


class CrosswindsSettings(Settings):
    hands: int = setting(4, "Hands in a game.", low=1, high=12)
    lowest_bid: int = setting(5, "The fewest tricks that may be bid.", low=1, high=13, slider=8)
    made_points: int = setting(2, "Points for each trick of a bid that is made.", high=9)
    sunk_points: int = setting(3, "Points to the other crew for each trick of a bid that is not.", high=9)


class PlayingCard(Card):
    suit: Suit = column("A wild card may be played to any trick.", colours=COLOURS, printed="caption")
    rank: int = column("The higher takes the trick.", high=20, slider=9, icon="sword")
    gold: int = column("Points for whoever takes it.", default=0, low=-9, high=9, icon="coin", worst=0)
    power: Power = column("What it does to a trick.", default=Power.NONE, worst=Power.NONE, printed="nowhere")
    text: str = column("A reminder of that.", default="")


class Copy(Piece):
    card: PlayingCard


class Sailor(Player):
    hand: Private[Pile[Copy]]
    tricks: int
    points: int


class Crosswinds(Game):
    """Bid for your crew, name trumps, and take the tricks that you promised."""

    seats = 4
    seat_names = ("South", "West", "North", "East")
    team_names = ("Port", "Starboard")
    bots = (deckhand,)

    settings: CrosswindsSettings
    cards: Sheet[PlayingCard]
    players: list[Sailor]
    deck: Hidden[Pile[Copy]]
    trick: Pile[Copy]
    taken: Pile[Copy]
    dealer: Sailor | None
    captain: Sailor | None
    leader: Sailor | None
    bid: int
    trumps: Suit | None

    def problems(self) -> Iterator[tuple[None, str]]:
        if (each := len(copies(self.cards)) // 4) < self.settings.lowest_bid:
            yield None, f"A hand of {each} cards cannot make the lowest bid. Add cards, or lower it."

    def partner(self, player: Sailor) -> Sailor:
        return mechanics.seat_from(self, player, 2)

    # The deal

    def setup(self) -> None:
        self.deck = [Copy(card) for card in copies(self.cards)]
        self.dealer = self.players[-1]
        self.deal()

    def deal(self) -> None:
        self.deck.extend(self.taken)
        self.taken.clear()
        self.shuffle(self.deck)
        each = len(self.deck) // 4
        for player in self.players:
            player.hand = sorted([self.deck.pop() for _ in range(each)], key=lambda copy: copy.card.index)
            player.tricks = 0
        self.bid = 0
        self.captain = self.leader = self.trumps = None
        self.player = self.after(self.dealer)
        self.begin_round()
        self.begin_phase("Bidding")

    def legal_moves(self) -> list[Move]:
        if self.leader is None:
            return self.bids()
        if self.trumps is None:
            return [Move(self.name_trumps, suit) for suit in SUITS]
        return [Move(self.play, copy) for copy in self.playable()]

    # Bidding

    def least_bid(self) -> int:
        return max(self.bid + 1, self.settings.lowest_bid)

    def bids(self) -> list[Move]:
        bids = [Move(self.make_bid, tricks) for tricks in range(self.least_bid(), len(self.player.hand) + 1)]
        must_bid = self.player is self.dealer and self.captain is None
        return bids if must_bid else [Move(self.pass_bid), *bids]

    @move("Pass")
    def pass_bid(self) -> None:
        self.announce("{player} passes", self.player)
        self.next_bidder()

    @move("Bid {tricks}")
    def make_bid(self, tricks: int) -> None:
        self.bid, self.captain = tricks, self.player
        self.announce(BID, self.player, tricks)
        self.next_bidder()

    def next_bidder(self) -> None:
        if self.player is self.dealer:
            self.player = self.leader = self.captain
        else:
            self.player = self.after(self.player)

    @move("Name {suit} as trumps")
    def name_trumps(self, suit: Suit) -> None:
        self.trumps = suit
        self.announce("{player} names {suit} as trumps", self.player, suit)
        self.begin_phase("Tricks")

    # Tricks

    def playable(self) -> list[Copy]:
        """Follow suit if you can. A wild card may always be played."""
        led, hand = suit_led(self.trick), self.player.hand
        can_follow = any(copy.card.suit == led for copy in hand)
        return [copy for copy in hand if not can_follow or copy.card.suit in (led, Suit.WILD)]

    @move("Play {copy}")
    def play(self, copy: Copy) -> None:
        mechanics.transfer(copy, self.player.hand, self.trick)
        self.announce(PLAYED, self.player, copy)
        self.player = self.after(self.player)
        if self.player is self.leader:
            self.take_trick()

    def best_of(self, trick: list[Copy]) -> int:
        """The place of the card that takes a trick: a kraken, or else a trump, or else one of the suit led."""
        led = suit_led(trick)
        way = -1 if any(copy.card.power == Power.SQUALL for copy in trick) else 1
        strengths = [
            (card.power == Power.KRAKEN, card.suit == self.trumps, card.suit == led, way * card.rank)
            for card in [copy.card for copy in trick]
        ]
        return strengths.index(max(strengths))

    def take_trick(self) -> None:
        place = self.best_of(self.trick)
        taker = self.player = self.leader = mechanics.seat_from(self, self.leader, place)
        taker.tricks += 1
        self.announce(TAKEN, taker, self.trick[place])
        if gold := sum(copy.card.gold for copy in self.trick):
            self.award(taker, gold)
            self.announce(GOLD, taker, gold)
        self.taken.extend(self.trick)
        self.trick.clear()
        if not taker.hand:
            self.score_hand()

    # Scoring

    def award(self, player: Sailor, points: int) -> None:
        player.points += points
        self.partner(player).points += points

    def score_hand(self) -> None:
        captain = self.captain
        if captain.tricks + self.partner(captain).tricks >= self.bid:
            points = self.bid * self.settings.made_points
            self.award(captain, points)
            self.announce(MADE, captain, points)
        else:
            points = self.bid * self.settings.sunk_points
            self.award(self.after(captain), points)
            self.announce(SUNK, captain, points)
        if self.round >= self.settings.hands and self.payoff(captain) != 0:
            self.finish()
        self.dealer = self.after(self.dealer)
        self.deal()

    def payoff(self, player: Sailor) -> float:
        return player.points - self.after(player).points

    def score(self, player: Sailor) -> float:
        return self.payoff(player)

    def prompt(self) -> str:
        if self.leader is None:
            return "How many tricks will you and your partner take?"
        return "Name trumps." if self.trumps is None else "Follow suit if you can." if self.trick else "Lead."


def suit_led(trick: list[Copy]) -> Suit | None:
    """That of the first card that is not wild."""
    return next((copy.card.suit for copy in trick if copy.card.suit != Suit.WILD), None)
