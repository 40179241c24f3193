"""The part of a form that chooses the design to compare with."""

from collections.abc import Mapping
from typing import Any

from workbench.designs import versions
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.kit.errors import InputError
from workbench.studies.core.study import Field


def earlier_designs(history: DesignHistory) -> Field:
    known = [(each.name, each.name) for each in versions.readable_in(history.destination)[0][::-1]]
    return Field("against", "The design now, against", "menu", "", [("", "The saved design"), *known])


def earlier_design(history: DesignHistory, values: Mapping[str, Any]) -> DesignSnapshot:
    before = versions.read_version(history, values["against"]) if values["against"] else history.saved
    if before == history.current:
        raise InputError("The two designs are the same. Edit a card or a setting first, or choose a version.")
    return before
