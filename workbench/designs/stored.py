"""The cards and settings of a game, as a replay or a saved game holds them."""

from pathlib import Path

from msgspec import Struct

from workbench.designs import folders
from workbench.designs.rules import schema_of
from workbench.designs.sheets.checking import check_rows
from workbench.designs.snapshot import CardList, DesignSnapshot, Row
from workbench.kit import Game
from workbench.kit.declarations import Value, specs_of
from workbench.kit.errors import InputError


class StoredDesign(Struct):
    after_moves: int
    """How many moves had been made when it took over."""
    settings: dict[str, Value]
    sheets: dict[str, list[dict[str, Value]]]

    @classmethod
    def of(cls, after_moves: int, snapshot: DesignSnapshot) -> "StoredDesign":
        sheets = {name: [*map(dict, cards.rows)] for name, cards in snapshot.sheets.items()}
        return cls(after_moves, dict(snapshot.settings), sheets)

    def holds(self, snapshot: DesignSnapshot) -> bool:
        return self == self.of(self.after_moves, snapshot)

    def snapshot(self, name: str, rules: type[Game], folder: Path | None = None) -> DesignSnapshot:
        """Checked like any other. A column or setting that the rules have gained since takes its default."""
        kinds, sheets = schema_of(rules).sheets, {}
        if self.sheets.keys() != kinds.keys():
            raise InputError(f"The game's sheets are now: {', '.join(kinds) or 'none'}.")
        for sheet in kinds:
            rows = self.sheets[sheet]
            sheets[sheet] = CardList(
                checked_rows(rules, sheet, rows), {key: key for row in rows for key in row}
            )
        return folders.assemble(name, rules, sheets, self.settings, folder=folder)


def checked_rows(rules: type[Game], sheet: str, rows: list[dict[str, Value]]) -> tuple[Row, ...]:
    if not rows:
        raise InputError(f"Its {sheet} sheet has no rows.")
    blank = {key: "" for row in rows for key in row}
    filled = {number: blank | row for number, row in enumerate(rows, 2)}
    return check_rows(filled, specs_of(schema_of(rules).sheets[sheet]), f"Its {sheet} sheet")
