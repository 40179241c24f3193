"""Publishing a design: to a folder or a ZIP, and in the designer's own records."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import msgspec

from workbench.bots.learned import store as weight_store
from workbench.bots.learned import weights as weight_files
from workbench.designs import files, folders
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import legality
from workbench.kit.errors import InputError
from workbench.playtest.store import Store
from workbench.playtest.whats_new import whats_new
from workbench.printing import exports
from workbench.publishing import archives, register, site
from workbench.publishing.rehearsal import rehearse
from workbench.publishing.runtime import runtime_from

_EDITIONS_ON_A_SITE = 20
_KEPT_EDITIONS = "published"


class _Listing(msgspec.Struct):
    format: int
    files: list[str]


def built(
    history: DesignHistory,
    runtime: Path | None,
    train: Callable[[DesignSnapshot], None],
    tell: Callable[[str], object],
) -> dict[str, bytes]:
    """The site's files. `train` gets `learned` ready, and `tell` hears of each stage."""
    snapshot, home = history.current, history.destination
    legality.check_design(snapshot)
    archives.rules_files(snapshot)  # which may refuse, before anything slow
    published = register.read(home)
    tell("Getting Python for the browser")
    python = runtime_from(runtime)
    weights = None
    if snapshot.has_opponents:
        train(snapshot)
        weights = weight_store.find(snapshot).weights
    tell("Trying the site")
    with closing(Store(home)) as store:
        digest, label = store.digest_of(snapshot), store.label_of(snapshot)
        parts = {"code.zip": archives.code(), "looks.zip": archives.looks(snapshot)}
        edition = archives.edition(snapshot, store.label_in_words(label), weights)
        rehearse(snapshot, parts["code.zip"], [edition, parts["looks.zip"]])
        kept = store.folder / _KEPT_EDITIONS
        with store.writing():
            copy = store.keep(snapshot) / folders.WEIGHTS
            published = register.read(home) if (home / register.FILE).is_file() else published
            published.editions.pop(digest, None)
            published.editions[digest] = label
            records = {home / register.FILE: register.encoded(published), kept / f"{digest}.zip": edition}
            if weights and not copy.exists():
                records[copy] = weight_files.encode(weights)
            files.write_atomically(records)
    paths = {each: kept / f"{each}.zip" for each in [*published.editions][-_EDITIONS_ON_A_SITE:]}
    editions = {each: path.read_bytes() for each, path in paths.items() if path.is_file()}
    facts = {"site": published.site, "current": digest, "news": whats_new(history)}
    return site.site_files(snapshot, python, parts, editions, facts)


def file_name(snapshot: DesignSnapshot) -> str:
    return exports.file_name(snapshot.title, "site")


def check_target(target: Path) -> None:
    if _is_zip(target) and not target.is_dir():
        return
    if target.is_file():
        raise InputError(f"{files.shown(target)} is a file. Give a folder, or a name that ends in .zip.")
    if folders.holds_design(target):
        raise InputError(
            f"{files.shown(target)} holds a design, whose files should not be public. Give another folder."
        )
    taken = [name for name in ("index.html", "offline.js", "NOTICE.txt") if (target / name).exists()]
    if not _earlier_files(target) and taken:
        raise InputError(
            f"{files.shown(target)} has its own {taken[0]}, which would be lost. Give another folder."
        )


def write(contents: dict[str, bytes], target: Path) -> None:
    """In a folder, it replaces an earlier site's files and leaves any others."""
    if _is_zip(target) and not target.is_dir():
        files.write_atomically({target: files.zipped(contents)})
        return
    changed: dict[Path, bytes | None] = {
        path: None for path in _earlier_files(target) if path.name not in contents
    }
    for name, data in contents.items():
        if not ((path := target / name).is_file() and path.read_bytes() == data):
            changed[path] = data
    files.write_atomically(changed)


def _is_zip(target: Path) -> bool:
    return target.suffix.lower() == ".zip"


def _earlier_files(folder: Path) -> list[Path]:
    files.undo_broken_save(folder)
    if not (path := folder / site.LISTING).is_file():
        return []
    listed = files.decode_versioned(
        files.read_bytes(path, 1 << 20), files.shown(path), _Listing, site.FORMAT
    ).files
    return [path for path in folder.iterdir() if path.name in listed and path.is_file()]
