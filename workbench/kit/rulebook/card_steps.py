"""The steps that move, make and show cards."""

from enum import Enum

from workbench.kit import mechanics
from workbench.kit.events import DRAWN, PLAYED, Event
from workbench.kit.nodes import Node
from workbench.kit.rulebook.groups import copies_in, seats_in
from workbench.kit.rulebook.program import Group, Number, Step, Test, Word, holds, text_of, value_of
from workbench.kit.rulebook.table import Copy, Seat, Spot, Table

MOVED = Event("moved", "{player} moves {card} to {pile}")
GIVEN = Event("given", "{player} gives {card} to {target}")
REMOVED = Event("removed", "{player} removes {card} from the game")
CREATED = Event("created", "{player} creates {card}")
MOVED_MANY = Event("", "{count} cards go to {pile}")
GIVEN_MANY = Event("", "{count} cards go to {player}'s {pile}")
TOLD = Event("told", "{player} tells {target} the places of each {what} that they hold: {places}")
DEALT = Event("", "Cards are dealt from {pile}")
SHUFFLED = Event("", "{pile} is shuffled")
SWAPPED = Event("swapped", "{player} swaps cards")
PASSED_ON = Event("", "Each {pile} is passed on")


class Place(Node):
    """One pile."""

    kind: int
    holder: Group | None
    which: Number | None
    """In a family of piles."""

    def find(self, game: Table) -> Spot | None:
        return game.spot_of(game.kind_among(self.kind, self.which), game.seat_in(self.holder))


class Draw(Step):
    player: Group
    count: Number
    deck: Place
    hand: Place
    slot: int
    """Where the drawn cards are remembered."""

    def do(self, game: Table) -> None:
        player, deck, hand = game.seat_in(self.player), self.deck.find(game), self.hand.find(game)
        drawn = game.slot(self.slot).group
        drawn.clear()
        if player is None or deck is None or hand is None or deck is hand:
            return
        discards = game.discards_for(deck)
        for _ in range(value_of(self.count, game)):
            copy = mechanics.take_top(game, deck.cards, None if discards is hand.cards else discards)
            if copy is None:
                break
            hand.cards.append(copy)
            game.arrive(copy, hand)
            if hand.kind.is_shared:
                copy.owner = player
            drawn.append(copy)
            game.announce(DRAWN, player, copy)
        if deck.kind.size is not None:
            game.restock(deck)


class Deal(Step):
    players: Group
    count: Number | None
    deck: Place
    hand: Place
    """Each of `players` stands for its holder."""

    def do(self, game: Table) -> None:
        deck, kind = self.deck.find(game), game.kind_among(self.hand.kind, self.hand.which)
        places = _spots_of(game, kind, self.players)
        if deck is None or deck in places:
            return
        had = [len(place.cards) for place in places]
        each = None if self.count is None else value_of(self.count, game)
        discards = game.discards_for(deck)
        if each is not None and discards and len(deck.cards) < each * len(places):
            mechanics.reshuffle(game, deck.cards, discards)
        mechanics.deal(deck.cards, [place.cards for place in places], each)
        for at, place in enumerate(places):
            for copy in place.cards[had[at] :]:
                game.arrive(copy, place)
        game.announce(DEALT, deck.kind.name)


class Replenish(Step):
    """Before cards are taken from the top of a pile that has too few, its discards are shuffled in under them."""

    deck: Place
    count: Number

    def do(self, game: Table) -> None:
        deck = self.deck.find(game)
        if deck is not None and len(deck.cards) < value_of(self.count, game):
            discards = game.discards_for(deck)
            if discards:
                mechanics.reshuffle(game, deck.cards, discards)


class Deed(Enum):
    MOVE = 0
    PLAY = 1
    DISCARD = 2
    GAIN = 3
    REMOVE = 4


class Put(Step):
    player: Group
    cards: Group
    pile: Place
    deed: Deed
    is_face_down: bool
    is_underneath: bool

    def do(self, game: Table) -> None:
        player, target, cards = game.seat_in(self.player), self.pile.find(game), copies_in(self.cards, game)
        if player is None or target is None:
            return
        is_told_once = len(cards) > 1 and self.deed in (Deed.MOVE, Deed.DISCARD)
        for copy in cards:
            source = game.find(copy)
            # It is announced in whichever pile more players see it.
            is_told_first = self.is_face_down or target.kind.facing < source.kind.facing
            if is_told_first and not is_told_once:
                self._announce(game, player, copy, target)
            game.put(copy, source, target, player)
            if self.is_face_down:
                game.conceal(copy, player if source.holder is player else None)
            if self.is_underneath:
                target.cards.insert(0, target.cards.pop())
            if not is_told_first and not is_told_once:
                self._announce(game, player, copy, target)
            if source.kind.size is not None:
                game.restock(source)
        if is_told_once and (holder := target.holder) is not None:
            game.announce(GIVEN_MANY, len(cards), holder, target.kind.name)
        elif is_told_once:
            game.announce(MOVED_MANY, len(cards), target.kind.name)

    def _announce(self, game: Table, player: Seat, copy: Copy, target: Spot) -> None:
        holder = target.holder
        if self.deed is Deed.PLAY:
            game.announce(PLAYED, player, copy)
        elif self.deed is Deed.DISCARD:
            game.announce(mechanics.DISCARDED, player, copy)
        elif self.deed is Deed.GAIN:
            game.announce(mechanics.GAINED, player, copy)
        elif self.deed is Deed.REMOVE:
            game.announce(REMOVED, player, copy)
        elif holder is not None and holder is not player:
            game.announce(GIVEN, player, copy, holder)
        else:
            game.announce(MOVED, player, copy, target.kind.name)


class Create(Step):
    """New copies of each card of the sheet that passes a test. It and `copies` find the card in `slot`."""

    player: Group | None
    """Nobody, in the set-up."""
    slot: int
    test: Test | None
    copies: Number
    pile: Place

    def do(self, game: Table) -> None:
        player, place, slot = game.seat_in(self.player), self.pile.find(game), game.slot(self.slot)
        slot.group.clear()
        if place is None:
            return
        sample, made = Copy(game.cards[0]), game.run.spots[-1].cards
        for card in game.cards:
            # Tests may ask where a card is, so the sample lies in the box meanwhile.
            sample.card, slot.thing = card, sample
            made.append(sample)
            copies = value_of(self.copies, game) if holds(self.test, game) else 0
            made.pop()
            for _ in range(copies):
                copy = game.make(card, place)
                if player is not None:
                    slot.group.append(copy)
                    game.announce(CREATED, player, copy)
        slot.thing = None


class Shuffle(Step):
    pile: Place

    def do(self, game: Table) -> None:
        place = self.pile.find(game)
        if place is not None:
            game.shuffle(place.cards)
            for copy in place.cards:
                game.arrive(copy, place)
            if game.round:
                game.announce(SHUFFLED, place.kind.name)


class Restock(Step):
    pile: Place

    def do(self, game: Table) -> None:
        if (place := self.pile.find(game)) is not None:
            game.restock(place)


class Swap(Step):
    """Two cards change piles."""

    player: Group
    one: Group
    other: Group

    def do(self, game: Table) -> None:
        player, one, other = game.seat_in(self.player), game.copy_in(self.one), game.copy_in(self.other)
        if player is not None and one is not None and other is not None:
            here, there = game.find(one), game.find(other)
            game.put(one, here, there, player)
            game.put(other, there, here, player)
            game.announce(SWAPPED, player)


class SwapPiles(Step):
    player: Group
    one: Place
    other: Place

    def do(self, game: Table) -> None:
        player, here, there = game.seat_in(self.player), self.one.find(game), self.other.find(game)
        if player is not None and here is not None and there is not None and here is not there:
            _rotate(game, [here, there], 1)
            game.announce(SWAPPED, player)


class PassPiles(Step):
    players: Group
    kind: int
    step: int

    def do(self, game: Table) -> None:
        _rotate(game, _spots_of(game, self.kind, self.players), self.step * game.direction)
        game.announce(PASSED_ON, game.program.piles[self.kind].name)


def _spots_of(game: Table, kind: int, players: Group) -> list[Spot]:
    spots = [game.spot_of(kind, player) for player in seats_in(players, game)]
    return [spot for spot in spots if spot is not None]


def _rotate(game: Table, places: list[Spot], step: int) -> None:
    mechanics.pass_piles([place.cards for place in places], step)
    for place in places:
        for copy in place.cards:
            game.arrive(copy, place, True)


class TellWhich(Step):
    """Where in a player's pile the cards with a number or a word are, counting from 1."""

    player: Group
    pile: Place
    fitting: Group
    number: Number | None
    word: Word | None

    def do(self, game: Table) -> None:
        place, player = self.pile.find(game), game.seat_in(self.player)
        holder = None if place is None else place.holder
        if place is not None and player is not None and holder is not None:
            fitting = copies_in(self.fitting, game)
            places = [at + 1 for at, copy in enumerate(place.cards) if copy in fitting]
            if self.number is not None:
                game.announce(TOLD, player, holder, value_of(self.number, game), places)
            elif self.word is not None:
                game.announce(TOLD, player, holder, text_of(self.word, game), places)


class Showing(Enum):
    REVEAL = 0
    LOOK = 1
    SEARCH = 2
    CONCEAL = 3


class Show(Step):
    player: Group
    cards: Group
    showing: Showing

    def do(self, game: Table) -> None:
        player = game.seat_in(self.player)
        if player is None:
            return
        for copy in copies_in(self.cards, game):
            if self.showing is Showing.REVEAL:
                mechanics.reveal(game, game.owner_of(copy) or player, copy)
            elif self.showing is Showing.LOOK:
                mechanics.look_at(game, player, copy)
            elif self.showing is Showing.SEARCH:
                game.reveal(copy, player)
            else:
                game.conceal(copy, game.owner_of(copy))
