"""Where things are kept, and how they are read and written safely."""

import os
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from workbench.kit.errors import InputError

Stored = TypeVar("Stored")

PACKAGE = Path(__file__).resolve().parents[1]
HOME_VARIABLE = "WORKBENCH_HOME"


def bundled(name: str) -> Path:
    """The shipped data, notebooks or dashboards: inside an installed package, or beside it in a checkout."""
    installed = PACKAGE / "bundled" / name
    return installed if installed.is_dir() else PACKAGE.parent / name


def home() -> Path:
    """The folder that the designer works in."""
    return Path(os.environ.get(HOME_VARIABLE) or Path.cwd()).resolve()


def shown(path: Path) -> str:
    """A path as short as it can be said."""
    folder = home()
    return str(path.relative_to(folder) if path.is_relative_to(folder) and path != folder else path)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {shown(path)}: {error.strerror}. Check the path.") from None
    if len(data) > limit:
        raise InputError(
            f"{shown(path)} is over {limit >> 20} MB, the most that is read. Is it the right file?"
        )
    return data


def write_atomically(files: Mapping[Path, bytes]) -> None:
    """Replace each file whole. None is touched until all the new contents are on disk."""
    drafts: dict[Path, Path] = {}
    path = Path()
    try:
        for path, data in files.items():
            target = path.resolve()
            target.parent.mkdir(parents=True, exist_ok=True)
            drafts[target] = draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.tmp")
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                draft.chmod(target.stat().st_mode)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise InputError(
            f"Cannot save {shown(path)}: {error.strerror}. Close it in other programs, or save somewhere else."
        ) from None
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


@contextmanager
def scratch_beside(target: Path, verb: str, cure: str) -> Iterator[Path]:
    """A hidden folder in which to build `target`. Whatever is still there afterwards is removed."""
    scratch = target.with_name(f".{secrets.token_hex(4)}.tmp")
    try:
        yield scratch
    except OSError as error:
        raise InputError(f"Cannot {verb} {shown(target)}: {error.strerror}. {cure}") from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


class _Versioned(msgspec.Struct):
    format: int


def decode_versioned(data: bytes, place: str, kind: type[Stored], newest: int) -> Stored:
    """Read one of the workbench's own JSON files."""
    data = data.removeprefix(b"\xef\xbb\xbf")
    try:
        version = msgspec.json.decode(data, type=_Versioned).format
        if version > newest:
            raise InputError(f"{place} has format {version}, from a newer workbench. Upgrade to open it.")
        return msgspec.json.decode(data, type=kind)
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(
            f"{place} cannot be read: {error}. Check that it is the right file, and whole."
        ) from None
