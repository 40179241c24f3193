"""The edit that is diagnosed, in parts that can each be taken back."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from workbench.designs import edits
from workbench.designs.differences import Difference, differences, paired_rows
from workbench.designs.snapshot import DesignSnapshot, as_played
from workbench.engine import legality
from workbench.kit.errors import InputError

_FEWEST_WORDS_CUT = 4


class Part(NamedTuple):
    """All the changes to one card, deck list or map, or the change of one setting."""

    row: str
    changes: tuple[Difference, ...]

    def __str__(self) -> str:
        first, *others = (_in_brief(change).text("→", spaced=True) for change in self.changes)
        return ", ".join([first, *(text.removeprefix(f"{self.row}: ") for text in others)])


def _in_brief(change: Difference) -> Difference:
    """Of a long text, only the words that differ and the one before them."""
    old, new = str(change.before).split(), str(change.after).split()
    if min(len(old), len(new)) < _FEWEST_WORDS_CUT:
        return change
    spans = [span for kind, *span in SequenceMatcher(None, old, new).get_opcodes() if kind != "equal"] or [
        [0] * 4
    ]
    start = max(spans[0][0] - 1, 0)
    was, now = (
        f"“{' '.join(words[start:end])}”" for words, end in ((old, spans[-1][1]), (new, spans[-1][3]))
    )
    return replace(change, before=was, after=now)


class Edit:
    def __init__(self, before: DesignSnapshot, after: DesignSnapshot) -> None:
        self.before, self.after = before, after
        self.has_new_rules = (before.rules, before.revision) != (after.rules, after.revision)
        self.old_names = {
            str(new["name"]): str(old["name"]) for old, new in paired_rows(before, after) if old and new
        }
        """Of the rows that both designs have, by their new names."""
        played = {sheet: cards.headings for sheet, cards in as_played(after).sheets.items()}
        by_row = defaultdict(list)
        for change in differences(before, after):
            sheet = after.places.get(change.card, ("",))[0]
            is_note = change.field in after.sheets[sheet].headings.keys() - played[sheet] if sheet else False
            if not (
                is_note or change.field.startswith("target ") or (change.card and change.field == "name")
            ):
                by_row[change.card, "" if change.card else change.field].append(change)
        self.parts = [Part(row, tuple(changes)) for (row, _), changes in by_row.items()]
        self.keys = {change.key.casefold() for part in self.parts for change in part.changes}
        self.cards = self.cards_in(self.parts)
        self.recounted = {
            name
            for part in self.parts
            for change in part.changes
            for name in ([change.card] if change.field == "count" else self._listed(change))
        }
        """The cards of which there are now more or fewer copies."""

    def cards_in(self, parts: Iterable[Part]) -> list[str]:
        """Those that were edited, added or removed, or put into or taken out of a deck list."""
        cards = {*self.before.names, *self.after.names}
        named = (
            name for part in parts for change in part.changes for name in [part.row, *self._listed(change)]
        )
        return list(dict.fromkeys(filter(cards.__contains__, named)))

    def _listed(self, change: Difference) -> list[str]:
        is_entry = (
            change.card and change.card not in self.after.names and change.field in self.after.spellings
        )
        return [change.field] if is_entry else []

    def without(self, parts: Iterable[Part]) -> DesignSnapshot | None:
        """The edited design with these parts taken back, if that can be played."""
        design = self.after
        try:
            for change in (change for part in parts for change in part.changes):
                design = self._taken_back(design, change)
        except InputError:
            return None
        return None if legality.problems_of(design) else design

    def _taken_back(self, design: DesignSnapshot, change: Difference) -> DesignSnapshot:
        if change.kind == "changed":
            return edits.change(design, {change.key: change.before})
        if change.kind == "added":
            return edits.remove_card(design, change.card)
        sheet, at = self.before.places[self.old_names.get(change.card, change.card)]
        row = self.before.sheets[sheet].rows[at]
        if change.kind == "repainted":
            return edits.set_cell(design, change.card, "tiles", row["tiles"])
        return edits.add_card(design, change.card, {key: row[key] for key in row if key != "name"}, sheet)
