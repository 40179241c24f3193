"""Finding the table in a grid: its headings, and which rows are cards."""

import re
import statistics
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from workbench.designs.sheets import headings
from workbench.designs.sheets.grids import Grid, Line, letters, quoted, rows_named, some
from workbench.designs.sheets.headings import USUAL, Corrections, squashed
from workbench.designs.sheets.numbers import has_decimal_comma, looks_numeric, number_of, plainly
from workbench.kit.declarations import Spec
from workbench.kit.errors import InputError

_HEADER_WITHIN = 60
_MOST_ROWS_SUMMED = 300
_COMMENT = re.compile(r"#(?!\d)|//")
_DECORATION = re.compile(r"```\w*|(?=.*[-=_*]{3})[-=_*:+|\s]+")
_SECTION = re.compile(r"([-=*~])\1.*\1\1")
_SUMS = re.compile(r"(grand |sub-? ?)?totals?( cards)?:?|sum:?", re.IGNORECASE)
_COMMENTS = "as comments"
_HEADING_WORDS = {
    "action",
    "reward",
    "role",
    "type",
    "kind",
    "players",
    "level",
    "suit",
    "rank",
    "item",
    "unit",
    "event",
}
_MOST_OF_A_KIND = 3
_UNIT = re.compile(r"\(.*\)|\[.*\]")


@dataclass(frozen=True)
class Table:
    grid: Grid
    place: str
    header: Line | None
    labels: Mapping[int, str]
    """Those of the columns in use."""
    mapping: Mapping[str, int]
    lines: list[Line]
    """The cards."""
    notes: list[str]
    reserved: Sequence[str]
    """The fields, which no other column may be mistaken for."""
    of_book: list[str] = field(default_factory=list)
    """Why this worksheet was chosen."""

    @cached_property
    def keys(self) -> dict[str, int]:
        """Each column in order, under its field or else its label."""
        fields = {column: key for key, column in self.mapping.items()}
        keys: dict[str, int] = {}
        for column, label in self.labels.items():
            taken = [*keys, *self.reserved]
            keys[fields.get(column) or headings.unused(label, taken)] = column
        return keys

    @property
    def formats(self) -> dict[str, str]:
        return {key: self.grid.formats[at] for key, at in self.keys.items() if at in self.grid.formats}

    @property
    def names_its_cards(self) -> bool:
        """Whether a heading says which column holds the names."""
        label = self.labels.get(self.mapping.get("name", -1), "")
        return squashed(label) in USUAL["name"].split() or squashed(label).endswith("name")

    @cached_property
    def decimal_comma(self) -> bool:
        columns = _numeric_columns(self.lines, list(self.labels))
        return any(has_decimal_comma(line.at(column)) for column in columns for line in self.lines)

    def plainly(self, cell: str) -> str:
        return plainly(cell, self.decimal_comma, self.grid.separator)

    @property
    def warnings(self) -> list[str]:
        return [*self.of_book, *(f"{self.place}: {note}" for note in self.notes)]


def table_in(grid: Grid, place: str, specs: Mapping[str, Spec] | None, corrections: Corrections) -> Table:
    """`specs` are a game's columns. Without them, the usual ones are looked for."""
    fields = list(specs or USUAL)
    skipped: dict[str, list[Line]] = defaultdict(list)
    lines = [
        line for line in grid.lines if grid.is_plain_table or not _DECORATION.fullmatch("".join(line.cells))
    ]
    known = headings.known_words([*USUAL, *fields]) | {
        squashed(str(each)) for each in corrections.values() if each
    }
    at = 0 if grid.is_plain_table else _header_at(lines, known)
    header = None if at is None or not lines else lines[at]
    start = _first_wide(lines) if at is None else at
    skipped["above the table"] = lines[:start]
    lines = lines[start + (header is not None) :]
    if not grid.is_plain_table:
        lines = _without_remarks(lines, header, skipped)
    if not lines:
        raise InputError(f"{place} holds no cards. It needs a row of headings, then a row for each card.")

    labels = headings.labels_of(header, lines)
    try:
        chosen = headings.corrected(labels, fields, corrections)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    also = {name: spec.headings for name, spec in (specs or {}).items()}
    mapping, guesses = headings.guessed(labels, lines, fields, chosen, also)
    if "name" in mapping and not grid.is_plain_table:
        lines = _only_cards(lines, labels, mapping, specs, skipped)
    notes = [*grid.notes, *_notes_on_headings(header, labels, lines), *guesses]
    notes += [_skip_note(why, found) for why, found in skipped.items() if found]
    if header and (short := [line.number for line in lines if 0 < line.width < len(header.cells)]):
        notes.append(
            f"There are fewer cells than headings in {rows_named(short)}. The last are taken to be the missing ones, "
            "so check that none has slipped to the left."
        )
    if marked := [line.number for line in lines if _COMMENT.match(line.at(0)) and not grid.is_plain_table]:
        notes.append(
            f"Read {rows_named(marked)} as cards, as they are filled in, though they start like comments."
        )
    table = Table(grid, place, header, labels, mapping, lines, notes, fields)
    if table.decimal_comma:
        notes.append("A comma in a number is read as a decimal point.")
    return table


def _skip_note(why: str, lines: Sequence[Line]) -> str:
    texts = [quoted(", ".join(filter(None, line.cells))) for line in lines]
    return f"Skipped {rows_named([line.number for line in lines])}, {why}: {some(texts, 1 if why == _COMMENTS else 8)}."


def _usual_width(lines: Sequence[Line]) -> float:
    widths = [line.filled for line in lines[:300] if not _COMMENT.match(line.at(0))]
    return statistics.median_high([width for width in widths if width > 1] or [1])


def _first_wide(lines: Sequence[Line]) -> int:
    width = _usual_width(lines)
    return next((at for at, line in enumerate(lines) if 2 * line.filled > width), 0)


def _header_at(lines: Sequence[Line], known: set[str]) -> int | None:
    """The row with the most known headings, or else the fullest row of words above the first numbers."""
    width, names = _usual_width(lines), set(USUAL["name"].split())
    scores: dict[int, tuple[int, int]] = {}
    rows_seen, below_numbers = 0, False
    for at, line in enumerate(lines):
        words = {squashed(cell) for cell in line.cells} & known
        if _COMMENT.match(line.at(0)) and line.at(0) != "#" and len(words) < 2:
            continue
        wide, numbers = 2 * line.filled > width, any(map(looks_numeric, line.cells))
        if below_numbers:
            if len(words) > 1 and not numbers and (words & names or len(words) > 2):
                scores[at] = (len(words), line.filled)
        elif (len(words) > 1 and not numbers) or (wide and words & names):
            scores[at] = (len(words), line.filled)
        elif wide and not scores and _has_numbered_headings(line, known):
            scores[at] = (1, line.filled)
        elif wide and not numbers:
            scores[at] = (0, line.filled)
        below_numbers |= wide and numbers
        rows_seen += 1
        if rows_seen > _HEADER_WITHIN:
            break
    if not scores:
        return None
    best = max(scores, key=scores.__getitem__)
    return best if scores[best][0] or below_numbers else min(scores)


def _has_numbered_headings(line: Line, known: set[str]) -> bool:
    """Such as a column for each number of players: numbers that count up, beside a word that only a heading would be."""
    numbers = [number_of(cell) for cell in line.cells if looks_numeric(cell)]
    counts_up = all(isinstance(first, int) and second == first + 1 for first, second in pairwise(numbers))
    return (
        len(numbers) > 1
        and counts_up
        and any(squashed(cell) in known | _HEADING_WORDS for cell in line.cells)
    )


def _numeric_columns(lines: Sequence[Line], columns: Sequence[int]) -> list[int]:
    sample = [line for line in lines[:500] if line.filled > 1]
    cells = {column: [cell for line in sample if (cell := line.at(column))] for column in columns}
    return [column for column in columns if 2 * sum(map(looks_numeric, cells[column])) > len(cells[column])]


def _without_remarks(lines: list[Line], header: Line | None, skipped: dict[str, list[Line]]) -> list[Line]:
    """Without comments, and without the headings where they come again."""
    plain = [line for line in lines if not _COMMENT.match(line.at(0))] or lines
    width = max((len(line.cells) for line in plain), default=0)
    numeric = _numeric_columns(plain, range(1, width))
    again = [cell.casefold() for cell in header.cells] if header else []
    kept = []
    for line in lines:
        if len(line.cells) == len(again) and [cell.casefold() for cell in line.cells] == again:
            skipped["where the headings are repeated"].append(line)
        elif _COMMENT.match(line.at(0)) and not _is_filled_in(line, numeric, width):
            skipped[_COMMENTS].append(line)
        else:
            kept.append(line)
    return kept


def _is_filled_in(line: Line, numeric: Sequence[int], width: int) -> bool:
    if numeric:
        cells = [cell for column in numeric if (cell := line.at(column))]
        return 2 * sum(map(looks_numeric, cells)) > len(cells)
    return line.filled > 1 and len(line.cells) <= width and not line.at(0).startswith(("# ", "// "))


def _only_cards(
    lines: list[Line],
    labels: Mapping[int, str],
    mapping: Mapping[str, int],
    specs: Mapping[str, Spec] | None,
    skipped: dict[str, list[Line]],
) -> list[Line]:
    named = mapping["name"]
    numeric = _numeric_columns(lines, [column for column in labels if column != named])
    full = [line for line in lines if line.filled > 1]
    needed = [
        mapping[key]
        for key, spec in (specs or {}).items()
        if key in mapping and key != "name" and (spec.default is None or key == "count")
    ]
    # A row with only a name can be a section title only if a real card would need other cells too.
    has_sections = (specs is None or bool(needed)) and any(
        5 * sum(bool(line.at(column)) for line in full) >= 4 * len(full) for column in numeric
    )
    cards: list[Line] = []
    summed = 0
    for line in lines:
        name = line.at(named)
        if line is lines[0] and len(lines) > 1 and line.filled > 1 and _holds_units(line, named):
            skipped["as a row of units"].append(line)
        elif (not name or _SUMS.fullmatch(name)) and (
            _is_total(line, cards[summed:], numeric)
            or (line is lines[-1] and _is_total(line, cards, numeric))
        ):
            skipped["as it adds up the rows above"].append(line)
            summed = len(cards)
        elif not name and not (
            needed and all(map(line.at, needed)) and line.at(mapping.get("count", named)) != "0"
        ):
            skipped["with no name"].append(line)
        elif line.filled == 1 and (has_sections or _SECTION.fullmatch(name)):
            skipped["as section titles, with nothing but a name"].append(line)
        else:
            cards.append(line)
    return cards


def _holds_units(line: Line, named: int) -> bool:
    return all(_UNIT.fullmatch(cell) for column, cell in enumerate(line.cells) if cell and column != named)


def _is_total(line: Line, cards: Sequence[Line], numeric: Sequence[int]) -> bool:
    """Whether a row sums the cards. One labelled Total may be out of date, if each sum exceeds its largest part."""
    titled = any(map(_SUMS.fullmatch, line.cells))
    if not titled and len(cards) > _MOST_ROWS_SUMMED:
        return False
    exact, large = [], []
    for column in filter(line.at, numeric):
        total = number_of(line.at(column).replace(",", "."))
        parts = [part for card in cards if (part := number_of(card.at(column).replace(",", "."))) is not None]
        if total is not None and len(parts) > 1 and any(parts):
            exact.append(abs(total - sum(parts)) < 1e-6)
            large.append(total > max(parts))
    if titled:
        return bool(exact) and (any(exact) or all(large))
    return len(exact) > 1 and all(exact)


def _notes_on_headings(header: Line | None, labels: Mapping[int, str], lines: Sequence[Line]) -> list[str]:
    if header is None:
        return ["It has no row of headings, so its columns go by their letters. Name them in the mapping."]
    notes = []
    unheaded = [
        column for column in labels if not header.at(column) and any(line.at(column) for line in lines)
    ]
    doubled = [
        column
        for column, label in labels.items()
        if header.at(column) and label != " ".join(header.at(column).split())
    ]
    for columns, fault in ((unheaded, "have no heading"), (doubled, "repeat the heading of another")):
        if len(columns) > _MOST_OF_A_KIND:
            notes.append(
                f"Columns {some([*map(letters, columns)])} {fault}. They are kept, under other names."
            )
            labels = {column: label for column, label in labels.items() if column not in columns}
    for column, label in labels.items():
        if not header.at(column):
            if numbers := [line.number for line in lines if line.at(column)]:
                notes.append(
                    f"Column {letters(column)} has no heading, but holds something in {rows_named(numbers)}. "
                    f"It is kept as {label!r}. If those cells have slipped, look for a stray separator."
                )
        elif label != " ".join(header.at(column).split()):
            notes.append(
                f"Two columns are called {header.at(column)!r}. Column {letters(column)} is kept as {label!r}."
            )
    if not any(squashed(label) in headings.known_words(USUAL) for label in labels.values()):
        notes.append(f"Row {header.number} is taken for the headings, though it has none of the usual ones.")
    return notes
