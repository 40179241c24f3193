"""Decisions. Each is a menu of options, and an option may pick up to two things, so that it takes one move."""

from collections.abc import Sequence
from enum import Enum
from typing import Any

from workbench.kit.events import Event
from workbench.kit.moves import Move, Verb
from workbench.kit.nodes import Node
from workbench.kit.rulebook.program import (
    Group,
    Number,
    Step,
    Test,
    first_of,
    holds,
    members_of,
    value_of,
)
from workbench.kit.rulebook.table import Table, shown_as, words_of_column

CHOSE = Event("", "{player} chooses {choice}")
CHOSE_IN_SECRET = Event("", "{player} makes a secret choice")
TOOK_ACTION = Event("", "{player}: {action}")
_MOST_NUMBERS_OFFERED = 200


class Pick(Node):
    """One of a group, or else a number from `low` to `high`, or else a word that some card has in `column`."""

    slot: int
    group: Group | None
    low: Number | None
    high: Number | None
    column: int
    test: Test | None


class Option(Verb):
    test: Test | None
    first: Pick | None
    second: Pick | None
    start: int


class Asking(Enum):
    ALWAYS = 0
    """Even with nothing to choose, as to skip it would tell the others about hidden cards."""
    IF_ANY = 1
    IF_SEVERAL = 2


class Menu(Step):
    """With no move to make, play goes on at `otherwise`."""

    player: Group
    options: Sequence[Option]
    way_out: Option | None
    """Such as to decline."""
    asking: Asking
    otherwise: int
    prompt: str
    left: Number | None
    """How many more times it may be asked."""
    subject: Group | None
    target: Group | None

    def do(self, game: Any) -> None:
        player = game.seat_in(self.player)
        moves: list[Move] = []
        if player is not None and self.asking is not Asking.ALWAYS:
            self.add_moves(game, moves, 2 if self.asking is Asking.IF_SEVERAL else 1)
        if player is None or (self.asking is not Asking.ALWAYS and not moves):
            self.pass_over(game)
        elif self.asking is Asking.IF_SEVERAL and len(moves) == 1:
            self.add_moves(game, moves, 2)  # once more, to leave its pick in the slot
            game.run.at = self.options[0].start
        else:
            game.player, game.run.is_waiting, game.question = player, True, self.prompt
            game.left = 0 if self.left is None else value_of(self.left, game)
            game.source = game.slot(1).thing
            game.subject = None if self.subject is None else first_of(self.subject, game)
            game.target = None if self.target is None else first_of(self.target, game)

    def pass_over(self, game: Table) -> None:
        game.run.at = self.otherwise
        for option in self.options:
            if option.first is not None:
                slot = game.slot(option.first.slot)
                slot.thing, slot.number, slot.word = None, 0, ""

    def add_moves(self, game: Any, moves: list[Move], enough: int) -> None:
        """It stops once there are `enough`, with the picks of the last still in their slots."""
        for option in self.options:
            if len(moves) < enough and holds(option.test, game):
                pick = option.first
                if pick is None:
                    moves.append(Move(game.act, option))
                elif pick.group is not None:
                    _add_things(game, option, pick, pick.group, moves, enough)
                elif pick.low is not None and pick.high is not None:
                    low = value_of(pick.low, game)
                    numbers = range(low, min(value_of(pick.high, game) + 1, low + _MOST_NUMBERS_OFFERED))
                    _add_numbers(game, option, pick, numbers, moves, enough)
                else:
                    _add_words(game, option, pick, moves, enough)


def _add_things(game: Any, option: Option, pick: Pick, group: Group, moves: list[Move], enough: int) -> None:
    slot, second = game.slot(pick.slot), option.second
    for thing in members_of(group, game):
        slot.thing = thing
        if not holds(pick.test, game):
            continue
        if second is None or second.group is None:
            moves.append(Move(game.act_on, option, slot.thing))
        else:
            other_slot = game.slot(second.slot)
            for other in members_of(second.group, game):
                other_slot.thing = other
                if holds(second.test, game):
                    moves.append(Move(game.act_on_both, option, slot.thing, other_slot.thing))
        if len(moves) >= enough:
            return


def _add_numbers(
    game: Any, option: Option, pick: Pick, numbers: range, moves: list[Move], enough: int
) -> None:
    for number in numbers:
        if len(moves) < enough:
            game.slot(pick.slot).number = number
            if holds(pick.test, game):
                moves.append(Move(game.act_with_number, option, number))


def _add_words(game: Any, option: Option, pick: Pick, moves: list[Move], enough: int) -> None:
    for word in words_of_column(game, pick.column):
        if len(moves) < enough:
            game.slot(pick.slot).word = word
            if holds(pick.test, game):
                moves.append(Move(game.act_with_word, option, shown_as(game, word), word))


class Choice(Enum):
    THING = 0
    NUMBER = 1
    WORD = 2


class TellChoice(Step):
    """The log shows a move only by what it announces, so a choice that moves nothing is announced by itself."""

    player: Group
    slot: int
    choice: Choice
    is_secret: bool

    def do(self, game: Table) -> None:
        player, slot = game.seat_in(self.player), game.slot(self.slot)
        if player is None or (self.choice is Choice.THING and slot.thing is None):
            return
        chosen: Any = (
            slot.thing
            if self.choice is Choice.THING
            else slot.number
            if self.choice is Choice.NUMBER
            else shown_as(game, slot.word)
        )
        if self.is_secret:
            game.tell(player, CHOSE, player, chosen)
            game.announce(CHOSE_IN_SECRET, player)
        else:
            game.announce(CHOSE, player, chosen)


class TellAction(Step):
    player: Group
    action: Verb

    def do(self, game: Table) -> None:
        game.announce(TOOK_ACTION, game.seat_in(self.player), self.action)
