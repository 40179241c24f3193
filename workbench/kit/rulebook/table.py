"""The state of a rulebook's game, and the ways in which it changes."""

from collections.abc import Sequence
from enum import Enum
from typing import Any, NoReturn

from workbench.kit import mechanics
from workbench.kit.errors import WorkbenchError
from workbench.kit.game import Game
from workbench.kit.mechanics import Auction, TurnTaker
from workbench.kit.nodes import inlined
from workbench.kit.rulebook.program import (
    NAME,
    NOBODY,
    CardTest,
    Counter,
    Facing,
    Group,
    Number,
    PileKind,
    Program,
    Routine,
    RulebookCard,
    RulebookSettings,
    first_of,
    value_of,
)
from workbench.kit.state import Bookkeeping, Hidden, Piece, Pile, Private, Record, Sheet

LARGEST_NUMBER = 1_000_000_000
MOST_CARDS = 5000
MOST_PLAYERS = 8
_DEEPEST_CALL = 60


class RulebookFault(WorkbenchError):
    """A rulebook has gone past a limit in play."""


class Limit(Enum):
    STEPS = "goes round for ever, with no decision and no new round. Give its loop a way to end"
    CALLS = "sets off abilities or turns that set one another off without end. Break the chain"
    CARDS = f"makes more than {MOST_CARDS:,} cards. Make fewer"
    NUMBER = f"makes a number beyond {LARGEST_NUMBER:,}. Give it a limit, as with `at most`"


class Seat(TurnTaker):
    resting: bool
    """Whether they are out of this round."""
    counters: list[int]
    secret_counters: Private[list[int]]
    open_piles: "list[Pile[Copy]]"
    private_piles: "Private[list[Pile[Copy]]]"
    face_down_piles: "Hidden[list[Pile[Copy]]]"


class Copy(Piece):
    card: RulebookCard
    owner: Seat | None
    """In a shared pile, who put it there."""
    changes: list[int]
    """To each of its numbers. It ends at the last that is not 0, so that like cards are equal."""
    _spot: "Spot | None" = None  # where it was last put


class Spot(Bookkeeping):
    """One pile."""

    kind: PileKind
    number: int
    """Of its kind."""
    holder: Seat | None
    cards: list[Copy]
    """The very list that a field of the game or the player holds."""


class Slot(Bookkeeping):
    """A variable of a routine."""

    thing: Record | None
    number: int
    word: str
    group: list[Record]


class Frame(Bookkeeping):
    """Where a routine will go on once the one that it called has ended."""

    routine: Routine
    at: int
    base: int


class Until(Enum):
    EVER = 0
    TURN = 1
    ROUND = 2
    RECOUNT = 3


class Change(Bookkeeping):
    """A change to a card's number that will be undone."""

    copy: Copy
    column: int
    amount: int
    until: Until


class Run(Bookkeeping):
    """Where the rules have got to. It is no field of the game, as no seat sees it and no bot should weigh it."""

    routine: Routine
    at: int
    base: int
    """The routine's first slot."""
    slots: list[Slot]
    frames: list[Frame]
    spots: list[Spot]
    """For each kind of pile, each seat's."""
    no_cards: list[Copy]
    changes: list[Change]
    next_player: Seat | None
    steps_left: int
    is_waiting: bool
    is_round_over: bool
    cards_made: int
    has_lasting: bool
    is_usual_order: bool
    """Whether play goes forwards and everyone is in, so that the next two are right."""
    orders: list[list[Seat]]
    """The players, from each seat on."""
    opponents: list[list[Seat]]


class Table(Game):
    settings: RulebookSettings
    cards: Sheet[RulebookCard]
    players: list[Seat]
    shared_open_piles: list[Pile[Copy]]
    shared_face_down_piles: Hidden[list[Pile[Copy]]]
    counters: list[int]
    notes: list[str]
    markers: list[Seat | None]
    """Whose turn it is, who goes first, and then the rulebook's own."""
    last_roll: list[int]
    """What each die showed, unless there were too many to draw."""
    direction: int = 1
    auction: Auction | None
    result: int
    """What a team that plays for a score has scored."""

    _run: Run = None  # type: ignore[assignment]

    @property
    def run(self) -> Run:
        return self._run

    @property
    def program(self) -> Program:
        return self.settings.program

    @property
    def team_names(self) -> Sequence[str]:  # type: ignore[override]
        return self.settings.program.teams

    def lay_out(self) -> None:
        """Make the empty piles and counters, and go to the start of the rules."""
        program = self.program
        self._run = run = Run(program.routines[0])
        for number, kind in enumerate(program.piles):
            for player in self.players:
                if not (kind.is_shared and player.seat):
                    spot = Spot(kind, number, None if kind.is_shared else player)
                    piles_of(self, kind, spot.holder).append(spot.cards)
                run.spots.append(spot)
        for counter in program.counters:
            for player in self.players[: 1 if counter.is_shared else len(self.players)]:
                self.counters_with(counter, player).append(0)
        self.notes = ["" for _ in program.notes]
        self.markers = [self.players[0] if at < 2 else None for at in range(len(program.markers))]
        run.has_lasting = any(card.ability.is_lasting for card in self.cards)
        for player in self.players:
            order = self.players[player.seat :] + self.players[: player.seat]
            run.orders.append(order)
            run.opponents.append([other for other in order if self.team_of(other) != self.team_of(player)])
        run.is_usual_order = True
        self._clear_slots(self.players[0], None)

    def note_order(self) -> None:
        """Call it when a player leaves or comes back, or the order is reversed."""
        self._run.is_usual_order = self.direction == 1 and all(is_in(player) for player in self.players)

    def fail(self, limit: Limit) -> NoReturn:
        routine = self.run.routine
        line = routine.lines[max(self.run.at - 1, 0)]
        raise RulebookFault(f"{routine.source}{f', line {line},' if line else ''} {limit.value}.")

    # Routines

    @inlined
    def slot(self, number: int) -> Slot:
        run = self._run
        return run.slots[run.base + number]

    def call(self, routine: Routine, player: Seat | None, card: Record | None) -> None:
        run = self._run
        if len(run.frames) > _DEEPEST_CALL:
            self.fail(Limit.CALLS)
        run.frames.append(Frame(run.routine, run.at, run.base))
        run.base += run.routine.slots
        run.routine, run.at = routine, 0
        self._clear_slots(player, card)

    def go_back(self) -> None:
        run = self._run
        frame = run.frames.pop()
        run.routine, run.at, run.base = frame.routine, frame.at, frame.base

    def _clear_slots(self, player: Seat | None, card: Record | None) -> None:
        run = self._run
        while len(run.slots) < run.base + run.routine.slots:
            run.slots.append(Slot())
        self.slot(0).thing, self.slot(1).thing = player, card

    @inlined
    def seat_in(self, group: Group | None) -> Seat | None:
        found = None if group is None else first_of(group, self)
        return found if isinstance(found, Seat) else None

    @inlined
    def copy_in(self, group: Group) -> Copy | None:
        found = first_of(group, self)
        return found if isinstance(found, Copy) else None

    # Piles

    def spot_of(self, kind: int, player: Seat | None) -> Spot | None:
        """None, if it needs a player and there is none."""
        if kind == NOBODY:
            return None
        spot = self._run.spots[kind * len(self.players) + (0 if player is None else player.seat)]
        return spot if player is not None or spot.holder is None else None

    @inlined
    def kind_among(self, kind: int, which: Number | None) -> int:
        """`which` counts from 1 in the family that starts at `kind`. NOBODY, if there is no such pile."""
        if which is None:
            return kind
        piles, found = self.program.piles, kind + value_of(which, self) - 1
        return found if kind <= found < len(piles) and piles[found].family == piles[kind].family else NOBODY

    def find(self, copy: Copy) -> Spot:
        """A piece that Python has moved by hand is looked for."""
        spot = copy._spot
        if spot is None or (not (spot.cards and spot.cards[-1] is copy) and copy not in spot.cards):
            spot = copy._spot = next(spot for spot in self._run.spots if copy in spot.cards)
        return spot

    def owner_of(self, copy: Copy) -> Seat | None:
        return self.find(copy).holder or copy.owner

    def discards_for(self, spot: Spot) -> list[Copy] | None:
        """The pile that refills this one."""
        discards = self.spot_of(spot.kind.refills_from, spot.holder)
        return None if discards is None else discards.cards

    def put(self, copy: Copy, source: Spot, target: Spot, player: Seat | None) -> None:
        mechanics.transfer(copy, source.cards, target.cards)
        self.arrive(copy, target, source.kind is target.kind)
        if target.holder is None:
            copy.owner = source.holder or player

    def arrive(self, copy: Copy, spot: Spot, keeps_changes: bool = False) -> None:
        copy._spot, copy.owner = spot, None
        copy._concealed = 1 << spot.holder.seat if spot.kind.is_blind and spot.holder is not None else 0
        if copy.changes and not keeps_changes:
            self._drop_changes(copy)

    def _drop_changes(self, copy: Copy) -> None:
        copy.changes.clear()
        if self._run.changes:
            self._run.changes = [change for change in self._run.changes if change.copy is not copy]

    def make(self, card: RulebookCard, spot: Spot) -> Copy:
        self._run.cards_made += 1
        if self._run.cards_made > MOST_CARDS:
            self.fail(Limit.CARDS)
        copy = Copy(card)
        spot.cards.append(copy)
        self.arrive(copy, spot)
        return copy

    def restock(self, spot: Spot) -> None:
        size, supply, had = spot.kind.size, self.spot_of(spot.kind.supply, spot.holder), len(spot.cards)
        if size is not None and supply is not None:
            mechanics.restock(self, spot.cards, supply.cards, value_of(size, self), self.discards_for(supply))
            for copy in spot.cards[had:]:
                self.arrive(copy, spot)

    # Numbers

    def checked(self, number: int) -> int:
        if not -LARGEST_NUMBER <= number <= LARGEST_NUMBER:
            self.fail(Limit.NUMBER)
        return number

    def passes(self, test: CardTest) -> bool:
        copy = self.slot(test.slot).thing
        if test.word:
            return (isinstance(copy, Copy) and test.word in copy.card.tags) == test.is_so
        number = number_on(copy, test.column) if isinstance(copy, Copy) else 0
        if test.counter is not None:
            player = self.slot(test.player_slot).thing
            number -= self.count_of(test.counter, player if isinstance(player, Seat) else None)
        return (test.low <= number <= test.high) == test.is_so

    def counters_with(self, counter: Counter, player: Seat) -> list[int]:
        if counter.is_shared:
            return self.counters
        return player.secret_counters if counter.is_secret else player.counters

    def count_of(self, counter: Counter, player: Seat | None) -> int:
        if player is None:
            return self.counters[counter.place] if counter.is_shared else 0
        return self.counters_with(counter, player)[counter.place]

    def set_count(self, counter: Counter, player: Seat, number: int) -> int:
        """Within its limits. Returns by how much it changed."""
        if counter.most is not None:
            number = min(number, value_of(counter.most, self))
        counters, number = self.counters_with(counter, player), max(self.checked(number), counter.least)
        change, counters[counter.place] = number - counters[counter.place], number
        return change

    def change(self, copy: Copy, column: int, amount: int, until: Until = Until.EVER) -> None:
        changes = copy.changes
        while len(changes) <= column:
            changes.append(0)
        changes[column] = self.checked(changes[column] + amount)
        while changes and not changes[-1]:
            changes.pop()
        if until is not Until.EVER:
            self._run.changes.append(Change(copy, column, amount, until))

    def undo_changes(self, until: Until) -> None:
        run = self._run
        if run.changes:
            for change in run.changes:
                if change.until is until:
                    self.change(change.copy, change.column, -change.amount)
            run.changes = [change for change in run.changes if change.until is not until]


TURN, FIRST = range(2)
"""Every game's first two markers."""


def piles_of(game: Any, kind: PileKind, player: Seat | None) -> list[list[Copy]]:
    """The field that holds such a pile, among others, in the order in which they are declared."""
    if player is None:
        shared: list[list[Copy]] = (
            game.shared_open_piles if kind.facing is Facing.UP else game.shared_face_down_piles
        )
        return shared
    if kind.facing is Facing.UP:
        return player.open_piles
    return player.private_piles if kind.facing is Facing.PRIVATE else player.face_down_piles


def printed_number(copy: Copy, column: int) -> int:
    return copy.card.numbers[column] if column < len(copy.card.numbers) else 0


def number_on(copy: Copy, column: int) -> int:
    """As it is now. Changes never take it below 0."""
    printed = printed_number(copy, column)
    return max(printed + copy.changes[column], min(printed, 0)) if column < len(copy.changes) else printed


def is_in(player: Seat) -> bool:
    return not (player.out or player.resting)


def words_of_column(game: Table, column: int) -> list[str]:
    """Those of the cards that are in the game, each once."""
    found: list[str] = []
    for card in game.cards:
        word = card.words[column]
        if word and card.count and (column == NAME or word not in found):
            found.append(word)
    return found


def shown_as(game: Table, word: str) -> str:
    """Words are kept in lower case, but a card's name is shown as it is spelt."""
    return next((card.name for card in game.cards if card.words[NAME] == word), word)
