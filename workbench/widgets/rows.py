"""What the deck builder and the map painter share: editing one row of a design at a time."""

from collections.abc import Callable
from typing import Any, ClassVar

from workbench.designs import accessories, edits, references
from workbench.designs.blueprint import Blueprint
from workbench.designs.draft import Draft
from workbench.designs.faults import RuleError
from workbench.kit import Deck, Map
from workbench.kit.declarations import Value
from workbench.kit.errors import WorkbenchError, pick
from workbench.widgets.base import request
from workbench.widgets.design_panel import DesignPanel, Undoable


class RowEditor(DesignPanel, Undoable):
    kind: ClassVar[type[Deck] | type[Map]]

    def __init__(self, draft: Draft, name: str | None = None, for_visitors: bool = False) -> None:
        names = accessories.names_of(draft.current, self.kind)
        used = [choice for choice in draft.current.settings.values() if choice in names]
        self._name = pick(references.noun_for(self.kind), [*used, *names][0] if name is None else name, names)
        self._place = names.index(self._name)
        super().__init__(draft, for_visitors)

    def details(self, blueprint: Blueprint) -> dict[str, Any]:
        """What the page needs of the open row."""
        raise NotImplementedError

    @request
    def open_row(self, name: str) -> None:
        self._name = pick(
            references.noun_for(self.kind), name, accessories.names_of(self._draft.current, self.kind)
        )
        self._refresh()

    @request
    def set_column(self, column: str, value: Value, gesture: str | None) -> None:
        self._draft.edit(lambda blueprint: edits.set_cell(blueprint, self._name, column, value), gesture)

    @request
    def copy_row(self) -> None:
        self._add(f"{self._name} copy", lambda blueprint, name: edits.copy_card(blueprint, self._name, name))

    @request
    def remove_row(self) -> None:
        self._draft.edit(lambda blueprint: edits.remove_card(blueprint, self._name))

    @request
    def use(self, setting: str) -> None:
        self._draft.edit(lambda blueprint: accessories.with_choices(blueprint, {setting: self._name}))

    def _add(self, wanted: str, add: Callable[[Blueprint, str], Blueprint]) -> None:
        with self._draft.lock:
            name = edits.free_name(self._draft.current, wanted)
            self._draft.edit(lambda blueprint: add(blueprint, name))
            self.open_row(name)

    def _refresh(self) -> None:
        with self._draft.lock:
            names = accessories.names_of(self._draft.current, self.kind)
            # A row that was renamed or removed gives way to the one in its place.
            self._place = names.index(self._name) if self._name in names else min(self._place, len(names) - 1)
            self._name = names[self._place]
            super()._refresh()

    def _show(self) -> None:
        draft, blueprint = self._draft, self._draft.current
        state: dict[str, Any] = {
            "names": accessories.names_of(blueprint, self.kind),
            "name": self._name,
            "uses": [
                {
                    "setting": name,
                    "label": accessories.label_of(blueprint, name),
                    "on": blueprint.settings[name] == self._name,
                }
                for name, options in accessories.choices_of(blueprint).items()
                if self._name in options
            ],
            "edited": draft.is_edited,
            "can_undo": draft.can_undo,
            "can_redo": draft.can_redo,
            "error": "",
        }
        try:
            state |= self.details(blueprint)
        except Exception as error:
            failure = error if isinstance(error, WorkbenchError) else RuleError.caused_by(error)
            state["error"] = self.explain(failure)
        self.state = state
