"""Files named by a hash of what they were made from. Each is sealed, so a damaged one is only a miss."""

import contextlib
import hashlib
import os
from pathlib import Path

import platformdirs

from workbench.designs.files import write_atomically
from workbench.kit.errors import WorkbenchError

CACHE_VARIABLE = "WORKBENCH_CACHE"
_FORMAT = b"playtest-workbench cache, format 1\n"
_MOST_FILES = 400


def read(key: str) -> bytes | None:
    path = _path_for(key)
    with contextlib.suppress(OSError):
        stored = path.read_bytes()
        contents = stored[len(_seal(path, b"")) :]
        if stored == _seal(path, contents) + contents:
            with contextlib.suppress(OSError):
                os.utime(path)
            return contents
    return None


def write(key: str, contents: bytes) -> None:
    """A cache that cannot be written only costs time. The files used least lately make room."""
    path = _path_for(key)
    with contextlib.suppress(WorkbenchError, OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically({path: _seal(path, contents) + contents})
        for old in sorted(path.parent.glob("*.compiled"), key=lambda file: -file.stat().st_mtime)[
            _MOST_FILES:
        ]:
            old.unlink()


def _path_for(key: str) -> Path:
    folder = os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir(
        "playtest-workbench", appauthor=False
    )
    return Path(folder, f"{hashlib.sha256(_FORMAT + key.encode()).hexdigest()[:40]}.compiled")


def _seal(path: Path, contents: bytes) -> bytes:
    return _FORMAT + hashlib.sha256(path.name.encode() + contents).digest()
