"""A study's findings and patches, as a page shows them."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from workbench.studies.core.result import StudyResult


def findings_state(found: "StudyResult") -> dict[str, Any]:
    return {
        "caption": found.caption,
        "findings": [
            [each.level.name.lower(), each.text, each.replay, each.basis, list(each.why), each.target]
            for each in found.findings
        ],
        "replays": list(found.replays),
        "patches": {
            key: [f"{cell} = {value}" for cell, value in patch.items()]
            for key, patch in found.patches.items()
        },
    }
