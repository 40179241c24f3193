"""One game in play, with a snapshot of every moment so far."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from workbench.designs.card_faces import CardFaces
from workbench.designs.differences import differences
from workbench.designs.errors import RuleError, Stuck
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import histories, information_states, legality, referee
from workbench.engine.agents import PERSON, Agent, Needs
from workbench.engine.cloning import Cloner
from workbench.engine.frames import Scene
from workbench.engine.likelihood_tables import add_likelihoods
from workbench.engine.value_tables import add_value_table
from workbench.engine.views import View, Viewer, hears
from workbench.engine.watchdog import watching_python
from workbench.kit import Game, Move, Player, Record
from workbench.kit.errors import InputError
from workbench.kit.layout import words
from workbench.matches.design_change import swap_design
from workbench.matches.narration import Narrator

if TYPE_CHECKING:
    from workbench.simulation.evaluation import Evaluator


@dataclass(frozen=True)
class Choice:
    """A legal move, as its chooser sees it."""

    label: str
    clicks: tuple[str, ...]


class Recording:
    """`bots` has None for each seat that a person takes. The game is played only as far as it is asked."""

    def __init__(self, snapshot: DesignSnapshot, seed: int, bots: Sequence[Agent | None]) -> None:
        legality.check_design(snapshot)
        self.seed = seed
        self.bots = tuple(bots)
        self.designs = [(0, snapshot)]
        """Each design in force, with the number of moves made before it took over."""
        self.picks: list[int] = []
        """Each move made, as its index among the legal moves. `out_of_turn` encodes one planned out of turn."""
        self.labels: list[str] = []
        self.movers: list[int] = []
        self.error: RuleError | None = None
        """What stopped the game, if its rules failed. The frames up to there can still be seen."""
        self._evaluators: dict[object, Evaluator] = {}
        with self.blamed_on_rules():
            self.game = referee.new_game(snapshot, seed)
            histories.follow(self.game, exactly=any(bot and bot.strategy for bot in bots))
            self._narrator = Narrator(self.game)
        self.frames, self.moments = self._narrator.frames, self._narrator.moments
        with self._stopping_on_failure():
            referee.start(self.game)
            self._narrator.end_step()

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
                self._add_tables(self.game, [bot])
                bot = bot._replace(rate=self._evaluator(bot).rate, extra=())
            chosen = referee.ask(bot, self.game, list(moves))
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
            stored, waiting, game.player = out_of_turn(pick, seat, seats), game.player, game.players[seat]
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

    def position_for_bots(self, index: int, viewer: Viewer, bots: Sequence[Agent]) -> Game:
        """A copy of `position`, with all that these bots need."""
        if any(bot.strategy for bot in bots) and not information_states.are_kept(self.game):
            picks = self.picks[: self.frames[index].moves]
            again = replayed(self.designs, self.seed, (bots[0],) * len(self.bots), picks)
            return again.position_for_bots(-1, viewer, bots)
        game = Cloner(self.position(index, viewer)).game
        self._add_tables(game, bots)
        return game

    def _add_tables(self, game: Game, bots: Sequence[Agent]) -> None:
        add_value_table(game, self.snapshot)
        if any(bot.rate and bot.needs & Needs.RECENT_LINES for bot in bots):
            add_likelihoods(game, self.snapshot)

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
        faces = CardFaces(
            next(design for made, design in reversed(self.designs) if made <= self.frames[index].moves)
        )
        with self.blamed_on_rules():
            board = faces.on_board(view.board())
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
            faces.back(),
        )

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
        swap_design(self.game, old, snapshot)
        self.designs.append((len(self.picks), snapshot))
        listed = "; ".join(map(str, changes[:8])) + ("; and more" if len(changes) > 8 else "")
        self._narrator.note(
            "note", f"The design changes ({listed}). What was dealt or set at the start stays.", True
        )

    def _evaluator(self, bot: Agent) -> "Evaluator":
        from workbench.simulation.evaluation import Evaluator  # a browser has no compiler

        key = (bot.rate, bot.extra)
        if key not in self._evaluators:
            self._evaluators[key] = Evaluator(self.snapshot, [bot])
        return self._evaluators[key]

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
        game = self.game
        self.labels.append(self._narrator.begin_move(move))
        self.picks.append(pick)
        self.movers.append(game.player.seat)
        referee.apply(game, move)
        if waiting is not None and not game.over and game.is_planning(waiting):
            game.player = waiting
        if self._narrator.is_full and not game.over:
            referee.give_up(game)
        self._narrator.end_step()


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


def out_of_turn(pick: int, seat: int, seats: int) -> int:
    """Encode a move made out of turn as a negative number, to tell it from the index of a move made in turn."""
    return -1 - (pick * seats + seat)


def unpacked(stored: int, seats: int) -> tuple[int, int | None]:
    return (stored, None) if stored >= 0 else divmod(-1 - stored, seats)
