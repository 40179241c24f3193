"""Putting a published site's feedback in the inbox. Nothing in it is trusted, and nothing is added twice."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

from workbench.designs import edits, files
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.drawing.moments import caption
from workbench.engine.agents import PERSON
from workbench.kit.errors import InputError, WorkbenchError, pick
from workbench.playtest import feedback, transcripts
from workbench.playtest.feedback_files import MOST_MOVES, FeedbackFile, MomentComment, Rating, Said
from workbench.playtest.store import Store, StoreError
from workbench.playtest.tables import Progress
from workbench.publishing import register

_LINK = re.compile(rb"\A[^{]*?\bfeedback=([\w-]*)")
_MOST_LISTED = 5

Row = dict[str, object]


@dataclass
class Imported:
    """What was new. A game that has gone on since it was last imported counts again."""

    games: int = 0
    comments: int = 0
    ratings: int = 0
    suggestions: int = 0
    left_out: list[str] = field(default_factory=list)
    """Why each part that did not pass its checks was not imported."""

    def __repr__(self) -> str:
        counts = {kind: getattr(self, f"{kind}s") for kind in ("game", "comment", "rating", "suggestion")}
        added = ", ".join(f"{count:,} {kind}{'s' * (count > 1)}" for kind, count in counts.items() if count)
        more = [f"And {len(self.left_out) - _MOST_LISTED:,} more."] * (len(self.left_out) > _MOST_LISTED)
        return "\n".join(
            [f"Added {added}." if added else "Nothing new.", *self.left_out[:_MOST_LISTED], *more]
        )


def import_feedback(history: DesignHistory, data: bytes, place: str) -> Imported:
    """`data` is a feedback file, or any text that holds a feedback link."""
    if len(data) > transcripts.LARGEST:
        raise InputError(f"{place} is over {transcripts.LARGEST >> 20} MB, so it is not a feedback file.")
    if link := _LINK.search(data):
        sent = transcripts.from_code(link[1].decode(), FeedbackFile)
    elif b"{" in data[:100]:
        sent = files.decode_versioned(data, place, FeedbackFile, transcripts.FORMAT)
    else:
        raise InputError(
            f"{place} is not feedback. Ask for the file or link from the site's Send feedback page."
        )
    published = register.read(history.destination)
    if sent.site != published.site:
        raise InputError(
            f"{place} is about {sent.title[:80]!r}, from a site that this design's folder did not publish. "
            "Import it in the design that did."
        )
    if sum(len(game.moves) for game in sent.games) > MOST_MOVES:
        raise InputError(f"{place} has over {MOST_MOVES:,} moves, which is more than a site sends.")
    with closing(Store(history.destination)) as store:
        return _Import(sent, published.editions, store, history.current).run(place)


class _Import:
    """Everything is checked first, and what passes is written in one transaction."""

    def __init__(
        self, sent: FeedbackFile, editions: dict[str, str], store: Store, current: DesignSnapshot
    ) -> None:
        self._sent, self._editions, self._store, self._current = sent, editions, store, current
        self._designs: dict[str, DesignSnapshot] = {}
        self._games: dict[int, Progress] = {}
        self._moments: dict[tuple[int, int, int], str] = {}
        """The captions of those that have a comment, by game, frame and seat."""
        self._rows: list[tuple[str, Row]] = []
        self._left_out: list[str] = []

    def run(self, place: str) -> Imported:
        self._check()
        if self._left_out and not (self._games or self._rows):
            raise InputError(
                "\n".join([f"Nothing in {place} can be imported.", *self._left_out[:_MOST_LISTED]])
            )
        added, numbers = Counter[str](), {}
        with self._store.writing():
            for at, progress in self._games.items():
                game = self._sent.games[at]
                numbers[at], is_new = transcripts.store_game(
                    self._store, game, progress, self._editions[game.design]
                )
                added["games"] += is_new
            for table, row in self._rows:
                if isinstance(place_in_file := row.get("game"), int):
                    row["game"] = numbers[place_in_file]
                if not self._has(table, row):
                    self._store.add(table, replacing=table == "ratings", **row)
                    added[table] += 1
        return Imported(
            added["games"], added["comments"], added["ratings"], added["suggestions"], self._left_out
        )

    def _check(self) -> None:
        for at, game in enumerate(self._sent.games):
            with self._part(f"Game {at + 1}"):
                transcripts.time_of(game.began)
                for name in game.names:
                    feedback.name_of(name)
                transcripts.stored_as(self._store, game)
                self._play(at)
        for comment in self._sent.card_comments:
            with self._part("A comment on a card"):
                design, row = self._about(comment, comment.design)
                self._rows.append(
                    ("comments", row | {"card": pick("card", comment.card, design.names), "moment": ""})
                )
        for remark in self._sent.moment_comments:
            with self._part("A comment"):
                row = self._at_a_game(remark)
                if (moment := self._moments.get((remark.game, remark.frame, remark.seat))) is None:
                    raise InputError("Its game has no such moment.")
                self._rows.append(("comments", row | {"card": "", "frame": remark.frame, "moment": moment}))
        for rating in self._sent.ratings:
            with self._part("A rating"):
                if rating.stars not in feedback.STARS:
                    raise InputError("A rating has from 1 to 5 stars.")
                self._rows.append(("ratings", self._at_a_game(rating) | {"stars": rating.stars}))
        for suggestion in self._sent.suggestions:
            with self._part("A suggestion"):
                design, row = self._about(suggestion, suggestion.design)
                feedback.check_changes(suggestion.changes)
                self._rows.append(
                    (
                        "suggestions",
                        row | feedback.suggested(design, edits.change(design, suggestion.changes)),
                    )
                )

    def _play(self, at: int) -> None:
        """The recording is not kept, as those of a whole file could fill the memory."""
        game = self._sent.games[at]
        recording = transcripts.played(game, self._design(game.design))
        self._games[at] = Progress.of(recording)
        for said in self._sent.moment_comments:
            if (
                said.game == at
                and 0 <= said.frame < len(recording.frames)
                and 0 <= said.seat < len(game.players)
            ):
                self._moments[at, said.frame, said.seat] = caption(recording.frames[said.frame], said.seat)

    @contextmanager
    def _part(self, name: str) -> Iterator[None]:
        try:
            yield
        except StoreError:
            raise
        except WorkbenchError as error:
            self._left_out.append(f"{name} is left out. {feedback.printable(str(error)[:300])}")

    def _design(self, digest: str) -> DesignSnapshot:
        if digest not in self._editions:
            raise InputError("It is about an edition that was published from another copy of this design.")
        if digest not in self._designs:
            self._designs[digest] = self._store.kept(digest, self._current)
        return self._designs[digest]

    def _about(self, said: Said, digest: str) -> tuple[DesignSnapshot, Row]:
        return self._design(digest), _row_of(said, self._editions[digest])

    def _at_a_game(self, said: MomentComment | Rating) -> Row:
        if said.game not in self._games:
            raise InputError("Its game was not imported.")
        game = self._sent.games[said.game]
        if not (0 <= said.seat < len(game.players) and game.players[said.seat] == PERSON):
            raise InputError("No person had its seat.")
        return _row_of(said, self._editions[game.design]) | {
            "game": said.game,
            "seat": said.seat,
        }

    def _has(self, table: str, row: Row) -> bool:
        """A seat's later rating replaces its earlier one."""
        if table == "ratings":
            query = "SELECT 1 FROM ratings WHERE game = ? AND seat = ? AND sent >= ?"
            return bool(self._store.row(query, row["game"], row["seat"], row["sent"]))
        same = {key: value for key, value in row.items() if key not in ("version", "moment", "notes")}
        return bool(
            self._store.row(
                f"SELECT 1 FROM {table} WHERE {' AND '.join(f'{key} = ?' for key in same)}", *same.values()
            )
        )


def _row_of(said: Said, version: str) -> Row:
    return {
        "sent": transcripts.time_of(said.sent),
        "version": version,
        **feedback.note_of(said.name, said.text)._asdict(),
    }
