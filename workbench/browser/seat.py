"""A seat on a published site, where a friend's turn leaves as a link that holds the whole game."""

from workbench.engine.agents import PERSON
from workbench.playtest import transcripts
from workbench.widgets.playtest.seating import Seating

TURN_MARK = "~"
"""It begins the part of an address that holds a turn, where another address has a seat's secret."""


class SiteSeat(Seating):
    def _invitations(self) -> list[list[str]]:
        """Only one player has the turn at a time, or their copies of the game would part."""
        table = self._seated()
        recording = table.recording
        if recording.stopped:
            was_last = bool(recording.movers) and self._last_person() in self._link.seats
            seats = [seat for seat, name in enumerate(recording.bot_names) if name == PERSON] * was_last
        else:
            seats = [] if self._waiting() else recording.people_to_move()[:1]
        if not (others := [seat for seat in seats if seat not in self._link.seats]):
            return []
        game = transcripts.transcript_of(
            self._store, self._store.row("SELECT * FROM games WHERE id = ?", table.game)
        )
        return [
            [
                recording.seat_names[seat],
                TURN_MARK + transcripts.code_of(transcripts.Turn(transcripts.FORMAT, game, seat)),
            ]
            for seat in others
        ]

    def _last_person(self) -> int | None:
        recording = self._seated().recording
        return next((seat for seat in reversed(recording.movers) if recording.bots[seat] is None), None)
