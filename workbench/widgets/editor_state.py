"""What the editor's page is sent."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import methodcaller
from typing import Any

from workbench.designs import importing, references
from workbench.designs.abilities.editing import number_spec
from workbench.designs.abilities.menus import card_kinds_of, menus_of
from workbench.designs.abilities.parsing import number_in
from workbench.designs.card_faces import CardFaces
from workbench.designs.differences import paired_rows
from workbench.designs.files import shown
from workbench.designs.history import DesignHistory
from workbench.designs.rulebooks import menus as rulebook_menus
from workbench.designs.snapshot import CardMaker, DesignSnapshot, Row
from workbench.engine.referee import teams_of
from workbench.kit.declarations import Spec, Value
from workbench.stats import Estimate
from workbench.studies.comparing.live import Reading
from workbench.widgets.clause_menus import idle_clauses
from workbench.widgets.failures import face_or_name
from workbench.widgets.rulebook_pane import text_state

PAGE = 40
_MOST_CHANGES_LISTED = 100
_LENGTH_BARS = 30
_LONGEST_MENU = 300


@dataclass
class Browsing:
    """Which cards the editor is looking at."""

    sheet: str = ""
    search: str = ""
    page: int = 0
    card: str = ""
    row: int = 0

    def reveal(self, snapshot: DesignSnapshot, card: str) -> None:
        self.card = card
        self.sheet, self.row = snapshot.places[card]
        if self.row not in self.matches(snapshot):
            self.search = ""
        self.page = self.matches(snapshot).index(self.row) // PAGE

    def matches(self, snapshot: DesignSnapshot) -> Sequence[int]:
        wanted = self.search.strip().casefold()
        rows = snapshot.sheets[self.sheet].rows
        if not wanted:
            return range(len(rows))
        return [
            number
            for number, row in enumerate(rows)
            if any(isinstance(cell, str) and wanted in cell.casefold() for cell in row.values())
        ]

    def follow(self, snapshot: DesignSnapshot) -> None:
        """Keep to the chosen card, or to its place if it was renamed or removed."""
        if self.sheet not in snapshot.sheets:
            self.sheet = snapshot.schema.card_sheets[0]
        rows = snapshot.sheets[self.sheet].rows
        sheet, row = snapshot.places.get(self.card, (self.sheet, self.row))
        self.row = min(row, len(rows) - 1) if sheet == self.sheet else 0
        self.card = str(rows[self.row]["name"])


def design_state(history: DesignHistory, browsing: Browsing) -> dict[str, Any]:
    current, saved = history.current, history.saved
    changes = history.changes()
    return {
        "title": current.title,
        "seats": current.seat_names,
        "teams": teams_of(current),
        "settings": [
            _control(spec, [saved.settings.get(name, spec.default)])
            | _menus(current, spec, [])
            | {"value": current.settings[name], "saved": saved.settings.get(name)}
            for name, spec in current.schema.setting_specs.items()
        ],
        "cards": _cards_state(history, browsing) if current.schema.card_sheets else None,
        "changes": changes[:_MOST_CHANGES_LISTED],
        "change_count": len(changes),
        "edited": history.is_edited,
        "can_undo": history.can_undo,
        "can_redo": history.can_redo,
        "saved_in": shown(history.destination) if history.destination == history.source else "",
        "saves_to": shown(history.destination),
        "warnings": current.warnings,
        "importable": importing.importable(current.schema),
    }


def _cards_state(history: DesignHistory, browsing: Browsing) -> dict[str, Any]:
    current = history.current
    browsing.follow(current)
    rows, matches = current.sheets[browsing.sheet].rows, browsing.matches(current)
    pages = max(1, math.ceil(len(matches) / PAGE))
    browsing.page = min(max(browsing.page, 0), pages - 1)
    on_page = matches[browsing.page * PAGE : (browsing.page + 1) * PAGE]
    names = [str(rows[number]["name"]) for number in on_page]
    wanted, maker, faces = {*names, browsing.card}, CardMaker(current), CardFaces(current)
    before = {
        str(after["name"]): row
        for row, after in paired_rows(history.saved, current)
        if after and after["name"] in wanted
    }

    def card(number: int) -> dict[str, Any]:
        saved = before.get(str(rows[number]["name"]))
        face, problem = face_or_name(current, maker.linked(str(rows[number]["name"])), faces)
        return {
            "values": dict(rows[number]),
            "saved": saved and dict(saved),
            "face": face,
            "problem": problem,
        }

    return {
        "sheets": current.schema.card_sheets,
        "sheet": browsing.sheet,
        "search": browsing.search,
        "page": browsing.page,
        "pages": pages,
        "different": len(rows),
        "copies": sum(int(row["count"]) for row in rows),
        "columns": [
            _control(spec, map(methodcaller("get", name), history.saved.sheets[browsing.sheet].rows))
            | _menus(current, spec, names)
            for name, spec in current.columns(browsing.sheet).items()
        ],
        "rows": [card(number) for number in on_page],
        "chosen": card(browsing.row)
        | {
            "numbers": _numbers(current, browsing.sheet, rows[browsing.row]),
            "idle": idle_clauses(current, maker.linked(browsing.card)),
            "unread": current.rulebook
            and text_state(current.rulebook, str(rows[browsing.row]["ability"]), current.names),
        },
    }


def _menus(snapshot: DesignSnapshot, spec: Spec, on_page: list[str]) -> dict[str, Any]:
    """Where there are too many cards for a menu, a name is typed, and an ability's menu has those on the page."""
    if spec.kind == "card":
        choices = [""] * spec.optional + references.cards_for(snapshot, spec)
        return {"kind": "choice", "choices": choices} if len(choices) <= _LONGEST_MENU else {"kind": "text"}
    if spec.kind != "ability":
        return {}
    if book := snapshot.rulebook:
        return {"menus": rulebook_menus.menus_of(book)}
    names = snapshot.names if len(snapshot.names) <= _LONGEST_MENU else on_page
    kinds = {name: snapshot.schema.sheets[snapshot.places[name][0]] for name in names}
    cards = {
        text: [name for name in names if issubclass(kinds[name], kind)]
        for text, kind in card_kinds_of(snapshot.rules).items()
    }
    return {"menus": menus_of(snapshot.rules) | {"cards": cards}}


def _numbers(snapshot: DesignSnapshot, sheet: str, row: Row) -> list[dict[str, Any]]:
    """A control for each number in a card's ability."""
    spec = snapshot.columns(sheet).get("ability")
    if spec is None or spec.kind != "ability":
        return []
    reading = snapshot.reading(str(row["ability"]))
    return [
        _control(replace(number_spec(reading, position), slider=10), [])
        | {"name": f"ability.{position}", "value": number_in(token)}
        for position, (token, _, _) in enumerate(reading.numbers, 1)
    ]


def _control(spec: Spec, saved: Iterable[Value | None]) -> dict[str, Any]:
    """A slider with no declared end goes to twice the largest saved value."""
    reach = spec.high if spec.slider is None else spec.slider
    if spec.slider is None and spec.high > 200:
        values = set(saved) if spec.kind in ("int", "float") else ()
        usual = 2 * max((value for value in values if isinstance(value, int | float)), default=0)
        reach = max(usual, spec.low + 10, 10)
    return {
        "name": spec.name,
        "label": spec.name.replace("_", " ").capitalize(),
        "kind": spec.kind,
        "help": spec.help,
        "low": spec.low,
        "high": spec.high,
        "from": max(spec.low, -abs(reach)) if spec.low < 0 else spec.low,
        "to": min(reach, spec.high),
        "choices": spec.choices,
    }


def balance_state(reading: Reading) -> dict[str, Any]:
    current, saved = reading.current.summary, reading.saved.summary
    compared = saved is not current
    before = saved.outcomes() if compared else {}
    rows = [
        {"label": label, "unit": "%", "now": _plain(estimate), "saved": _plain(before.get(label))}
        for label, estimate in current.outcomes().items()
    ]
    rounds = {"now": _plain(current.rounds()), "saved": _plain(saved.rounds() if compared else None)}
    spread: list[Mapping[Any, int]] = [current.lengths, saved.lengths]
    axis = "Length in rounds"
    if current.solo:
        axis = current.job.snapshot.rules.payoff_name
        now, then = current.progress(), saved.progress()
        means = {"now": _plain(current.mean(now)), "saved": _plain(saved.mean(then) if compared else None)}
        rows.append({"label": f"{axis}, mean", "unit": "", **means})
        spread = [now, then]
    values = [math.floor(value) for counts in spread for value in counts]
    least, most = min([0, *values]), max([1, *values])
    return {
        "games": current.games,
        "saved_fails": reading.saved_fails,
        "verdict": _verdict(reading),
        "saved_games": saved.games if compared else None,
        "rows": [*rows, {"label": "Mean rounds", "unit": "", **rounds}],
        "lengths": {
            "axis": [str(least), axis, str(most)],
            "now": _histogram(spread[0], least, most),
            "saved": _histogram(spread[1], least, most) if compared else None,
        },
    }


def _verdict(reading: Reading) -> list[str]:
    """A sentence, and then the interval of each real difference."""
    if reading.saved_fails:
        return ["The saved design cannot be played, so there is nothing to compare with."]
    seen = reading.differences()
    if seen is None:
        return []
    if not (reading.done or seen.real):
        return ["Too close to tell so far."]
    return [
        str(seen),
        *(
            f"{label}: {seen.span(label)}"
            for label in seen.real or ([] if seen.identical else [*seen.gaps][:1])
        ),
    ]


def _plain(estimate: Estimate | None) -> list[float] | None:
    return None if estimate is None or math.isnan(estimate.low) else list(estimate)


def _histogram(counts: Mapping[Any, int], least: int, most: int) -> list[float]:
    bar, total = math.ceil((most - least + 1) / _LENGTH_BARS), sum(counts.values())
    shares = [0.0] * ((most - least) // bar + 1)
    for value, games in counts.items():
        shares[(math.floor(value) - least) // bar] += games / total
    return shares
