"""What the playtesters' pages share, whether a server or a published site runs them."""

import traceback
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from workbench.designs.errors import RuleError
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.kit.errors import WorkbenchError
from workbench.playtest.store import Store, StoreError
from workbench.widgets.failures import tell_terminal


@dataclass
class Shared:
    """A design shared with playtesters. `history` follows the designer's files, and is never edited or saved here."""

    key: str
    history: DesignHistory

    @cached_property
    def store(self) -> Store:
        return Store(self.history.destination)


class Guest:
    state: Any
    """All that the page is sent."""

    def _replay_of(self, error: Exception, played: DesignSnapshot | None) -> str:
        return ""

    def explain(self, error: Exception, played: DesignSnapshot | None = None) -> str:
        if isinstance(error, StoreError):
            tell_terminal(error)
            return error.for_visitors
        if isinstance(error, RuleError):
            tell_terminal(error, self._replay_of(error, played))
        elif isinstance(error, WorkbenchError):
            return str(error)
        else:
            tell_terminal("".join(traceback.format_exception(error)))
        return "Sorry, the game went wrong here. The designer's screen shows why."
