"""What differs between two snapshots of a design."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, Literal

from workbench.designs.abilities.parsing import parser_for
from workbench.designs.snapshot import Band, DesignSnapshot, Row
from workbench.kit.declarations import Spec, Value


@dataclass(frozen=True)
class Difference:
    """One changed setting or cell, or one added or removed card. `card` is empty for a setting."""

    kind: Literal["changed", "added", "removed", "repainted"]
    card: str
    field: str = ""
    before: Value | None = None
    after: Value | None = None

    def __str__(self) -> str:
        return self.text("→")

    @property
    def key(self) -> str:
        """As `edits.change` takes it."""
        return f"{self.card}.{self.field}" if self.card else self.field

    def text(self, arrow: str, spaced: bool = False) -> str:
        if self.kind != "changed":
            return f"{self.card}: {self.kind}"
        if self.field == "name" and self.card:
            return f"{self.before}: renamed {self.after}"
        field = self.field.replace("_", " ") if spaced else self.field
        subject = f"{self.card}: {field}" if self.card else f"{field}:"
        return f"{subject} {_text(self.before)} {arrow} {_text(self.after)}"


def differences(old: DesignSnapshot, new: DesignSnapshot) -> list[Difference]:
    found = [
        Difference("changed", "", name, old.settings.get(name), value)
        for name, value in new.settings.items()
        if old.settings.get(name) != value and (name in old.settings or not new.rulebook)
    ]
    found += [
        Difference(
            "changed", "", f"target {name}", *(band_text(each.targets.get(name)) for each in (old, new))
        )
        for name in {**old.targets, **new.targets}
        if old.targets.get(name) != new.targets.get(name)
    ]
    pairs = [(before, after) for before, after in paired_rows(old, new) if before is not after]
    renames = {str(before["name"]): str(after["name"]) for before, after in pairs if before and after}
    is_alike = old.rules is new.rules or not new.rulebook  # a rulebook tells of its own new columns
    for before, after in pairs:
        if before is not None and after is not None:
            for column, value in after.items() if before != after else ():
                if before.get(column, "") != value and (column in before or is_alike):
                    found += _of_cell(old, new, before, after, column, renames)
        elif after is not None:
            found.append(Difference("added", str(after["name"])))
        elif before is not None:
            found.append(Difference("removed", str(before["name"])))
    return found


def _of_cell(
    old: DesignSnapshot, new: DesignSnapshot, before: Row, after: Row, column: str, renames: dict[str, str]
) -> list[Difference]:
    name = str(after["name"])
    kind = new.columns(new.places[name][0])[column].kind
    if kind == "map":
        return [Difference("repainted", name)]
    if kind != "cards":
        return [Difference("changed", name, column, before.get(column, ""), after[column])]
    was = {renames.get(card, card): count for card, count in old.deck_list(str(before["name"])).items()}
    now = new.deck_list(name)
    return [
        Difference("changed", name, card, was.get(card, 0), now.get(card, 0))
        for card in was | now
        if was.get(card) != now.get(card)
    ]


def paired_rows(old: DesignSnapshot, new: DesignSnapshot) -> list[tuple[Row | None, Row | None]]:
    """Each card before and after, with None for the missing side of one that was added or removed."""
    pairs: list[tuple[Row | None, Row | None]] = []
    for sheet, cards in new.sheets.items():
        rows = old.sheets[sheet].rows if sheet in old.sheets else ()
        if len(rows) == len(cards.rows) and all(
            one is other or one["name"] == other["name"] for one, other in zip(rows, cards.rows, strict=True)
        ):
            pairs += zip(rows, cards.rows, strict=True)
            continue
        before = {str(row["name"]): row for row in rows}
        after = {str(row["name"]): row for row in cards.rows}
        for was, now in _renames(old, new, sheet, before, after).items():
            before[now] = before.pop(was)
        pairs += [(before.pop(name, None), row) for name, row in after.items()]
        pairs += [(row, None) for row in before.values()]
    return pairs


def _renames(
    old: DesignSnapshot, new: DesignSnapshot, sheet: str, before: dict[str, Row], after: dict[str, Row]
) -> dict[str, str]:
    """The new name for each old one.

    Two states of one loaded file know which row each card came from. Otherwise a card counts as renamed only
    if nothing else about it differs: unrelated cards often share most of their values.
    """
    gone, added = before.keys() - after.keys(), after.keys() - before.keys()
    if not gone or not added:
        return {}
    renames = {}
    earlier, later = old.sheets[sheet], new.sheets[sheet]
    if earlier.origin is not None and earlier.origin == later.origin:
        by_number = {later.numbers[name]: name for name in added if name in later.numbers}
        known = gone & earlier.numbers.keys()
        renames = {name: now for name in known if (now := by_number.get(earlier.numbers[name]))}
        gone, added = gone - renames.keys(), added - set(renames.values())

    columns = sorted((old.columns(sheet).keys() & new.columns(sheet).keys()) - {"name"})
    old_names, new_names = list(before), list(after)
    for _, i, i_end, j, j_end in SequenceMatcher(None, old_names, new_names, False).get_opcodes():
        candidates = defaultdict(list)
        for was in reversed(old_names[i:i_end]):
            if was in gone:
                candidates[_content(old, before[was], columns, new)].append(was)
        for now in new_names[j:j_end] if candidates else ():
            if now in added and (same := candidates.get(_content(new, after[now], columns, old))):
                renames[same.pop()] = now
    return renames


def _content(
    snapshot: DesignSnapshot, row: Row, columns: list[str], other: DesignSnapshot
) -> tuple[object, ...]:
    """A row's cells, less the names in them that `other` lacks, since those cards may have been renamed too."""

    def if_shared(name: str) -> str:
        return name if name in other.places else ""

    def cell(spec: Spec) -> object:
        value = row[spec.name]
        if spec.kind == "card":
            return if_shared(str(value))
        if spec.kind == "cards":
            listed = snapshot.deck_list(str(row["name"]))
            return tuple(sorted((if_shared(name), copies) for name, copies in listed.items()))
        if spec.kind == "ability" and not snapshot.rulebook:
            tree = parser_for(snapshot.rules, snapshot.names).parse(str(value))
            tokens: Iterable[Any] = tree.scan_values(lambda _: True)
            return tuple(if_shared(token.value) if token.type == "CARD" else token.value for token in tokens)
        return value

    specs = snapshot.columns(snapshot.places[str(row["name"])][0])
    return tuple(cell(specs[column]) for column in columns)


def _text(value: Value | None) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value) or "(empty)"


def band_text(band: Band | None, form: str = "{:g}") -> str:
    low, high = (None if end is None else form.format(end) for end in band or (None, None))
    return (
        f"{low} to {high}"
        if low and high
        else f"at least {low}"
        if low
        else f"at most {high}"
        if high
        else "none"
    )
