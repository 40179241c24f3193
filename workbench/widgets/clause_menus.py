"""The editor's help with an ability: which triggers suit a card, and whether a clause would be taken."""

from typing import Any

from workbench.analysis import triggers
from workbench.designs import edits
from workbench.designs.abilities.menus import triggers_of
from workbench.designs.abilities.parsing import AbilityError
from workbench.designs.blueprint import Blueprint, CardMaker
from workbench.designs.draft import Draft
from workbench.engine import referee
from workbench.kit import Card
from workbench.kit.errors import InputError, pick
from workbench.widgets.base import request


class ClauseMenus:
    _draft: Draft
    _observed: tuple[object, dict[tuple[object, ...], set[str]]] = (None, {})

    @request
    def suit_triggers(self, card: str) -> dict[str, Any]:
        """Those that `never` happen to the card, as its rules say, or that went `unseen` in random games."""
        blueprint = self._draft.current
        made, spellings = (
            CardMaker(blueprint).linked(pick("card", card, blueprint.names)),
            triggers_of(blueprint.rules),
        )
        if (declared := triggers.declared_for(blueprint, made)) is not None:
            return {
                "never": [text for text, wording in (spellings | {"": ""}).items() if wording not in declared]
            }
        if self._observed[0] is not blueprint.rules or not self._observed[1]:
            self._observed = (blueprint.rules, triggers.observed(blueprint))
        seen = self._observed[1].get(triggers.kind_of(made))
        return {"unseen": [text for text, wording in spellings.items() if seen and wording not in seen]}

    @request
    def try_ability(self, card: str, column: str, text: str) -> str:
        """Why the card could not be played with this text. Empty if it could."""
        blueprint = self._draft.current
        try:
            edited = edits.set_cell(blueprint, card, column, text)
        except InputError as error:
            return error.__cause__.problem if isinstance(error.__cause__, AbilityError) else str(error)
        known = [text for _, text in referee.problems_of(blueprint)]
        return next((text for _, text in referee.problems_of(edited) if text not in known), "")


def idle_clauses(blueprint: Blueprint, card: Card) -> list[str]:
    """Those that the rules say can never happen to it."""
    declared, ability = triggers.declared_for(blueprint, card), getattr(card, "ability", None)
    clauses = () if declared is None else getattr(ability, "clauses", ())
    return [
        each.text
        for each in clauses
        if (each.trigger.wording if each.trigger else "") not in (declared or ())
    ]
