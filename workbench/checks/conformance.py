"""What must hold for every game. Each check plays real games and raises Nonconformity."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from workbench.bots import available_bots, seat_bots
from workbench.checks.announcements import leaked_names
from workbench.checks.information import information_problems
from workbench.checks.peeking import network_input
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import referee
from workbench.engine.cloning import Cloner
from workbench.engine.determinization import with_hidden_redealt
from workbench.engine.views import View
from workbench.engine.visibility import visibility_in
from workbench.kit import Game, Piece, internals
from workbench.kit.dice import Dice
from workbench.kit.errors import InputError, WorkbenchError
from workbench.kit.state import fields_of
from workbench.matches.narration import Moment
from workbench.matches.recording import Recording
from workbench.matches.replays import load_replay, save_replay
from workbench.simulation import plain
from workbench.simulation.batch import Job
from workbench.simulation.compilations import compilation_of
from workbench.simulation.crosscheck import first_difference

_QUICK_SEARCH = "search:6"
_MOST_PLANS_CHECKED = 60


class ConformanceError(WorkbenchError):
    """A game breaks a promise that the workbench relies on."""


def play_whole(snapshot: DesignSnapshot, seed: int, bot: str) -> Recording:
    recording = Recording(snapshot, seed, seat_bots(snapshot, bot))
    while recording.extend():
        pass
    if recording.error:
        raise recording.error
    return recording


def same_seed_same_game(recording: Recording) -> None:
    again = play_whole(recording.snapshot, recording.seed, recording.bot_names[0])
    if again.frames != recording.frames or again.picks != recording.picks:
        raise _broken(
            recording,
            "The same seed gave two different games. Take all chance from self.roll and self.shuffle.",
        )
    batch = plain.play_batch(
        Job(recording.snapshot, seat_bots(recording.snapshot, recording.bot_names)), recording.seed, 1
    )
    watched = (referee.outcome(recording.game), recording.game.round, len(recording.picks))
    if (batch.winners[0], batch.rounds[0], batch.moves[0]) != watched:
        raise _broken(
            recording, "A simulated game differs from the same game when watched. Keep all state in fields."
        )


def replay_equals_play(recording: Recording) -> None:
    with TemporaryDirectory() as folder:
        save_replay(recording, Path(folder, "replay.json"))
        replay = load_replay(Path(folder, "replay.json"))
    try:
        revived = replay.revive(recording.snapshot.rules, recording.bots)
    except InputError:
        raise _broken(
            recording, "Making the same moves again gave another game. A bot may be changing the state."
        ) from None
    for index in _sample(recording):
        for viewer in [*range(recording.snapshot.seats), None]:
            if recording.frames[index].known_to(viewer):
                played = recording.scene(index, viewer)
                if not played == replay.scene(index, viewer) == revived.scene(index, viewer):
                    raise _broken(recording, "The replay's board differs from the game's.", index)


def no_piece_lost_or_doubled(recording: Recording) -> None:
    """Follows the pieces of a live game, since snapshots are copies."""
    again = Recording(recording.snapshot, recording.seed, recording.bots)
    known: dict[int, Piece] = {}
    were_piled: set[int] = set()
    while True:
        listed = visibility_in(again.game).all
        records = [seen.record for seen in listed]
        lying = Counter({id(seen.record): seen.piles for seen in listed if seen.piles})
        present = {id(record): record for record in records if isinstance(record, Piece)}
        known |= present
        for key, piece in known.items():
            if lying[key] > 1:
                raise _broken(
                    again, f"{piece} lies in two places. Remove it from one pile as it enters another.", -1
                )
            if key not in present and key in were_piled and not internals.is_destroyed(piece):
                raise _broken(
                    again, f"{piece} has vanished. Put it in a pile, or call self.destroy on it.", -1
                )
        were_piled |= lying.keys()
        for record in records:
            declared = {field.name for field in fields_of(type(record))} | _kit_attributes(type(record))
            for name in vars(record).keys() - declared:
                raise _broken(
                    again,
                    f"{type(record).__name__}.{name} is set but not declared. Declare it with its type.",
                    -1,
                )
        if not again.extend():
            return


def _kit_attributes(record: type) -> set[str]:
    bases = [base for base in record.__mro__ if base.__module__.startswith("workbench.kit")]
    return {name for base in bases for name in [*vars(base), *base.__annotations__] if name.startswith("_")}


def nothing_hidden_shows(recording: Recording) -> None:
    """A seat's board, log and moves must not change when the cards that it cannot see do."""
    for index, seat, name in leaked_names(recording):
        problem = (
            f"Seat {seat} is told {name!r}, which it cannot see. Announce the piece, not its card or name."
        )
        raise _broken(recording, problem, index)
    for index in _sample(recording):
        moment = recording.moments[index]
        settled = recording.frames[index].settled
        for seat in range(recording.snapshot.seats):
            real, other = Cloner(moment.game), with_hidden_redealt(moment.game, seat, Dice(index))
            with recording.blamed_on_rules():
                differs = _as_seen(real, moment, seat, settled) != _as_seen(other, moment, seat, settled)
            if differs:
                raise _broken(
                    recording, f"What seat {seat} sees, or may do, depends on cards hidden from it.", index
                )


def plans_do_not_show(recording: Recording) -> None:
    """While seats plan at once, one's secret move changes nothing that another sees or may do."""
    frames = recording.frames
    planned = [
        at
        for at, frame in enumerate(frames)
        if frame.settled and internals.planners_of(recording.moments[at].game)
    ]
    for before, index in list(pairwise(planned))[:_MOST_PLANS_CHECKED]:
        for seat in range(recording.snapshot.seats):
            if not any(frame.known_to(seat) for frame in frames[before + 1 : index + 1]):
                like = recording.moments[before].game
                was, now = (_while_planning(recording, at, seat, like) for at in (before, index))
                if was != now:
                    problem = (
                        f"Seat {seat} can tell that another has made a secret move. "
                        "Keep a plan in Secret fields, and leave its cards in the hand until it is carried out."
                    )
                    raise _broken(recording, problem, index)


def information_is_exact(recording: Recording) -> None:
    """Observations and information states differ when a seat has seen something different, and only then."""
    with recording.blamed_on_rules():
        problem = next(information_problems(recording), None)
    if problem is not None:
        raise _broken(recording, *problem)


def bots_do_not_peek(recording: Recording) -> None:
    for index in _sample(recording, 30 if recording.bots[0] and recording.bots[0].rate else 120):
        game = recording.moments[index].game
        if recording.frames[index].settled and not game.over:
            bot = recording.bots[game.player.seat]
            assert bot is not None
            picks = set()
            for world in (Cloner(game).game, with_hidden_redealt(game, game.player.seat, Dice(index)).game):
                with recording.blamed_on_rules():
                    moves = referee.legal_moves(world)
                    picks.add(moves.index(referee.ask(bot, world, list(moves))))
            if len(picks) > 1:
                raise _broken(
                    recording, f"The bot {bot.name} chooses by cards that its seat cannot see.", index
                )


def learned_does_not_peek(recording: Recording) -> None:
    for index in _sample(recording, 40):
        game = recording.moments[index].game
        if recording.frames[index].settled and not game.over:
            real, other = Cloner(game), with_hidden_redealt(game, game.player.seat, Dice(index))
            with recording.blamed_on_rules():
                differs = network_input(real.game) != network_input(other.game)
            if differs:
                raise _broken(
                    recording, "The bot learned would be told of cards that its seat cannot see.", index
                )


CHECKS: tuple[Callable[[Recording], None], ...] = (
    same_seed_same_game,
    replay_equals_play,
    no_piece_lost_or_doubled,
    nothing_hidden_shows,
    plans_do_not_show,
    information_is_exact,
    bots_do_not_peek,
    learned_does_not_peek,
)


def check(snapshot: DesignSnapshot, seeds: Sequence[int] = range(3)) -> None:
    """Run every check with the game's own bots and random, and see that greedy and search do not peek."""
    for seed in seeds:
        for bot in available_bots(snapshot):
            if bot.choose is not None:
                recording = play_whole(snapshot, seed, bot.name)
                for promise in CHECKS:
                    promise(recording)
    for name in ("greedy", _QUICK_SEARCH):
        recording.bots = seat_bots(snapshot, name)
        bots_do_not_peek(recording)


def lanes_agree(snapshot: DesignSnapshot, seed: int = 0, games: int = 20) -> str:
    """Play with every bot on both lanes. Returns the note on whatever could not be compiled."""
    from workbench.simulation import compiled

    notes = []
    for bot in available_bots(snapshot):
        name = _QUICK_SEARCH if bot.name == "search" else bot.name
        job = Job(
            snapshot,
            seat_bots(snapshot, [name, *["random"] * (snapshot.seats - 1)]),
            seed,
            rotate=True,
            trace=True,
        )
        compilation = compilation_of(snapshot.rules, job.bots)
        compilation.wait()
        if (code := compilation.code_for(job.bots)) is None:
            notes.append(compilation.note_for(job.bots))
            continue
        count = games if bot.choose else 1
        fast, slow = compiled.play_batch(code, job, 0, count), plain.play_batch(job, 0, count)
        if (number := first_difference(fast, slow)) is not None:
            replay = f"design.play(seed={referee.game_seed(seed, number)}, bots={[bot.name for bot in job.seated(number)]})"
            raise ConformanceError(
                f"The compiled and the plain lane play different games. See the plain one with {replay}."
            )
    return next(iter(notes), "")


def _as_seen(world: Cloner, moment: Moment, seat: int, settled: bool) -> object:
    game: Game = world.game
    view = View(game, seat)
    deciding = settled and not game.over and game.player.seat == seat
    return (
        view.board(),
        view.say(moment.event.text, moment.event.holes, world.copy(moment.values)),
        [view.label(move) for move in referee.legal_moves(game)] if deciding else None,
        view.game.prompt() if deciding else None,
    )


def _while_planning(recording: Recording, index: int, seat: int, like: Game) -> object:
    """A seat's board and moves. It may know who has locked in, so that is taken from `like`."""
    game = Cloner(recording.moments[index].game).game
    internals.set_planners(game, internals.planners_of(like))
    is_planning = game.is_planning(game.players[seat])
    game.player = game.players[seat if is_planning else like.player.seat]
    with recording.blamed_on_rules():
        view, moves = View(game, seat), referee.moves_for_people(game) if is_planning else []
        return view.board(), [(view.label(move), view.clicks(move)) for move in moves]


def _sample(recording: Recording, most: int = 120) -> list[int]:
    """Frames spread over the game, the last included."""
    count = len(recording.frames)
    return sorted({*range(0, count, 1 + count // most), count - 1})


def _broken(recording: Recording, problem: str, index: int | None = None) -> ConformanceError:
    where = "" if index is None else f" It shows after {recording.frames[index].text(None)!r}."
    replay = f"design.play(seed={recording.seed}, bots={list(recording.bot_names)})"
    return ConformanceError(f"{problem}{where} See it with {replay}.")
