"""Cards as JSON: a list of objects, an object of such lists, objects by name, or one object a line."""

import json
import re
from collections.abc import Mapping
from typing import Any

from workbench.designs.sheets.delimited import headings_to_write
from workbench.designs.sheets.grids import Grid, Line, Patch, UnsafePatchError, check_size, line_of, some
from workbench.designs.snapshot import CardList
from workbench.kit.declarations import Spec, Value
from workbench.kit.errors import InputError


def looks_like_json(text: str) -> bool:
    return bool(re.match(r'\s*(\{\s*["}]|\[\s*[\[{\]])', text))


def read_grids(text: str, place: str) -> list[Grid]:
    document = _parsed(text, place)
    if isinstance(document, list):
        return [_grid(document, "", place)]
    if isinstance(document, dict):
        lists = {
            key: value
            for key, value in document.items()
            if isinstance(value, list) and value and isinstance(value[0], dict | list)
        }
        if lists:
            return [_grid(value, key, place) for key, value in lists.items()]
        if len(document) == 1 and _is_by_name(inner := next(iter(document.values()))):
            document = inner
        if _is_by_name(document):
            named = any(key.casefold() == "name" for card in document.values() for key in card)
            return [
                _grid([{"key" if named else "name": key} | card for key, card in document.items()], "", place)
            ]
    raise InputError(
        f'{place} holds no cards. It needs a list of objects, as in [{{"name": "Imp", "cost": 1}}].'
    )


def _is_by_name(document: object) -> bool:
    return (
        isinstance(document, dict)
        and bool(document)
        and all(isinstance(card, dict) for card in document.values())
    )


def _parsed(text: str, place: str) -> Any:
    def unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            seen: set[str] = set()
            twice = next(key for key, _ in pairs if key in seen or seen.add(key))  # type: ignore[func-returns-value]
            raise InputError(f"{place} has the key {twice!r} twice in one object. Remove one.")
        return found

    try:
        try:
            return json.loads(text, object_pairs_hook=unrepeated)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            try:
                return [
                    json.loads(line, object_pairs_hook=unrepeated)
                    for line in text.split("\n")
                    if line.strip()
                ]
            except json.JSONDecodeError:
                raise error from None
    except json.JSONDecodeError as error:
        raise InputError(
            f"{place}, line {error.lineno}, column {error.colno}: this is not valid JSON ({error.msg}). "
            "Look there for a comment, a stray comma or a missing quote."
        ) from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError(
            f"{place} is nested too deeply, or holds a vast number. Is it the right file?"
        ) from None


def _grid(entries: list[Any], name: str, place: str) -> Grid:
    """The keys count as row 0, so that a card's row is its place in the list."""
    check_size(len(entries), 1, place)
    if entries and all(isinstance(entry, list) for entry in entries):
        check_size(len(entries), max(map(len, entries)), place)
        lines = (line_of(number, [*map(_text, entry)]) for number, entry in enumerate(entries, 1))
        return Grid([line for line in lines if line], name)
    if strays := [str(number) for number, entry in enumerate(entries, 1) if not isinstance(entry, dict)]:
        raise InputError(f"{place}: each card must be an object in braces, and entry {some(strays)} is not.")
    keys = _keys(entries)
    check_size(len(entries), len(keys), place)
    cards = (
        line_of(number, [_text(entry.get(key)) for key in keys]) for number, entry in enumerate(entries, 1)
    )
    return Grid(
        [Line(0, [_text(key).strip() for key in keys]), *filter(None, cards)], name, is_plain_table=True
    )


def _keys(entries: list[dict[str, Any]]) -> list[str]:
    return list(dict.fromkeys(key for entry in entries for key in entry))


def _text(value: object) -> str:
    text = "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text.encode(errors="replace").decode()  # JSON can spell half a character


def patched(text: str, name: str, patch: Patch) -> str:
    try:
        document = json.loads(text)
    except ValueError:
        document = None
    entries = document.get(name) if isinstance(document, dict) else document
    if not (isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)):
        raise UnsafePatchError("only a list of objects is changed in place")
    keys = dict(enumerate(_keys(entries))) | {at: str(key) for at, key in patch.cells.get(0, {}).items()}

    def keyed(cells: Mapping[int, Value]) -> dict[str, Value]:
        return {keys[column]: value for column, value in cells.items()}

    changed = [*map(keyed, patch.added.get(0, []))]
    for number, entry in enumerate(entries, 1):
        if number not in patch.removed:
            changed.append(entry | keyed(patch.cells.get(number, {})))
        changed += map(keyed, patch.added.get(number, []))
    entries[:] = changed
    indent = re.search(r"\n([ \t]+)", text)
    written = json.dumps(document, ensure_ascii=False, indent=indent[1] if indent else None) + "\n"
    written = written.replace("\n", "\r\n") if "\r\n" in text else written
    return written.encode(errors="backslashreplace").decode()


def json_bytes(cards: CardList, specs: Mapping[str, Spec]) -> bytes:
    headings = headings_to_write(cards, specs)
    entries = [{heading: row[key] for key, heading in headings.items()} for row in cards.rows]
    return (json.dumps(entries, ensure_ascii=False, indent=2) + "\n").encode()
