"""The steps that change counters and cards' numbers, and that roll and bid."""

from enum import Enum

from workbench.kit import mechanics
from workbench.kit.events import Event
from workbench.kit.mechanics import Auction
from workbench.kit.rulebook.groups import copied, copies_in
from workbench.kit.rulebook.program import (
    NOBODY,
    Counter,
    Group,
    Number,
    Step,
    Word,
    members_of,
    text_of,
    value_of,
)
from workbench.kit.rulebook.table import Copy, Seat, Table, Until, number_on, printed_number

GAINS = Event("counter_gained", "{player} gains {amount} {counter}", total="amount")
LOSES = Event("counter_lost", "{player} loses {amount} {counter}", total="amount")
PAYS = Event("paid", "{player} pays {amount} {counter}", total="amount")
HAS_NOW = Event("", "{player} now has {amount} {counter}")
IS_NOW = Event("", "{name} is now {value}")
CARD_GAINS = Event("card_raised", "{card} gains {amount} {stat}", total="amount")
CARD_LOSES = Event("card_lowered", "{card} loses {amount} {stat}", total="amount")
DAMAGED = Event("damaged", "{player} deals {damage} damage to {target}", total="damage", effect="harm")
ROLLED = Event("rolled", "{player} rolls {number}", total="number")
_MOST_DICE = 1000
_MOST_DICE_SHOWN = 12


class Counting(Enum):
    GAIN = 0
    LOSE = 1
    PAY = 2
    SET = 3
    START = 4


class Count(Step):
    player: Group
    counter: Counter
    counting: Counting
    amount: Number

    def do(self, game: Table) -> None:
        player, amount = game.seat_in(self.player), value_of(self.amount, game)
        if player is not None:
            count(game, player, self.counter, self.counting, amount)


def count(game: Table, player: Seat, counter: Counter, counting: Counting, amount: int) -> None:
    is_set, had = counting is Counting.SET or counting is Counting.START, game.count_of(counter, player)
    change = game.set_count(
        counter, player, amount if is_set else had + (amount if counting is Counting.GAIN else -amount)
    )
    if not change or counting is Counting.START:
        return
    if counter.is_shared:
        game.announce(IS_NOW, counter.name, had + change)
    elif counter.is_secret:
        pass
    elif is_set:
        game.announce(HAS_NOW, player, had + change, counter.name)
    elif change > 0:
        game.announce(GAINS, player, change, counter.name)
    elif counting is Counting.PAY:
        game.announce(PAYS, player, -change, counter.name)
    else:
        game.announce(LOSES, player, -change, counter.name)


class Altering(Enum):
    ADD = 0
    SET = 1
    RESTORE = 2


class Alter(Step):
    cards: Group
    column: int
    altering: Altering
    amount: Number
    until: Until

    def do(self, game: Table) -> None:
        amount, column = value_of(self.amount, game), self.column
        for copy in copies_in(self.cards, game):
            so_far = copy.changes[column] if column < len(copy.changes) else 0
            change = amount
            if self.altering is Altering.SET:
                change = amount - printed_number(copy, column) - so_far
            elif self.altering is Altering.RESTORE:
                change = max(min(amount, -so_far), 0)
            elif amount < 0 and self.until is Until.EVER and column >= game.program.printed_columns:
                change = max(amount, -number_on(copy, column))
            game.change(copy, column, change, self.until)
            if change and self.altering is not Altering.SET and self.until is not Until.RECOUNT:
                if change > 0:
                    game.announce(CARD_GAINS, copy, change, game.program.columns[column])
                else:
                    game.announce(CARD_LOSES, copy, -change, game.program.columns[column])


class Damage(Step):
    """Cards lose it from `column`, and players from `counter`."""

    player: Group
    source: Group
    targets: Group
    amount: Number
    column: int
    counter: Counter | None

    def do(self, game: Table) -> None:
        player, source, amount = (
            game.seat_in(self.player),
            game.copy_in(self.source),
            value_of(self.amount, game),
        )
        if player is None or amount <= 0:
            return
        for target in copied(self.targets, game):
            if isinstance(target, Copy) and self.column != NOBODY:
                game.change(target, self.column, -amount)
            elif isinstance(target, Seat) and self.counter is not None:
                game.set_count(self.counter, target, game.count_of(self.counter, target) - amount)
            if source is None:
                game.announce(DAMAGED, player, amount, target)
            else:
                game.announce(mechanics.HIT, game.owner_of(source) or player, source, target, amount)


class Note(Step):
    note: int
    word: Word

    def do(self, game: Table) -> None:
        word = text_of(self.word, game)
        if game.notes[self.note] != word:
            game.notes[self.note] = word
            game.announce(IS_NOW, game.program.notes[self.note], word or "nothing")


class Roll(Step):
    player: Group
    dice: Number
    sides: Number
    slot: int

    def do(self, game: Table) -> None:
        player, sides = game.seat_in(self.player), max(value_of(self.sides, game), 1)
        rolls = [game.roll(sides) for _ in range(min(value_of(self.dice, game), _MOST_DICE))]
        total, game.last_roll = sum(rolls), rolls if len(rolls) <= _MOST_DICE_SHOWN else []
        game.slot(self.slot).number = game.checked(total)
        if player is not None:
            game.announce(ROLLED, player, total)


class OpenAuction(Step):
    bidders: Group

    def do(self, game: Table) -> None:
        auction = game.auction = Auction()
        for bidder in members_of(self.bidders, game):
            if isinstance(bidder, Seat):
                auction.bidders.append(bidder)


class Bid(Step):
    amount: Number | None
    """None is a pass."""

    def do(self, game: Table) -> None:
        if game.auction is not None and not game.auction.is_over:
            if self.amount is None:
                game.auction.drop_out(game)
            else:
                game.auction.bid(game, value_of(self.amount, game))


class CloseAuction(Step):
    slot: int
    """It gets the winner, if anyone bid, and the price."""

    def do(self, game: Table) -> None:
        if game.auction is not None:
            slot = game.slot(self.slot)
            slot.thing, slot.number = game.auction.leader, game.auction.high_bid
            game.auction = None
