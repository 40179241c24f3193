"""Running a game's panels: checking what is chosen, and calling the game's function with it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from workbench.designs.errors import RuleError, Stuck
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import legality, referee
from workbench.engine.watchdog import watching_python
from workbench.kit import Card
from workbench.kit.declarations import Spec
from workbench.kit.errors import InputError, pick
from workbench.kit.shapes import Shape
from workbench.kit.tools import CardMenu, CardSet, Number, Switch, Tool

Chosen = int | bool | str | list[str]
"""An input's value, with cards by name. An empty name is no card."""


def tool_named(snapshot: DesignSnapshot, name: str | None) -> Tool:
    tools: dict[str, Tool] = {tool.name: tool for tool in snapshot.rules.tools}
    if not tools:
        raise InputError(
            f"{snapshot.title} has no panels. Declare one with workbench.kit.tools, and list it in `tools`."
        )
    return tools[pick("panel", next(iter(tools)) if name is None else name, tools)]


def cards_for(snapshot: DesignSnapshot, menu: CardMenu | CardSet) -> dict[str, Card]:
    cards = snapshot.cards_for_rules[pick("sheet", menu.sheet, snapshot.sheets)]
    with _blamed_on_rules():
        return {card.name: card for card in cards if menu.where is None or menu.where(card)}


def checked(snapshot: DesignSnapshot, tool: Tool, name: str, raw: object) -> tuple[str, Chosen]:
    """An input's proper name, and `raw` as a valid value for it."""
    name = pick("input", name, tool.inputs)
    try:
        match declared := tool.inputs[name]:
            case Switch():
                return name, bool(Spec(kind="bool").parse(raw))
            case Number():
                return name, int(Spec(low=declared.low, high=declared.high).parse(raw))
            case CardMenu():
                empty = declared.optional and raw in (None, "")
                return name, "" if empty else pick("card for it", raw, cards_for(snapshot, declared))
        if not isinstance(raw, list | tuple) or len(raw) > declared.most:
            raise InputError(f"Give a list of up to {declared.most} cards' names.")
        cards = cards_for(snapshot, declared)
        return name, [pick("card for it", each, cards) for each in raw]
    except InputError as error:
        raise InputError(f"{tool.name}, {name}: {error}") from None


def settled(snapshot: DesignSnapshot, tool: Tool, chosen: Mapping[str, Chosen]) -> dict[str, Chosen]:
    """A value for every input. A chosen card that an edit has taken off its menu is let go."""
    values: dict[str, Chosen] = {}
    for name, declared in tool.inputs.items():
        value = chosen.get(name)
        if isinstance(declared, Number | Switch):
            values[name] = declared.default if value is None else value
            continue
        cards = cards_for(snapshot, declared)
        if isinstance(declared, CardSet):
            values[name] = [each for each in value if each in cards] if isinstance(value, list) else []
        elif isinstance(value, str) and (value in cards or not value):
            values[name] = value
        else:
            with _blamed_on_rules():
                preferred = [key for key, card in cards.items() if declared.first and declared.first(card)]
            values[name] = next(iter(preferred or ([] if declared.optional else cards)), "")
    return values


def answer(snapshot: DesignSnapshot, tool: Tool, values: Mapping[str, Chosen]) -> Shape:
    """`values` are settled ones."""
    legality.check_design(snapshot)
    cards = {card.name: card for card in snapshot.cards}
    arguments: dict[str, Any] = dict(values)
    for name, value in values.items():
        declared = tool.inputs[name]
        if isinstance(value, list):
            arguments[name] = [cards[each] for each in value]
        elif isinstance(declared, CardMenu):
            if not (value or declared.optional):
                raise InputError(f"{tool.name}, {name}: no card fits. Add one to {declared.sheet}.csv.")
            arguments[name] = cards.get(str(value))
    with _blamed_on_rules():
        shape = tool.show(referee.new_game(snapshot, 0), **arguments)
    if not isinstance(shape, Shape):
        raise InputError(
            f"The panel {tool.name} gave a {type(shape).__name__}. Return a shape, such as a Notice."
        )
    return shape


@contextmanager
def _blamed_on_rules() -> Iterator[None]:
    try:
        with watching_python():
            yield
    except (Exception, Stuck) as error:
        raise RuleError.caused_by(error) from error
