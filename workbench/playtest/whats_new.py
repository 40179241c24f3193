"""What has changed since the last version, for playtesters."""

from typing import Any

from workbench.designs import versions
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import as_played

_MOST_CHANGES_LISTED = 200


def whats_new(history: DesignHistory) -> dict[str, Any]:
    known, label = versions.readable_in(history.destination)[0], versions.label_of(history.current)
    names = [version.name for version in known]
    earlier = names[: names.index(label)] if label in names else names
    lines = (
        versions.notes_for_players(
            *map(as_played, (versions.read_version(history, earlier[-1]), history.current))
        )
        if earlier
        else []
    )
    more = [f"and {len(lines) - _MOST_CHANGES_LISTED:,} more"] * (len(lines) > _MOST_CHANGES_LISTED)
    note = known[names.index(label)].note if label in names else ""
    return {
        "version": versions.label_in_words(label, known),
        "note": note,
        "since": "".join(earlier[-1:]),
        "lines": [*lines[:_MOST_CHANGES_LISTED], *more],
    }
