"""The editor's help with an ability: which triggers suit a card, and whether a clause would be taken."""

from typing import Any

from workbench.checks import triggers
from workbench.designs import edits
from workbench.designs.abilities.menus import triggers_of
from workbench.designs.abilities.parsing import AbilityError
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import CardMaker, DesignSnapshot
from workbench.engine import legality
from workbench.kit import Card
from workbench.kit.errors import InputError, pick
from workbench.widgets.requests import request


class ClauseMenus:
    _history: DesignHistory
    _observed: tuple[object, dict[tuple[object, ...], set[str]]] = (None, {})

    @request
    def suit_triggers(self, card: str) -> dict[str, Any]:
        """The triggers that do not suit a card: `never` if its rules say so, or else `unseen` in random games."""
        snapshot = self._history.current
        made, spellings = (
            CardMaker(snapshot).linked(pick("card", card, snapshot.names)),
            triggers_of(snapshot.rules),
        )
        if (declared := triggers.declared_for(snapshot, made)) is not None:
            return {
                "never": [text for text, wording in (spellings | {"": ""}).items() if wording not in declared]
            }
        if self._observed[0] is not snapshot.rules or not self._observed[1]:
            self._observed = (snapshot.rules, triggers.observed(snapshot))
        seen = self._observed[1].get(triggers.kind_of(made))
        return {"unseen": [text for text, wording in spellings.items() if seen and wording not in seen]}

    @request
    def try_ability(self, card: str, column: str, text: str) -> str:
        """Why the card could not be played with this text. Empty if it could."""
        snapshot = self._history.current
        try:
            edited = edits.set_cell(snapshot, card, column, text)
        except InputError as error:
            return error.__cause__.problem if isinstance(error.__cause__, AbilityError) else str(error)
        known = [text for _, text in legality.problems_of(snapshot)]
        return next((text for _, text in legality.problems_of(edited) if text not in known), "")


def idle_clauses(snapshot: DesignSnapshot, card: Card) -> list[str]:
    """Those that the rules say can never happen to it."""
    declared, ability = triggers.declared_for(snapshot, card), getattr(card, "ability", None)
    clauses = () if declared is None else getattr(ability, "clauses", ())
    return [
        each.text
        for each in clauses
        if (each.trigger.wording if each.trigger else "") not in (declared or ())
    ]
