"""Where a design's weights are kept, and which of them it plays with."""

import hashlib
import os
import threading
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from workbench.bots.learned import weights as weight_files
from workbench.bots.learned.weights import Weights
from workbench.designs import files, folders
from workbench.designs.snapshot import DesignSnapshot
from workbench.designs.sources import sources_of
from workbench.designs.versions import digest_of
from workbench.kit.errors import InputError

_REMEMBERED = 24
_KEPT_UNPACKED = 2

_in_memory: OrderedDict[object, Weights] = OrderedDict()
_lock = threading.Lock()


class Found(NamedTuple):
    weights: Weights | None
    problem: str = ""
    """Why a file was passed over."""


def is_automatic() -> bool:
    """Whether `learned` trains in the background and becomes the default, without being asked for."""
    return os.environ.get("WORKBENCH_LEARNING", "").casefold() != "off"


def design_hash(snapshot: DesignSnapshot) -> str:
    return _once(snapshot, digest_of)


def rules_hash(snapshot: DesignSnapshot) -> str:
    return _once(snapshot, _hash_of_rules)


def _hash_of_rules(snapshot: DesignSnapshot) -> str:
    sources = sources_of(snapshot.rules)
    if snapshot.rulebook:  # to change one of its numbers is no more than to move a slider
        sources[folders.RULEBOOK] = snapshot.rulebook.outline.encode()
    texts = [files.with_plain_newlines(text) for _, text in sorted(sources.items())]
    name = folders.bundled_name(snapshot.rules) or snapshot.rules.__name__
    return hashlib.sha256(b"\0".join([name.encode(), *texts])).hexdigest()[:16]


def _once(snapshot: DesignSnapshot, hashed: Callable[[DesignSnapshot], str]) -> str:
    """A snapshot never changes, so it keeps the result, as it does for its own cached properties."""
    known: dict[str, str] = vars(snapshot)
    if hashed.__name__ not in known:
        known[hashed.__name__] = hashed(snapshot)
    return known[hashed.__name__]


def has_rules_of(weights: Weights, snapshot: DesignSnapshot) -> bool:
    return weights.record.rules == rules_hash(snapshot)


def fits(weights: Weights, snapshot: DesignSnapshot) -> bool:
    """Whether they were last trained on this very design."""
    return weights.record.design == design_hash(snapshot)


def own_file(snapshot: DesignSnapshot) -> Path:
    return folders.own_folder(snapshot) / folders.WEIGHTS


def find(snapshot: DesignSnapshot) -> Found:
    """Weights that fit the design if there are any, or else the designer's own, or else a bundled game's."""
    with _lock:
        if _in_memory and (unsaved := _in_memory.get((own_file(snapshot), design_hash(snapshot)))):
            return Found(unsaved)
    paths = [
        own_file(snapshot),
        *(folder / folders.WEIGHTS for folder in folders.shipped_folders(snapshot.rules)),
    ]
    found = [_read(path) for path in dict.fromkeys(paths)]
    usable = [each.weights for each in found if each.weights]
    best = next(
        (weights for weights in usable if len(usable) > 1 and fits(weights, snapshot)),
        usable[0] if usable else None,
    )
    return Found(best, next((each.problem for each in found[: 1 if best else None] if each.problem), ""))


def stamp(snapshot: DesignSnapshot) -> tuple[int, ...]:
    """It changes whenever the design's own file does."""
    return _stamp(own_file(snapshot))


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino


def _read(path: Path) -> Found:
    return _read_version(path, *version) if (version := _stamp(path)) else Found(None)


@lru_cache(maxsize=16)
def _read_version(path: Path, *stamp: int) -> Found:
    try:
        return Found(
            weight_files.decode(files.read_bytes(path, weight_files.LARGEST_FILE), files.shown(path))
        )
    except InputError as error:
        return Found(None, str(error))


def save(weights: Weights, snapshot: DesignSnapshot) -> Path:
    """A file that could not be read is set aside, as a later release may have written it."""
    path = own_file(snapshot)
    if _read(path).problem and path.is_file():
        with suppress(OSError):  # the write will report it
            path.replace(path.with_name(f"{path.name}.unread"))
    files.write_atomically({path: weight_files.encode(weights)})
    with _lock:
        _in_memory.pop((path, design_hash(snapshot)), None)
    return path


def remember(weights: Weights, snapshot: DesignSnapshot, base: Weights | None = None) -> None:
    """Until the process ends: the weights of a design that has no folder of its own, or those adapted from `base`."""
    with _lock:
        _in_memory[base or own_file(snapshot), design_hash(snapshot)] = weights
        if len(_in_memory) > _REMEMBERED:
            _in_memory.popitem(last=False)
        for older in [*_in_memory.values()][:-_KEPT_UNPACKED]:
            older.release_matrix()


def move_unsaved(before: DesignSnapshot, after: DesignSnapshot) -> None:
    """When a design is saved, weights that only this process had go to its folder."""
    if _in_memory and (unsaved := _in_memory.get((own_file(before), design_hash(before)))):
        save(unsaved, after)


def adapted(base: Weights, snapshot: DesignSnapshot) -> Weights | None:
    """`base` after it has adapted to a design, if it has."""
    with _lock:
        return base if fits(base, snapshot) else _in_memory.get((base, design_hash(snapshot)))
