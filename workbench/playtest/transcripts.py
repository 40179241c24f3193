"""A stored game as plain data, which can travel in a link or a file and be stored again elsewhere."""

import base64
import hashlib
import json
import zlib
from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from workbench.bots.learned.agents import LEVELS
from workbench.designs import decks_and_maps, edits, files
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import PERSON
from workbench.kit.declarations import Value
from workbench.kit.errors import InputError
from workbench.matches.recording import Recording, replayed
from workbench.playtest import feedback, tables
from workbench.playtest.store import Store

FORMAT = 1
LARGEST = 8 << 20

Packed = TypeVar("Packed")
Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
Words = Annotated[str, Meta(max_length=300)]


class Transcript(Struct):
    """Its design and seed tell it from every other game."""

    design: Digest
    seed: int
    began: Words
    players: list[Words]
    names: list[Words]
    chosen: dict[Words, Words]
    changes: dict[Words, Value]
    moves: list[int]
    check: Words
    """A hash of the moves' labels."""


class Turn(Struct):
    """What one player sends to the next."""

    format: int
    game: Transcript
    seat: int


def code_of(value: Struct) -> str:
    """Short, and safe in a link."""
    return base64.urlsafe_b64encode(zlib.compress(msgspec.json.encode(value), 9)).decode().rstrip("=")


def from_code(code: str, kind: type[Packed]) -> Packed:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(f"{code}=="), LARGEST)
    except (ValueError, zlib.error):
        data = b""
    if not unpacker.eof:
        raise InputError("This link is cut short or damaged. Ask for it again, and copy the whole of it.")
    return files.decode_versioned(data, "This link", kind, FORMAT)


def time_of(text: str) -> str:
    try:
        time = datetime.fromisoformat(text).astimezone(UTC)
    except (ValueError, OverflowError):
        time = None
    if time is None or not 1970 <= time.year < 2200:
        raise InputError(f"{text[:40]!r} is not a time.")
    return time.isoformat(timespec="seconds")


def transcript_of(store: Store, game: Any) -> Transcript:
    """`game` is a row of `games`."""
    moves = store.rows("SELECT pick, label FROM moves WHERE game = ? ORDER BY number", game["id"])
    players = json.loads(game["players"])
    names = [""] * len(players)
    for link in store.rows("SELECT seats, name FROM links WHERE game = ? AND name != ''", game["id"]):
        for seat in tables.seats_in(link["seats"]):
            names[seat] = link["name"]
    return Transcript(
        game["digest"],
        game["seed"],
        game["began"],
        players,
        names,
        json.loads(game["chosen"]),
        json.loads(game["changes"]),
        [move["pick"] for move in moves],
        _check_of([move["label"] for move in moves]),
    )


def played(game: Transcript, design: DesignSnapshot) -> Recording:
    """Play it again, with every move checked by the rules."""
    feedback.check_changes(game.changes)
    design = decks_and_maps.with_choices(edits.change(design, game.changes), game.chosen)
    is_seated = len(game.players) == len(game.names) == design.seats and PERSON in game.players
    if not (is_seated and {*game.players} <= {PERSON, *LEVELS} and 0 <= game.seed < 1 << 63):
        raise InputError("Its players or its seed are not those of a published game.")
    try:
        recording = replayed([(0, design)], game.seed, [None] * design.seats, game.moves)
    except InputError:
        recording = None
    if recording is None or _check_of(recording.labels) != game.check:
        raise InputError("Its moves do not give the game that was played.")
    return recording


def stored_as(store: Store, game: Transcript) -> Any:
    """Its row of `games`, or None. The store may have more of its moves or fewer, but no others."""
    seed = game.seed if 0 <= game.seed < 1 << 63 else -1
    row = store.row("SELECT * FROM games WHERE digest = ? AND seed = ?", game.design, seed)
    if row is not None:
        known = transcript_of(store, row)
        shared = min(len(known.moves), len(game.moves))
        here, there = (
            (each.moves[:shared], each.players, each.chosen, each.changes) for each in (known, game)
        )
        if here != there:
            raise InputError(
                "It has other moves than the same game has here, so someone has taken a move back."
            )
    return row


def store_game(store: Store, game: Transcript, progress: tables.Progress, version: str) -> tuple[int, bool]:
    """Within `writing`: add a game, or the moves that the store lacks. Returns its number, and whether any was new."""
    row, names = stored_as(store, game), [feedback.name_of(name) for name in game.names]
    number = row["id"] if row else _add(store, game, version)
    stored = store.row("SELECT count(*) FROM moves WHERE game = ?", number)[0]
    if is_new := row is None or stored < len(game.moves):
        tables.write_moves(store, number, progress, stored)
    for seat, name in enumerate(names):
        store.rows(
            "UPDATE links SET name = ? WHERE game = ? AND seats = ? AND name = ''", name, number, 1 << seat
        )
    return number, is_new


def _add(store: Store, game: Transcript, version: str) -> int:
    number = store.add(
        "games",
        began=time_of(game.began),
        version=version,
        digest=game.design,
        chosen=json.dumps(game.chosen),
        changes=json.dumps(game.changes),
        seed=game.seed,
        players=json.dumps(game.players),
    )
    for seat, player in enumerate(game.players):
        if player == PERSON:
            tables.add_link(store, number, [seat])
    return number


def _check_of(labels: list[str]) -> str:
    return hashlib.sha256(json.dumps(labels).encode()).hexdigest()[:12]
