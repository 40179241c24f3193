"""A game in progress as a small JSON file: its design, seed and moves. Resuming plays the moves again."""

import hashlib

import msgspec
from msgspec import Struct

from workbench.bots import Lineup, seat_players
from workbench.designs.files import decode_versioned
from workbench.designs.snapshot import DesignSnapshot
from workbench.designs.stored import StoredDesign
from workbench.kit.dice import LARGEST_SEED
from workbench.kit.errors import InputError
from workbench.matches.recording import Recording, replayed

FORMAT = 1
LARGEST_FILE = 50 << 20
_KIND = "saved game"


class SavedGame(Struct):
    format: int
    kind: str
    title: str
    seed: str
    """As text, since JavaScript rounds large numbers."""
    players: list[str]
    designs: list[StoredDesign]
    picks: list[int]
    story: str
    """A hash of the log, which shows whether the rules still give the same game."""


def saved_bytes(recording: Recording, moves: int | None = None) -> bytes:
    """The game after its first `moves` moves, or after all of them."""
    picks = recording.picks[:moves]
    designs = [StoredDesign.of(made, design) for made, design in recording.designs if made <= len(picks)]
    players, story = list(recording.bot_names), _story(recording, len(picks))
    return msgspec.json.encode(
        SavedGame(FORMAT, _KIND, recording.title, str(recording.seed), players, designs, picks, story)
    )


def resumed(data: bytes, place: str, current: DesignSnapshot, players: Lineup = None) -> Recording:
    """The rules are those of `current`. The cards and settings are those that the game was saved with."""
    saved = decode_versioned(data, place, SavedGame, FORMAT)
    if saved.title != current.title:
        raise InputError(f"{place} is a game of {saved.title[:80]}. Resume it with a design of that game.")
    seed = int(saved.seed) if saved.seed.isdecimal() and len(saved.seed) < 20 else -1
    if saved.kind != _KIND or not saved.designs or not 0 <= seed <= LARGEST_SEED:
        raise InputError(f"{place} is damaged. Choose another saved game, or start a new one.")
    try:
        designs = [(design.after_moves, _snapshot(design, current)) for design in saved.designs]
    except InputError as error:
        raise InputError(f"{place} no longer fits the rules, so start a new game. {error}") from None
    try:
        seated = seat_players(designs[-1][1], saved.players if players is None else players)
    except InputError as error:
        raise InputError(
            f"The players of {place} cannot be seated. Give others with bots=. {error}"
        ) from None
    try:
        recording = replayed(designs, seed, seated, saved.picks)
        if _story(recording, len(saved.picks)) == saved.story:
            return recording
    except InputError:
        pass
    raise InputError(
        f"The moves in {place} no longer give the same game: the rules or the file have changed. Start a new one."
    )


def _snapshot(design: StoredDesign, current: DesignSnapshot) -> DesignSnapshot:
    return current if design.holds(current) else design.snapshot(current.name, current.rules, current.folder)


def _story(recording: Recording, moves: int) -> str:
    told = [frame.text(None) for frame in recording.frames if frame.moves <= moves and frame.kind != "note"]
    return hashlib.sha256(msgspec.json.encode([recording.labels[:moves], told])).hexdigest()[:16]
