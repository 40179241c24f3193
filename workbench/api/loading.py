"""Opening a design."""

from collections.abc import Mapping
from pathlib import Path

from workbench.api.design import Design
from workbench.designs import folders, importing
from workbench.designs.draft import Draft
from workbench.kit import Game
from workbench.kit.errors import InputError


def load(
    design: str | Path | type[Game],
    *,
    cards: str | Path | None = None,
    sheet: str | None = None,
    columns: Mapping[str, str | None] | None = None,
    original: bool = False,
) -> Design:
    """Open a bundled game by name, a design's folder, or a Game class, such as one from a notebook cell.

    A bundled game opens as you last saved it, unless `original` is set. `cards` swaps in another file.
    `sheet` names its worksheet, and `columns` corrects the mapping, as in `{"attack": "Might"}`.
    """
    path = None if cards is None else Path(cards).expanduser().resolve()
    if isinstance(design, type):
        return Design(Draft(folders.design_of_class(design, path, sheet, columns), None))
    folder = folders.locate(design, original=original)
    if not (path or sheet or columns):
        return Design(Draft(folders.read_design(folder), folder))
    rules = folders.rules_of(folder)
    given = folders.sheets_given(folder, rules, path, sheet, columns)
    try:
        saved = folders.read_design(folder, rules)
    except InputError:  # the folder's own sheet may be the very one that needs replacing or correcting
        return Design(Draft(folders.read_design(folder, rules, given), folder))
    draft, changed = Draft(saved, folder), importing.with_sheets(saved, given)
    if changed == saved:  # the same cards, but from now on they come from this file
        return Design(draft.branch(changed))
    draft.edit(lambda _: changed)
    return Design(draft)
