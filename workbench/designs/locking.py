"""Several processes may have one design open: a notebook, the command line, and each dashboard page."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from workbench.designs import files, folders
from workbench.designs.files import shown
from workbench.designs.sheets.books import SUFFIXES
from workbench.kit.errors import InputError, WorkbenchError

Result = TypeVar("Result")

LOCK_FILE = ".workbench.lock"
_WAIT_SECONDS = 30.0
_READS = 20
_thread = threading.local()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other processes from saving to a folder. The system frees the lock of one that dies."""
    from filelock import FileLock, Timeout  # slow to import, and most commands never save

    held: set[Path] = vars(_thread).setdefault("folders", set())
    if folder in held:
        yield
        return
    with ExitStack() as stack:
        for new in reversed([each for each in (folder, *folder.parents) if not os.path.lexists(each)]):
            stack.callback(_quietly, os.rmdir, new)  # unless something was saved in it
        try:
            stack.enter_context(FileLock(folder / LOCK_FILE, timeout=_WAIT_SECONDS))
        except Timeout:
            raise InputError(
                f"Another program has been saving {shown(folder)} for {_WAIT_SECONDS:g} seconds. "
                "Let it finish or close it, then save again."
            ) from None
        except OSError as error:
            raise files.refusal("save", folder, error) from error
        # Removed while held, which filelock allows for. On Windows this fails, and filelock removes it.
        stack.callback(_quietly, os.unlink, folder / LOCK_FILE)
        held.add(folder)
        stack.callback(held.discard, folder)
        yield


def between_saves(folder: Path, read: Callable[[], Result]) -> Result:
    """Read again if the files changed meanwhile. This takes no lock, so the folder may be read-only."""
    for _ in range(_READS):
        before = _stamp(folder)
        try:
            result = read()
        except WorkbenchError:
            if _stamp(folder) == before:
                raise
        else:
            if _stamp(folder) == before:
                return result
    raise InputError(f"{shown(folder)} keeps changing as it is read. Close the program that writes to it.")


def _stamp(folder: Path) -> set[object]:
    files.undo_broken_save(folder)  # which waits for a save that is under way
    stamp: set[object] = set()
    for path in folder.glob("[!.~]*"):
        if path.name == folders.DESIGN_FILE or path.suffix.lower() in SUFFIXES:
            with suppress(OSError):
                found = path.stat()
                stamp.add((path.name, found.st_ino, found.st_mtime_ns, found.st_size))
    return stamp


def _quietly(remove: Callable[[Path], None], path: Path) -> None:
    with suppress(OSError):
        remove(path)
