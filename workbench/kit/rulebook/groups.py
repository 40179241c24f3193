"""The nodes that stand for cards and players."""

from collections.abc import Sequence
from typing import Any

from workbench.kit import mechanics
from workbench.kit.rulebook.program import (
    Group,
    Held,
    Number,
    One,
    Test,
    first_of,
    holds,
    members_of,
    value_of,
)
from workbench.kit.rulebook.table import Copy, Seat, Table, is_in
from workbench.kit.state import Record


class Remembered(Group):
    slot: int

    def members(self, game: Table) -> list[Any]:
        return game.slot(self.slot).group

    def first(self, game: Table) -> Any:
        group = game.slot(self.slot).group
        return group[0] if group else None


class Together(Group):
    parts: Sequence[Group]

    def members(self, game: Table) -> list[Any]:
        found: list[Record] = []
        for part in self.parts:
            for thing in members_of(part, game):
                found.append(thing)
        return found


class Matching(Group):
    """Those that pass a test, which finds each in `slot`."""

    group: Group
    slot: int
    test: Test

    def members(self, game: Table) -> list[Any]:
        found: list[Record] = []
        slot = game.slot(self.slot)
        for thing in members_of(self.group, game):
            slot.thing = thing
            if holds(self.test, game):
                found.append(thing)
        return found


class Leaders(Group):
    """Those that share the highest score, which finds each in `slot`."""

    group: Group
    slot: int
    score: Number

    def members(self, game: Table) -> list[Any]:
        def score(thing: Record) -> int:
            game.slot(self.slot).thing = thing
            return value_of(self.score, game)

        return mechanics.leaders(copied(self.group, game), score)


class Sorted(Group):
    """From the lowest score, which finds each in `slot`."""

    group: Group
    slot: int
    score: Number

    def members(self, game: Table) -> list[Any]:
        def score(thing: Record) -> int:
            game.slot(self.slot).thing = thing
            return value_of(self.score, game)

        return sorted(copied(self.group, game), key=score)


class FirstOf(One):
    group: Group

    def first(self, game: Table) -> Any:
        return first_of(self.group, game)


def copied(group: Group, game: Table) -> list[Record]:
    found: list[Record] = []
    for thing in members_of(group, game):
        found.append(thing)
    return found


def copies_in(group: Group, game: Table) -> list[Copy]:
    if isinstance(group, Held):
        thing = game.slot(group.slot).thing
        return [thing] if isinstance(thing, Copy) else game.run.no_cards
    return [thing for thing in members_of(group, game) if isinstance(thing, Copy)]


def seats_in(group: Group, game: Table) -> list[Seat]:
    return [thing for thing in members_of(group, game) if isinstance(thing, Seat)]


# Cards


class InPile(Group):
    """A shared pile, or one player's."""

    kind: int
    holder: Group | None
    which: Number | None

    def members(self, game: Table) -> list[Any]:
        spot = game.spot_of(game.kind_among(self.kind, self.which), game.seat_in(self.holder))
        return game.run.no_cards if spot is None else spot.cards


class InPiles(Group):
    kind: int
    holders: Group
    which: Number | None

    def members(self, game: Table) -> list[Any]:
        kind, found, is_pile = game.kind_among(self.kind, self.which), game.run.no_cards, True
        for holder in members_of(self.holders, game):
            if isinstance(holder, Seat) and (spot := game.spot_of(kind, holder)) is not None and spot.cards:
                if not found:
                    found = spot.cards
                elif is_pile:
                    found, is_pile = found + spot.cards, False
                else:
                    found.extend(spot.cards)
        return found


class Top(One):
    group: Group

    def first(self, game: Table) -> Any:
        cards = members_of(self.group, game)
        return cards[-1] if cards else None


class Tops(Group):
    """The topmost first."""

    group: Group
    count: Number

    def members(self, game: Table) -> list[Any]:
        cards = copies_in(self.group, game)
        cards.reverse()
        return cards[: max(value_of(self.count, game), 0)]


class Different(Group):
    """One of each card."""

    group: Group

    def members(self, game: Table) -> list[Any]:
        found: list[Copy] = []
        for copy in members_of(self.group, game):
            if isinstance(copy, Copy) and not any(other.card is copy.card for other in reversed(found)):
                found.append(copy)
        return found


class Following(Group):
    """The cards that may be played to a trick."""

    hand: Group
    trick: Group
    suit: int

    def members(self, game: Table) -> list[Any]:
        led = game.copy_in(self.trick)
        if led is None:
            return members_of(self.hand, game)
        return mechanics.following_suit(
            copies_in(self.hand, game), led.card.words[self.suit], lambda copy: copy.card.words[self.suit]
        )


# Players


class Seats(Group):
    """In turn order, from `start`."""

    start: Group
    even_if_out: bool

    def members(self, game: Table) -> list[Any]:
        start = game.seat_in(self.start) or game.players[0]
        if game.run.is_usual_order:
            return game.run.orders[start.seat]
        found: list[Seat] = []
        player = start
        for _ in game.players:
            if self.even_if_out or is_in(player):
                found.append(player)
            player = mechanics.seat_from(game, player, game.direction)
        return found


class Side(Group):
    """A player's opponents, or else their partners, in turn order. Only those who are in count."""

    player: Group
    is_against: bool

    def members(self, game: Table) -> list[Any]:
        player = game.seat_in(self.player)
        if player is not None and self.is_against and game.run.is_usual_order:
            return game.run.opponents[player.seat]
        found: list[Seat] = []
        if player is not None:
            for step in range(1, len(game.players)):
                other = mechanics.seat_from(game, player, step * game.direction)
                if is_in(other) and (game.team_of(other) != game.team_of(player)) == self.is_against:
                    found.append(other)
        return found


class Neighbour(One):
    """The nearest player who is in."""

    player: Group
    step: int
    follows_play: bool
    """Whether it turns round when the order of play does."""

    def first(self, game: Table) -> Any:
        player, step = game.seat_in(self.player), self.step * (game.direction if self.follows_play else 1)
        if player is not None:
            for distance in range(1, len(game.players) + 1):
                other = mechanics.seat_from(game, player, distance * step)
                if is_in(other):
                    return other
        return None


class Marked(One):
    marker: int

    def first(self, game: Table) -> Any:
        return game.markers[self.marker]


class Owner(One):
    card: Group

    def first(self, game: Table) -> Any:
        copy = game.copy_in(self.card)
        return None if copy is None else game.owner_of(copy)


class Bidder(One):
    def first(self, game: Table) -> Any:
        auction = game.auction
        return None if auction is None or auction.is_over else auction.bidders[0]
