"""Rewriting a routine's nodes into fewer that mean the same, as the interpreter pays for each."""

from typing import Any

from workbench.kit.nodes import Node
from workbench.kit.rulebook import groups, quick_tests, values
from workbench.kit.rulebook.decisions import Pick
from workbench.kit.rulebook.program import NOBODY, CardTest, Group, Held, Literal, Number, Test
from workbench.kit.rulebook.quick_tests import AllOf, Gap

_ENDLESS = 1 << 60


def simplified(node: Any) -> Any:
    if isinstance(node, tuple):
        return tuple(map(simplified, node))
    if not isinstance(node, Node):
        return node
    return _rewritten(type(node)(*map(simplified, vars(node).values())))


def _rewritten(node: Node) -> Node:
    """Its parts have been rewritten already."""
    if isinstance(node, values.AtLeast | values.Equal):
        return _gap(node.left, node.right, 0, _ENDLESS if isinstance(node, values.AtLeast) else 0)
    if isinstance(node, values.Not):
        return _negated(node.test) or node
    if (
        isinstance(node, values.HasWord)
        and isinstance(node.card, Held)
        and isinstance(node.word, values.Quoted)
    ):
        return (
            CardTest(node.card.slot, node.word.word, 0, 0, 0, None, NOBODY, True) if node.word.word else node
        )
    if isinstance(node, values.Both):
        return _all_of(node.one, node.other)
    if isinstance(node, values.Exists | Pick) and isinstance(node.group, groups.Matching):
        return _without_list(node, node.group)
    if isinstance(node, values.Size) and isinstance(node.group, groups.Matching):
        return quick_tests.CountMatching(node.group.group, node.group.slot, node.group.test)
    if (
        isinstance(node, values.Total)
        and isinstance(node.each, values.NumberOn)
        and _is_slot(node.each.card, node.slot)
    ):
        return quick_tests.ColumnTotal(node.group, node.each.column)
    return node


def _is_slot(group: Group, slot: int) -> bool:
    return isinstance(group, Held) and group.slot == slot


def _gap(left: Number, right: Number, low: int, high: int) -> Test:
    """Whether `left` less `right` is from `low` to `high`."""
    if _is_on_a_card(right) and not _is_on_a_card(left):
        left, right, low, high = right, left, -high, -low
    if isinstance(left, values.NumberOn) and isinstance(left.card, Held):
        if isinstance(right, Literal):
            return CardTest(
                left.card.slot, "", left.column, low + right.number, high + right.number, None, NOBODY, True
            )
        if isinstance(right, values.CountOf) and isinstance(right.player, Held):
            return CardTest(
                left.card.slot, "", left.column, low, high, right.counter, right.player.slot, True
            )
    return Gap(left, right, low, high, True)


def _is_on_a_card(number: Number) -> bool:
    return isinstance(number, values.NumberOn) and isinstance(number.card, Held)


def _all_of(*tests: Test) -> Test:
    return AllOf(
        tuple(each for test in tests for each in (test.tests if isinstance(test, AllOf) else [test]))
    )


def _negated(test: Test) -> Test | None:
    if isinstance(test, values.Not):
        return test.test
    if isinstance(test, Gap | CardTest):
        *parts, is_so = vars(test).values()
        return type(test)(*parts, not is_so)  # type: ignore[call-arg]
    return None


def _without_list(node: values.Exists | Pick, matching: groups.Matching) -> Node:
    """Trying each in turn needs no list of those that match."""
    own = _in_slot(matching.test, matching.slot, node.slot)
    test = own if node.test is None else _all_of(own, node.test)
    if isinstance(node, Pick):
        return _rewritten(Pick(node.slot, matching.group, None, None, node.column, test))
    return _rewritten(values.Exists(matching.group, node.slot, test))


def _in_slot(node: Any, old: int, new: int) -> Any:
    if isinstance(node, tuple):
        return tuple(_in_slot(each, old, new) for each in node)
    if not isinstance(node, Node):
        return node
    return type(node)(
        *(
            new if name.endswith("slot") and part == old else _in_slot(part, old, new)
            for name, part in vars(node).items()
        )
    )
