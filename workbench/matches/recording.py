"""One game in play, with a snapshot of every moment so far."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from workbench.designs.differences import differences, paired_rows
from workbench.designs.errors import RuleError, Stuck
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import referee
from workbench.engine.agents import PERSON, Agent
from workbench.engine.cloning import Cloner
from workbench.engine.frames import Frame, FrameKind, Scene
from workbench.engine.views import View, Viewer, hears
from workbench.engine.visibility import visibility_in
from workbench.engine.watchdog import watching_python
from workbench.kit import Card, Event, Game, Move, Player, Record
from workbench.kit.errors import InputError
from workbench.kit.events import PHASE, ROUND
from workbench.kit.game import EVERYONE, team_count
from workbench.kit.layout import words
from workbench.kit.moves import wording_of
from workbench.simulation.evaluation import Evaluator
from workbench.simulation.plain import wrong_values

_NOTE = Event("", "{text}")
_MOST_FRAMES = 100_000


@dataclass(frozen=True)
class Choice:
    """A legal move, as its chooser sees it."""

    label: str
    clicks: tuple[str, ...]


@dataclass(frozen=True)
class Moment:
    game: Game
    event: Event
    values: tuple[Any, ...]


class Recording:
    """`bots` has None for each seat that a person takes. The game is played only as far as it is asked."""

    def __init__(self, snapshot: DesignSnapshot, seed: int, bots: Sequence[Agent | None]) -> None:
        referee.check_design(snapshot)
        self.seed = seed
        self.bots = tuple(bots)
        self.designs = [(0, snapshot)]
        """Each design in force, with the number of moves made before it took over."""
        self.frames: list[Frame] = []
        self.moments: list[Moment] = []
        self.picks: list[int] = []
        """Each move made, as its place among the legal ones; or, if it was planned out of turn, as `_out_of_turn` says."""
        self.labels: list[str] = []
        self.movers: list[int] = []
        self.error: RuleError | None = None
        """What stopped the game, if its rules failed. The frames up to there can still be seen."""
        self._audience = EVERYONE
        self._round_began = 0
        self._unannounced: tuple[str, ...] | None = None
        self._evaluators: dict[object, Evaluator] = {}
        with self.blamed_on_rules():
            self.game = referee.new_game(snapshot, seed, self._hear)
            self._note("note", "The game is set up")
        self._carry_out(self.game.setup, ("Play begins",) * (snapshot.seats + 1))

    @property
    def snapshot(self) -> DesignSnapshot:
        return self.designs[-1][1]

    @property
    def title(self) -> str:
        return self.snapshot.title

    @property
    def seat_names(self) -> tuple[str, ...]:
        return self.snapshot.seat_names

    @property
    def bot_names(self) -> tuple[str, ...]:
        return tuple(PERSON if bot is None else bot.name for bot in self.bots)

    @property
    def stopped(self) -> bool:
        return self.game.over or self.error is not None

    @property
    def bot_to_move(self) -> Agent | None:
        return None if self.stopped else self.bots[self.game.player.seat]

    def extend(self) -> bool:
        bot = self.bot_to_move
        if bot is None:
            return False
        with self._stopping_on_failure():
            moves = referee.legal_moves(self.game)
            if bot.rate is not None:
                bot = bot._replace(rate=self._evaluator(bot).rate)
            chosen = referee.ask(bot, self.game, list(moves), len(self.picks))
            self._make(chosen, moves.index(chosen))
        return self.error is None

    def choose(self, pick: int, seat: int | None = None) -> None:
        """Make the move with this number: for the deciding seat, or for another that is planning too."""
        if self.stopped:
            raise InputError("The game is over. Go back, or start another.")
        game, seats = self.game, self.snapshot.seats
        if seat is not None and seat != game.player.seat:
            if not game.is_planning(game.players[seat]):
                raise InputError(f"It is not {game.players[seat]}'s turn. Wait for it.")
            stored, waiting, game.player = _out_of_turn(pick, seat, seats), game.player, game.players[seat]
        else:
            stored, waiting = pick, None
        try:
            with self.blamed_on_rules():
                moves = referee.moves_for_people(game)
            if not 0 <= pick < len(moves):
                raise InputError(f"There is no move number {pick}. Choose from 0 to {len(moves) - 1}.")
        except Exception:
            game.player = waiting or game.player
            raise
        with self._stopping_on_failure():
            self._make(moves[pick], stored, waiting)

    def move_made(self, number: int) -> tuple[int, int | None]:
        """The arguments of `choose` that make one of this game's moves again."""
        return unpacked(self.picks[number], self.snapshot.seats)

    def position(self, index: int, viewer: Viewer) -> Game:
        """The game at a frame, not to be changed. A viewer who may plan there is its deciding player."""
        game = self.moments[index].game
        if viewer is None or viewer == game.player.seat or not game.is_planning(game.players[viewer]):
            return game
        game = Cloner(game).game
        game.player = game.players[viewer]
        return game

    def choices(self, index: int, viewer: Viewer) -> list[Choice]:
        """The moves at a frame. Only a seat that may decide, or an all-seeing viewer, gets any."""
        game = self.position(index, viewer)
        if game.over or not self.frames[index].settled or not hears(viewer, 1 << game.player.seat):
            return []
        with self.blamed_on_rules():
            view = View(game, viewer)
            moves = referee.moves_for_people(game)
            return [Choice(view.label(move), tuple(view.clicks(move))) for move in moves]

    def people_to_move(self, index: int = -1) -> list[int]:
        """The seats of the people who may move at a frame. While a bot is to move, they wait for it."""
        game = self.moments[index].game
        if game.over or not self.frames[index].settled or self.bots[game.player.seat] is not None:
            return []
        free = [player for player in game.players if player is game.player or game.is_planning(player)]
        return [player.seat for player in free if self.bots[player.seat] is None]

    def view(self, index: int, viewer: Viewer) -> View:
        return View(self.moments[index].game, viewer)

    def scene(self, index: int, viewer: Viewer) -> Scene:
        moment, view = self.moments[index], self.view(index, viewer)
        with self.blamed_on_rules():
            board = view.board()
        event, told = moment.event, dict(zip(moment.event.holes, moment.values, strict=True))
        target = told.pop("target", None)
        actors = [
            value for value in told.values() if isinstance(value, Record) and not isinstance(value, Player)
        ]
        return Scene(
            board,
            tuple(filter(None, map(view.key, actors))),
            view.key(target),
            event.effect,
            words(told[event.total]) if event.total else "",
        )

    def fork(
        self, index: int, bots: Sequence[Agent | None], snapshot: DesignSnapshot | None = None
    ) -> "Recording":
        """A game that shares this one's past up to frame `index`, and goes on with other players or design.

        A move that is under way at that frame is made again, if it is still legal.
        """
        frame = self.frames[index]
        complete = frame.moves if frame.settled else frame.moves - 1
        if snapshot is not None and complete <= 0:
            return Recording(snapshot, self.seed, bots)  # nothing has been decided, so set up afresh too
        designs = [(made, design) for made, design in self.designs if made <= max(complete, 0)]
        fork = replayed(designs, self.seed, bots, self.picks[: max(complete, 0)])
        if snapshot is not None:
            fork.switch_design(snapshot)
        if complete < frame.moves and complete >= 0:
            (pick, seat), label = self.move_made(complete), self.labels[complete]
            game = fork.position(-1, seat)
            with fork.blamed_on_rules():
                view = View(game, None)
                labels = [] if fork.stopped else list(map(view.label, referee.moves_for_people(game)))
            if label in labels:
                fork.choose(pick if labels[pick : pick + 1] == [label] else labels.index(label), seat)
        return fork

    def switch_design(self, snapshot: DesignSnapshot) -> None:
        """Go on from this very position with other cards and settings."""
        old = self.snapshot
        if snapshot.rules is not old.rules or snapshot.seats != old.seats:
            raise InputError(
                "A game cannot change its rules or seats midway. Fork it from the start instead."
            )
        changes = differences(old, snapshot)
        if not changes or self.stopped:
            return
        cards = {card.name: card for card in snapshot.cards}
        renewed = {
            was["name"]: cards[str(now["name"])]
            for was, now in paired_rows(old, snapshot)
            if was and now and now["name"] in cards
        }
        for record in [seen.record for seen in visibility_in(self.game).all]:
            for name, value in list(vars(record).items()):
                if isinstance(value, Card):
                    setattr(record, name, renewed.get(value.name, value))
                elif isinstance(value, list):
                    value[:] = [
                        renewed.get(item.name, item) if isinstance(item, Card) else item for item in value
                    ]
        referee.use_design(self.game, snapshot)
        self.designs.append((len(self.picks), snapshot))
        listed = "; ".join(map(str, changes[:8])) + ("; and more" if len(changes) > 8 else "")
        self._note("note", f"The design changes ({listed}). What was dealt or set at the start stays.", True)

    def _evaluator(self, bot: Agent) -> Evaluator:
        if bot.rate not in self._evaluators:
            self._evaluators[bot.rate] = Evaluator(self.snapshot, [bot])
        return self._evaluators[bot.rate]

    @contextmanager
    def blamed_on_rules(self) -> Iterator[None]:
        try:
            with watching_python():
                yield
        except (Exception, Stuck) as error:
            raise RuleError.caused_by(error).in_game(self.seed, self.bot_names) from error

    @contextmanager
    def _stopping_on_failure(self) -> Iterator[None]:
        try:
            with self.blamed_on_rules():
                yield
        except RuleError as error:
            self.error = error

    def _make(self, move: Move, pick: int, waiting: Player | None = None) -> None:
        """`waiting` is the seat whose turn it is, if another is planning meanwhile."""
        mover = self.game.player
        labels = self._for_each_viewer(lambda view: view.label(move))
        self.picks.append(pick)
        self.labels.append(labels[-1])
        self.movers.append(mover.seat)
        self._audience = 1 << mover.seat if wording_of(move).secret else EVERYONE

        def make() -> None:
            move.make()
            if waiting is not None and self.game.is_planning(waiting):
                self.game.player = waiting

        self._carry_out(make, tuple(f"{mover}: {label}" for label in labels))

    def _carry_out(self, rule: Callable[[], None], summary: tuple[str, ...]) -> None:
        """Run set-up or a move. `summary` is its line in the log if it announces nothing."""
        self._unannounced = summary if self.picks else None
        game, frames_before, round_before = self.game, len(self.frames), self.game.round
        with self._stopping_on_failure():
            referee.run(game, rule)
            if game.round != round_before:
                self._round_began = len(self.picks)
            stuck = len(self.picks) - self._round_began >= referee.MOVES_PER_ROUND
            if not game.over and (stuck or len(self.frames) > _MOST_FRAMES):
                referee.give_up(game)
            if len(self.frames) == frames_before or self.frames[-1].audience != self._audience:
                self._add("event", _NOTE, ("",), summary, self._audience)
            self._audience = EVERYONE
            if game.over:
                self._note("end", _verdict(game), True)
            else:
                self._settle_last_frame()

    def _settle_last_frame(self) -> None:
        """Whatever a move did after its last event shows in that event's frame."""
        cloner = Cloner(self.game)
        self.moments[-1] = Moment(cloner.game, self._last_event, cloner.copy(self._last_values))
        self.frames[-1] = replace(self.frames[-1], settled=True)

    def _hear(self, event: Event | str, values: tuple[Any, ...], audience: int) -> None:
        told = Event("", event) if isinstance(event, str) else event
        if len(values) != len(told.holes):
            raise wrong_values(told, values)
        if len(self.frames) > 2 * _MOST_FRAMES:
            raise RuntimeError("one move announces events without end")
        kind: FrameKind = "round" if told is ROUND else "phase" if told is PHASE else "event"
        if kind != "event" and self._unannounced:  # the move's own line comes before the next round's
            self._add("event", _NOTE, ("",), self._unannounced, self._audience)
        self._unannounced = None
        texts = self._for_each_viewer(lambda view: view.say(told.text, told.holes, values))
        self._add(kind, told, values, texts, audience & self._audience)

    def _note(self, kind: FrameKind, text: str, settled: bool = False) -> None:
        self._add(kind, _NOTE, (text,), (text,) * (len(self.game.players) + 1), EVERYONE, settled)

    def _add(
        self,
        kind: FrameKind,
        event: Event,
        values: tuple[Any, ...],
        texts: tuple[str, ...],
        audience: int,
        settled: bool = False,
    ) -> None:
        game, cloner = self.game, Cloner(self.game)
        viewers = [*range(len(game.players)), None]
        texts = tuple(
            text if hears(viewer, audience) else "" for viewer, text in zip(viewers, texts, strict=True)
        )
        phase = "" if kind == "round" else game.phase
        self._last_event, self._last_values = event, values
        self.moments.append(Moment(cloner.game, event, cloner.copy(values)))
        self.frames.append(
            Frame(kind, event.name, texts, audience, game.round, phase, len(self.picks), settled)
        )

    def _for_each_viewer(self, say: Callable[[View], str]) -> tuple[str, ...]:
        visible = visibility_in(self.game)
        return tuple(
            say(View(self.game, viewer, visible)) for viewer in [*range(len(self.game.players)), None]
        )


def replayed(
    designs: Sequence[tuple[int, DesignSnapshot]],
    seed: int,
    bots: Sequence[Agent | None],
    picks: Sequence[int],
) -> Recording:
    """The game that these designs, seed and moves give."""
    recording = Recording(designs[0][1], seed, bots)
    for made in range(len(picks) + 1):
        for takes_over, snapshot in designs[1:]:
            if takes_over == made:
                recording.switch_design(snapshot)
        if made < len(picks):
            recording.choose(*unpacked(picks[made], recording.snapshot.seats))
    return recording


def _out_of_turn(pick: int, seat: int, seats: int) -> int:
    """Negative, and so unlike any move made in turn."""
    return -1 - (pick * seats + seat)


def unpacked(stored: int, seats: int) -> tuple[int, int | None]:
    return (stored, None) if stored >= 0 else divmod(-1 - stored, seats)


def _verdict(game: Game) -> str:
    if game.unfinished:
        return f"The game is unfinished after round {game.round}"
    if game.winner is not None:
        return f"{game.team_names[referee.outcome(game)] if game.team_names else game.winner} wins"
    return "The game is a draw" if team_count(game) > 1 else "The game is lost"
