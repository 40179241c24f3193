"""Opening a design, or starting one."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.api.design import Design
from workbench.designs import files, folders, importing
from workbench.designs.history import DesignHistory
from workbench.designs.locking import between_saves
from workbench.designs.scaffold import new_design
from workbench.designs.sheets.links import is_link
from workbench.kit import Game
from workbench.kit.errors import InputError
from workbench.reloading import from_cells
from workbench.reloading.from_files import Follower

if TYPE_CHECKING:
    from workbench.widgets.new_game import NewGame


def load(
    design: str | Path | type[Game],
    *,
    cards: str | Path | None = None,
    sheet: str | None = None,
    columns: Mapping[str, str | None] | None = None,
    original: bool = False,
    encoding: str | None = None,
) -> Design:
    """Open a bundled game by name, a design's folder, or a Game class, such as one from a notebook cell.

    A bundled game opens as you last saved it, unless `original` is set. `cards` swaps in another file.
    `sheet` names its worksheet, and `columns` corrects the mapping, as in `{"attack": "Might"}`.
    `encoding`, such as "cp1250", is for text files that are not in Unicode. Saving remembers it.
    """
    if isinstance(cards, str) and is_link(cards):
        raise InputError(
            "A link cannot stand in for a design's file of cards. Paste it under Import in the editor, "
            "or start a game from it with `new`."
        )
    path = None if cards is None else Path(cards).expanduser().resolve()
    paths = [path] if path else []
    if not isinstance(design, type):
        folder = folders.locate(design, original=original)
        history = _folder_opened(folder, path, sheet, columns, encoding)
        history.keeps_to_source = original
        Follower(history, lambda _: _folder_opened(history.home, path, sheet, columns, encoding), paths)
        return _announced(history)

    def opened(rules: type[Game] | None) -> DesignHistory:
        return DesignHistory(folders.design_of_class(rules or design, path, sheet, columns, encoding), None)

    key = (files.home(), path, sheet, columns, encoding)
    if from_cells.shell_of(design) and (earlier := from_cells.follower_of(design, key)):
        earlier.catch_up()
        return Design(earlier.follower.history)
    history = opened(design)
    origins = [
        cards.origin.path for cards in history.saved.sheets.values() if cards.origin and cards.origin.path
    ]
    follower = Follower(history, opened, origins, design)
    if from_cells.shell_of(design):
        from_cells.CellFollower(follower, design, key)
    return _announced(history)


def _folder_opened(
    folder: Path,
    path: Path | None,
    sheet: str | None,
    columns: Mapping[str, str | None] | None,
    encoding: str | None,
) -> DesignHistory:
    if not (path or sheet or columns):
        return DesignHistory.read(folder, encoding=encoding)
    return between_saves(folder, lambda: _with_sheet_given(folder, path, sheet, columns, encoding))


def _with_sheet_given(
    folder: Path,
    path: Path | None,
    sheet: str | None,
    columns: Mapping[str, str | None] | None,
    encoding: str | None,
) -> DesignHistory:
    own = None if path else encoding
    rules = folders.rules_of(folder)
    given = folders.sheets_given(folder, rules, path, sheet, columns, encoding)
    try:
        saved = folders.read_design(folder, rules, encoding=own)
    except InputError:  # the folder's own sheet may be the very one that needs replacing or correcting
        return DesignHistory(folders.read_design(folder, rules, given, own), folder)
    history, changed = DesignHistory(saved, folder), importing.with_sheets(saved, given)
    if changed == saved:  # the same cards, but from now on they come from this file
        history = history.branch(changed)
    history.edit(lambda _: changed)
    history.base = changed
    return history


def _announced(history: DesignHistory) -> Design:
    for warning in history.current.warnings:
        print(warning, file=sys.stderr)
    return Design(history)


def new(
    folder: str | Path,
    template: str,
    *,
    cards: str | Path | None = None,
    sheet: str | None = None,
    columns: Mapping[str, str | None] | None = None,
    as_numbers: Sequence[str] = (),
    encoding: str | None = None,
) -> Design:
    """Start a game in a new folder from one of `templates()`, with its own cards or with yours, and open it.

    `cards` is a file or a Google Sheet's link. `columns` is as for `load`; a stat that your sheet lacks must be given None.
    `as_numbers` are fields whose cells, such as `{2}{R}`, are to be read as whole numbers.
    """
    folder = Path(folder).expanduser().resolve()
    given = {key: heading or "" for key, heading in (columns or {}).items()}
    new_design(
        folder,
        None,
        cards,
        encoding,
        template=template,
        worksheet=sheet,
        columns=given,
        as_numbers=as_numbers,
    )
    return load(folder)


def new_game() -> "NewGame":
    """The New game page, in a notebook."""
    from workbench.widgets.new_game import NewGame

    return NewGame()
