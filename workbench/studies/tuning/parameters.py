"""The whole numbers of a design that a study may move, and how far."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count, takewhile
from typing import NamedTuple

from workbench.designs import edits
from workbench.designs.snapshot import DesignSnapshot
from workbench.kit.errors import InputError, pick

Reach = int | str | tuple[int | str, int | str]
"""How far a parameter may move: a distance in either direction, or (lowest, highest)."""

_MOST_KNOBS = 2000
_MOST_SUGGESTED = 400
_FIXED = ("round_limit", "seats")


class Parameter(NamedTuple):
    key: str
    card: str
    now: int
    low: int
    high: int


def reach_in(text: str) -> Reach:
    """Parse a distance such as `2`, or a range such as `15:25`."""
    low, colon, high = text.partition(":")
    return (low, high) if colon else text


def suggestions(snapshot: DesignSnapshot) -> list[tuple[str, str]]:
    """For a form: keys, with their present values."""
    settings = sorted(_settings(snapshot), key=lambda name: name in _FIXED)
    keys = [*settings, *(key for key, _ in _cells(snapshot, "*", "*"))][:_MOST_SUGGESTED]
    return [(key, f"now {edits.get(snapshot, key)}") for key in keys]


def usual_moves(snapshot: DesignSnapshot) -> dict[str, Reach]:
    """Every stat by 1, and every setting by a quarter."""
    moves: dict[str, Reach] = {
        name: max(1, abs(int(snapshot.settings[name])) // 4) for name in free_settings(snapshot)
    }
    return ({"*.*": 1} if any(_cells(snapshot, "*", "*")) else {}) | moves


def parameters_of(snapshot: DesignSnapshot, move: Mapping[str, Reach]) -> list[Parameter]:
    """`*` stands for every card, or for every stat but `count`. A later key overrules an earlier one."""
    if not isinstance(move, Mapping):
        raise InputError('Say what may move and how far, as in {"*.cost": 1, "round_limit": (15, 25)}.')
    parameters = {}
    for pattern, reach in move.items():
        card, _, column = str(pattern).rpartition(".")
        keys = list(_cells(snapshot, card, column)) if "*" in (card, column) else [_single(snapshot, pattern)]
        if not keys:
            raise InputError(f"{pattern} names no whole number of the design. Check the column's name.")
        for key, owner in keys:
            now = int(edits.get(snapshot, key))
            low, high = (_nearest_allowed(snapshot, key, now, end) for end in _ends(pattern, reach, now))
            parameters[key.casefold()] = Parameter(key, owner, now, low, high)
    found = [
        parameter
        for parameter in parameters.values()
        if (parameter.low, parameter.high) != (parameter.now, parameter.now)
    ]
    if not found or len(found) > _MOST_KNOBS:
        raise InputError(f"That lets {len(found):,} numbers move. Allow from 1 to {_MOST_KNOBS:,}.")
    return found


def free_settings(snapshot: DesignSnapshot) -> list[str]:
    """The whole numbers, but for those that say how the game is studied."""
    return [name for name in _settings(snapshot) if name not in _FIXED]


def numbers_on(snapshot: DesignSnapshot, card: str) -> list[str]:
    """The keys of its stats, and of the numbers in its ability."""
    in_text = (f"{card}.ability.{number}" for number in count(1))
    stats = [key for key, _ in _cells(snapshot, card, "*")]
    return [*stats, *takewhile(lambda key: number_at(snapshot, key) is not None, in_text)]


def number_at(snapshot: DesignSnapshot, key: str) -> int | None:
    try:
        value = edits.get(snapshot, key)
    except InputError:
        return None
    return value if type(value) is int else None


def within_reach(snapshot: DesignSnapshot, keys: Iterable[str]) -> list[Parameter]:
    """Each may fall to a third or by 3, and treble or rise by 5, as far as that is allowed."""
    found = []
    for key in keys:
        now = int(edits.get(snapshot, key))
        ends = (min(now // 3, now - 3), max(3 * now, now + 5))
        low, high = (_nearest_allowed(snapshot, key, now, end) for end in ends)
        found += [Parameter(key, _single(snapshot, key)[1], now, low, high)] * (low < high)
    return found


def _settings(snapshot: DesignSnapshot) -> list[str]:
    return [name for name, spec in snapshot.schema.setting_specs.items() if spec.kind == "int"]


def _cells(snapshot: DesignSnapshot, card: str, column: str) -> Iterator[tuple[str, str]]:
    for name in snapshot.names if card == "*" else [pick("card", card, snapshot.names)]:
        sheet, at = snapshot.places[name]
        row = snapshot.sheets[sheet].rows[at]
        for key, spec in snapshot.columns(sheet).items():
            is_blank = spec.blank_if is not None and row.get(spec.blank_if[0]) == spec.blank_if[1]
            if (
                spec.kind == "int"
                and not is_blank
                and (key != "count" if column == "*" else key == column.casefold())
            ):
                yield f"{name}.{key}", name


def _single(snapshot: DesignSnapshot, key: str) -> tuple[str, str]:
    if type(value := edits.get(snapshot, key)) is not int:
        raise InputError(f"{key} is {value!r}, and only whole numbers can be tuned. Try a sweep of it.")
    owners = [name for name in snapshot.names if key.casefold().startswith(f"{name.casefold()}.")]
    return key, max(owners, key=len, default="")


def _ends(pattern: str, reach: Reach, now: int) -> tuple[int, int]:
    try:
        given = [int(str(end)) for end in (reach if isinstance(reach, tuple | list) else [reach])]
        low, high = (now - given[0], now + given[0]) if len(given) == 1 else given
    except ValueError:
        low, high = 1, 0
    if low > high:
        raise InputError(
            f"{pattern} may move by {reach!r}. Give a whole number of steps, or the least and the most."
        )
    return low, high


def _nearest_allowed(snapshot: DesignSnapshot, key: str, now: int, wanted: int) -> int:
    """The legal value nearest to `wanted`. Found by bisecting with trial edits, as limits differ by kind of key."""
    allowed, beyond = now, wanted + (1 if wanted > now else -1)
    tried = wanted
    while abs(beyond - allowed) > 1:
        try:
            edits.change(snapshot, {key: tried})
            allowed = tried
        except InputError:
            beyond = tried
        tried = (allowed + beyond) // 2
    return allowed
