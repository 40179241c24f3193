"""A stored game. Its moves are the truth, and each process that shows it plays them again."""

import hashlib
import json
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from workbench.bots import seat_players
from workbench.designs import decks_and_maps, edits
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import legality, referee
from workbench.kit import PLAYED, Card
from workbench.kit.declarations import Value
from workbench.kit.errors import InputError
from workbench.matches.recording import Choice, Recording, unpacked
from workbench.playtest.store import Store, StoreError, now

_MOST_LISTED = 30


class Link(NamedTuple):
    """Whoever has its secret plays its seats."""

    secret: str
    game: int
    seats: list[int]
    is_host: bool


def seats_in(bits: int) -> list[int]:
    return [seat for seat in range(bits.bit_length()) if bits >> seat & 1]


def has_won(seats: Sequence[int], winners: int) -> bool:
    """Whether all these seats are among the `winners`. On a shared screen, one may have lost to another."""
    return {*seats} <= {*seats_in(winners)}


def new_table(
    store: Store,
    snapshot: DesignSnapshot,
    players: Sequence[str],
    groups: Sequence[Sequence[int]],
    chosen: Mapping[str, str],
    changes: Mapping[str, Value],
) -> str:
    """Each of `groups` is the seats of one link. Returns the secret of the first, which is the host's."""
    changed = edits.change(snapshot, changes)
    if problems := legality.problems_of(decks_and_maps.with_choices(changed, chosen)):
        raise InputError(f"That game cannot be played. {problems[0][0] or snapshot.title}: {problems[0][1]}")
    with store.writing():
        store.keep(snapshot)
        game = store.add(
            "games",
            began=now(),
            version=store.label_of(snapshot),
            digest=store.digest_of(snapshot),
            chosen=json.dumps(
                {name: each for name, each in chosen.items() if each != changed.settings.get(name)}
            ),
            changes=json.dumps(changes),
            seed=secrets.randbits(62),
            players=json.dumps(players),
        )
        links = [add_link(store, game, seats, is_host=not at) for at, seats in enumerate(groups)]
    return links[0]


def add_link(store: Store, game: int, seats: Sequence[int], is_host: bool = False) -> str:
    """Within `writing`. Returns its secret."""
    secret = secrets.token_urlsafe(18)
    store.add("links", secret=secret, game=game, seats=sum(1 << seat for seat in seats), is_host=is_host)
    return secret


def sit_down(store: Store, secret: str, visitor: str) -> Link:
    row = store.row("SELECT * FROM links WHERE secret = ?", secret)
    if row is None:
        raise InputError("There is no game at this link. Check that you have the whole of it.")
    if store.row("SELECT 1 FROM sitters WHERE visitor = ? AND secret = ?", visitor, secret) is None:
        with store.writing():
            store.add("sitters", replacing=True, visitor=visitor, secret=secret)
    return Link(secret, row["game"], seats_in(row["seats"]), bool(row["is_host"]))


def game_at(store: Store, secret: str) -> Any:
    """The row of `games` that a link leads to, or None."""
    return store.row("SELECT games.* FROM links JOIN games ON id = game WHERE secret = ?", secret)


def sign(store: Store, link: Link, name: str) -> None:
    if name and store.row("SELECT 1 FROM links WHERE secret = ? AND name = ?", link.secret, name) is None:
        with store.writing() as connection:
            connection.execute("UPDATE links SET name = ? WHERE secret = ?", (name, link.secret))


def open_invitations(store: Store, link: Link, visitor: str) -> dict[int, str]:
    """The host has each other seat's secret only until someone else has used it."""
    query = """SELECT seats, secret FROM links WHERE game = ? AND NOT is_host
        AND secret NOT IN (SELECT secret FROM sitters WHERE visitor != ?) ORDER BY seats"""
    rows = store.rows(query, link.game, visitor) if link.is_host else []
    return {seats_in(row["seats"])[0]: row["secret"] for row in rows}


def games_of(store: Store, visitor: str) -> list[Any]:
    query = """SELECT * FROM sitters JOIN links USING (secret) JOIN games ON id = game
        WHERE visitor = ? ORDER BY result = '' DESC, id DESC LIMIT ?"""
    return store.rows(query, visitor, _MOST_LISTED)


def design_of(store: Store, game: Any, current: DesignSnapshot) -> DesignSnapshot:
    """As it was when a row of `games` began. Its rules come from the designer's folder."""
    try:
        kept = store.kept(game["digest"], current)
    except InputError as error:
        raise StoreError(f"The design that game {game['id']} began with cannot be read. {error}") from None
    return decks_and_maps.with_choices(
        edits.change(kept, json.loads(game["changes"])), json.loads(game["chosen"])
    )


class Table:
    """For one thread at a time."""

    def __init__(self, store: Store, game: int, current: DesignSnapshot) -> None:
        self._store, self.game, self._fits = store, game, True
        row = store.row("SELECT * FROM games WHERE id = ?", game)
        self.version: str = row["version"]
        self.is_a_sandbox = bool(json.loads(row["changes"]))
        self.snapshot = design_of(store, row, current)
        self._start = (self.snapshot, row["seed"], seat_players(self.snapshot, json.loads(row["players"])))
        self._start_again()

    def catch_up(self) -> bool:
        """Make the moves that others have stored. Returns whether there were any."""
        playthrough = self.recording
        query = "SELECT pick, label FROM moves WHERE game = ? AND number >= ? ORDER BY number"
        rows = self._store.rows(query, self.game, len(playthrough.picks))
        for pick, label in rows:
            try:
                playthrough.choose(*unpacked(pick, self.snapshot.seats))
                self._fits &= playthrough.labels[-1] == label
            except InputError:
                self._fits = False
        if not self._fits:
            raise InputError("This game's rules now play differently, so it cannot go on. Start a new one.")
        return bool(rows)

    def offer(self, seat: int) -> tuple[list[Choice], str]:
        """A seat's legal moves, and a hash that identifies this offer without revealing others' secret moves."""
        playthrough = self.recording
        choices = (
            playthrough.choices(-1, seat)
            if not playthrough.stopped and seat in playthrough.people_to_move()
            else []
        )
        seen = json.dumps(
            [playthrough.movers.count(seat), playthrough.game.round, [choice.label for choice in choices]]
        )
        return choices, hashlib.sha256(seen.encode()).hexdigest()[:16]

    def move(self, seat: int, pick: int, ticket: str) -> None:
        """When this returns, the move is on disk."""
        with self._keeping():
            self.catch_up()
            choices, wanted = self.offer(seat)
            if ticket != wanted:
                raise InputError("The game has moved on, perhaps in another tab. Choose again.")
            if not choices:
                raise InputError("It is not your turn. Wait for the others.")
            if not 0 <= pick < len(choices):
                raise InputError("That move is not open to you. Choose one of those on offer.")
            self.recording.choose(pick, seat)

    def let_a_bot_move(self) -> bool:
        """Make and store a bot's move, if one is due.

        The bot thinks with the store unlocked: people wait for bots, so every process would make the same move.
        """
        playthrough, number = self.recording, len(self.recording.picks)
        if playthrough.bot_to_move is None:
            return False
        playthrough.extend()
        with self._keeping():
            stored = self._store.row(
                "SELECT pick FROM moves WHERE game = ? AND number = ?", self.game, number
            )
            if stored is not None and [stored["pick"]] != playthrough.picks[number:]:
                self._start_again()  # a bot with chance of its own
        return True

    def note_progress(self) -> None:
        """For a game in which nobody has moved yet."""
        with self._keeping():
            self.catch_up()

    @contextmanager
    def _keeping(self) -> Iterator[None]:
        """Store the moves that have been made by the end of the block. If that fails, they are unmade."""
        try:
            with self._store.writing():
                yield
                stored = self._store.row("SELECT count(*) FROM moves WHERE game = ?", self.game)[0]
                if stored <= len(self.recording.picks):
                    write_moves(self._store, self.game, Progress.of(self.recording), stored)
        except StoreError:
            with suppress(StoreError):
                self._start_again()
            raise

    def _start_again(self) -> None:
        self.recording = Recording(*self._start)
        self.catch_up()


class Progress(NamedTuple):
    """What is stored of a game, which is far smaller than its recording."""

    moves: list[tuple[int, int, str]]
    """Each one's seat, pick and label."""
    result: str
    winners: int
    rounds: int
    to_move: int
    plays: set[tuple[int, str]]

    @classmethod
    def of(cls, playthrough: Recording) -> "Progress":
        game, is_over = playthrough.game, playthrough.stopped
        return cls(
            list(zip(playthrough.movers, playthrough.picks, playthrough.labels, strict=False)),
            _result(playthrough),
            referee.winning_seats(game),
            game.round,
            0 if is_over else sum(1 << seat for seat in playthrough.people_to_move()),
            _plays(playthrough) if is_over else set(),
        )


def write_moves(store: Store, number: int, progress: Progress, stored: int) -> None:
    """Within `writing`: store the moves of game `number` after the first `stored`, and how it now stands."""
    for at, move in enumerate(progress.moves[stored:], stored):
        store.rows("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)", number, at, now(), *move)
    query = "UPDATE games SET result = ?, winners = ?, rounds = ?, to_move = ? WHERE id = ?"
    store.rows(query, progress.result, progress.winners, progress.rounds, progress.to_move, number)
    for play in progress.plays:
        store.rows("INSERT OR IGNORE INTO plays VALUES (?, ?, ?)", number, *play)


def _result(playthrough: Recording) -> str:
    if playthrough.error is not None:
        return "crashed"
    if not playthrough.game.over:
        return ""
    return (
        "unfinished"
        if playthrough.game.unfinished
        else "no winner"
        if playthrough.game.winner is None
        else "won"
    )


def _plays(playthrough: Recording) -> set[tuple[int, str]]:
    """Each seat and card of a `played` event."""
    plays = set()
    for moment in (moment for moment in playthrough.moments if moment.event.name == PLAYED.name):
        told = dict(zip(moment.event.holes, moment.values, strict=True))
        card = getattr(told.get("card"), "card", told.get("card"))
        if isinstance(card, Card):
            plays.add((told.get("player", moment.game.player).seat, card.name))
    return plays
