"""The nodes that stand for numbers, words and tests."""

from collections.abc import Sequence
from enum import Enum
from typing import Any

from workbench.kit import mechanics
from workbench.kit.rulebook.groups import copies_in
from workbench.kit.rulebook.program import (
    Counter,
    Group,
    Number,
    One,
    Test,
    Word,
    first_of,
    holds,
    members_of,
    text_of,
    value_of,
)
from workbench.kit.rulebook.table import Table, is_in, number_on


class Slider(Number):
    place: int

    def value(self, game: Table) -> int:
        return game.settings.sliders[self.place]


class HeldNumber(Number):
    slot: int

    def value(self, game: Table) -> int:
        return game.slot(self.slot).number


class CountOf(Number):
    counter: Counter
    player: Group | None

    def value(self, game: Table) -> int:
        return game.count_of(self.counter, game.seat_in(self.player))


class NumberOn(Number):
    column: int
    card: Group

    def value(self, game: Table) -> int:
        copy = game.copy_in(self.card)
        return 0 if copy is None else number_on(copy, self.column)


class ListedCopies(Number):
    """Of a card, in a player's deck list. With no list, its `count`."""

    card: Group
    player: Group

    def value(self, game: Table) -> int:
        copy, player = game.copy_in(self.card), game.seat_in(self.player)
        if copy is None or player is None:
            return 0
        listed = game.settings.deck_lists[player.seat]
        return sum(index == copy.card.index for index in listed) if listed else copy.card.count


class Size(Number):
    group: Group

    def value(self, game: Table) -> int:
        return len(members_of(self.group, game))


class Total(Number):
    group: Group
    slot: int
    each: Number

    def value(self, game: Table) -> int:
        total, slot = 0, game.slot(self.slot)
        for thing in members_of(self.group, game):
            slot.thing = thing
            total += value_of(self.each, game)
        return game.checked(total)


class Sign(Enum):
    PLUS = 0
    MINUS = 1
    TIMES = 2
    OVER = 3
    REMAINDER = 4
    HIGHER = 5
    LOWER = 6


class Sum(Number):
    sign: Sign
    left: Number
    right: Number

    def value(self, game: Table) -> int:
        left, right, sign = value_of(self.left, game), value_of(self.right, game), self.sign
        if sign is Sign.PLUS or sign is Sign.MINUS:
            return game.checked(left + right if sign is Sign.PLUS else left - right)
        if sign is Sign.TIMES:
            return game.checked(left * right)
        if sign is Sign.HIGHER or sign is Sign.LOWER:
            return max(left, right) if sign is Sign.HIGHER else min(left, right)
        if not right:
            return 0
        return left // right if sign is Sign.OVER else left % right


class Lookup(Number):
    """The first of `table` for 1, and so on. Beyond its end, the last."""

    table: Sequence[Number]
    key: Number

    def value(self, game: Table) -> int:
        key = value_of(self.key, game)
        return value_of(self.table[min(key, len(self.table)) - 1], game) if key > 0 else 0


class Pattern(Enum):
    DIFFERENT = 0
    MOST_ALIKE = 1
    LONGEST_RUN = 2
    RUN_STARTS = 3


class Patterns(Number):
    """What some cards have in one column of numbers, or of words."""

    pattern: Pattern
    cards: Group
    column: int
    is_words: bool

    def value(self, game: Table) -> int:
        cards = copies_in(self.cards, game)
        if self.is_words:
            return self._of_like([copy.card.words[self.column] for copy in cards])
        numbers = [number_on(copy, self.column) for copy in cards]
        if self.pattern is Pattern.RUN_STARTS:
            return game.checked(sum(number for number in numbers if number - 1 not in numbers))
        if self.pattern is not Pattern.LONGEST_RUN:
            return self._of_like(numbers)
        longest = 0
        for number in numbers:
            length = 1
            while number + length in numbers:
                length += 1
            longest = max(longest, length)
        return longest

    def _of_like(self, cells: list[Any]) -> int:
        if self.pattern is Pattern.DIFFERENT:
            return sum(cells.index(cell) == at for at, cell in enumerate(cells))
        return max([cells.count(cell) for cell in cells], default=0)


class RoundNumber(Number):
    def value(self, game: Table) -> int:
        return game.round


class SeatNumber(Number):
    player: Group

    def value(self, game: Table) -> int:
        player = game.seat_in(self.player)
        return 0 if player is None else player.seat


class PlaceInFamily(Number):
    """Which of a family of piles a card is in, from 1."""

    kind: int
    card: Group

    def value(self, game: Table) -> int:
        copy = game.copy_in(self.card)
        return 0 if copy is None else game.find(copy).number - self.kind + 1


class PlaceOfWord(Number):
    """From 1, or else 0."""

    word: Word
    words: Sequence[str]

    def value(self, game: Table) -> int:
        word = text_of(self.word, game)
        return self.words.index(word) + 1 if word in self.words else 0


class PrintedAbove(Number):
    """The lowest number that a card of the sheet has in a column, of those above `floor`. With none, `floor`."""

    column: int
    floor: Number

    def value(self, game: Table) -> int:
        floor = value_of(self.floor, game)
        above = [
            card.numbers[self.column]
            for card in game.cards
            if card.count and card.numbers[self.column] > floor
        ]
        return min(above, default=floor)


class HighestPrinted(Number):
    column: int

    def value(self, game: Table) -> int:
        return max(card.numbers[self.column] for card in game.cards)


class HighBid(Number):
    def value(self, game: Table) -> int:
        return 0 if game.auction is None else game.auction.high_bid


# Words


class Quoted(Word):
    word: str

    def text(self, game: Table) -> str:
        return self.word


class HeldWord(Word):
    slot: int

    def text(self, game: Table) -> str:
        return game.slot(self.slot).word


class Noted(Word):
    note: int

    def text(self, game: Table) -> str:
        return game.notes[self.note]


class WordOn(Word):
    column: int
    card: Group

    def text(self, game: Table) -> str:
        copy = game.copy_in(self.card)
        return "" if copy is None else copy.card.words[self.column]


class BestOfTrick(One):
    trick: Group
    suit: int
    rank: int
    trumps: Word | None

    def first(self, game: Table) -> Any:
        trick = copies_in(self.trick, game)
        trumps = "" if self.trumps is None else text_of(self.trumps, game)
        if not trick:
            return None
        return mechanics.trick_winner(
            trick,
            lambda copy: copy.card.words[self.suit],
            lambda copy: number_on(copy, self.rank),
            trumps or None,
        )


# Tests


class AtLeast(Test):
    left: Number
    right: Number

    def holds(self, game: Table) -> bool:
        return value_of(self.left, game) >= value_of(self.right, game)


class Equal(Test):
    left: Number
    right: Number

    def holds(self, game: Table) -> bool:
        return value_of(self.left, game) == value_of(self.right, game)


class SameWord(Test):
    left: Word
    right: Word

    def holds(self, game: Table) -> bool:
        return text_of(self.left, game) == text_of(self.right, game)


class HasWord(Test):
    card: Group
    word: Word

    def holds(self, game: Table) -> bool:
        copy, word = game.copy_in(self.card), text_of(self.word, game)
        return copy is not None and word in copy.card.tags


class IsLowered(Test):
    column: int
    card: Group

    def holds(self, game: Table) -> bool:
        copy = game.copy_in(self.card)
        return copy is not None and self.column < len(copy.changes) and copy.changes[self.column] < 0


class Among(Test):
    thing: Group
    group: Group

    def holds(self, game: Table) -> bool:
        thing = first_of(self.thing, game)
        return any(other is thing for other in members_of(self.group, game))


class Same(Test):
    thing: Group
    other: Group

    def holds(self, game: Table) -> bool:
        return first_of(self.thing, game) is first_of(self.other, game)


class IsIn(Test):
    player: Group

    def holds(self, game: Table) -> bool:
        player = game.seat_in(self.player)
        return player is not None and is_in(player)


class Exists(Test):
    """It leaves the first that passes in `slot`."""

    group: Group
    slot: int
    test: Test | None

    def holds(self, game: Table) -> bool:
        slot = game.slot(self.slot)
        for thing in members_of(self.group, game):
            slot.thing = thing
            if holds(self.test, game):
                return True
        slot.thing = None
        return False


class Not(Test):
    test: Test

    def holds(self, game: Table) -> bool:
        return not holds(self.test, game)


class Both(Test):
    one: Test
    other: Test

    def holds(self, game: Table) -> bool:
        return holds(self.one, game) and holds(self.other, game)


class Either(Test):
    one: Test
    other: Test

    def holds(self, game: Table) -> bool:
        return holds(self.one, game) or holds(self.other, game)
