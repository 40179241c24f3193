"""What the deck builder and the map painter share: editing one row of a design at a time."""

from collections.abc import Callable
from typing import Any, ClassVar

from workbench.designs import accessories, edits, references
from workbench.designs.blueprint import Blueprint
from workbench.designs.draft import Draft
from workbench.designs.faults import RuleError
from workbench.engine import referee
from workbench.kit import Card, Deck, Map
from workbench.kit.declarations import Value
from workbench.kit.errors import WorkbenchError, pick
from workbench.widgets.base import request
from workbench.widgets.design_panel import DesignPanel, Undoable


class RowEditor(DesignPanel, Undoable):
    kind: ClassVar[type[Deck] | type[Map]]

    def __init__(self, draft: Draft, name: str | None = None, for_visitors: bool = False) -> None:
        names = accessories.names_of(draft.current, self.kind)
        used = [row for row in _in_use(draft.current) if row in names]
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
        def edit(blueprint: Blueprint) -> Blueprint:
            edited = edits.set_cell(blueprint, self._name, column, value)
            return edited if column == "name" else self._without_displacing(blueprint, edited, self._name)

        self._draft.edit(edit, gesture)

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
            self._draft.edit(
                lambda blueprint: self._without_displacing(blueprint, add(blueprint, name), name)
            )
            self.open_row(name)

    def _without_displacing(self, before: Blueprint, after: Blueprint, row: str) -> Blueprint:
        """Rules may take the first deck that fits. One that would so take another's place goes last."""
        used = _in_use(before)
        if row in used or {*used} <= {*_in_use(after)}:
            return after
        return edits.moved_to_end(after, row)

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
            "in_use": _in_use(blueprint),
            "edited": draft.is_edited,
            "can_undo": draft.can_undo,
            "can_redo": draft.can_redo,
            "error": "",
        }
        try:
            state |= self.details(blueprint)
            found = _problems_of(blueprint)
            own = [text for row, text in found if row and row.name == self._name]
            state["problems"] = [*dict.fromkeys([*state["problems"], *own])]
            state["uses"] = [
                self._use(blueprint, setting, {text for _, text in found} | {*state["problems"]})
                for setting, options in accessories.choices_of(blueprint).items()
                if self._name in options
            ]
        except Exception as error:
            failure = error if isinstance(error, WorkbenchError) else RuleError.caused_by(error)
            state["error"] = self.explain(failure)
        self.state = state

    def _use(self, blueprint: Blueprint, setting: str, known: set[str]) -> dict[str, Any]:
        """With the problems, beyond those `known`, that the rules would find if a setting named the open row."""
        used = accessories.with_choices(blueprint, {setting: self._name})
        return {
            "setting": setting,
            "label": accessories.label_of(blueprint, setting),
            "on": blueprint.settings[setting] == self._name,
            "problems": [text for _, text in _problems_of(used) if text not in known],
        }


def _in_use(blueprint: Blueprint) -> list[str]:
    try:
        return referee.rows_in_use(blueprint)
    except RuleError:  # Play reports it, and the row must stay open to be mended
        return []


def _problems_of(blueprint: Blueprint) -> list[tuple[Card | None, str]]:
    try:
        return referee.problems_of(blueprint)
    except RuleError as error:
        return [(None, error.in_brief)]
