"""A playtester's whole site, as one page. Its address after the # says what is shown."""

import json
import math
import re
import secrets
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import ipywidgets

from workbench.bots import bot_names
from workbench.bots.learned.agents import LEVELS, needs_weights
from workbench.bots.learned.store import is_automatic
from workbench.bots.solved.agents import is_solved_named
from workbench.designs import decks_and_maps, edits, versions
from workbench.designs.card_faces import CardFaces
from workbench.designs.snapshot import CardMaker, DesignSnapshot, as_played
from workbench.drawing.faces import card_svg, describe
from workbench.engine.agents import PERSON
from workbench.kit.errors import InputError, pick
from workbench.playtest import feedback, tables
from workbench.widgets.base import request, script, styles
from workbench.widgets.chrome import game_entry
from workbench.widgets.play_state import rules_state
from workbench.widgets.playtest.guest import GuestWidget, Shared
from workbench.widgets.playtest.sandbox import Sandbox
from workbench.widgets.playtest.seat import Seat

TABS = ("play", "rules", "cards", "changes", "sandbox")
HOT_SEAT, FRIEND = "hot seat", "friend"
_CARDS_A_PAGE = 24
_MOST_CHANGES_LISTED = 200
_VISITOR = re.compile(r"[0-9a-f]{32}")
_OUT_OF_ORDER = {"trouble": "Something is wrong with this game just now. Please tell its designer."}
_HABITS = {
    "random": "plays at random",
    "greedy": "looks one move ahead",
    "search:100": "thinks ahead",
    "search:1000": "thinks hard",
}
_LEVEL_LABELS = ("An easy bot", "A fair bot", "A hard bot")
_TOO_SLOW = "search:10000"


class Lobby(GuestWidget):
    _esm = script("playtest/lobby.js")
    _css = styles("chrome/chrome.css", "playtest/feedback.css", "board/rules.css", "playtest/lobby.css")
    only_requests = ("go", "ping", "browse", "comment", "start")

    def __init__(self, shared: Sequence[Shared], open_more: Callable[[], Iterable[Shared]] = tuple) -> None:
        """`open_more` tries again those designs that did not load while this page waited for its visitor."""
        super().__init__(for_visitors=True)
        self._shared = {each.key: each for each in shared}
        self._open_more = open_more
        self._seat = Seat()
        self._sandbox: Sandbox | None = None
        self._visitor, self._game = secrets.token_hex(16), ""
        self._earlier: tuple[DesignSnapshot, str] | None = None
        """The design and version of the visitor's game, while its rules or cards are shown."""
        self._design: DesignSnapshot | None = None
        """The designer's snapshot when the page was last built."""
        self.page = ipywidgets.VBox([self, self._seat])
        self.page.add_class("wb-page")

    @request
    def ping(self, was_offline: bool | None) -> bool:
        """A keep-alive request from the page. Returns whether the page is out of date."""
        if was_offline:
            for widget in filter(None, [self._seat, self._sandbox]):
                widget.send_state("state")
        if not self._game:
            return False
        shared = self._open_game()
        self._sandbox_of(shared)
        return (
            self.state.get("page") not in ("table", "sandbox") and shared.history.current is not self._design
        )

    @request
    def go(self, game: str, tab: str, seat: str, visitor: str, name: str) -> None:
        """`visitor` is the browser's own secret, by which it finds its games again."""
        self._visitor = visitor if _VISITOR.fullmatch(visitor) else self._visitor
        self._seat.leave()
        self._game, self._earlier, is_in_sandbox = "", None, False
        frame: dict[str, Any] = {}
        try:
            if game not in self._shared:
                self._shared |= {each.key: each for each in self._open_more()}
            if not game:
                self.state = self._home()
                return
            if game not in self._shared:
                raise InputError(
                    "That game is not being shared just now. Try again later, or ask its designer."
                )
            shared, self._game = self._shared[game], game
            shared.history.catch_up()
            snapshot = self._design = shared.history.current
            tab = "table" if seat and tab in ("", "play") else pick("page", tab or "play", TABS)
            tabs = [each for each in TABS if each != "cards" or snapshot.names]
            frame = {"page": tab, "key": game, "title": snapshot.title, "tabs": tabs}
            if tab == "table":
                self._seat.sit(shared, seat[:100], self._visitor, feedback.name_of(name))
            elif is_in_sandbox := tab == "sandbox":
                self._open_sandbox(shared)
            elif tab in ("rules", "cards"):
                frame |= self._as_in_game(shared, seat[:100])
                frame |= (rules_state if tab == "rules" else _cards)(self._shown_design())
            else:
                frame |= self._play(shared) if tab == "play" else _changes(shared)
            self.state = frame
        except Exception as error:
            self.state = frame | {"page": "notice", "text": self.explain(error)}
        finally:
            if self._sandbox is not None:
                self._sandbox.layout.display = None if is_in_sandbox else "none"

    @request
    def browse(self, sheet: str, search: str, page: int) -> None:
        self.state = self.state | _cards(self._shown_design(), sheet, search[:200], page)

    @request
    def comment(self, card: str, name: str, text: str) -> None:
        shared, note = self._open_game(), feedback.note_of(name, text, needs_text=True)
        version = self._earlier[1] if self._earlier else ""
        feedback.comment_on_card(shared.store, self._shown_design(), card[:200], note, version)

    @request
    def start(self, against: str, seat: int, chosen: dict[str, str], with_changes: bool) -> str:
        """Returns the secret of the host's seat. A `seat` of -1 leaves it to chance."""
        shared = self._open_game()
        snapshot, changes = shared.history.current, {}
        if with_changes and (sandbox := self._sandbox_of(shared)) is not None:
            snapshot, changes = sandbox.original, sandbox.changes
        seats = int(changes.get("seats", snapshot.seats))
        against = pick("opponent", against[:100], [name for name, _ in _opponents(snapshot, seats)])
        if seat >= seats:
            raise InputError(f"That game has only {seats} seats. Choose one of the first {seats}.")
        own = seat if seat >= 0 else secrets.randbelow(seats)
        others = [each for each in range(seats) if each != own]
        players = [
            PERSON if each == own or against in (HOT_SEAT, FRIEND) else against for each in range(seats)
        ]
        groups = (
            [[own, *others]]
            if against == HOT_SEAT
            else [[own], *([each] for each in others if against == FRIEND)]
        )
        return tables.new_table(shared.store, snapshot, players, groups, chosen, changes)

    def close(self) -> None:
        for widget in filter(None, [getattr(self, "_seat", None), getattr(self, "_sandbox", None)]):
            widget.close()
        super().close()

    def _open_game(self) -> Shared:
        if not self._game:
            raise InputError("No game is open. Choose one from the home page.")
        shared = self._shared[self._game]
        shared.history.catch_up()
        return shared

    def _shown_design(self) -> DesignSnapshot:
        return self._earlier[0] if self._earlier else self._open_game().history.current

    def _as_in_game(self, shared: Shared, secret: str) -> dict[str, Any]:
        """Someone who looks a card up during a game needs the numbers that it is played with."""
        if not secret or (game := tables.game_at(shared.store, secret)) is None:
            return {}
        self._earlier = (tables.design_of(shared.store, game, shared.history.current), game["version"])
        if game["digest"] == versions.digest_of(shared.history.current):
            return {}
        known, _ = versions.readable_in(shared.history.destination)
        return {"earlier": versions.label_in_words(game["version"], known)}

    def _sandbox_of(self, shared: Shared) -> Sandbox | None:
        """Its changes are carried over to whatever the designer has saved since it was opened."""
        old = self._sandbox
        if old is None or old.state["key"] != shared.key:
            return None
        if old.original != shared.history.current:
            renewed = Sandbox(shared)
            renewed.restore(old.changes)
            renewed.layout.display = old.layout.display
            self._replace_sandbox(renewed)
        return self._sandbox

    def _open_sandbox(self, shared: Shared) -> None:
        if self._sandbox_of(shared) is None:
            self._replace_sandbox(Sandbox(shared))

    def _replace_sandbox(self, sandbox: Sandbox) -> None:
        old, self._sandbox = self._sandbox, sandbox
        self.page.children = (self, self._seat, sandbox)
        if old is not None:
            old.close()

    def _home(self) -> dict[str, Any]:
        """What is wrong with one design shows on its own entry."""
        games, yours = [], []
        for key, shared in self._shared.items():
            entry = None
            try:
                shared.history.catch_up()
                entry = game_entry(shared.history.current, key)
                for card in shared.history.current.cards[:1]:  # the entry makes do without a face that fails
                    shared.history.current.rules.card_face(card)
                yours += [game for game in self._games_in(shared) if not game["is_over"]]
            except Exception as error:
                self.explain(error)  # to the designer
                entry = (entry or game_entry(shared.history.current, key, with_cards=False)) | _OUT_OF_ORDER
            games.append(entry)
        return {"page": "home", "games": games, "yours": yours}

    def _play(self, shared: Shared) -> dict[str, Any]:
        snapshot, sandbox = shared.history.current, self._sandbox_of(shared)
        changes = sandbox.changes if sandbox else {}
        snapshot = edits.change(snapshot, {"seats": changes["seats"]}) if "seats" in changes else snapshot
        return {
            "blurb": snapshot.blurb,
            "opponents": _opponents(snapshot, snapshot.seats),
            "seats": snapshot.seat_names,
            "choices": decks_and_maps.menus_of(snapshot),
            "changes": len(changes),
            "yours": self._games_in(shared),
        }

    def _games_in(self, shared: Shared) -> list[dict[str, Any]]:
        return [
            {
                "key": shared.key,
                "secret": row["secret"],
                "title": shared.history.current.title,
                "how": _company(row),
                "round": row["rounds"],
                "began": row["began"],
                "status": _status(row),
                "is_over": bool(row["result"]),
            }
            for row in tables.games_of(shared.store, self._visitor)
        ]


def _company(game: Any) -> str:
    players = json.loads(game["players"])
    if len(players) == 1:
        return "solo"
    if bots := sum(player != PERSON for player in players):
        return "against a bot" if bots == 1 else "against bots"
    return "on one screen" if game["seats"].bit_count() > 1 else "with a friend"


def _status(game: Any) -> str:
    if not game["result"]:
        return "Your move" if game["to_move"] & game["seats"] else "Waiting"
    if tables.has_won(tables.seats_in(game["seats"]), game["winners"]):
        return "Won"
    return "Stopped" if game["result"] == "crashed" else "Finished"


def _opponents(snapshot: DesignSnapshot, seats: int) -> list[tuple[str, str]]:
    names = bot_names(snapshot)
    levels = [*zip(LEVELS, _LEVEL_LABELS, strict=True)] * (LEVELS[0] in names and is_automatic())
    bots = [
        (name, f"A bot that {_HABITS[name]}" if name in _HABITS else f"{_spaced(name)}, a bot")
        for name in names
        if name != _TOO_SLOW and not (needs_weights(snapshot, name) or is_solved_named(snapshot, [name]))
    ]
    people = [(FRIEND, "A friend, by a link"), (HOT_SEAT, "A friend, on this screen")]
    if snapshot.rulebook and snapshot.rulebook.names.is_free_play and seats > 1:
        return people  # no bot can know what they have agreed
    return bots[:1] if seats == 1 else [*levels, *bots, *people]


def _spaced(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _cards(snapshot: DesignSnapshot, sheet: str = "", search: str = "", page: int = 0) -> dict[str, Any]:
    """The search reads what is printed, and never the designer's other columns."""
    wanted = search.casefold().split()
    sheets = snapshot.schema.card_sheets
    names = [name for name in snapshot.names if sheet not in sheets or snapshot.places[name][0] == sheet]
    maker, faces = CardMaker(snapshot), CardFaces(snapshot)

    def face_of(name: str) -> Any:
        return faces.face(maker.linked(name))

    if wanted:
        names = [name for name in names if all(word in describe(face_of(name)).casefold() for word in wanted)]
    pages = max(1, math.ceil(len(names) / _CARDS_A_PAGE))
    page = min(max(page, 0), pages - 1)
    shown = names[page * _CARDS_A_PAGE : (page + 1) * _CARDS_A_PAGE]
    return {
        "sheets": sheets,
        "found": len(names),
        "at": page,
        "pages": pages,
        "cards": [[name, card_svg(face_of(name))] for name in shown],
    }


def _changes(shared: Shared) -> dict[str, Any]:
    history = shared.history
    known, label = versions.readable_in(history.destination)[0], versions.label_of(history.current)
    names = [version.name for version in known]
    earlier = names[: names.index(label)] if label in names else names
    lines = (
        versions.notes_for_players(
            *map(as_played, (versions.read_version(history, earlier[-1]), history.current))
        )
        if earlier
        else []
    )
    more = [f"and {len(lines) - _MOST_CHANGES_LISTED:,} more"] * (len(lines) > _MOST_CHANGES_LISTED)
    note = known[names.index(label)].note if label in names else ""
    return {
        "version": versions.label_in_words(label, known),
        "note": note,
        "since": "".join(earlier[-1:]),
        "lines": [*lines[:_MOST_CHANGES_LISTED], *more],
    }
