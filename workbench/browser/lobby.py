"""The pages of a published site: one game, with suggestions and feedback that leave as a file or a link."""

import json
from collections.abc import Mapping
from typing import Any

import msgspec

from workbench.bots.learned.agents import LEVELS
from workbench.browser.seat import TURN_MARK, SiteSeat
from workbench.designs import edits
from workbench.designs.differences import differences
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import PERSON
from workbench.kit.declarations import Spec, Value, specs_of
from workbench.kit.errors import InputError, pick
from workbench.playtest import feedback, transcripts
from workbench.playtest.feedback_files import feedback_in
from workbench.playtest.tables import Progress
from workbench.widgets.playtest.guest import Shared
from workbench.widgets.playtest.lobby_pages import FRIEND, HOT_SEAT, LEVEL_LABELS, LobbyPages
from workbench.widgets.requests import request


class SiteLobby(LobbyPages):
    only_requests = ("go", "browse", "comment", "start", "show_card", "try_changes", "suggest")

    def __init__(self, shared: Shared, seat: SiteSeat, facts: Mapping[str, Any]) -> None:
        super().__init__([shared], seat)
        self._site, self._facts = shared, facts
        self._changes: dict[str, Value] = {}
        self.tabs = (
            "play",
            "rules",
            "cards",
            *["changes"] * bool(facts["news"]["since"]),
            "sandbox",
            "feedback",
        )
        self.state = {}

    @request
    def go(self, game: str, tab: str, seat: str, visitor: str, name: str) -> None:
        try:
            secret = self._secret_for(seat[1:]) if seat.startswith(TURN_MARK) else seat
        except Exception as error:
            super().go(self._site.key, "", "", visitor, name)
            self.state = self.state | {"page": "notice", "text": self.explain(error)}
        else:
            super().go(self._site.key, tab, secret, visitor, name)

    @request
    def show_card(self, card: str) -> list[dict[str, Any]]:
        """What can be changed of a card, or with no name, of the settings."""
        snapshot = edits.change(self._site.history.current, self._changes)
        if not card:
            return [
                _field(name, spec, snapshot.settings[name])
                for name, spec in snapshot.schema.setting_specs.items()
            ]
        sheet, at = snapshot.places[pick("card", card, snapshot.names)]
        return [
            _field(f"{card}.{name}", spec, snapshot.sheets[sheet].rows[at][name])
            for name, spec in specs_of(snapshot.schema.sheets[sheet]).items()
            if name != "name"
        ]

    @request
    def try_changes(self, changes: dict[str, Value], only_what_fits: bool) -> dict[str, Any]:
        """Changes that a browser kept may be to an earlier edition."""
        feedback.check_changes(changes)
        current = self._site.history.current
        changed = (
            edits.change_what_fits(current, changes)[0] if only_what_fits else edits.change(current, changes)
        )
        self._changes = feedback.changes_between(current, changed)
        lines = [[each.key, each.text("→", spaced=True)] for each in differences(current, changed)]
        return {"changes": self._changes, "lines": lines}

    @request
    def suggest(self, name: str, text: str) -> None:
        current = self._site.history.current
        feedback.suggest(
            self._site.store, current, edits.change(current, self._changes), feedback.note_of(name, text)
        )

    def _secret_for(self, code: str) -> str:
        """Store the moves in a friend's link, and find the seat that it is for."""
        turn, store = transcripts.from_code(code, transcripts.Turn), self._site.store
        game = turn.game
        design = store.kept(game.design, self._site.history.current)
        try:
            recording = transcripts.played(game, design)
            if game.players[turn.seat : turn.seat + 1] != [PERSON] or turn.seat < 0:
                raise InputError("No person has its seat.")
            with store.writing():
                number, _ = transcripts.store_game(store, game, Progress.of(recording), game.design)
        except InputError as error:
            raise InputError(f"The game in this link cannot be opened. {error}") from None
        return str(
            store.row("SELECT secret FROM links WHERE game = ? AND seats >> ? & 1", number, turn.seat)[0]
        )

    def _tried(self, shared: Shared) -> dict[str, Value]:
        return self._changes

    def _opponents(self, snapshot: DesignSnapshot, seats: int) -> list[tuple[str, str]]:
        people = [(HOT_SEAT, "Friends, on this screen"), (FRIEND, "Friends, by passing a link")]
        has_bots = seats > 1 and self._site.history.current.has_opponents
        return [*zip(LEVELS, LEVEL_LABELS, strict=True)] * has_bots + people

    def _other_page(self, tab: str, shared: Shared) -> dict[str, Any]:
        if tab == "changes":
            return dict(self._facts["news"])
        if tab == "sandbox":
            return {"names": shared.history.current.names}
        said = feedback_in(shared.store, self._facts["site"], shared.history.current.title)
        counts = {
            "game": len(said.games),
            "rating": len(said.ratings),
            "comment": len(said.card_comments) + len(said.moment_comments),
            "suggestion": len(said.suggestions),
        }
        return {
            "counts": counts,
            "file": msgspec.json.encode(said).decode(),
            "code": transcripts.code_of(said),
        }


def _field(key: str, spec: Spec, value: Value) -> dict[str, Any]:
    choices = ["true", "false"] if spec.kind == "bool" else spec.choices
    shown = json.dumps(value) if spec.kind == "bool" else value
    return {
        "key": key,
        "name": spec.name,
        "help": spec.help,
        "kind": spec.kind,
        "choices": choices,
        "value": shown,
    }
