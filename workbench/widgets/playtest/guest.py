"""What the playtesters' widgets share."""

import sys
import traceback
from dataclasses import dataclass
from functools import cached_property

from workbench.designs.draft import Draft
from workbench.designs.faults import RuleError
from workbench.kit.errors import WorkbenchError
from workbench.playtest.store import Store, StoreError
from workbench.widgets.base import Widget


@dataclass
class Shared:
    """A design that is shared. Its draft follows the designer's files, and is never edited or saved here."""

    key: str
    draft: Draft

    @cached_property
    def store(self) -> Store:
        return Store(self.draft.destination)


class GuestWidget(Widget):
    def explain(self, error: Exception) -> str:
        if isinstance(error, WorkbenchError) and not isinstance(error, StoreError | RuleError):
            return str(error)
        # A kernel's own stderr goes to its page.
        print(
            error
            if isinstance(error, RuleError | StoreError)
            else "".join(traceback.format_exception(error)),
            file=sys.__stderr__,
            flush=True,
        )
        if isinstance(error, StoreError):
            return error.for_visitors
        return "Sorry, the game went wrong here. The designer's screen shows why."
