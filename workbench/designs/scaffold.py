"""A new design's folder: the starter game, or a copy of a bundled one."""

import re
import shutil
from pathlib import Path

import msgspec

from workbench.designs import files, folders, versions
from workbench.designs.history import DesignHistory
from workbench.designs.rules import bundled_games
from workbench.kit.errors import InputError, pick

_FOR_EVERY_GAME = ("design.ipynb", "test_checks.py")
_NOT_COPIED = ("__pycache__", versions.FOLDER, folders.PLAYTESTS)


def new_design(
    folder: Path, game: str | None = None, cards: Path | None = None, encoding: str | None = None
) -> None:
    """The folder appears whole and working, or not at all."""
    files.undo_broken_save(folder)
    if folder.exists() and (
        not folder.is_dir() or any(not path.name.startswith(".") for path in folder.iterdir())
    ):
        raise InputError(
            f"{files.shown(folder)} is not empty. Give a new folder, so that nothing is overwritten."
        )
    with files.scratch_beside(folder, "make") as scratch:
        if game is None:
            _copy_starter(scratch, folder.name)
        else:
            _copy_bundled(scratch, pick("game", game, bundled_games()))
        if cards is not None:
            _swap_in(scratch, cards, encoding)
        if folder.exists():  # it may be a repository, or someone's working folder
            files.write_atomically(_copies(scratch, folder))
        else:
            files.rename(scratch, folder)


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
    title = " ".join(re.findall(r"[^\W_]+", name)).title() or "My Game"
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


def _swap_in(folder: Path, cards: Path, encoding: str | None) -> None:
    snapshot = folders.read_design(folder)
    given = folders.with_sheet(snapshot, cards, encoding)  # so that any message names the designer's own file
    files.write_atomically(folders.images_to_copy(given, folder))
    sheet = cards.stem if cards.stem in snapshot.sheets else next(iter(snapshot.sheets))
    (folder / f"{sheet}.csv").unlink()
    shutil.copyfile(cards, folder / f"{sheet}{cards.suffix.lower()}")
    if encoding:
        DesignHistory.read(folder, encoding=encoding).save()
    (folder / "test_rules.py").unlink(missing_ok=True)  # it names the starter's cards
