"""Two sets of changes to one design, put together: unsaved edits, and those that its files have gained."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from workbench.designs import edits, references, rulebook_edits
from workbench.designs.differences import differences, paired_rows
from workbench.designs.snapshot import CardList, DesignSnapshot, Row
from workbench.kit.declarations import Spec, Value
from workbench.kit.errors import InputError


@dataclass
class Merge:
    """Both results have every change that does not clash, and the rules of `theirs` unless a rulebook was edited."""

    mine: DesignSnapshot
    theirs: DesignSnapshot
    clashes: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    """The edits for which new rules have no place."""


def merged(base: DesignSnapshot, mine: DesignSnapshot, theirs: DesignSnapshot) -> Merge:
    if mine == base:
        return Merge(theirs, theirs)
    try:
        return merge_of(base, mine, theirs)
    except InputError as error:
        if mine.rules is theirs.rules or mine.rules is not base.rules:
            return Merge(mine, theirs, [f"Your edits and the files' cannot be put together. {error}"])
        return Merge(theirs, theirs, lost=list(map(str, differences(base, mine))))


def merge_of(base: DesignSnapshot, mine: DesignSnapshot, theirs: DesignSnapshot) -> Merge:
    """Raises InputError if together they make no design."""
    keeping, yielding = _Merger(base, mine, theirs, True), _Merger(base, mine, theirs, False)
    clashes = []
    if mine.rules is not base.rules and (text := rulebook_edits.text_of(mine)) and theirs.rulebook:
        was, there = (rulebook_edits.with_rulebook(each, text, keep_sliders=True) for each in (base, theirs))
        keeping = _Merger(was, mine, there, True)
        if there.rules is theirs.rules or not rulebook_edits.changed_sentences(base, theirs):
            yielding = _Merger(was, mine, there, False)
        else:
            clashes.append("The rulebook changed both here and in the file")
    return Merge(keeping.result(), yielding.result(), clashes + keeping.clashes, keeping.lost)


class _Merger:
    def __init__(
        self, base: DesignSnapshot, mine: DesignSnapshot, theirs: DesignSnapshot, prefer_mine: bool
    ) -> None:
        self._base, self._mine, self._theirs, self._prefer_mine = base, mine, theirs, prefer_mine
        self._my_rows = {was["name"]: now for was, now in paired_rows(base, mine) if was}
        self._origins = {now["name"]: was for was, now in paired_rows(base, theirs) if now and was}
        self.clashes: list[str] = []
        self.lost: list[str] = []

    def result(self) -> DesignSnapshot:
        base, mine, theirs = self._base, self._mine, self._theirs
        sheets = {sheet: self._sheet(sheet) for sheet in theirs.sheets}
        settings = self._cells("", base.settings, mine.settings, theirs.settings, theirs.schema.setting_specs)
        targets = {
            name: band
            for name in {**theirs.targets, **mine.targets}
            if (
                band := (theirs if mine.targets.get(name) == base.targets.get(name) else mine).targets.get(
                    name
                )
            )
        }
        result = replace(theirs, sheets=sheets, settings=settings, targets=targets)
        if len(result.places) < sum(len(cards.rows) for cards in sheets.values()):
            raise InputError("Two cards would have the same name.")
        if not all(cards.rows for cards in sheets.values()):
            raise InputError("A sheet would be empty.")
        return edits.change(
            references.checked(result), {name: settings[name] for name in result.schema.choices}
        )

    def _sheet(self, sheet: str) -> CardList:
        base, mine, theirs = (
            self._base.sheets.get(sheet),
            self._mine.sheets.get(sheet),
            self._theirs.sheets[sheet],
        )
        if base is None or mine is None:
            return theirs
        # An unsaved import keeps its own file and columns.
        cards = mine if mine.stamp != base.stamp else theirs
        cards = replace(cards, encoding=(theirs if mine.encoding == base.encoding else mine).encoding)
        if theirs == base and self._theirs.rules is self._mine.rules:
            return replace(cards, rows=mine.rows, headings=mine.headings)
        added = {key: heading for key, heading in mine.headings.items() if key not in base.headings}
        cards = replace(cards, headings={**cards.headings, **added})
        specs = replace(self._theirs, sheets={sheet: cards}).columns(sheet)
        return replace(
            cards, rows=tuple({key: row.get(key, "") for key in specs} for row in self._rows(sheet, specs))
        )

    def _rows(self, sheet: str, specs: Mapping[str, Spec]) -> list[Row]:
        kept = {row["name"] for row in self._my_rows.values() if row}
        added = {row["name"]: row for row in self._mine.sheets[sheet].rows if row["name"] not in kept}
        rows: list[Row] = []
        for row in self._theirs.sheets[sheet].rows:
            was = self._origins.get(row["name"])
            now = added.pop(row["name"], row) if was is None else self._my_rows[was["name"]]
            if now is not None:
                rows.append(self._cells(f"{row['name']}: ", was or {}, now, row, specs))
            elif was != row and not self._clash(f"{row['name']}: you removed it, and the file changed it"):
                rows.append(row)
        survivors = {was["name"] for was in self._origins.values()}
        for was in self._base.sheets[sheet].rows:
            now = self._my_rows[was["name"]]
            edited = was["name"] not in survivors and now is not None and now != was
            if edited and now and self._clash(f"{now['name']}: you changed it, and the file removed it"):
                added[now["name"]] = now
        if added:
            blank = {key: edits.typical(spec, rows or [*added.values()]) for key, spec in specs.items()}
            added = {name: self._cells(f"{name}: ", blank, row, blank, specs) for name, row in added.items()}
        return _in_place(added, rows, [row["name"] for row in self._mine.sheets[sheet].rows])

    def _cells(
        self, subject: str, was: Row, now: Row, there: Row, specs: Mapping[str, Spec]
    ) -> dict[str, Value]:
        cells = dict(there)
        for key, value in now.items():
            if value in (was.get(key), there.get(key)):
                continue
            try:
                value = specs[key].parse(value)
            except (KeyError, InputError):
                self.lost.append(f"{subject}{key} = {value}")
                continue
            short = specs[key].kind not in ("cards", "map")
            clash = (
                f"is {value} here, and {there.get(key)} in the file"
                if short
                else "changed both here and in the file"
            )
            if (
                key not in there
                or str(was.get(key, there[key] if was else None)) == str(there[key])
                or self._clash(f"{subject}{key} {clash}")
            ):
                cells[key] = value
        return cells

    def _clash(self, text: str) -> bool:
        """Record a clash. Returns whether the unsaved edit wins it."""
        self.clashes.append(text)
        return self._prefer_mine


def _in_place(added: Mapping[Value, Row], rows: list[Row], order: list[Value]) -> list[Row]:
    """Each added row goes before the one that follows it in `order`, or else at the end."""
    present = {row["name"] for row in rows}
    before: dict[Value, list[Row]] = {}
    waiting: list[Row] = []
    for name in order:
        if name in added:
            waiting.append(added[name])
        elif name in present:
            before[name], waiting = waiting, []
    return [each for row in rows for each in (*before.get(row["name"], ()), row)] + waiting
