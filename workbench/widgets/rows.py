"""What the deck builder and the map painter share: editing one row of a design at a time."""

from collections.abc import Callable
from typing import Any, ClassVar

from workbench.designs import decks_and_maps, edits, references
from workbench.designs.errors import RuleError
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import legality
from workbench.kit import Card, Deck, Map
from workbench.kit.declarations import Value
from workbench.kit.errors import WorkbenchError, pick
from workbench.widgets.design_panel import DesignPanel, Undoable
from workbench.widgets.requests import request


class RowEditor(DesignPanel, Undoable):
    kind: ClassVar[type[Deck] | type[Map]]

    def __init__(self, history: DesignHistory, name: str | None = None, for_visitors: bool = False) -> None:
        names = decks_and_maps.names_of(history.current, self.kind)
        used = [row for row in _in_use(history.current) if row in names]
        self._name = pick(references.noun_for(self.kind), [*used, *names][0] if name is None else name, names)
        self._place = names.index(self._name)
        super().__init__(history, for_visitors)

    def details(self, snapshot: DesignSnapshot) -> dict[str, Any]:
        """What the page needs of the open row."""
        raise NotImplementedError

    @request
    def open_row(self, name: str) -> None:
        self._name = pick(
            references.noun_for(self.kind), name, decks_and_maps.names_of(self._history.current, self.kind)
        )
        self._refresh()

    @request
    def set_column(self, column: str, value: Value, gesture: str | None) -> None:
        def edit(snapshot: DesignSnapshot) -> DesignSnapshot:
            edited = edits.set_cell(snapshot, self._name, column, value)
            return edited if column == "name" else self._without_displacing(snapshot, edited, self._name)

        self._history.edit(edit, gesture)

    @request
    def copy_row(self) -> None:
        self._add(f"{self._name} copy", lambda snapshot, name: edits.copy_card(snapshot, self._name, name))

    @request
    def remove_row(self) -> None:
        self._history.edit(lambda snapshot: edits.remove_card(snapshot, self._name))

    @request
    def use(self, setting: str) -> None:
        self._history.edit(lambda snapshot: decks_and_maps.with_choices(snapshot, {setting: self._name}))

    def _add(self, wanted: str, add: Callable[[DesignSnapshot, str], DesignSnapshot]) -> None:
        with self._history.lock:
            name = edits.free_name(self._history.current, wanted)
            self._history.edit(lambda snapshot: self._without_displacing(snapshot, add(snapshot, name), name))
            self.open_row(name)

    def _without_displacing(self, before: DesignSnapshot, after: DesignSnapshot, row: str) -> DesignSnapshot:
        """Move `row` to the end if it would displace a deck in use, as rules may pick the first deck that fits."""
        used = _in_use(before)
        if row in used or {*used} <= {*_in_use(after)}:
            return after
        return edits.moved_to_end(after, row)

    def _refresh(self) -> None:
        with self._history.lock:
            names = decks_and_maps.names_of(self._history.current, self.kind)
            # A row that was renamed or removed gives way to the one in its place.
            self._place = names.index(self._name) if self._name in names else min(self._place, len(names) - 1)
            self._name = names[self._place]
            super()._refresh()

    def _show(self) -> None:
        history, snapshot = self._history, self._history.current
        state: dict[str, Any] = {
            "names": decks_and_maps.names_of(snapshot, self.kind),
            "name": self._name,
            "in_use": _in_use(snapshot),
            "edited": history.is_edited,
            "can_undo": history.can_undo,
            "can_redo": history.can_redo,
            "error": "",
        }
        try:
            state |= self.details(snapshot)
            found = _problems_of(snapshot)
            own = [text for row, text in found if row and row.name == self._name]
            state["problems"] = [*dict.fromkeys([*state["problems"], *own])]
            state["uses"] = [
                self._use(snapshot, setting, {text for _, text in found} | {*state["problems"]})
                for setting, options in decks_and_maps.choices_of(snapshot).items()
                if self._name in options
            ]
        except Exception as error:
            failure = error if isinstance(error, WorkbenchError) else RuleError.caused_by(error)
            state["error"] = self.explain(failure)
        self.state = state

    def _use(self, snapshot: DesignSnapshot, setting: str, known: set[str]) -> dict[str, Any]:
        """With the problems, beyond those `known`, that the rules would find if a setting named the open row."""
        used = decks_and_maps.with_choices(snapshot, {setting: self._name})
        return {
            "setting": setting,
            "label": decks_and_maps.label_of(snapshot, setting),
            "on": snapshot.settings[setting] == self._name,
            "problems": [text for _, text in _problems_of(used) if text not in known],
        }


def _in_use(snapshot: DesignSnapshot) -> list[str]:
    try:
        return legality.rows_in_use(snapshot)
    except RuleError:  # Play reports it, and the row must stay open to be mended
        return []


def _problems_of(snapshot: DesignSnapshot) -> list[tuple[Card | None, str]]:
    try:
        return legality.problems_of(snapshot)
    except RuleError as error:
        return [(None, error.in_brief)]
