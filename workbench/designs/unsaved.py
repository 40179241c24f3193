"""Edits are copied to disk as they are made, so that a reload or a restart can offer them back."""

import secrets
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from workbench.designs import files, rulebook_edits
from workbench.designs.differences import differences
from workbench.designs.history import DesignHistory
from workbench.designs.merging import merge_of
from workbench.designs.snapshot import Band, CardList, DesignSnapshot, Origin
from workbench.designs.stored import checked_rows
from workbench.kit.declarations import Value
from workbench.kit.errors import InputError, WorkbenchError

FORMAT = 1
FOLDER = ".unsaved"
_LARGEST_FILE = 256 << 20
_MOST_LINES = 100

_writer = ThreadPoolExecutor(1, "unsaved edits")  # Python lets it finish before it exits


class _Import(msgspec.Struct):
    place: str
    path: str
    data: bytes
    suffix: str
    worksheet: str
    columns: dict[str, str]
    stamp: str
    in_code_page: bool
    link: str = ""


class _Sheet(msgspec.Struct):
    rows: list[dict[str, Value]]
    headings: dict[str, str]
    encoding: str
    imported: _Import | None = None


class _State(msgspec.Struct):
    settings: dict[str, Value]
    targets: dict[str, Band]
    sheets: dict[str, _Sheet]
    """Only those that were edited."""
    rulebook: str | None = None


class _File(msgspec.Struct):
    format: int
    time: datetime
    lines: list[str]
    """The edits in words, which can be read even if the rules no longer take them."""
    before: _State
    after: _State


@dataclass(frozen=True)
class Offer:
    """The edits that one page or notebook left. `time` is None if their file cannot be read."""

    key: str
    time: datetime | None
    lines: list[str]


class UnsavedEdits:
    """Keeps one history's edits in a file of its own, and offers those in any other."""

    def __init__(self, history: DesignHistory) -> None:
        self._history, self._name = history, f"{secrets.token_hex(6)}.json"
        self._written: Path | None = None
        self._waiting: Future[None] | None = None
        self._seen: tuple[DesignSnapshot, DesignSnapshot] | None = None
        self._saves, self._failed = history.saves, False
        self.offers = self._read_offers()
        """Newest first."""

    def keep(self) -> None:
        """Called after every change. A drag makes many, and only the last need be written."""
        history = self._history
        if self._saves != history.saves:
            self._saves, self.offers = history.saves, self._read_offers()
        if self._seen and self._seen[0] is history.base and self._seen[1] is history.current:
            return
        self._seen = (history.base, history.current)
        if self._waiting:
            self._waiting.cancel()
        self._waiting = _writer.submit(self._write, *self._seen, self._folder / self._name)

    def flush(self) -> None:
        """Wait until the edits so far are on disk."""
        _writer.submit(lambda: None).result()

    def restore(self, key: str) -> None:
        """They go on top of the design as it is now, as one step of undo."""
        history = self._history
        with history.lock:
            history.catch_up()
            if not (path := self._path_of(key)):
                return
            stored = _read(path)
            try:
                restored, notes = _applied(stored, history.current)
            except WorkbenchError as error:
                raise InputError(
                    f"These edits no longer fit the design. Make them by hand, then discard them.\n{error}"
                ) from None
            history.edit(lambda _: restored)
            self.keep()
            self._waiting = None  # a later edit must not cancel that write
            # After the write that `keep` queued, so that the edits are always in one file or the other.
            _writer.submit(lambda: None if self._failed else _remove(path))
            self._withdraw(key, notes)

    def discard(self, key: str) -> None:
        with self._history.lock:
            if path := self._path_of(key):
                _remove(path)
                self._withdraw(key, self._history.notes)

    @property
    def _folder(self) -> Path:
        return self._history.destination / FOLDER

    def _path_of(self, key: str) -> Path | None:
        """The file of the offered edits, or None if this page or another has already dealt with them."""
        if not any(offer.key == key for offer in self.offers):
            return None
        if (self._folder / key).is_file():
            return self._folder / key
        self._withdraw(key, ["Those edits have been saved, restored or discarded on another page."])
        return None

    def _withdraw(self, key: str, notes: list[str]) -> None:
        self.offers = [offer for offer in self.offers if offer.key != key]
        self._history.tell(self._history.trouble, notes)

    def _read_offers(self) -> list[Offer]:
        offers = []
        for path in self._folder.glob("[!.]*.json"):
            if path.name == self._name:
                continue
            try:
                stored = _read(path)
            except InputError as error:
                offers += [Offer(path.name, None, [str(error)])] * path.exists()
                continue
            if self._is_saved(stored):
                _remove(path)
            else:
                offers.append(Offer(path.name, stored.time, stored.lines))
        return sorted(offers, key=lambda offer: -offer.time.timestamp() if offer.time else 0)

    def _is_saved(self, stored: _File) -> bool:
        saved = self._history.saved
        try:
            return not self._history.trouble and _applied(stored, saved) == (saved, [])
        except WorkbenchError:
            return False

    def _write(self, base: DesignSnapshot, current: DesignSnapshot, path: Path) -> None:
        try:
            if current != base:
                files.write_atomically({path: msgspec.json.encode(_stored(base, current))})
        except Exception as error:  # nobody waits for this thread, so it must speak for itself
            if not self._failed:
                self._failed = True
                warning = f"Your edits will be lost on a reload unless you save them. {error}"
                self._history.tell(self._history.trouble, [warning])
            return
        kept = path if current != base else None
        if self._written not in (None, kept):
            _remove(self._written)
        self._written, self._failed = kept, False


def keep_edits(history: DesignHistory) -> None:
    """Start copying unsaved edits to disk. Only for a designer's own widgets, never a playtester's."""
    with history.lock:
        if history.is_followed and history.unsaved is None:
            history.unsaved = UnsavedEdits(history)
            history.tell(history.trouble, history.notes)


def unsaved_edits(history: DesignHistory) -> UnsavedEdits | None:
    return history.unsaved if isinstance(history.unsaved, UnsavedEdits) else None


def _read(path: Path) -> _File:
    return files.decode_versioned(files.read_bytes(path, _LARGEST_FILE), files.shown(path), _File, FORMAT)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
        path.parent.rmdir()


def _stored(base: DesignSnapshot, current: DesignSnapshot) -> _File:
    edited = [sheet for sheet, cards in current.sheets.items() if cards != base.sheets.get(sheet)]

    def state(snapshot: DesignSnapshot) -> _State:
        sheets = {
            sheet: _stored_sheet(cards, base.sheets.get(sheet, cards))
            for sheet, cards in snapshot.sheets.items()
            if sheet in edited
        }
        return _State(
            dict(snapshot.settings), dict(snapshot.targets), sheets, rulebook_edits.text_of(snapshot)
        )

    found = [*rulebook_edits.changed_sentences(base, current), *differences(base, current)]
    lines = [*map(str, found[:_MOST_LINES])] or ["The layout of a sheet or of the rulebook"]
    lines += [f"and {len(found) - _MOST_LINES:,} more"] * (len(found) > _MOST_LINES)
    return _File(FORMAT, datetime.now().astimezone(), lines, state(base), state(current))


def _stored_sheet(cards: CardList, base: CardList) -> _Sheet:
    sheet, origin = _Sheet([*map(dict, cards.rows)], dict(cards.headings), cards.encoding), cards.origin
    if origin and cards.stamp != base.stamp:
        sheet.imported = _Import(
            origin.place,
            str(origin.path or ""),
            origin.data,
            origin.suffix,
            origin.worksheet,
            dict(origin.columns),
            origin.stamp,
            origin.in_code_page,
            origin.link,
        )
    return sheet


def _applied(stored: _File, snapshot: DesignSnapshot) -> tuple[DesignSnapshot, list[str]]:
    """Also returns what the designer should know of edits that did not go in cleanly."""
    before, after = (_snapshot_of(state, snapshot) for state in (stored.before, stored.after))
    merge = merge_of(before, after, snapshot)
    return merge.mine, [
        *(f"Changed since, and your edit stands unless you undo: {clash}" for clash in merge.clashes),
        *(f"The rules now have no place for your edit: {edit}" for edit in merge.lost),
    ]


def _snapshot_of(state: _State, like: DesignSnapshot) -> DesignSnapshot:
    if state.rulebook is not None:
        like = rulebook_edits.with_rulebook(like, state.rulebook)
    sheets = dict(like.sheets)
    for name, sheet in state.sheets.items():
        if name not in sheets:
            raise InputError(f"The game no longer has a {name} sheet.")
        origin = sheets[name].origin
        if sheet.imported:
            path = Path(sheet.imported.path) if sheet.imported.path else None
            fields: dict[str, Any] = msgspec.structs.asdict(sheet.imported) | {"path": path}
            origin = Origin(**fields)
        rows = checked_rows(like.rules, name, sheet.rows)
        sheets[name] = CardList(
            rows, sheet.headings, sheets[name].separator, origin=origin, encoding=sheet.encoding
        )
    return replace(like, sheets=sheets, settings={**like.settings, **state.settings}, targets=state.targets)
