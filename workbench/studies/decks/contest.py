"""Who builds a deck in a game, from what, and the design in which two such decks meet."""

from collections import Counter
from typing import NamedTuple

from workbench.designs import decks, decks_and_maps, edits
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import referee
from workbench.kit import Card, Deck
from workbench.kit.declarations import specs_of
from workbench.kit.errors import InputError
from workbench.kit.state import fields_of
from workbench.studies.core.choices import legal_way
from workbench.studies.core.measures import team_count
from workbench.studies.decks.deck_rules import Counts, DeckRules, counts_of

Columns = tuple[object, ...]
"""A deck's cells, but for its name and its cards. They make its kind: its class, say, or its side."""


class Build(NamedTuple):
    side: int
    """0 for all, if both seats choose from the same kinds."""
    kind: Columns
    counts: Counts


NOBODY = Build(1, (), ())
"""The rival, where only one seat builds a deck."""


class Slot(NamedTuple):
    """A place for a deck: a setting that names one, or else a row that the rules use as it is."""

    team: int
    setting: str
    lists: dict[str, dict[str, str]]
    """The legal saved ones, each with the settings that choose it."""


def has_deck_lists(snapshot: DesignSnapshot) -> bool:
    return bool(snapshot.schema.sheets_of(Deck))


class Contest:
    def __init__(self, snapshot: DesignSnapshot) -> None:
        self.snapshot, self.slots = snapshot, _slots_of(snapshot)
        self._examples = [_by_kind(snapshot, slot) for slot in self.slots]
        self.is_symmetric = len(self.slots) == 2 and self._examples[0].keys() == self._examples[1].keys()
        self.sides = range(1 if self.is_symmetric else len(self.slots))
        lists: dict[tuple[int, Columns], list[str]] = {}
        for slot, by_kind in enumerate(self._examples):
            for kind, names in by_kind.items():
                lists.setdefault((0 if self.is_symmetric else slot, kind), []).extend(names)
        self.rules = {key: DeckRules(snapshot, names) for key, names in lists.items()}
        self.saved: dict[Build, str] = {}
        """The design's own legal lists, with their names."""
        for key, names in lists.items():
            for name in names:
                self.saved.setdefault(Build(*key, counts_of(snapshot, name)), name)
        self._bases: dict[tuple[Columns, ...], tuple[DesignSnapshot, list[str]]] = {}

    def rival_side(self, side: int) -> int:
        return side if self.is_symmetric else 1 - side

    def side_name(self, side: int) -> str:
        """Empty where there is only one."""
        return referee.teams_of(self.snapshot)[self.slots[side].team] if len(self.sides) > 1 else ""

    def example(self, build: Build) -> str:
        """A saved list of its kind."""
        return self._examples[build.side][build.kind][0]

    def copies(self, build: Build) -> dict[str, int]:
        """The most numerous first."""
        listed = [
            (name, count) for name, count in zip(self.snapshot.names, build.counts, strict=True) if count
        ]
        return dict(sorted(listed, key=lambda entry: -entry[1]))

    def design_for(self, first: Build, second: Build) -> DesignSnapshot:
        """It is not checked."""
        builds = [first, second][: len(self.slots)]
        design, rows = self._base(tuple(build.kind for build in builds))
        for row, build in zip(rows, builds, strict=True):
            design = design.with_cell(row, "cards", decks.list_text(self.copies(build)))
        return design

    def _base(self, kinds: tuple[Columns, ...]) -> tuple[DesignSnapshot, list[str]]:
        """The design with a row for each slot, which its setting names."""
        if kinds not in self._bases:
            design, rows = self.snapshot, []
            for slot, examples, kind in zip(self.slots, self._examples, kinds, strict=True):
                row = example = examples[kind][0]
                if slot.setting:
                    row = edits.free_name(design, f"Found deck for {design.seat_names[slot.team]}")
                    design = edits.moved_to_end(edits.copy_card(design, example, row), row)
                    design = decks_and_maps.with_choices(design, slot.lists[example] | {slot.setting: row})
                rows.append(row)
            self._bases[kinds] = design, rows
        return self._bases[kinds]


def _by_kind(snapshot: DesignSnapshot, slot: Slot) -> dict[Columns, list[str]]:
    kinds: dict[Columns, list[str]] = {}
    for name in slot.lists:
        sheet, at = snapshot.places[name]
        specs, row = specs_of(snapshot.schema.sheets[sheet]), snapshot.sheets[sheet].rows[at]
        cells = (
            row[key]
            for key, spec in specs.items()
            if key not in ("name", "cards") and not _is_prose(spec.kind, row[key])
        )
        kinds.setdefault((sheet, *cells), []).append(name)
    return kinds


def _is_prose(kind: str, cell: object) -> bool:
    return kind == "text" and len(str(cell).split()) > 2


def _slots_of(snapshot: DesignSnapshot) -> list[Slot]:
    rows, teams = decks_and_maps.names_of(snapshot, Deck), team_count(snapshot)
    offered = decks_and_maps.choices_of(snapshot)
    naming = {
        name: spec for name, spec in snapshot.schema.choices.items() if issubclass(spec.names_a or Card, Deck)
    }
    found = []
    for setting, spec in naming.items():
        ways = {
            name: way for name in offered[setting] if name and (way := legal_way(snapshot, setting, name))
        }
        found.append((spec.seat, str(snapshot.settings[setting]), setting, ways))
    slots: dict[int, Slot] = {}
    for seat, row, setting, lists in found or [(None, row, "", {row: {}}) for row in rows]:
        holders = [seat % teams] if seat is not None else _teams_holding(snapshot, row) if teams > 1 else [0]
        if free := [team for team in holders if team not in slots]:
            if not lists:
                raise InputError(
                    f"The setting {setting} has no legal deck to start from. `workbench check` says why."
                )
            slots[free[0]] = Slot(free[0], setting, lists)
            if len(holders) > 1 and len(found or rows) == 1:
                slots.clear()  # every seat plays this one list
    if not slots:
        raise InputError(
            f"In {snapshot.title} no seat has a deck list of its own. "
            "Declare a setting for each seat that names a deck, with seat=0 and seat=1."
        )
    return [slots[team] for team in sorted(slots)][:2]


def _teams_holding(snapshot: DesignSnapshot, row: str) -> list[int]:
    """Those whose piles come nearest to this list when a game begins."""
    game, listed = referee.new_game(snapshot, 0), Counter(snapshot.deck_list(row) if row else {})
    referee.start(game)
    misses: dict[int, int] = {}
    for player in game.players:
        piles = (getattr(player, field.name) for field in fields_of(type(player)) if field.is_pile)
        held = Counter(getattr(getattr(piece, "card", None), "name", "") for pile in piles for piece in pile)
        if (held & listed).total() > listed.total() / 2:
            misses.setdefault(game.team_of(player), (held - listed).total() + (listed - held).total())
    return [team for team, miss in misses.items() if miss == min(misses.values())]
