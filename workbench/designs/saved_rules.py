"""Which rules files a save writes."""

from pathlib import Path
from tempfile import TemporaryDirectory

from workbench.designs import files, folders, sources
from workbench.designs.files import shown
from workbench.designs.modules import LARGEST_RULES, package_of
from workbench.designs.rulebooks.classes import source_of
from workbench.designs.rules import rules_from_file
from workbench.kit import Game
from workbench.kit.errors import InputError, WorkbenchError


def rules_to_write(rules: type[Game], folder: Path, in_place: bool) -> dict[str, bytes]:
    """The text of each file, by its name. A file that the designer wrote is never replaced."""
    texts = sources.sources_of(rules)
    texts.pop(folders.RULEBOOK, None)  # it is saved with the settings
    if source_of(rules) and not texts:
        return {}
    gathered = texts.get(folders.RULES_FILE, b"").startswith(sources.GATHERED) and package_of(rules) is None
    if folders.bundled_name(rules) or (in_place and not gathered):
        return {}
    if not texts:
        raise InputError(
            f"The text of {rules.__name__} cannot be found. Define it at the top of a notebook cell or a file."
        )
    for name, text in texts.items():
        there = files.read_bytes(folder / name, LARGEST_RULES) if (folder / name).exists() else text
        there, text = map(files.with_plain_newlines, (there, text))
        if there != text and not (gathered and there.startswith(sources.GATHERED)):
            raise InputError(f"{shown(folder / name)} holds other rules. Move it, or save to another folder.")
    if gathered:
        _check_gathered(rules, texts[folders.RULES_FILE])
    return texts


def _check_gathered(rules: type, text: bytes) -> None:
    with TemporaryDirectory() as scratch:
        path = Path(scratch, folders.RULES_FILE)
        path.write_bytes(text)
        try:
            problem = "" if rules_from_file(path).__name__ == rules.__name__ else "another game extends it"
        except WorkbenchError as error:
            problem = str(error).partition("\n")[0]
    if problem:
        raise InputError(
            f"{rules.__name__} does not run outside its notebook ({problem}). "
            "Put all that it needs, imports included, in its own cell, and run that again."
        )
