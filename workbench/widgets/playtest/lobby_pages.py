"""A playtester's whole site, as one page. Its address after the # says what is shown."""

import json
import math
import re
import secrets
from collections.abc import Sequence
from typing import Any

from workbench.bots import bot_names
from workbench.bots.learned.agents import LEVELS, needs_weights
from workbench.bots.learned.store import is_automatic
from workbench.bots.solved.agents import is_solved_named
from workbench.designs import decks_and_maps, edits
from workbench.designs.card_faces import CardFaces
from workbench.designs.snapshot import CardMaker, DesignSnapshot
from workbench.drawing.faces import card_svg, describe
from workbench.engine.agents import PERSON
from workbench.kit.declarations import Value
from workbench.kit.errors import InputError, pick
from workbench.playtest import feedback, tables
from workbench.widgets.play_state import rules_state
from workbench.widgets.playtest.guest import Guest, Shared
from workbench.widgets.playtest.seating import Seating
from workbench.widgets.requests import request

HOT_SEAT, FRIEND = "hot seat", "friend"
_CARDS_A_PAGE = 24
_VISITOR = re.compile(r"[0-9a-f]{32}")
_HABITS = {
    "random": "plays at random",
    "greedy": "looks one move ahead",
    "search:100": "thinks ahead",
    "search:1000": "thinks hard",
}
LEVEL_LABELS = ("An easy bot", "A fair bot", "A hard bot")
_TOO_SLOW = "search:10000"


class LobbyPages(Guest):
    tabs: tuple[str, ...] = ("play", "rules", "cards", "changes", "sandbox")

    def __init__(self, shared: Sequence[Shared], seat: Seating) -> None:
        self._shared, self._seat = {each.key: each for each in shared}, seat
        self._visitor, self._game = secrets.token_hex(16), ""
        self._earlier: tuple[DesignSnapshot, str] | None = None
        """The design and version of the visitor's game, while its rules or cards are shown."""
        self._design: DesignSnapshot | None = None
        """The designer's snapshot when the page was last built."""

    @request
    def go(self, game: str, tab: str, seat: str, visitor: str, name: str) -> None:
        """`visitor` is the browser's own secret, by which it finds its games again."""
        self._visitor = visitor if _VISITOR.fullmatch(visitor) else self._visitor
        self._seat.leave()
        self._game, self._earlier = "", None
        frame: dict[str, Any] = {}
        try:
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
            tab = "table" if seat and tab in ("", "play") else pick("page", tab or "play", self.tabs)
            tabs = [each for each in self.tabs if each != "cards" or snapshot.names]
            frame = {"page": tab, "key": game, "title": snapshot.title, "tabs": tabs}
            if tab == "table":
                self._seat.sit(shared, seat[:100], self._visitor, feedback.name_of(name))
            elif tab in ("rules", "cards"):
                frame |= self._as_in_game(shared, seat[:100])
                frame |= (rules_state if tab == "rules" else _cards)(self._shown_design())
            else:
                frame |= self._play(shared) if tab == "play" else self._other_page(tab, shared)
            self.state = frame
        except Exception as error:
            self.state = frame | {"page": "notice", "text": self.explain(error)}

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
        snapshot, changes = shared.history.current, self._tried(shared) if with_changes else {}
        seats = int(changes.get("seats", snapshot.seats))
        against = pick("opponent", against[:100], [name for name, _ in self._opponents(snapshot, seats)])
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
        if game["digest"] == shared.store.digest_of(shared.history.current):
            return {}
        return {"earlier": shared.store.label_in_words(game["version"])}

    def _home(self) -> dict[str, Any]:
        """For an address that names no game."""
        raise NotImplementedError

    def _other_page(self, tab: str, shared: Shared) -> dict[str, Any]:
        """One of `tabs` other than play, rules and cards."""
        raise NotImplementedError

    def _tried(self, shared: Shared) -> dict[str, Value]:
        """The visitor's own changes to the design."""
        raise NotImplementedError

    def _opponents(self, snapshot: DesignSnapshot, seats: int) -> list[tuple[str, str]]:
        return _opponents(snapshot, seats)

    def _play(self, shared: Shared) -> dict[str, Any]:
        snapshot, changes = shared.history.current, self._tried(shared)
        snapshot = edits.change(snapshot, {"seats": changes["seats"]}) if "seats" in changes else snapshot
        return {
            "blurb": snapshot.blurb,
            "opponents": self._opponents(snapshot, snapshot.seats),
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
    levels = [*zip(LEVELS, LEVEL_LABELS, strict=True)] * (LEVELS[0] in names and is_automatic())
    bots = [
        (name, f"A bot that {_HABITS[name]}" if name in _HABITS else f"{_spaced(name)}, a bot")
        for name in names
        if name != _TOO_SLOW and not (needs_weights(snapshot, name) or is_solved_named(snapshot, [name]))
    ]
    people = [(FRIEND, "A friend, by a link"), (HOT_SEAT, "A friend, on this screen")]
    if seats > 1 and snapshot.seats > 1 and not snapshot.has_opponents:
        return people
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
