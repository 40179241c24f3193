"""The game class that interprets a rulebook."""

from collections.abc import Iterator
from typing import Any, ClassVar

from workbench.kit.declarations import Card
from workbench.kit.moves import Move, Moves, move
from workbench.kit.nodes import Node
from workbench.kit.rulebook import board, card_steps, number_steps, python_phrases, quick_tests
from workbench.kit.rulebook.decisions import Menu, Option
from workbench.kit.rulebook.flow_steps import MOST_STEPS, take_step
from workbench.kit.rulebook.number_steps import Counting
from workbench.kit.rulebook.program import Group, Number, One, Script, Step, Test, Word
from workbench.kit.rulebook.table import Copy, Seat, Spot, Table, number_on
from workbench.kit.shapes import Face, Shape
from workbench.kit.state import Record

_ALL_MOVES = 1 << 40


class RulebookGame(Table):
    """Extend it in a rules.py beside the rulebook, to add phrases of your own."""

    rulebook: ClassVar[Any] = None
    """In the class that is made for each rulebook, its text and what is known of it."""

    question: str
    """With the next four, what the decision in hand is about."""
    left: int
    source: Record | None
    subject: Record | None
    target: Record | None

    def setup(self) -> None:
        self.lay_out()
        self._go_on()

    def legal_moves(self) -> Moves:
        run = self.run
        menu = run.routine.steps[run.at - 1]
        assert isinstance(menu, Menu)
        moves: list[Move] = []
        menu.add_moves(self, moves, _ALL_MOVES)
        if menu.way_out is not None:
            moves.append(Move(self.act, menu.way_out))
        if not moves:  # in a bot's sample, hidden cards may have changed since the question was put
            moves.append(Move(self.pass_over))
        return moves

    def act(self, option: Option) -> None:
        self.run.at = option.start
        self._go_on()

    def act_on(self, option: Option, thing: Record) -> None:
        assert option.first is not None
        self.slot(option.first.slot).thing = thing
        self.act(option)

    def act_on_both(self, option: Option, thing: Record, other: Record) -> None:
        assert option.second is not None
        self.slot(option.second.slot).thing = other
        self.act_on(option, thing)

    def act_with_number(self, option: Option, number: int) -> None:
        assert option.first is not None
        self.slot(option.first.slot).number = number
        self.act(option)

    def act_with_word(self, option: Option, shown: str, word: str) -> None:
        assert option.first is not None
        self.slot(option.first.slot).word = word
        self.act(option)

    @move("Go on")
    def pass_over(self) -> None:
        menu = self.run.routine.steps[self.run.at - 1]
        assert isinstance(menu, Menu)
        menu.pass_over(self)
        self._go_on()

    def _go_on(self) -> None:
        """As far as the next decision."""
        run = self.run
        run.is_waiting, run.steps_left = False, MOST_STEPS
        self.source = self.subject = self.target = None
        while not run.is_waiting:
            take_step(self)

    def payoff(self, player: Seat) -> float:
        return self.result if self.program.is_scored else super().payoff(player)

    def problems(self) -> Iterator[tuple[Card | None, str]]:
        yield from self.rulebook.problems_with(self.cards)

    def prompt(self) -> str:
        return board.prompt_of(self)

    def board(self, viewer: Seat | None) -> Shape:
        return board.board_of(self, viewer)

    @staticmethod
    def card_face(card: Any) -> Face:
        return board.face_of(card)

    # For phrases in Python, and for tests. Names are spelt as the rulebook declares them.

    def pile(self, name: str, player: Seat | None = None) -> list[Copy]:
        return self._spot_named(name, player).cards

    def move_to(self, copy: Copy, name: str, player: Seat | None = None) -> None:
        source = self.find(copy)
        self.put(copy, source, self._spot_named(name, player), player)
        self.restock(source)

    def counter(self, name: str, player: Seat | None = None) -> int:
        return self.count_of(self._counter_named(name), player)

    def add_to(self, name: str, amount: int, player: Seat | None = None) -> None:
        number_steps.count(self, player or self.players[0], self._counter_named(name), Counting.GAIN, amount)

    def number(self, column: str, copy: Copy) -> int:
        """One of a card's numbers or counters, as it is now."""
        return number_on(copy, self.program.columns.index(column))

    def _spot_named(self, name: str, player: Seat | None) -> Spot:
        for at, kind in enumerate(self.program.piles):
            if kind.name == name and (spot := self.spot_of(at, player)) is not None:
                return spot
        raise ValueError(f"the rulebook has no pile called {name}, or it needs a player")

    def _counter_named(self, name: str) -> Any:
        for counter in self.program.counters:
            if counter.name == name:
                return counter
        raise ValueError(f"the rulebook has no counter called {name}")


def data_classes() -> list[type]:
    """Those of a rulebook's data, which compiled code must know though it never makes one."""
    assert card_steps and python_phrases and quick_tests  # imported so that their nodes are found
    found: list[type] = [Node]
    for cls in found:
        found += cls.__subclasses__()
    abstract = (Node, Number, Word, Test, Group, One, Step)
    return [Script, *sorted((cls for cls in found if cls not in abstract), key=lambda cls: cls.__name__)]
