"""What playtesters write, checked and stored."""

import json
import re
from collections.abc import Mapping
from typing import NamedTuple

from workbench.designs.differences import differences
from workbench.designs.snapshot import DesignSnapshot
from workbench.drawing.moments import caption
from workbench.kit.declarations import Value
from workbench.kit.errors import InputError, pick
from workbench.playtest.store import Store, now
from workbench.playtest.tables import Table

LONGEST_NAME = 40
LONGEST_TEXT = 2000
MOST_CHANGES = 100
_LONGEST_CELL = 500
STARS = range(1, 6)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


class Note(NamedTuple):
    name: str
    text: str


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text).strip()


def tidied(text: str, what: str, longest: int) -> str:
    if len(text) > longest:
        raise InputError(
            f"Sorry, {what} can have at most {longest:,} letters, and this has {len(text):,}. Please shorten it."
        )
    return printable(text)


def name_of(text: str) -> str:
    return " ".join(tidied(text, "a name", LONGEST_NAME).split())


def note_of(name: str, text: str, *, needs_text: bool = False) -> Note:
    note = Note(name_of(name), tidied(text, "a comment", LONGEST_TEXT))
    if needs_text and not note.text:
        raise InputError("The comment is empty. Write a few words first.")
    return note


def comment_on_card(store: Store, snapshot: DesignSnapshot, card: str, note: Note, version: str = "") -> None:
    card = pick("card", card, snapshot.names)
    with store.writing():
        store.add(
            "comments",
            sent=now(),
            version=version or store.label_of(snapshot),
            card=card,
            moment="",
            **note._asdict(),
        )


def comment_on_moment(store: Store, table: Table, seat: int, frame: int, note: Note) -> None:
    seen = table.recording.frames[frame]
    place = {
        "game": table.game,
        "seat": seat,
        "frame": frame,
        "moment": caption(seen, seat),
    }
    with store.writing():
        store.add(
            "comments", replacing=False, sent=now(), version=table.version, card="", **place | note._asdict()
        )


def rate(store: Store, table: Table, seat: int, stars: int, note: Note) -> None:
    """A seat's later rating replaces its earlier one."""
    if stars not in STARS:
        raise InputError("Choose from 1 to 5 stars.")
    row = {"game": table.game, "seat": seat, "sent": now(), "version": table.version, "stars": stars}
    with store.writing():
        store.add("ratings", replacing=True, **row | note._asdict())


def rating_of(store: Store, table: Table, seat: int) -> dict[str, object] | None:
    row = store.row("SELECT stars, text FROM ratings WHERE game = ? AND seat = ?", table.game, seat)
    return None if row is None else dict(row)


def check_count(changes: Mapping[str, Value]) -> None:
    if len(changes) > MOST_CHANGES:
        raise InputError(f"Sorry, a sandbox holds at most {MOST_CHANGES} changes. Undo some first.")


def check_changes(changes: Mapping[str, Value]) -> None:
    check_count(changes)
    for key, value in changes.items():
        tidied(str(value), "a card's text", _LONGEST_CELL)
        if key.strip().casefold().endswith(".name"):
            raise InputError("Cards keep their names here. Suggest a new one in a comment.")


def changes_between(shared: DesignSnapshot, edited: DesignSnapshot) -> dict[str, Value]:
    return {each.key: each.after for each in differences(shared, edited) if each.after is not None}


def suggested(shared: DesignSnapshot, edited: DesignSnapshot) -> dict[str, str]:
    """The columns of a suggestion that say what it changes."""
    if not (changes := changes_between(shared, edited)):
        raise InputError("There is nothing to suggest yet. Change a card or a setting first.")
    return {"changes": json.dumps(changes), "notes": json.dumps([*map(str, differences(shared, edited))])}


def suggest(store: Store, shared: DesignSnapshot, edited: DesignSnapshot, note: Note) -> None:
    row = suggested(shared, edited) | {"sent": now(), "version": store.label_of(shared)}
    with store.writing():
        store.add("suggestions", replacing=False, **row | note._asdict())
