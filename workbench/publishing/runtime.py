"""Pyodide's core, which is Python for a browser: fetched once, or taken from a folder."""

import hashlib
import shutil
import subprocess
import tarfile
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from workbench.compiler import cache
from workbench.designs import files
from workbench.kit.errors import InputError

VERSION = "314.0.8"
ADDRESS = f"https://cdn.jsdelivr.net/npm/pyodide@{VERSION}/"
HASHES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
_LARGEST_FILE = 50 << 20
_PATIENCE_SECONDS = 120

Runtime = dict[str, bytes]


def runtime_from(folder: Path | None) -> Runtime:
    return _fetched() if folder is None else _in_folder(folder.expanduser().resolve())


def _in_folder(folder: Path) -> Runtime:
    """Any release in the series will do. An unpacked download has its files one level down."""
    series = VERSION.partition(".")[0]
    for each in (folder, folder / "package", folder / "pyodide"):
        if all((each / name).is_file() for name in HASHES):
            found = {name: files.read_bytes(each / name, _LARGEST_FILE) for name in HASHES}
            if not (
                found["pyodide.asm.wasm"].startswith(b"\0asm")
                and f'"{series}.'.encode() in found["pyodide.mjs"]
            ):
                raise InputError(
                    f"{files.shown(each)} is not a whole Pyodide {series}. Unpack version {VERSION} there."
                )
            return found
    lacking = next(name for name in HASHES if not (folder / name).is_file())
    raise InputError(
        f"{files.shown(folder)} has no {lacking}. Give the folder where Pyodide {VERSION} is unpacked."
    )


def _fetched() -> Runtime:
    kept = cache.folder() / f"pyodide-{VERSION}"
    sources: dict[str, Callable[[], Runtime]] = {
        "": lambda: {name: (kept / name).read_bytes() for name in HASHES},
        "npm": _from_npm,
        ADDRESS: _downloaded,
    }
    problems = []
    for place, read in sources.items():
        try:
            found = read()
        except (OSError, HTTPException, KeyError, subprocess.SubprocessError, tarfile.TarError) as error:
            problems.append(f"{place} failed ({getattr(error, 'reason', type(error).__name__)})")
            continue
        if all(hashlib.sha256(found[name]).hexdigest() == wanted for name, wanted in HASHES.items()):
            if place:
                files.write_atomically({kept / name: data for name, data in found.items()})
            return found
        problems.append(f"{place} gave files with the wrong hash")
    raise InputError(
        f"A site needs Pyodide {VERSION}, which is fetched once, but {problems[-1]}. Connect to the internet and "
        "try again. Or unpack pyodide-core from github.com/pyodide/pyodide/releases, and give its folder as --runtime."
    )


def _from_npm() -> Runtime:
    """Where npm is installed, it knows the network's mirrors and proxies."""
    with TemporaryDirectory() as scratch:
        command = [
            shutil.which("npm") or "npm",
            "pack",
            f"pyodide@{VERSION}",
            "--fetch-retries=0",
            "--ignore-scripts",
        ]
        subprocess.run(command, cwd=scratch, capture_output=True, check=True, timeout=_PATIENCE_SECONDS)
        with tarfile.open(Path(scratch, f"pyodide-{VERSION}.tgz")) as archive:
            members = {name: archive.extractfile(f"package/{name}") for name in HASHES}
            return {name: member.read(_LARGEST_FILE) if member else b"" for name, member in members.items()}


def _downloaded() -> Runtime:
    found = {}
    for name in HASHES:
        with urlopen(ADDRESS + name, timeout=_PATIENCE_SECONDS) as answer:
            found[name] = answer.read(_LARGEST_FILE)
    return found
