"""Save named versions, read what changed between two, and restore one."""

from typing import Any

from workbench.bundles import script, styles
from workbench.designs import restoring, versions
from workbench.designs.history import DesignHistory
from workbench.kit.errors import WorkbenchError
from workbench.widgets.design_panel import DesignPanel
from workbench.widgets.requests import request

_MOST_NOTES = 500


class VersionPanel(DesignPanel):
    _esm = script("versions/versions.js")
    _css = styles("versions/versions.css")

    def __init__(self, history: DesignHistory, for_visitors: bool = False) -> None:
        self._compared: tuple[str, str] | None = None
        super().__init__(history, for_visitors)

    @request
    def save_version(self, name: str, note: str) -> None:
        self._compared = None
        versions.add_version(self._history, name, note)

    @request
    def restore(self, name: str) -> None:
        self._compared = None
        restoring.restore_and_save(self._history, name)

    @request
    def compare(self, old: str, new: str) -> None:
        """An empty name means the design as it is now."""
        self._compared = (old, new)
        self._refresh()

    def _show(self) -> None:
        with self._history.lock:
            history = self._history
            known, damaged = versions.readable_in(history.destination)
            errors = [*map(self.explain, damaged.values())]
            state: dict[str, Any] = {
                "versions": [
                    {"name": each.name, "note": each.note, "saved": each.saved} for each in known[::-1]
                ],
                "now": versions.label_of(history.current),
                "is_saved": not (history.is_edited or history.trouble),
                "notes": [],
            }
            try:
                if known:
                    state["compared"] = compared = self._compared or (known[-1].name, "")
                    old, new = (
                        versions.read_version(history, name) if name else history.current for name in compared
                    )
                    notes = versions.patch_notes(old, new)
                    more = [f"and {len(notes) - _MOST_NOTES:,} more"] * (len(notes) > _MOST_NOTES)
                    state["notes"] = [*notes[:_MOST_NOTES], *more]
            except WorkbenchError as error:
                errors.append(self.explain(error))
            self.state = state | {"error": "\n".join(errors)}
