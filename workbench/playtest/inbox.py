"""What playtesters have played and said, as tables."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from workbench import stats
from workbench.bots import default_bot
from workbench.designs import edits, versions
from workbench.designs.history import DesignHistory
from workbench.designs.sheets.delimited import guarded
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import PERSON
from workbench.kit import PLAYED
from workbench.kit.declarations import Value
from workbench.kit.errors import InputError
from workbench.matches.recording import Recording
from workbench.playtest import tables
from workbench.playtest.store import Store
from workbench.simulation.batch import Batch
from workbench.studies.core.runner import Runner

_BOT_GAMES = 2000
_FEWEST_BOT_GAMES = 50
_BOT_SECONDS = 2

BotRates = tuple[list[float], list[dict[str, float]]]
"""For each seat, its share of wins, and the share of games in which it played each card."""


class InboxReader:
    def __init__(self, history: DesignHistory) -> None:
        self._history, self._store = history, Store(history.destination)
        self._bot_rates: dict[object, BotRates] = {}

    def stamp(self) -> object:
        """It changes whenever a playtester has done something, or a version is saved."""
        return [tuple(row) for row in self._store.rows("PRAGMA data_version")], self._versions()

    def games(self) -> pd.DataFrame:
        names = defaultdict[int, dict[int, str]](dict)
        for link in self._store.rows("SELECT * FROM links"):
            names[link["game"]] |= dict.fromkeys(tables.seats_in(link["seats"]), link["name"])
        rows = []
        for game in self._store.rows(
            "SELECT *, (SELECT count(*) FROM moves WHERE game = id) AS moves FROM games"
        ):
            players = [
                names[game["id"]].get(seat) or "a person" if player == PERSON else f"{player} (bot)"
                for seat, player in enumerate(json.loads(game["players"]))
            ]
            winner = " and ".join(
                f"{self._seat_name(seat)}: {players[seat]}" for seat in tables.seats_in(game["winners"])
            )
            setup = "; ".join(
                f"{key} = {value}"
                for key, value in (json.loads(game["changes"]) | json.loads(game["chosen"])).items()
            )
            rows.append(
                (
                    game["id"],
                    game["version"],
                    game["began"],
                    ", ".join(players),
                    game["result"] or "in play",
                    winner,
                    game["rounds"],
                    game["moves"],
                    setup,
                )
            )
        return self._table(rows, "game version began players result winner rounds moves setup")

    def comments(self) -> pd.DataFrame:
        rows = self._store.rows("SELECT id, version, sent, name, text, card, game, moment FROM comments")
        return self._table(rows, "comment version sent name text card game moment").astype({"game": "Int64"})

    def ratings(self) -> pd.DataFrame:
        rows = self._store.rows(
            "SELECT game, version, sent, name, stars, text, seat FROM ratings ORDER BY sent"
        )
        return self._table(rows, "game version sent name stars text seat")

    def suggestions(self) -> pd.DataFrame:
        rows = self._store.rows("SELECT id, version, sent, name, text, notes FROM suggestions")
        return self._table(
            [(*row[:-1], "; ".join(json.loads(row[-1]))) for row in rows],
            "suggestion version sent name text changes",
        )

    def rates(self, runner: Runner) -> tuple[pd.DataFrame, pd.DataFrame]:
        """People's wins and plays in finished games, beside those of the usual bot in their seats at the same tables."""
        known = self._versions()
        played = {tuple(row) for row in self._store.rows("SELECT game, seat, card FROM plays")}
        wins, plays = (defaultdict[tuple[str, ...], list[tuple[bool, float]]](list) for _ in range(2))
        for game in self._store.rows(
            "SELECT * FROM games WHERE result NOT IN ('', 'crashed') AND changes = '{}'"
        ):
            players, (shares, cards) = json.loads(game["players"]), self._bots_at(runner, game)
            version = versions.renamed(game["version"], known)
            for seat in (seat for seat, player in enumerate(players) if player == PERSON):
                others = dict.fromkeys(
                    "people" if other == PERSON else other for at, other in enumerate(players) if at != seat
                )
                name = self._seat_name(seat)
                wins[version, name, ", ".join(others) or "nobody"].append(
                    (tables.has_won([seat], game["winners"]), shares[seat])
                )
                for card, share in cards[seat].items():
                    plays[version, card].append(((game["id"], seat, card) in played, share))
        return _rates(wins, "version seat against", "win_rate"), _rates(plays, "version card", "play_rate")

    def _bots_at(self, runner: Runner, game: Any) -> BotRates:
        key = (game["digest"], game["chosen"], game["players"])
        if key not in self._bot_rates:
            design = tables.design_of(self._store, game, self._history.current)
            bots = [default_bot(design) if each == PERSON else each for each in json.loads(game["players"])]
            hands = np.zeros((design.seats, len(design.cards) + 1))

            def count(batch: Batch) -> None:
                assert batch.journal is not None
                rows = batch.journal.events(PLAYED.name)
                _, seats, cards = np.unique([rows.game, rows.seat, rows.subject], axis=1)
                np.add.at(hands, (seats, cards), 1)

            games = max(_FEWEST_BOT_GAMES, runner.affordable(design, _BOT_GAMES, _BOT_SECONDS, bots))
            sample = runner.fill(runner.sample(design, bots=bots, on_batch=count, journal=True), games)
            names = design.names if hands.any() else ()
            shares = [dict(zip(names, (seat / games).tolist(), strict=False)) for seat in hands]
            self._bot_rates[key] = ([wins / games for wins in sample.summary.wins], shares)
        return self._bot_rates[key]

    def replay(self, game: int | None, comment: int | None = None) -> tuple[Recording, int]:
        """The game, and the frame of the comment or else its last."""
        frame = None
        if comment is not None:
            game, frame = self._one("comments", comment, "game, frame")
            if game is None:
                raise InputError(f"Comment {comment} is about a card, so it has no replay.")
        playthrough = tables.Table(
            self._store, self._one("games", game, "id")[0], self._history.current
        ).recording
        return playthrough, len(playthrough.frames) - 1 if frame is None else frame

    def changes_of(self, suggestion: int) -> dict[str, Value]:
        return dict(json.loads(self._one("suggestions", suggestion, "changes")[0]))

    def with_suggestion(self, number: int, snapshot: DesignSnapshot) -> DesignSnapshot:
        changes = self.changes_of(number)
        try:
            return edits.change(snapshot, changes)
        except InputError as error:
            raise InputError(
                f"Suggestion {number} no longer fits the design, so make it by hand. {error}"
            ) from None

    def csv_files(self, runner: Runner) -> dict[str, bytes]:
        found = {
            "games": self.games(),
            "comments": self.comments(),
            "ratings": self.ratings(),
            "suggestions": self.suggestions(),
        }
        found["win_rates"], found["play_rates"] = self.rates(runner)
        return {f"{name}.csv": _csv(table) for name, table in found.items()}

    def close(self) -> None:
        self._store.close()

    def _versions(self) -> list[versions.Version]:
        return versions.readable_in(self._history.destination)[0]

    def _table(self, rows: list[Any], columns: str) -> pd.DataFrame:
        table, known = pd.DataFrame(map(tuple, rows), columns=columns.split()), self._versions()
        table["version"] = table["version"].map(lambda label: versions.renamed(label, known))
        times = {name: pd.to_datetime(table[name], utc=True) for name in ("sent", "began") if name in table}
        return table.assign(**times).set_index(columns.split()[0])

    def _seat_name(self, seat: int) -> str:
        names = self._history.current.seat_names
        return names[seat] if seat < len(names) else f"Seat {seat}"

    def _one(self, table: str, number: object, columns: str) -> Any:
        is_number = isinstance(number, int | np.integer) and abs(int(number)) < 1 << 62
        row = (
            self._store.row(f"SELECT {columns} FROM {table} WHERE id = ?", int(str(number)))
            if is_number
            else None
        )
        if row is None:
            raise InputError(f"There is no {table[:-1]} {number!r}. Take a number from the inbox's {table}.")
        return row


def _rates(found: Mapping[tuple[str, ...], list[tuple[bool, float]]], index: str, rate: str) -> pd.DataFrame:
    rows = [
        (
            *key,
            len(games),
            *stats.share(sum(did for did, _ in games), len(games)),
            np.mean([bot for _, bot in games]),
        )
        for key, games in found.items()
    ]
    return pd.DataFrame(
        rows, columns=[*index.split(), "games", rate, "low", "high", f"bot_{rate}"]
    ).set_index(index.split())


def _csv(table: pd.DataFrame) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    text, flat = io.StringIO(), table.reset_index().astype(object)
    rows: list[Any] = [flat.columns, *flat.where(flat.notna(), "").itertuples(index=False)]
    csv.writer(text).writerows([guarded(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")
