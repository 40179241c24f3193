"""What differs between two blueprints of a game."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from workbench.designs.blueprint import Band, Blueprint, Row
from workbench.kit.declarations import Value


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


def differences(old: Blueprint, new: Blueprint) -> list[Difference]:
    found = [
        Difference("changed", "", name, old.settings.get(name), value)
        for name, value in new.settings.items()
        if old.settings.get(name) != value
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
    for before, after in pairs:
        if before is not None and after is not None:
            for column, value in after.items() if before != after else ():
                if before.get(column, "") != value:
                    found += _of_cell(old, new, before, after, column, renames)
        elif after is not None:
            found.append(Difference("added", str(after["name"])))
        elif before is not None:
            found.append(Difference("removed", str(before["name"])))
    return found


def _of_cell(
    old: Blueprint, new: Blueprint, before: Row, after: Row, column: str, renames: dict[str, str]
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


def paired_rows(old: Blueprint, new: Blueprint) -> list[tuple[Row | None, Row | None]]:
    """Each card before and after. A new name in the place of a vanished one, with most of its values,
    is the same card renamed."""
    pairs: list[tuple[Row | None, Row | None]] = []
    for sheet, cards in new.sheets.items():
        rows = old.sheets[sheet].rows if sheet in old.sheets else ()
        if len(rows) == len(cards.rows) and all(
            one is other or one["name"] == other["name"] for one, other in zip(rows, cards.rows, strict=True)
        ):
            pairs += zip(rows, cards.rows, strict=True)
            continue
        before = {row["name"]: row for row in rows}
        after = {row["name"]: row for row in cards.rows}
        old_names, new_names = list(before), list(after)
        if not (before.keys() <= after.keys() or after.keys() <= before.keys()):
            for _, i, i_end, j, j_end in SequenceMatcher(None, old_names, new_names, False).get_opcodes():
                for was, now in zip(old_names[i:i_end], new_names[j:j_end], strict=False):
                    if was not in after and now not in before and _alike(before[was], after[now]):
                        before[now] = before.pop(was)
        pairs += [(before.pop(name, None), row) for name, row in after.items()]
        pairs += [(row, None) for row in before.values()]
    return pairs


def _alike(one: Row, other: Row) -> bool:
    return 2 * sum(other.get(column) == value for column, value in one.items()) >= len(one) - 1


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
