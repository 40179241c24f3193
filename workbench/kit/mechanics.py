"""Stock mechanics, as functions of piles and players. Python rules and rulebooks both call them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from workbench.kit.events import DRAWN, Event
from workbench.kit.game import Game
from workbench.kit.state import Piece, Player, Record

__all__ = [
    "BID",
    "DIED",
    "DISCARDED",
    "ELIMINATED",
    "GAINED",
    "HIT",
    "LOOKED",
    "PASSED",
    "RESHUFFLED",
    "REVEALED",
    "SKIPPED",
    "TRICK_TAKEN",
    "Auction",
    "TurnTaker",
    "deal",
    "draw",
    "eliminate",
    "finish_if_one_team_is_left",
    "following_suit",
    "leaders",
    "look_at",
    "misses_turn",
    "pass_piles",
    "reshuffle",
    "restock",
    "reveal",
    "seat_from",
    "take_top",
    "transfer",
    "trick_winner",
]

T = TypeVar("T")
AnyPlayer = TypeVar("AnyPlayer", bound=Player)

RESHUFFLED = Event("reshuffled", "The discards are shuffled into a new deck")
DISCARDED = Event("discarded", "{player} discards {card}")
GAINED = Event("gained", "{player} gains {card}")
REVEALED = Event("revealed", "{player} reveals {card}")
LOOKED = Event("looked", "{player} looks at {card}")
SKIPPED = Event("skipped", "{player} misses a turn")
ELIMINATED = Event("eliminated", "{player} is out")
HIT = Event("hit", "{player}'s {card} hits {target} for {damage}", total="damage", effect="harm")
DIED = Event("died", "{player}'s {card} dies")
TRICK_TAKEN = Event("trick_taken", "{player}'s {card} takes the trick")
BID = Event("bid", "{player} bids {amount}", total="amount")
PASSED = Event("passed", "{player} passes")

_MOST_BIDS_OFFERED = 20


# Piles. The top of one is its last piece.


def transfer(piece: T, source: list[T], target: list[T]) -> None:
    source.remove(piece)
    target.append(piece)


def reshuffle(game: Game, deck: list[T], discards: list[T]) -> None:
    """Shuffle the discards, and put them under what is left of the deck."""
    left = list(deck)
    deck.clear()
    deck.extend(discards)
    discards.clear()
    game.shuffle(deck)
    deck.extend(left)
    game.announce(RESHUFFLED)


def take_top(game: Game, deck: list[T], discards: list[T] | None = None) -> T | None:
    """Take the top piece off a deck. An empty deck is first made again from `discards`."""
    if not deck and discards:
        reshuffle(game, deck, discards)
    return deck.pop() if deck else None


def draw(
    game: Game, player: Player, deck: list[T], hand: list[T], count: int = 1, discards: list[T] | None = None
) -> int:
    """Returns how many were drawn, which is fewer if the cards run out."""
    for drawn in range(count):
        piece = take_top(game, deck, discards)
        if piece is None:
            return drawn
        hand.append(piece)
        game.announce(DRAWN, player, piece)
    return max(count, 0)


def deal(deck: list[T], hands: Sequence[list[T]], each: int | None = None) -> None:
    """One at a time, and unannounced. With no number, as many as go round evenly."""
    for _ in range(len(deck) // max(len(hands), 1) if each is None else min(each, len(deck))):
        for hand in hands:
            if deck:
                hand.append(deck.pop())


def restock(game: Game, market: list[T], supply: list[T], size: int, discards: list[T] | None = None) -> None:
    """Fill a market up to `size`, as far as the supply allows."""
    while len(market) < size:
        piece = take_top(game, supply, discards)
        if piece is None:
            return
        market.append(piece)


def pass_piles(piles: Sequence[list[T]], step: int = 1) -> None:
    """Move the contents of each pile to the next, or with -1 to the one before, as in a draft."""
    contents = [list(pile) for pile in piles]
    for at, pieces in enumerate(contents):
        pile = piles[(at + step) % len(piles)]
        pile.clear()
        pile.extend(pieces)


def reveal(game: Game, player: Player, piece: Piece) -> None:
    """Show a piece to everyone, and say so."""
    game.reveal(piece)
    game.announce(REVEALED, player, piece)


def look_at(game: Game, player: Player, piece: Piece) -> None:
    """Show a piece to one player. The others read that "a card" was looked at."""
    game.reveal(piece, player)
    game.announce(LOOKED, player, piece)


# Turn order


class TurnTaker(Player):
    """A player who can miss turns, and be put out of the game."""

    out: bool
    skips: int
    """Turns still to be missed."""


def seat_from(game: Game, player: AnyPlayer, step: int) -> AnyPlayer:
    """The player `step` seats on, or back if it is negative."""
    players: list[AnyPlayer] = game.players
    seat = player.seat + step
    if -len(players) <= seat < len(players):  # which spares compiled code a division
        return players[seat]
    return players[0 if seat == len(players) else seat % len(players)]


def misses_turn(game: Game, player: TurnTaker) -> bool:
    """Call it as play reaches a player. It uses up one of their skips."""
    if player.out:
        return True
    if player.skips <= 0:
        return False
    player.skips -= 1
    game.announce(SKIPPED, player)
    return True


def eliminate(game: Game, player: TurnTaker) -> None:
    if not player.out:
        player.out = True
        game.announce(ELIMINATED, player)


def finish_if_one_team_is_left(game: Game) -> None:
    """That team, or player, wins. If nobody is left, nobody does. A cooperative game goes on while anyone is in."""
    left = [player for player in game.players if not player.out]
    if not left:
        game.finish()
    team = game.team_of(left[0])
    if all(game.team_of(player) == team for player in left) and any(
        game.team_of(player) != team for player in game.players
    ):
        game.finish(left[0])


# Tricks and scoring


def following_suit(hand: Sequence[T], led: Any, suit: Callable[[T], Any]) -> list[T]:
    """The pieces that may be played: those of the suit led, or any if there are none."""
    return [piece for piece in hand if suit(piece) == led] or list(hand)


def trick_winner(
    trick: Sequence[T], suit: Callable[[T], Any], rank: Callable[[T], int], trumps: Any = None
) -> T:
    """The highest trump, or else the highest of the suit led. Of equals, the first played."""
    led = suit(trick[0])
    return max(trick, key=lambda piece: (suit(piece) == trumps, suit(piece) == led, rank(piece)))


def leaders(things: Iterable[T], score: Callable[[T], Any]) -> list[T]:
    """All that share the highest score. A score that is a tuple breaks ties by its later parts."""
    scored = [(score(thing), thing) for thing in things]
    if not scored:
        return [thing for _, thing in scored]
    best = max(value for value, _ in scored)
    return [thing for value, thing in scored if value == best]


# Auctions


class Auction(Record):
    """Players raise or pass in turn, until one is left. Keep it in a field while it runs."""

    bidders: list[Player]
    """Those who have not passed. The first is to speak."""
    high_bid: int
    leader: Player | None

    @property
    def is_over(self) -> bool:
        return not self.bidders or self.bidders[0] is self.leader

    def bids(self, purse: int) -> range:
        """What the first of `bidders` may offer."""
        return range(self.high_bid + 1, min(purse, self.high_bid + _MOST_BIDS_OFFERED) + 1)

    def bid(self, game: Game, amount: int) -> None:
        bidder = self.bidders.pop(0)
        self.high_bid, self.leader = amount, bidder
        self.bidders.append(bidder)
        game.announce(BID, bidder, amount)

    def drop_out(self, game: Game) -> None:
        game.announce(PASSED, self.bidders.pop(0))
