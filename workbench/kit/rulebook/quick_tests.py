"""Nodes that do the work of several common ones at once."""

from collections.abc import Sequence

from workbench.kit.rulebook.program import Group, Number, Test, holds, members_of, value_of
from workbench.kit.rulebook.table import Copy, Table, number_on


class Gap(Test):
    """Whether `left` less `right` is from `low` to `high`, or with `is_so` false, whether it is not."""

    left: Number
    right: Number
    low: int
    high: int
    is_so: bool

    def holds(self, game: Table) -> bool:
        return (self.low <= value_of(self.left, game) - value_of(self.right, game) <= self.high) == self.is_so


class AllOf(Test):
    tests: Sequence[Test]

    def holds(self, game: Table) -> bool:
        for test in self.tests:  # noqa: SIM110 (compiled, this is quicker than a generator)
            if not holds(test, game):
                return False
        return True


class CountMatching(Number):
    group: Group
    slot: int
    test: Test

    def value(self, game: Table) -> int:
        slot, count = game.slot(self.slot), 0
        for thing in members_of(self.group, game):
            slot.thing = thing
            count += holds(self.test, game)
        return count


class ColumnTotal(Number):
    cards: Group
    column: int

    def value(self, game: Table) -> int:
        return game.checked(
            sum(
                number_on(copy, self.column)
                for copy in members_of(self.cards, game)
                if isinstance(copy, Copy)
            )
        )
