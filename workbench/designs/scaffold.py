"""A new design's folder: from a template, the starter game in Python, or a copy of another."""

import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import msgspec

from workbench.designs import files, folders, rulebook_edits, templates, versions
from workbench.designs.history import DesignHistory
from workbench.designs.rules import bundled_games
from workbench.designs.sheets.books import book_named
from workbench.designs.snapshot import DesignSnapshot
from workbench.designs.starting import Fitting
from workbench.kit.errors import InputError, pick

_NOTEBOOK = "design.ipynb"
_FOR_EVERY_GAME = (_NOTEBOOK, "test_checks.py")
_NOT_COPIED = ("__pycache__", versions.FOLDER, folders.PLAYTESTS)


def new_design(
    folder: Path,
    game: str | None = None,
    cards: str | Path | None = None,
    encoding: str | None = None,
    *,
    template: str | None = None,
    worksheet: str | None = None,
    columns: Mapping[str, str] | None = None,
    as_numbers: Sequence[str] = (),
) -> list[str]:
    """Returns what the designer should know of how their sheet was read."""
    if game is not None and template is not None:
        raise InputError("A game starts from a template or from a bundled game. Give only one of them.")
    if cards is None and (worksheet or columns or as_numbers):
        raise InputError(
            "A worksheet and columns are those of your own sheet. Give its file too, with --cards."
        )

    def fitted(start: DesignSnapshot, source: str | Path) -> Fitting:
        is_free = template is not None and templates.folder_of(template).name == templates.FREE_TABLE
        fitting = Fitting(
            start, book_named(source, encoding), worksheet or "", columns or {}, tuple(as_numbers), is_free
        )
        if game is None:  # a bundled game's sheets have rules of their own for empty cells
            fitting.refuse_guesses()
        return fitting

    if template is not None:
        design = folders.read_design(templates.folder_of(template))
        design = design if cards is None else fitted(design, cards).design
        new_rulebook_design(folder, design, _title_of(folder.name))
        return design.warnings
    with _made_whole(folder) as scratch:
        if game is None:
            _copy_starter(scratch, folder.name)
        else:
            _copy_bundled(scratch, pick("game", game, bundled_games()))
        return [] if cards is None else _swap_in(scratch, fitted(folders.read_design(scratch), cards))


def new_rulebook_design(folder: Path, design: DesignSnapshot, title: str) -> None:
    text = templates.with_sentence(rulebook_edits.required_text(design), "Title", title)
    with _made_whole(folder) as scratch:
        DesignHistory(replace(rulebook_edits.with_rulebook(design, text), folder=None), None).save(scratch)
        notebook = (files.bundled("starter") / _NOTEBOOK).read_bytes()
        (scratch / _NOTEBOOK).write_bytes(
            notebook.replace(folders.RULES_FILE.encode(), folders.RULEBOOK.encode())
        )


def copy_design(source: Path, folder: Path) -> None:
    with _made_whole(folder) as scratch:
        _copy_folder(source, scratch)


@contextmanager
def _made_whole(folder: Path) -> Iterator[Path]:
    """A place to build a folder, which then appears whole and working, or not at all."""
    files.undo_broken_save(folder)
    if folder.exists() and (
        not folder.is_dir() or any(not path.name.startswith(".") for path in folder.iterdir())
    ):
        raise InputError(
            f"{files.shown(folder)} is not empty. Give a new folder, so that nothing is overwritten."
        )
    with files.scratch_beside(folder, "make") as scratch:
        yield scratch
        if folder.exists():  # it may be a repository, or someone's working folder
            files.write_atomically(_copies(scratch, folder))
        else:
            files.rename(scratch, folder)


def _title_of(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name)).title() or "My Game"


def _copies(source: Path, target: Path) -> dict[Path, bytes]:
    return {
        target / path.relative_to(source): path.read_bytes() for path in source.rglob("*") if path.is_file()
    }


def _copy_folder(source: Path, target: Path) -> None:
    """Unlike copytree, it stops at the first failure, and does not copy an installation's read-only folders as such."""
    target.mkdir(parents=True)
    for path in source.glob("[!.]*"):
        if path.name not in _NOT_COPIED:
            (_copy_folder if path.is_dir() else shutil.copyfile)(path, target / path.name)


def _copy_starter(folder: Path, name: str) -> None:
    _copy_folder(files.bundled("starter"), folder)
    title = _title_of(name)
    rules = folder / folders.RULES_FILE
    rules.write_text(rules.read_text(encoding="utf-8").replace('"My Game"', f'"{title}"'), encoding="utf-8")


def _copy_bundled(folder: Path, game: str) -> None:
    """With the cards and settings as the designer last saved them."""
    _copy_folder(folders.locate(game), folder)
    package = files.PACKAGE / "games" / game
    for path in package.rglob("*.py"):
        target = folder / path.relative_to(package)
        if path == package / "__init__.py":
            target = folder / ("game.py" if (package / folders.RULES_FILE).exists() else folders.RULES_FILE)
        target.parent.mkdir(exist_ok=True)
        target.write_text(_with_plain_imports(path.read_text(encoding="utf-8"), game), encoding="utf-8")
    if not (folder / folders.RULES_PAGE).exists():
        shutil.copyfile(files.bundled("data") / game / folders.RULES_PAGE, folder / folders.RULES_PAGE)
    for name in _FOR_EVERY_GAME:
        shutil.copyfile(files.bundled("starter") / name, folder / name)
    stored = msgspec.json.decode((folder / folders.DESIGN_FILE).read_bytes()) | {"game": None}
    (folder / folders.DESIGN_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(stored)) + b"\n")


def _with_plain_imports(source: str, game: str) -> str:
    def plain(found: re.Match[str]) -> str:
        return "import " + ", ".join(name.strip() for name in found[1].strip("()").split(",") if name.strip())

    source = re.sub(rf"from workbench\.games\.{game} import (\([^)]*\)|.+)", plain, source)
    return source.replace(f"from workbench.games.{game}.", "from ")


def _swap_in(folder: Path, fitting: Fitting) -> list[str]:
    cards, encoding, sheet = fitting.book.path, fitting.book.encoding or None, fitting.sheet
    (folder / "test_rules.py").unlink(missing_ok=True)  # it names the starter's cards
    if cards is None or fitting.worksheet or fitting.columns or fitting.as_numbers:
        design = fitting.design
        (folder / f"{sheet}.csv").unlink()
        folders.write_design(design, folder, None, {})
        return design.warnings
    given = folders.with_sheet(
        fitting.start, cards, encoding
    )  # so that any message names the designer's own file
    files.write_atomically(folders.images_to_copy(given, folder))
    (folder / f"{sheet}.csv").unlink()
    shutil.copyfile(cards, folder / f"{sheet}{cards.suffix.lower()}")
    if encoding:
        DesignHistory.read(folder, encoding=encoding).save()
    return given.warnings
