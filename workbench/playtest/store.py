"""One design's playtests, in SQLite. Every visitor's process has it open at once."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from workbench.designs import versions
from workbench.designs.files import shown, write_atomically
from workbench.designs.folders import PLAYTESTS
from workbench.designs.snapshot import DesignSnapshot
from workbench.kit.errors import InputError

FORMAT = 1
FILE = "playtests.sqlite"
_KEPT_DESIGNS = "designs"
_PATIENCE_SECONDS = 20
_MOST_ROWS = 20_000
_SCHEMA = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY, began TEXT NOT NULL, version TEXT NOT NULL, digest TEXT NOT NULL,
    chosen TEXT NOT NULL, changes TEXT NOT NULL, seed INTEGER NOT NULL, players TEXT NOT NULL,
    result TEXT NOT NULL DEFAULT '', winners INTEGER NOT NULL DEFAULT 0, rounds INTEGER NOT NULL DEFAULT 0,
    to_move INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE moves (
    game INTEGER NOT NULL REFERENCES games, number INTEGER NOT NULL, made TEXT NOT NULL,
    seat INTEGER NOT NULL, pick INTEGER NOT NULL, label TEXT NOT NULL, PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE plays (
    game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL, card TEXT NOT NULL, UNIQUE (game, seat, card)
);
CREATE TABLE links (
    secret TEXT PRIMARY KEY, game INTEGER NOT NULL REFERENCES games, seats INTEGER NOT NULL,
    is_host INTEGER NOT NULL, name TEXT NOT NULL DEFAULT ''
);
CREATE TABLE sitters (visitor TEXT NOT NULL, secret TEXT NOT NULL REFERENCES links, PRIMARY KEY (visitor, secret));
CREATE TABLE comments (
    id INTEGER PRIMARY KEY, sent TEXT NOT NULL, version TEXT NOT NULL, name TEXT NOT NULL, text TEXT NOT NULL,
    card TEXT NOT NULL, game INTEGER REFERENCES games, seat INTEGER, frame INTEGER, moment TEXT NOT NULL
);
CREATE TABLE ratings (
    game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL, sent TEXT NOT NULL, version TEXT NOT NULL,
    name TEXT NOT NULL, text TEXT NOT NULL, stars INTEGER NOT NULL, PRIMARY KEY (game, seat)
);
CREATE TABLE suggestions (
    id INTEGER PRIMARY KEY, sent TEXT NOT NULL, version TEXT NOT NULL, name TEXT NOT NULL, text TEXT NOT NULL,
    changes TEXT NOT NULL, notes TEXT NOT NULL
);
CREATE INDEX links_of_a_game ON links (game)
"""
"""`seats`, `winners` and `to_move` are seats, as bits. `chosen`, `changes`, `players` and `notes` are JSON."""


class StoreError(InputError):
    """A failure of the store. Its message contains a path, so visitors are shown `for_visitors` instead."""

    for_visitors = (
        "That could not be saved or read just now, and nothing was changed. Try again, or tell the designer."
    )


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def empty_store() -> bytes:
    with closing(sqlite3.connect(":memory:")) as empty:
        empty.executescript(f"{_SCHEMA}; PRAGMA user_version = {FORMAT}")
        return empty.serialize()


class Store:
    """Nothing is made on disk until something is written."""

    def __init__(self, design_folder: Path) -> None:
        self.folder = design_folder / PLAYTESTS
        self._path = self.folder / FILE
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.RLock()

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._guarded():
            return self._connected().execute(query, values).fetchall() if self._path.exists() else []

    def row(self, query: str, *values: object) -> Any:
        return next(iter(self.rows(query, *values)), None)

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Nobody else writes meanwhile, and all of it is on disk when the block ends, or none."""
        with self._guarded(), self._connected() as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def add(self, table: str, *, replacing: bool = False, **values: object) -> int:
        """Within `writing`. The names come from the workbench, and only the values from visitors."""
        connection = self._connected()
        if connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0] >= _MOST_ROWS:
            raise InputError(f"The designer's inbox has no room for more {table}. Please let them know.")
        verb, holes = "REPLACE" if replacing else "INSERT", ", ".join("?" * len(values))
        query = f"{verb} INTO {table} ({', '.join(values)}) VALUES ({holes})"
        return connection.execute(query, tuple(values.values())).lastrowid or 0

    def digest_of(self, snapshot: DesignSnapshot) -> str:
        return versions.digest_of(snapshot)

    def label_of(self, snapshot: DesignSnapshot) -> str:
        return versions.label_of(snapshot)

    def label_in_words(self, label: str) -> str:
        return versions.label_in_words(label, versions.readable_in(self.folder.parent)[0])

    def keep(self, snapshot: DesignSnapshot) -> Path:
        """Within `writing`: copy a design, so that its games can be played again whatever becomes of it."""
        if not (kept := self.folder / _KEPT_DESIGNS / self.digest_of(snapshot)).is_dir():
            try:
                versions.write_copy(snapshot, kept, {})
            except InputError as error:
                raise StoreError(str(error)) from None
        return kept

    def kept(self, digest: str, current: DesignSnapshot) -> DesignSnapshot:
        if digest == self.digest_of(current):
            return current
        return versions.read_copy(self.folder / _KEPT_DESIGNS / digest, current)

    def close(self) -> None:
        with self._lock:
            if self._connection is not None:
                self._connection.close()
            self._connection = None

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except (sqlite3.Error, OSError) as error:
            raise StoreError(
                f"{shown(self._path)} cannot be used: {error}. Check that its disk has room, or restore it from a copy."
            ) from None

    def _connected(self) -> sqlite3.Connection:
        if self._connection is None:
            if not self._path.exists():
                self._create()
            connection = sqlite3.connect(
                self._path, _PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
            )
            connection.row_factory = sqlite3.Row
            try:
                self._prepare(connection)
            except BaseException:
                connection.close()
                raise
            self._connection = connection
        return self._connection

    def _prepare(self, connection: sqlite3.Connection) -> None:
        connection.execute("PRAGMA synchronous = FULL")
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            raise StoreError(
                f"{shown(self._path)} has format {version}, from a newer workbench. Upgrade to open it."
            )
        if version < FORMAT:
            raise StoreError(
                f"{shown(self._path)} has been emptied or overwritten, so its games and comments are gone. "
                "Restore it from a copy, or delete it to start a new inbox."
            )
        # Release 0.1 used WAL, which fails on a network drive. Only a lone connection can leave that mode.
        with suppress(sqlite3.OperationalError):
            connection.execute("PRAGMA journal_mode = DELETE")

    def _create(self) -> None:
        """Create the database atomically, so that an empty file always means lost data."""
        from filelock import FileLock

        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / ".lock", timeout=_PATIENCE_SECONDS):
            if not self._path.exists():
                # It holds seat links and people's words, which a repository should not publish.
                (self.folder / ".gitignore").write_text("*\n", encoding="utf-8")
                try:
                    write_atomically({self._path: empty_store()})
                except InputError as error:
                    raise StoreError(str(error)) from None
