"""The compiler's cache on disk. Files are named by a hash of their key, and a damaged one is only a miss."""

import contextlib
import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from workbench.designs.files import write_atomically
from workbench.kit.errors import WorkbenchError

CACHE_VARIABLE = "WORKBENCH_CACHE"
COMPILED_PACKAGES = ("kit", "engine", "bots", "compiler")
"""An edit to any of these invalidates the cache. Nothing else of the workbench is compiled into a game."""
_FORMAT = b"playtest-workbench cache, format 1\n"
_MOST_FILES = 1500


def has(key: str) -> bool:
    """A quick guess: the file may still turn out to be damaged."""
    return os.access(_path_for(key), os.R_OK)


def read(key: str) -> bytes | None:
    path = _path_for(key)
    with contextlib.suppress(OSError):
        stored = path.read_bytes()
        contents = stored[len(_header(path, b"")) :]
        if stored == _header(path, contents) + contents:
            with contextlib.suppress(OSError):
                os.utime(path)
            return contents
    return None


def write(key: str, contents: bytes) -> None:
    """A cache that cannot be written only costs time. The least recently used files are removed."""
    path = _path_for(key)
    with contextlib.suppress(WorkbenchError, OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically({path: _header(path, contents) + contents})
        for old in sorted(path.parent.glob("*.compiled"), key=lambda file: -file.stat().st_mtime)[
            _MOST_FILES:
        ]:
            old.unlink()


@contextlib.contextmanager
def locked(key: str) -> Iterator[None]:
    """Wait for any other process that is making this entry. Keys share 256 lock files, which stay."""
    from filelock import FileLock

    path = _path_for(key)
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(FileLock(path.parent / "locks" / path.name[:2]))
        yield


def folder() -> Path:
    return Path(
        os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("playtest-workbench", appauthor=False)
    )


def _path_for(key: str) -> Path:
    return Path(folder(), f"{hashlib.sha256(_FORMAT + key.encode()).hexdigest()[:40]}.compiled")


def _header(path: Path, contents: bytes) -> bytes:
    """The format, and a checksum of the name and contents."""
    return _FORMAT + hashlib.sha256(path.name.encode() + contents).digest()
