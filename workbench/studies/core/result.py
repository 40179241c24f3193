"""What a study found: findings in plain words, tables, figures, and the games behind them."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from workbench.designs import edits
from workbench.designs.decks import list_text
from workbench.designs.snapshot import DesignSnapshot
from workbench.kit import Deck
from workbench.kit.declarations import Value, specs_of
from workbench.kit.errors import InputError
from workbench.simulation.batch import Job
from workbench.simulation.summary import lineup_text
from workbench.studies.core.evidence import Evidence
from workbench.studies.core.measures import value_text

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go


class Level(IntEnum):
    FINE = 0
    NOTE = 1
    WARNING = 2
    BROKEN = 3


class Finding(NamedTuple):
    level: Level
    text: str
    replay: str = ""
    """A key of `StudyResult.replays`."""
    basis: str = ""
    """The bots and games behind this finding, if they differ from the study's."""
    cards: tuple[str, ...] = ()
    """Those that it blames."""
    why: tuple[str, ...] = ()
    """Measured effects that lead to it, in the order in which a game shows them."""
    target: tuple[str, str, str] | None = None
    """What `tune` would aim for, to fix it: a measure, its least and its most."""


class FoundDeck(NamedTuple):
    example: str
    """A deck list of the design, whose other columns it shares."""
    copies: Mapping[str, int]
    summary: str


@dataclass
class StudyResult:
    """A table's row opens the replay whose key is its label. `link` ties a figure's points to theirs."""

    title: str
    snapshot: DesignSnapshot
    basis: str
    """Which bots, and how many games."""
    findings: list[Finding] = field(default_factory=list)
    """The first is the verdict."""
    tables: dict[str, "pd.DataFrame"] = field(default_factory=dict)
    """The first is the main one. `attrs["shares"]` may list the columns to show as percentages."""
    figures: dict[str, "go.Figure"] = field(default_factory=dict)
    replays: dict[str, Evidence] = field(default_factory=dict)
    patches: dict[str, Mapping[str, Value]] = field(default_factory=dict)
    """Changes that a designer can apply, the best first, by the label of their row or finding."""
    decks: dict[str, FoundDeck] = field(default_factory=dict)
    """Deck lists that a designer can add, the best first."""
    data: dict[str, Any] = field(default_factory=dict)
    """More keys for `--json`."""
    interrupted: bool = False
    blames: bool = False
    """Whether its findings have `cards` and `why`."""

    @property
    def caption(self) -> str:
        return self.basis + " Stopped early." * self.interrupted

    def applied_in(self, design: DesignSnapshot) -> list[str]:
        """The labels of the patches that a design has. One that is only a part of another is left out."""
        held = {label: patch for label, patch in self.patches.items() if _has(design, patch)}
        return [
            label
            for label, patch in held.items()
            if not any(patch.keys() < other.keys() for other in held.values())
        ]

    def patched(self, design: DesignSnapshot, label: str) -> DesignSnapshot:
        """The design with this patch in place of any other, as each was measured alone."""
        undone = {
            key: edits.get(self.snapshot, key)
            for other in self.applied_in(design)
            for key in self.patches[other]
        }
        return edits.change(design, {**undone, **self.patches[label]})

    def with_deck(self, design: DesignSnapshot, label: str, name: str) -> DesignSnapshot:
        """The design with one of `decks` as a list of this name, unless it has that already."""
        deck = self.decks[label]
        if self.has_deck(design, label, name):
            return design
        sheet, at = self.snapshot.places[deck.example]
        row, declared = self.snapshot.sheets[sheet].rows[at], specs_of(self.snapshot.schema.sheets[sheet])
        cells = {key: row[key] for key in declared if key != "name"} | {"cards": list_text(deck.copies)}
        return edits.add_card(design, name, cells, sheet)

    def has_deck(self, design: DesignSnapshot, label: str, name: str) -> bool:
        return (
            isinstance(design.by_name.get(name), Deck) and design.deck_list(name) == self.decks[label].copies
        )

    def describes(self, design: DesignSnapshot) -> bool:
        """Whether it is the design that was studied, or that design with one of the patches or some of the decks."""
        with suppress(InputError):  # one is in use
            for name in (self.decks.keys() & design.places.keys()) - self.snapshot.places.keys():
                design = edits.remove_card(design, name)
        return design == self.snapshot or any(
            design == self.patched(self.snapshot, label) for label in self.applied_in(design)
        )

    def link(self, trace: Any, keys: Sequence[str] | Sequence[Sequence[str]]) -> Any:
        """Link each point of a trace to a key of `replays`. A heat map takes a list a row. Returns the trace."""
        trace.meta = {"replays": [key if isinstance(key, str) else list(key) for key in keys]}
        return trace


def _has(design: DesignSnapshot, patch: Mapping[str, Value]) -> bool:
    try:
        return all(edits.get(design, key) == value for key, value in patch.items())
    except InputError:  # its card has been removed
        return False


def basis_of(games: int, job: Job, each: str = "") -> str:
    """`basis_of(2000, job, "of each design")` is "2,000 games of each design, steady against steady."."""
    return f"{plural(games, 'game')} {each}".strip() + f", {lineup_text(job)}."


def plural(count: float, noun: str) -> str:
    return f"{count:,.0f} {noun}{'s' * (int(count) != 1)}"


def cell_text(value: object, is_share: bool = False) -> str:
    if isinstance(value, float):
        return "" if math.isnan(value) else value_text(value, is_share)
    return "" if value is None else f"{value:,}" if type(value) is int else str(value)


def table_text(table: "pd.DataFrame", most: int = 200) -> tuple[list[str], list[list[str]]]:
    """Its headings and rows as they are shown, each row with its label first.

    `attrs["shares"]` names the columns that are percentages, and `attrs["share_rows"]` such rows.
    """
    columns, rows = table.attrs.get("shares", ()), table.attrs.get("share_rows", ())
    headings = [str(name).replace("_", " ") for name in [table.index.name or "", *table.columns]]
    body = [
        [
            str(label),
            *(
                cell_text(cell, name in columns or label in rows)
                for name, cell in zip(table.columns, cells, strict=True)
            ),
        ]
        for label, *cells in table.head(most).astype(object).itertuples(name=None)
    ]
    return [heading[:1].upper() + heading[1:] for heading in headings], body


def names_text(names: Sequence[str], most: int = 6) -> str:
    """As in "A, B and 4 more"."""
    shown = [*names[:most], *[f"{len(names) - most} more"] * (len(names) > most)]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
