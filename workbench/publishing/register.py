"""`.published.json`: the name by which browsers know a design's site, and the editions that it has had."""

import secrets
from pathlib import Path

import msgspec

from workbench.designs import files
from workbench.playtest.transcripts import Digest

FILE = ".published.json"
FORMAT = 1


class Register(msgspec.Struct):
    format: int
    site: Digest
    """It stays the same wherever the site moves, as itch.io gives each upload a new address."""
    editions: dict[Digest, str] = {}
    """The label of each, by its design's digest. The latest is last."""


def read(folder: Path) -> Register:
    if not (path := folder / FILE).is_file():
        return Register(FORMAT, secrets.token_hex(8))
    return files.decode_versioned(files.read_bytes(path, 1 << 20), files.shown(path), Register, FORMAT)


def encoded(register: Register) -> bytes:
    return msgspec.json.format(msgspec.json.encode(register)) + b"\n"
