"""The class that a rules file extends."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, NoReturn, TypeVar

from workbench.kit import layout
from workbench.kit.decks import Deck
from workbench.kit.declarations import Card, specs_of
from workbench.kit.dice import Dice
from workbench.kit.events import PHASE, ROUND, Event, Rate
from workbench.kit.moves import Move, Moves
from workbench.kit.shapes import Face, Shape
from workbench.kit.shuffles import record_shuffle
from workbench.kit.state import Piece, Player, Record, fields_of

AnyPlayer = TypeVar("AnyPlayer", bound=Player)
Bot = Callable[[Any, list[Move]], Move]
Listener = Callable[[Event | str, tuple[Any, ...], int], None]

EVERYONE = -1
"""Every seat, in a set of seats written as bits."""


class GameOver(BaseException):
    """Unwinds the rules when a game ends. Not an Exception, so that rules cannot catch it by accident."""


class Game(Record):
    """The whole state of a game, with the rules as its methods.

    Declare `players: list[YourPlayer]`, and optionally `settings` and `Sheet` fields; the workbench
    fills those in before `setup`.
    """

    title: ClassVar[str] = ""
    seats: ClassVar[int] = 2
    """How many play. A setting named `seats` overrides it."""
    seat_names: ClassVar[Sequence[str]] = ()
    team_names: ClassVar[Sequence[str]] = ()
    """Teams that win or lose together. The seats join them in turn, so two teams of two sit crosswise."""
    bots: ClassVar[Sequence[Bot]] = ()
    """Hand-written bots, `bot(game, moves) -> move`."""
    default_bot: ClassVar[str] = ""
    """The best quick bot. If none is named, it is the first of `bots`, or else random."""
    rates: ClassVar[Sequence[Rate]] = ()
    payoff_name: ClassVar[str] = "Payoff"
    """What reports call the payoff of a solo game, such as "Tier reached"."""
    tools: ClassVar[Sequence[Any]] = ()
    """Panels for the designer."""

    settings: Any
    players: list[Any]
    player: Any
    """Who decides next."""
    round: int
    phase: str
    over: bool
    unfinished: bool
    winner: Any

    choosing = False
    """Whether an ability is waiting for a decision, so that `choices` stands in for `legal_moves`."""

    _dice: Dice
    _first_dice: int
    _listener: Listener | None = None
    _planners: int = 0  # as bits, the seats that have yet to lock their plans in
    _shuffles: int = 0
    _moves_made: int = 0
    _moves_in_round: int = 0
    _tracks_knowledge: bool = True
    _shuffle_links: Sequence[int] = ()
    _held: Sequence[Piece] = ()
    _value_table: Any = None
    _move_likelihoods: Any = None
    _new_records: int = 0
    _unseen: Sequence[Piece] = ()
    _masked: Sequence[Record] = ()
    _event_hook: Any = None
    _move_audience: int = EVERYONE
    _move_in_progress: list[int] | None = None
    _recent_log_lines: list[int] | None = None
    _information_states: list[int] | None = None
    _peeked_field: int = 0
    _peeking_seats: int = 0

    # What a game writes

    def setup(self) -> None:
        """Make the pieces and play up to the first decision."""

    def legal_moves(self) -> Moves:
        """Yield a `Move` for each thing that `self.player` may do."""
        raise NotImplementedError(f"{type(self).__name__} needs a legal_moves() method")

    def take_backs(self) -> Moves:
        """More moves for `self.player`, that only people are offered: those that undo a part of a plan."""
        return ()

    def payoff(self, player: Any) -> float:
        """What the finished game is worth to `player`: by default 1 for a win, -1 for a loss, else 0."""
        if self.winner is None:
            return 0
        return 1 if self.team_of(self.winner) == self.team_of(player) else -1

    def score(self, player: Any) -> float:
        """How well `player` is doing, for bots: more is better. Without it they play games out."""
        return 0

    def mid_action(self) -> bool:
        """Whether a choice has yet to show its effect on the score, as while a cost is being paid.

        Without it, `greedy` looks on until the turn passes, a die is rolled or the round ends.
        """
        return False

    def playout_move(self, moves: list[Move]) -> Move:
        """A quick, sensible move, for a game with a `score` whose turns have too many moves for a tree.

        `search` then tries the moves that score best, and plays on from each with this.
        """
        return moves[0]

    def imagine(self, player: Any) -> None:
        """Set the values that `player` cannot see, in a bot's sample, if the workbench's own guess is too rough."""

    def at_round_limit(self) -> None:
        """Call `finish` here to decide a game that runs out of rounds. Otherwise it is unfinished."""

    def problems(self) -> Iterable[tuple[Card | None, str]]:
        """Yield what makes the design illegal, each with the card at fault if there is one. No game is set up yet."""
        return ()

    def decks_in_use(self) -> Iterable[Deck]:
        """The deck lists that must be legal: those that the settings name, or all if no setting can."""
        settings = specs_of(type(self.settings)).values()
        naming = [spec.name for spec in settings if spec.names_a and issubclass(spec.names_a, Deck)]
        rows = [row for field in fields_of(type(self)) if field.is_sheet for row in getattr(self, field.name)]
        chosen = [getattr(self.settings, name) for name in naming] if naming else rows
        return [deck for deck in chosen if isinstance(deck, Deck)]

    def board(self, viewer: Any) -> Shape:
        """Describe the board. `self` holds only what `viewer` may see; a viewer of None sees everything."""
        return layout.default_board(self, viewer)

    def prompt(self) -> str:
        """A hint for the person who must decide now."""
        return ""

    @staticmethod
    def card_face(card: Any) -> Face:
        """Describe a card as printed."""
        return layout.card_face(card)

    # What the rules call

    def choices(self) -> Moves:
        return ()

    def after(self, player: AnyPlayer) -> AnyPlayer:
        """The player in the next seat."""
        players: list[AnyPlayer] = self.players
        return players[player.seat + 1 - len(players)]

    def team_of(self, player: Player) -> int:
        """The number of a player's team, which is its first seat. With no teams, each seat is its own."""
        return player.seat % len(self.team_names) if self.team_names else player.seat

    def begin_round(self) -> None:
        """Count a new round, or end the game if the round limit is spent."""
        if self.round >= self.settings.round_limit:
            self.at_round_limit()
            self.unfinished = True
            self.finish()
        self.round += 1
        self.announce(ROUND, self.round)

    def begin_phase(self, name: str) -> None:
        self.phase = name
        self.announce(PHASE, name)

    def begin_planning(self) -> None:
        """Every seat now plans, with secret moves, until it has locked in. People do so at the same time."""
        self._planners = (1 << len(self.players)) - 1
        self.player = self.players[0]

    def is_planning(self, player: Player) -> bool:
        return bool(self._planners >> player.seat & 1)

    def lock_plan(self) -> bool:
        """End `self.player`'s planning. Returns whether all have, so that the plans can be carried out.

        Once all have, every seat hears what the rest of the move announces, even if the move is secret.
        """
        self._planners &= ~(1 << self.player.seat)
        self._turn_to_planner()
        if not self._planners:
            self._move_audience = EVERYONE
        return not self._planners

    def _turn_to_planner(self) -> None:
        for player in self.players:
            if self.is_planning(player):
                self.player = player
                return

    def finish(self, winner: Player | None = None) -> NoReturn:
        """End the game at once. Without a `winner`, the single highest payoff wins, or it is a draw.

        A player wins for its whole team. With no rival, a game is a victory only if a player is named.
        """
        self.winner = winner
        self.over = True
        raise GameOver

    def announce(self, event: Event | str, *values: Any) -> None:
        """Say that something has just happened. Pass pieces, not their names: each seat's log then
        names only those it can see. A plain string is logged but not counted."""
        if self._event_hook is not None:
            self._event_hook(self, event, values, EVERYONE)
        if self._listener is not None:
            self._listener(event, values, EVERYONE)

    def tell(self, player: Player, event: Event | str, *values: Any) -> None:
        """Announce something to one seat alone."""
        if self._event_hook is not None:
            self._event_hook(self, event, values, 1 << player.seat)
        if self._listener is not None:
            self._listener(event, values, 1 << player.seat)

    def roll(self, sides: int) -> int:
        """Roll a die numbered from 1 to `sides`."""
        return self._dice.below(sides) + 1

    def shuffle(self, pile: list[Any]) -> None:
        """Shuffle a list. Pieces in it stop being revealed or concealed."""
        self._dice.shuffle(pile)
        if self._tracks_knowledge:
            record_shuffle(self, pile, 0, False)
        for piece in pile:
            if isinstance(piece, Piece):
                piece._shown = piece._concealed = 0

    def reveal(self, piece: Piece, to: Player | None = None) -> None:
        """Show a piece to one seat or to all, wherever it goes, until it is shuffled or concealed."""
        seats = EVERYONE if to is None else 1 << to.seat
        piece._shown |= seats
        piece._concealed &= ~seats

    def conceal(self, piece: Piece, but: Player | None = None) -> None:
        """Turn a piece face down for every seat, or all but one, until it is shuffled or revealed."""
        piece._shown = 0 if but is None else 1 << but.seat
        piece._concealed = ~piece._shown

    def destroy(self, piece: Piece) -> None:
        """Say that a piece taken from its pile has left the game on purpose."""
        piece._destroyed = True


def team_count(game: Game) -> int:
    return len(game.team_names) or len(game.players)


def copies(cards: Sequence[Any]) -> list[Any]:
    """Each card of a sheet, as many times as its `count` says."""
    rows: list[Card] = []
    for card in cards:
        for _ in range(card.count):
            rows.append(card)
    return rows
