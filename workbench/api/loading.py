"""Opening a design."""

from pathlib import Path

from workbench.api.design import Design
from workbench.designs import folders
from workbench.designs.draft import Draft
from workbench.kit import Game


def load(
    design: str | Path | type[Game], *, cards: str | Path | None = None, original: bool = False
) -> Design:
    """Open a bundled game by name, a design's folder, or a Game class, such as one from a notebook cell.

    A bundled game opens as you last saved it, unless `original` is set. `cards` swaps in another sheet.
    """
    sheet = None if cards is None else Path(cards).expanduser().resolve()
    if isinstance(design, type):
        return Design(Draft(folders.design_of_class(design, sheet), None))
    folder = folders.locate(design, original=original)
    draft = Draft(folders.read_design(folder), folder)
    if sheet is not None:
        draft.edit(lambda blueprint: folders.with_sheet(blueprint, sheet))
    return Design(draft)
