"""What each of a designer's columns is for on a card, judged by its heading and its cells."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum

from workbench.designs.layouts.assets import key_of


class Role(Enum):
    STAT = "stat"
    CAPTION = "caption"
    KEYWORDS = "keywords"
    FLAG = "flag"
    """Yes or no. Its heading is a keyword."""
    TEXT = "text"
    FLAVOUR = "flavour"
    ART = "art"
    HIDDEN = "hidden"
    """The designer's own records, or what the card already says."""


_RECORDS = re.compile(
    r"\b(id|notes?|comments?|todo|status|artist|credits?|file|url|link|path|version|index|done|include|scale|implementation"
    r"|conception|icon|emoji|art|background|deck|nickname)\b"
)
_FLAVOUR = re.compile(r"flavou?r|lore|snark|quote|story|^info$")
_KEYWORDS = re.compile(r"\b(keywords?|traits?|sigils?|tags?|abilities)\b")
_KINDS = (
    "colour",
    "color",
    "suit",
    "faction",
    "guild",
    "temple",
    "element",
    "class",
    "type",
    "kind",
    "race",
    "worksheet",
    "rarity",
)
"""Headings that sort cards into kinds. The first that a sheet has gives the colour."""
_NUMBER = re.compile(r"[+−-]?[\d.,]+ ?%?|[xX*?]")
_FILE = re.compile(r"\.(png|jpe?g|webp|gif|bmp|svg)\b", re.IGNORECASE)
_YES, _NO = {"y", "yes", "true", "x", "✓"}, {"n", "no", "false"}
_LONGEST_STAT, _LONGEST_CAPTION, _MOST_CAPTIONS, _MOST_KINDS = 12, 24, 4, 24


def roles_of(columns: Mapping[str, Sequence[str]]) -> dict[str, Role]:
    """`columns` have a cell for every card. The name and the count get no role."""
    roles: dict[str, Role] = {}
    for key, cells in columns.items():
        if key not in ("name", "count"):
            role = _role_of(key, cells, columns.get("name", cells))
            is_one_too_many = role is Role.CAPTION and [*roles.values()].count(role) >= _MOST_CAPTIONS
            roles[key] = Role.STAT if is_one_too_many else role
    return roles


def _role_of(key: str, cells: Sequence[str], names: Sequence[str]) -> Role:
    filled, words = [cell for cell in cells if cell], spaced(key).casefold()
    if not filled:
        return Role.HIDDEN

    def mostly(found: int) -> bool:
        return 2 * found > len(filled)

    if key in ("text", "ability"):
        return Role.TEXT
    if mostly(sum(cell.startswith(("http://", "https://")) for cell in filled)):
        return Role.HIDDEN
    if key == "image" or mostly(sum(bool(_FILE.search(cell)) for cell in filled)):
        return Role.ART
    if _RECORDS.search(words) or mostly(
        sum(
            bool(key_of(cell)) and key_of(cell) == key_of(name)
            for cell, name in zip(cells, names, strict=False)
        )
    ):
        return Role.HIDDEN
    if {cell.casefold() for cell in filled} <= _YES | _NO:
        return Role.FLAG
    if key in ("cost", "attack", "health") or mostly(sum(bool(_NUMBER.fullmatch(cell)) for cell in filled)):
        return Role.STAT
    if _FLAVOUR.search(words):
        return Role.FLAVOUR
    if _KEYWORDS.search(words):
        return Role.KEYWORDS
    longest, is_a_kind = max(map(len, filled)), words in (*_KINDS, "subtype", "tribe", "tribes", "tier")
    is_repeated = 3 * len(set(filled)) <= len(filled) and 2 * len(filled) > len(cells)
    if longest <= _LONGEST_CAPTION * (1 + is_a_kind) and (
        is_a_kind
        or (is_repeated and min(map(len, filled)) > 2 and not any(map(str.isdigit, "".join(filled))))
    ):
        return Role.CAPTION
    return Role.STAT if longest <= _LONGEST_STAT else Role.TEXT


def colouring_column(columns: Mapping[str, Sequence[str]], roles: Mapping[str, Role]) -> str:
    """Empty if no column sorts the cards into a few kinds."""
    captions = [
        key
        for key, role in roles.items()
        if role is Role.CAPTION and 1 < len(set(columns[key])) <= _MOST_KINDS
    ]
    return min(captions, key=lambda key: (*_KINDS, key.casefold()).index(key.casefold()), default="")


def is_yes(cell: str) -> bool:
    return cell.casefold() in _YES


def spaced(key: str) -> str:
    """A heading as it reads on a card: `atk_speed` and `AtkSpeed` are both two words."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", key.removeprefix("column "))
    return words[:1].upper() + words[1:]
