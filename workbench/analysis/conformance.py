"""What must hold for every game. Each check plays real games and raises Nonconformity."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from workbench.bots import bots_of, seat_bots
from workbench.designs.blueprint import Blueprint
from workbench.engine import plain, referee
from workbench.engine.batch import Job
from workbench.engine.guess import guess
from workbench.engine.recording import Recording, Snapshot
from workbench.engine.replays import load_replay, save_replay
from workbench.engine.sight import Sights
from workbench.engine.snapshots import Copier, all_records, piled
from workbench.engine.views import View
from workbench.kit import Card, Game, Piece
from workbench.kit.dice import Dice
from workbench.kit.errors import InputError, WorkbenchError
from workbench.kit.state import fields_of

_KIT_ATTRIBUTES = {
    "_key",
    "_label",
    "_shown",
    "_concealed",
    "_origin",
    "_destroyed",
    "_dice",
    "_listener",
    "_shuffles",
}


class Nonconformity(WorkbenchError):
    """A game breaks a promise that the workbench relies on."""


def play_whole(blueprint: Blueprint, seed: int, bot: str) -> Recording:
    recording = Recording(blueprint, seed, seat_bots(blueprint, bot))
    while recording.extend():
        pass
    if recording.error:
        raise recording.error
    return recording


def same_seed_same_game(recording: Recording) -> None:
    again = play_whole(recording.blueprint, recording.seed, recording.bot_names[0])
    if again.frames != recording.frames or again.picks != recording.picks:
        raise _broken(
            recording,
            "The same seed gave two different games. Take all chance from self.roll and self.shuffle.",
        )
    job = Job(recording.blueprint, seat_bots(recording.blueprint, recording.bot_names))
    batch = plain.play_batch(job, recording.seed, 1)
    watched = (plain.outcome(recording.game), recording.game.round, len(recording.picks))
    if (batch.winners[0], batch.rounds[0], batch.moves[0]) != watched:
        raise _broken(
            recording, "A simulated game differs from the same game when watched. Keep all state in fields."
        )


def replay_equals_play(recording: Recording) -> None:
    with TemporaryDirectory() as folder:
        save_replay(recording, Path(folder, "replay.json"))
        replay = load_replay(Path(folder, "replay.json"))
    try:
        revived = replay.revive(recording.blueprint.rules, recording.bots)
    except InputError:
        raise _broken(
            recording, "Making the same moves again gave another game. A bot may be changing the state."
        ) from None
    for index in _sample(recording):
        for viewer in [*range(recording.blueprint.seats), None]:
            if recording.frames[index].known_to(viewer):
                played = recording.scene(index, viewer)
                if not played == replay.scene(index, viewer) == revived.scene(index, viewer):
                    raise _broken(recording, "The replay's board differs from the game's.", index)


def no_piece_lost_or_doubled(recording: Recording) -> None:
    """Follows the pieces of a live game, since snapshots are copies."""
    again = Recording(recording.blueprint, recording.seed, recording.bots)
    known: dict[int, Piece] = {}
    were_piled: set[int] = set()
    while True:
        records = all_records(again.game)
        lying = Counter(map(id, piled(records)))
        present = {id(record): record for record in records if isinstance(record, Piece)}
        known |= present
        for key, piece in known.items():
            if lying[key] > 1:
                raise _broken(
                    again, f"{piece} lies in two places. Remove it from one pile as it enters another.", -1
                )
            if key not in present and key in were_piled and not piece._destroyed:
                raise _broken(
                    again, f"{piece} has vanished. Put it in a pile, or call self.destroy on it.", -1
                )
        were_piled |= lying.keys()
        for record in records:
            declared = {field.name for field in fields_of(type(record))} | _KIT_ATTRIBUTES
            for name in vars(record).keys() - declared:
                raise _broken(
                    again,
                    f"{type(record).__name__}.{name} is set but not declared. Declare it with its type.",
                    -1,
                )
        if not again.extend():
            return


def nothing_hidden_shows(recording: Recording) -> None:
    """A seat's board, log and moves must not change when the cards that it cannot see do."""
    for index, (frame, snapshot) in enumerate(zip(recording.frames, recording.snapshots, strict=True)):
        for seat in range(recording.blueprint.seats):
            if (
                frame.known_to(seat)
                and frame.kind == "event"
                and (name := _hidden_name_announced(snapshot, seat))
            ):
                problem = f"Seat {seat} is told {name!r}, which it cannot see. Announce the piece, not its card or name."
                raise _broken(recording, problem, index)
    for index in _sample(recording):
        snapshot = recording.snapshots[index]
        settled = recording.frames[index].settled
        for seat in range(recording.blueprint.seats):
            real, other = Copier(snapshot.game), guess(snapshot.game, seat, Dice(index))
            with recording.blamed_on_rules():
                differs = _as_seen(real, snapshot, seat, settled) != _as_seen(other, snapshot, seat, settled)
            if differs:
                raise _broken(
                    recording, f"What seat {seat} sees, or may do, depends on cards hidden from it.", index
                )


def bots_do_not_peek(recording: Recording) -> None:
    for index in _sample(recording):
        game = recording.snapshots[index].game
        if recording.frames[index].settled and not game.over:
            bot = recording.bots[game.player.seat]
            assert bot is not None
            picks = set()
            for world in (Copier(game).game, guess(game, game.player.seat, Dice(index)).game):
                with recording.blamed_on_rules():
                    moves = referee.legal_moves(world)
                    picks.add(moves.index(referee.ask(bot.choose, world, list(moves), Dice(0))))
            if len(picks) > 1:
                raise _broken(
                    recording, f"The bot {bot.name} chooses by cards that its seat cannot see.", index
                )


CHECKS: tuple[Callable[[Recording], None], ...] = (
    same_seed_same_game,
    replay_equals_play,
    no_piece_lost_or_doubled,
    nothing_hidden_shows,
    bots_do_not_peek,
)


def check(blueprint: Blueprint, seeds: Iterable[int] = range(3)) -> None:
    """Run every check with every bot of the game."""
    for seed in seeds:
        for bot in bots_of(blueprint):
            recording = play_whole(blueprint, seed, bot)
            for promise in CHECKS:
                promise(recording)


def _as_seen(world: Copier, snapshot: Snapshot, seat: int, settled: bool) -> object:
    game: Game = world.game
    view = View(game, seat)
    deciding = settled and not game.over and game.player.seat == seat
    return (
        view.board(),
        view.say(snapshot.event.text, snapshot.event.holes, world.copy(snapshot.values)),
        [view.label(move) for move in referee.legal_moves(game)] if deciding else None,
        view.game.prompt() if deciding else None,
    )


def _hidden_name_announced(snapshot: Snapshot, seat: int) -> str:
    said = {str(value) for value in snapshot.values if isinstance(value, Card | str)}
    if not said:
        return ""
    sights = Sights(snapshot.game)
    pieces = [record for record in sights.records if isinstance(record, Piece)]
    names = [(str(getattr(piece, "card", piece)), sights.of(piece) >> seat & 1) for piece in pieces]
    hidden = {name for name, seen in names if not seen} - {name for name, seen in names if seen}
    return min(said & hidden, default="")


def _sample(recording: Recording, most: int = 120) -> list[int]:
    """Frames spread over the game, the last included."""
    count = len(recording.frames)
    return sorted({*range(0, count, 1 + count // most), count - 1})


def _broken(recording: Recording, problem: str, index: int | None = None) -> Nonconformity:
    where = "" if index is None else f" It shows after {recording.frames[index].text(None)!r}."
    replay = f"design.play(seed={recording.seed}, bots={list(recording.bot_names)})"
    return Nonconformity(f"{problem}{where} See it with {replay}.")
