"""Where things are kept, and how they are read and written safely."""

import errno
import hashlib
import io
import os
import re
import secrets
import shutil
import time
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath
from typing import Annotated, TypeVar

import msgspec

from workbench.kit.errors import InputError

Stored = TypeVar("Stored")

PACKAGE = Path(__file__).resolve().parents[1]
HOME_VARIABLE = "WORKBENCH_HOME"
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)
_JOURNAL = ".workbench-saving.json"
_CLAIMED_JOURNAL = ".workbench-undoing.json"
_JOURNAL_FORMAT = 1
_LITTER = ".workbench-"
_LITTER_SECONDS = 600
_SLOWEST_SAVE_SECONDS = 3.0
_PAUSE_SECONDS = 0.05
_RETRIES = 10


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


def with_plain_newlines(text: bytes) -> bytes:
    """Git may change the ends of lines."""
    return text.replace(b"\r\n", b"\n")


def is_reserved(name: str) -> bool:
    """Whether Windows keeps a file's name for a device. A design must open there, wherever it was made."""
    return bool(_DEVICE.fullmatch(name.partition(".")[0].strip()))


def folded(name: str) -> str:
    """Normalise case and accents, so that names which are one file on Windows or macOS compare equal."""
    return unicodedata.normalize("NFC", name).casefold()


class _Change(msgspec.Struct):
    path: str
    before: bytes | None
    after: str | None
    """A hash of the new contents. In `before` and `after`, None means that the file does not exist."""


class _Journal(msgspec.Struct):
    """Lies beside several files while they are replaced, so that a save which is cut short can be undone."""

    format: int
    token: Annotated[str, msgspec.Meta(pattern=r"\A\w+\Z")]
    """Part of the name of each of this save's staged files."""
    changes: list[_Change]


def write_atomically(files: Mapping[Path, bytes | None]) -> None:
    """Replace all the files, or none. Those given None are removed.

    If the process dies half way, `undo_broken_save` on the folder that they share puts the old ones back.
    """
    # Removals come first: where case is ignored, a new file may have the name of one that goes.
    files = {path.absolute(): files[path] for path in sorted(files, key=lambda path: files[path] is not None)}
    if not files:
        return
    path, token = next(iter(files)), secrets.token_hex(4)
    staged_files: dict[Path, Path] = {}
    journal = Path(os.path.commonpath([each.parent for each in files]), _JOURNAL)
    undo_broken_save(journal.parent)
    try:
        for folder in {each.parent for each in files}:
            _sweep(folder)
        changes = []
        for path, data in files.items():
            if data is not None:
                staged_files[path] = _staged_file_for(path, f"{token}-{len(staged_files)}")
                _fill(staged_files[path], data, path)
            if len(files) > 1:
                changes.append(
                    _Change(path.relative_to(journal.parent).as_posix(), _found(path), _hash(data))
                )
        if changes:
            staged_files[journal] = _staged_file_for(journal, token)
            _fill(
                staged_files[journal], msgspec.json.encode(_Journal(_JOURNAL_FORMAT, token, changes)), journal
            )
            _put(staged_files[journal], journal)
        for path in files:
            _put(staged_files.get(path), path)
        if changes:
            journal.unlink()
            _flush(journal.parent)
    except BaseException as error:
        _remove(staged_files.values())
        if journal in staged_files:
            with suppress(InputError):  # the journal stays, for whoever opens the folder next
                undo_broken_save(journal.parent, patient=False)
        if isinstance(error, FileNotFoundError) and journal in staged_files:
            raise InputError(
                f"Cannot save {shown(journal.parent)}: another program interfered. Save again."
            ) from None
        if isinstance(error, OSError):
            raise refusal("save", path, error) from error
        raise


def undo_broken_save(folder: Path, patient: bool = True) -> None:
    """A file that someone has changed since is left as they made it."""
    saving, path = folder / _JOURNAL, folder / _CLAIMED_JOURNAL
    with suppress(OSError, ValueError):
        for _ in range(round(_SLOWEST_SAVE_SECONDS / _PAUSE_SECONDS) * patient):
            if time.time() - saving.stat().st_mtime > _SLOWEST_SAVE_SECONDS:
                break
            time.sleep(_PAUSE_SECONDS)  # another process may be saving just now
    try:
        if os.path.isfile(saving):  # noqa: PTH113 (Path.is_file raises at a name that is too long)
            with suppress(FileNotFoundError):
                rename(saving, path)  # a save that is still running then finds it gone, and fails
        if os.path.isfile(path):  # noqa: PTH113
            with suppress(FileNotFoundError):  # another process has undone it
                _undo(path)
    except OSError as error:
        raise refusal("undo a save that was cut short in", folder, error) from error


def _undo(path: Path) -> None:
    try:
        journal = decode_versioned(path.read_bytes(), shown(path), _Journal, _JOURNAL_FORMAT)
    except InputError as error:
        raise InputError(
            f"{error} It is left from a save that was cut short: check the design, and delete it."
        ) from None
    changes = [(path.parent / each.path, each) for each in journal.changes if is_within(each.path)]
    for place in {path.parent, *(_followed(target).parent for target, _ in changes)}:
        _remove(place.glob(f"{_LITTER}{journal.token}*.tmp"))
    for target, change in reversed(changes):
        if _hash(_found(target)) == change.after != _hash(change.before):
            staged_file = None if change.before is None else _staged_file_for(target, secrets.token_hex(4))
            if staged_file:
                _fill(staged_file, change.before or b"", target)
            _put(staged_file, target)
    _put(None, path)


def is_within(name: str) -> bool:
    """Whether a stored path keeps to its folder, on any system."""
    path = PureWindowsPath(name)
    return bool(path.parts) and not path.anchor and ".." not in path.parts and "\0" not in name


@contextmanager
def scratch_beside(target: Path, verb: str) -> Iterator[Path]:
    """A hidden folder in which to build `target`. Whatever is still there afterwards is removed."""
    scratch = target.with_name(f"{_LITTER}{secrets.token_hex(4)}.tmp")
    try:
        _sweep(target.parent)
        yield scratch
    except OSError as error:
        raise refusal(verb, target, error) from error
    except InputError as error:
        if isinstance(error.__cause__, OSError):  # its message names the scratch folder
            raise refusal(verb, target, error.__cause__) from error.__cause__
        raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def rename(source: Path, target: Path) -> None:
    """Windows refuses while either is open, as it often is for a moment to a virus scanner."""
    for _ in range(_RETRIES):
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(_PAUSE_SECONDS)
    source.replace(target)


def _staged_file_for(path: Path, token: str) -> Path:
    return _followed(path).parent / f"{_LITTER}{token}.tmp"


def _followed(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises RuntimeError at a loop of links


def _fill(staged_file: Path, data: bytes, like: Path) -> None:
    staged_file.parent.mkdir(parents=True, exist_ok=True)
    with staged_file.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if like.is_file():
        with suppress(OSError):  # not every disk keeps permissions
            staged_file.chmod(like.stat().st_mode)


def _put(staged_file: Path | None, path: Path) -> None:
    """Replace `path` with the staged file, or remove it if there is none. Flushes, in case the power fails."""
    if staged_file is None:
        path.unlink(missing_ok=True)
    else:
        rename(staged_file, path := _followed(path))
    _flush(path.parent)


def _flush(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and some disks cannot flush one
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _found(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _hash(data: bytes | None) -> str | None:
    return None if data is None else hashlib.sha256(data).hexdigest()


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def _sweep(folder: Path) -> None:
    """Remove what a process that died left behind."""
    with suppress(OSError):
        stale = time.time() - _LITTER_SECONDS
        _remove([path for path in folder.glob(f"{_LITTER}*.tmp") if path.stat().st_mtime < stale])


def refusal(verb: str, path: Path, error: OSError) -> InputError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        cure = "Make room on its disk, or choose another place."
    elif isinstance(error, PermissionError):
        cure = "Close it in other programs, or choose a place that you may write to."
    else:
        cure = "Choose another name or place."
    return InputError(f"Cannot {verb} {shown(path)}: {error.strerror or error}. {cure}")


class _Versioned(msgspec.Struct):
    format: int


class UnreadableFile(InputError):
    """It is another kind of file, or cut short. The message has the decoder's own words."""


def decode_versioned(data: bytes, place: str, kind: type[Stored], newest: int) -> Stored:
    """Read one of the workbench's own JSON files."""
    data = data.removeprefix(b"\xef\xbb\xbf")
    try:
        version = msgspec.json.decode(data, type=_Versioned).format
        if version > newest:
            raise InputError(f"{place} has format {version}, from a newer workbench. Upgrade to open it.")
        return msgspec.json.decode(data, type=kind)
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError) as error:
        raise UnreadableFile(
            f"{place} cannot be read: {error}. Check that it is the right file, and whole."
        ) from None


def zipped(contents: Mapping[str, bytes]) -> bytes:
    """The same contents give the same bytes."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in contents.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(
                entry, data, zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED
            )
    return file.getvalue()
