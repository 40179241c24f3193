"""What a design's playtesters have played and said."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from workbench.api.answers import Answer, Play, ask, games_wanted
from workbench.api.match import Match
from workbench.designs import files
from workbench.designs.history import DesignHistory
from workbench.kit.errors import InputError
from workbench.matches.branches import Branches
from workbench.playtest import transcripts
from workbench.playtest.inbox import InboxReader
from workbench.publishing.importing import Imported, import_feedback
from workbench.studies.comparing.compare import Compare
from workbench.studies.core.runner import Runner

if TYPE_CHECKING:
    import pandas as pd

    from workbench.widgets.inbox_panel import InboxView


class Inbox:
    """Each table is read afresh, and has the version that was played. In a notebook it shows as a widget."""

    def __init__(self, history: DesignHistory) -> None:
        self._history, self._reader = history, InboxReader(history)

    @property
    def games(self) -> "pd.DataFrame":
        return self._reader.games()

    @property
    def comments(self) -> "pd.DataFrame":
        return self._reader.comments()

    @property
    def ratings(self) -> "pd.DataFrame":
        return self._reader.ratings()

    @property
    def suggestions(self) -> "pd.DataFrame":
        return self._reader.suggestions()

    @property
    def win_rates(self) -> "pd.DataFrame":
        """People's, in finished games, beside those of the usual bot in the same seats."""
        return self._reader.rates(Runner())[0]

    @property
    def play_rates(self) -> "pd.DataFrame":
        """In what share of their games people played each card, beside the usual bot."""
        return self._reader.rates(Runner())[1]

    def replay(self, game: int | None = None, *, comment: int | None = None) -> Match:
        """A game as far as it has been played, or at the moment of a comment."""
        if (game is None) == (comment is None):
            raise InputError("Give either a game's number or comment=NUMBER.")
        playthrough, index = self._reader.replay(game, comment)
        branches = Branches(playthrough, None)
        branches.timeline.index = index
        return Match(branches, self._history)

    def compare(self, suggestion: int, games: int | None = None, **play: Unpack[Play]) -> Answer:
        """What a suggestion would do to the design as it is now."""
        now = self._history.current
        return ask(
            self._history,
            Compare(now, self._reader.with_suggestion(suggestion, now), games_wanted(games)),
            play,
        )

    def apply(self, suggestion: int) -> None:
        """As one step of undo. Nothing is saved."""
        self._history.edit(lambda snapshot: self._reader.with_suggestion(suggestion, snapshot))

    def add(self, feedback: str | Path) -> Imported:
        """Import a published site's feedback, from its file or its link. Doing so twice changes nothing."""
        if isinstance(feedback, str) and re.search(r"[#&]feedback=", feedback):
            return import_feedback(self._history, feedback.encode(errors="replace"), "This link")
        path = Path(feedback).expanduser().resolve()
        return import_feedback(self._history, files.read_bytes(path, transcripts.LARGEST), files.shown(path))

    def save_csv(self, folder: str | Path) -> list[Path]:
        """Write each table to a file of its name."""
        contents = {
            Path(folder).expanduser().resolve() / name: data
            for name, data in self._reader.csv_files(Runner()).items()
        }
        files.write_atomically(contents)
        return list(contents)

    def widget(self) -> "InboxView":
        from workbench.widgets.inbox_panel import InboxView

        return InboxView(self._history)

    def __repr__(self) -> str:
        counts = (
            f"{name}: {len(getattr(self, name)):,}"
            for name in ("games", "ratings", "comments", "suggestions")
        )
        return f"<Inbox of {self._history.current.name}. {', '.join(counts).capitalize()}>"

    def _ipython_display_(self) -> None:
        self.widget().display(repr(self))

    def _repr_mimebundle_(self, **options: object) -> dict[str, Any]:
        bundle: dict[str, Any] = self.widget()._repr_mimebundle_(**options)
        return bundle | {"text/plain": repr(self)}
