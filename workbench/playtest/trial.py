"""One game between bots, by which a published game is compared with the designer's."""

from workbench.bots import seat_players
from workbench.bots.learned import agents, store
from workbench.designs.card_faces import CardFaces
from workbench.designs.snapshot import DesignSnapshot
from workbench.drawing.boards import board_svg
from workbench.drawing.faces import card_svg
from workbench.matches.recording import Recording


def trial_game(snapshot: DesignSnapshot, seed: int, moves: int) -> dict[str, list[str]]:
    """Its log, with any failure as the last line, and its last board and some cards as SVG."""
    bot = agents.LEVELS[1] if snapshot.has_opponents and store.find(snapshot).weights else "random"
    recording, faces = Recording(snapshot, seed, seat_players(snapshot, bot)), CardFaces(snapshot)
    while len(recording.picks) < moves and recording.extend():
        pass
    return {
        "log": [
            *(frame.text(None) for frame in recording.frames),
            recording.error.in_brief if recording.error else "",
        ],
        "pictures": [
            board_svg(recording.scene(-1, 0), "The board"),
            *(card_svg(faces.face(card)) for card in snapshot.cards[:10]),
        ],
    }
