"""A place at a stored table. It is sent only what its seat may see."""

import threading
from typing import Any

from workbench.designs.snapshot import DesignSnapshot
from workbench.drawing.boards import DESKTOP, board_svg
from workbench.drawing.moments import caption, heading
from workbench.engine.agents import PERSON
from workbench.engine.referee import winning_seats
from workbench.kit.errors import InputError
from workbench.kit.state import has_private_fields
from workbench.playtest import feedback, tables
from workbench.widgets.open_piles import pile_state
from workbench.widgets.play_state import hand_keys, rules_state
from workbench.widgets.playtest.guest import Guest, Shared
from workbench.widgets.requests import request

_LOG_LINES = 120


class Seating(Guest):
    only_requests: tuple[str, ...] | None = (
        "shown",
        "seek",
        "choose",
        "take_seat",
        "cover",
        "comment",
        "rate",
        "sign",
        "rules",
        "open_pile",
    )

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._table: tables.Table | None = None
        self._width = DESKTOP

    def sit(self, shared: Shared, secret: str, visitor: str, name: str) -> None:
        with self._lock:
            self.leave()
            self._store, self._visitor = shared.store, visitor
            self._link = link = tables.sit_down(shared.store, secret, visitor)
            tables.sign(shared.store, link, name)
            self._table = table = tables.Table(shared.store, link.game, shared.history.current)
            self._version = shared.store.label_in_words(table.version)
            if not table.recording.picks:
                table.note_progress()
            self._keeps_secrets = len(link.seats) > 1 and has_private_fields(table.snapshot.rules)
            self._viewer, self._is_covered = [*self._waiting(), *link.seats][0], self._keeps_secrets
            self._frame, self._error, self._key = len(table.recording.frames) - 1, "", shared.key
            self._show()

    def leave(self) -> None:
        with self._lock:
            self._table, self.state = None, {}

    def poll(self) -> bool:
        """Take in others' moves, or else let a bot make one. Returns whether the game moved."""
        with self._lock:
            if (table := self._table) is None:
                return False
            error, moved = "", False
            try:
                moved = table.catch_up() or table.let_a_bot_move()
                invited = self.state.get("invitations")
                is_changed = moved or (bool(invited) and invited != self._invitations())
            except Exception as failure:
                error, is_changed = self._error or self.explain(failure), False
            if is_changed or error != self._error:
                self._error = error
                self._show()
            return moved

    @request
    def shown(self, width: int) -> None:
        with self._lock:
            self._width = min(max(width, 280), 1000)
            if self._table is not None:
                self._show()

    @request
    def seek(self, position: int) -> None:
        with self._lock:
            known = self._known()
            self._frame = known[min(max(position, 0), len(known) - 1)]
            self._show()

    @request
    def choose(self, pick: int, ticket: str, name: str) -> None:
        with self._lock:
            table, shown = self._seated(), len(self._known())
            try:
                if self._is_covered:
                    raise InputError("Take your seat first.")
                tables.sign(self._store, self._link, feedback.name_of(name))
                table.move(self._viewer, pick, ticket)
                self._frame = self._known()[shown - 1 : shown + 1][-1]
            finally:
                self._show()

    @request
    def cover(self, seat: int) -> None:
        """Pass a shared screen on. Nothing of the game is on the page until that seat is taken."""
        with self._lock:
            self._seated()
            if seat not in self._link.seats:
                raise InputError("That seat is not yours. Use the link that you were given for it.")
            self._viewer, self._is_covered = seat, self._keeps_secrets
            self._show()

    @request
    def take_seat(self) -> None:
        with self._lock:
            self._frame, self._is_covered = len(self._seated().recording.frames) - 1, False
            self._show()

    @request
    def comment(self, name: str, text: str, position: int) -> None:
        with self._lock:
            known, note = self._known(), feedback.note_of(name, text, needs_text=True)
            frame = known[min(max(position, 0), len(known) - 1)]
            feedback.comment_on_moment(self._store, self._seated(), self._viewer, frame, note)

    @request
    def rate(self, name: str, text: str, stars: int) -> None:
        with self._lock:
            feedback.rate(self._store, self._seated(), self._viewer, stars, feedback.note_of(name, text))

    @request
    def sign(self, name: str) -> None:
        with self._lock:
            self._seated()
            tables.sign(self._store, self._link, feedback.name_of(name))

    @request
    def rules(self) -> dict[str, Any]:
        return rules_state(self._seated().snapshot)

    @request
    def open_pile(self, names: list[str]) -> list[tuple[str, int]]:
        return pile_state(self._seated().snapshot, names)

    def _replay_of(self, error: Exception, played: DesignSnapshot | None) -> str:
        """The command that replays this game from the inbox. A seed alone would omit people's moves and choices."""
        return "" if self._table is None else f"design.inbox().replay({self._table.game})"

    def _seated(self) -> tables.Table:
        if self._table is None:
            raise InputError("You are not at a game. Open one from the home page.")
        return self._table

    def _known(self) -> list[int]:
        return [
            at for at, frame in enumerate(self._seated().recording.frames) if frame.known_to(self._viewer)
        ]

    def _waiting(self) -> list[int]:
        """Those of this link's seats that may move."""
        playthrough = self._seated().recording
        return (
            []
            if playthrough.stopped
            else [seat for seat in playthrough.people_to_move() if seat in self._link.seats]
        )

    def _invitations(self) -> list[list[str]]:
        names, invited = (
            self._seated().snapshot.seat_names,
            tables.open_invitations(self._store, self._link, self._visitor),
        )
        return [[names[seat], secret] for seat, secret in invited.items()]

    def _show(self) -> None:
        try:
            self.state = self._state()
        except Exception as error:
            self.state = self.state | {"error": self.explain(error), "moves": []}

    def _state(self) -> dict[str, Any]:
        table, waiting = self._seated(), self._waiting()
        playthrough, names = table.recording, table.recording.seat_names
        if waiting and self._viewer not in waiting and not self._keeps_secrets:
            self._viewer = waiting[0]
        viewer = self._viewer
        state: dict[str, Any] = {
            "table": f"{self._key} {table.game} {viewer * self._keeps_secrets}",
            "key": self._key,
            "you": names[viewer] if len(names) > 1 else "",
            "version": self._version + ", with your changes" * table.is_a_sandbox,
            "rating": feedback.rating_of(self._store, table, viewer),
            "invitations": self._invitations(),
            "is_covered": self._is_covered,
            "error": self._error,
        }
        if self._is_covered:
            return state
        known = self._known()
        position = sum(at <= self._frame for at in known) - 1
        frame, is_latest = known[position], position == len(known) - 1
        choices, ticket = table.offer(viewer) if is_latest else ([], "")
        others = [seat for seat in waiting if seat != viewer] if is_latest and self._keeps_secrets else []
        return state | {
            "heading": heading(playthrough.frames[frame]),
            "moment": caption(playthrough.frames[frame], viewer),
            "board": board_svg(playthrough.scene(frame, viewer), "The board", self._width),
            "position": position,
            "last": len(known) - 1,
            "log": [
                [at, playthrough.frames[known[at]].kind, playthrough.frames[known[at]].text(viewer)]
                for at in range(max(0, position - _LOG_LINES), position + 1)
            ],
            "moves": [{"label": choice.label, "clicks": choice.clicks} for choice in choices],
            "ticket": ticket,
            "hand": hand_keys(playthrough, frame, viewer),
            "prompt": self._prompt(bool(choices)) if is_latest else playthrough.frames[frame].text(viewer),
            "hand_over": [[seat, names[seat]] for seat in others],
            "is_over": playthrough.stopped and is_latest,
        }

    def _prompt(self, may_move: bool) -> str:
        playthrough, viewer = self._seated().recording, self._viewer
        if playthrough.error is not None:
            return "Sorry, the game went wrong here and cannot go on. The designer's inbox has it."
        if playthrough.stopped:
            has_won = tables.has_won(self._link.seats, winning_seats(playthrough.game))
            return "You win!" if has_won else f"{playthrough.frames[-1].text(viewer)}."
        if may_move:
            with playthrough.blamed_on_rules():
                hint = playthrough.view(-1, viewer).game.prompt() or "Choose a move."
            return f"{playthrough.seat_names[viewer]}: {hint}" if len(self._link.seats) > 1 else hint
        seat = playthrough.game.player.seat
        return (
            f"Waiting for {playthrough.seat_names[seat]}…"
            if playthrough.bot_names[seat] == PERSON
            else f"{playthrough.seat_names[seat]} is thinking…"
        )
