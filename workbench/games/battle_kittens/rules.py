"""Battle Kittens' rules: turn up, pick a stat, compare, take."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum

from workbench import kit
from workbench.kit import (
    Card,
    Event,
    Game,
    Hidden,
    Move,
    Moves,
    Piece,
    Pile,
    Player,
    Private,
    Rate,
    Settings,
    Sheet,
    copies,
    move,
)

PICKED = Event("picked", "{player} picks {stat} for {card}")
HOMIE = Event("homie", "{card} spots its homie {friend}: +{bonus} for {player}")
OPP = Event("opp", "{card} spots its opp {rival}: −{penalty} for {player}")
DUEL = Event("duel", "{player}'s {card} is behind but has the larger total: dice duel!")
TOOK = Event("took", "{player}'s {card} takes {number} cards", total="number")
LOST = Event("lost", "{player}'s {card} loses, {value} to {best}")
TIED = Event("tied", "{player} sets {card} aside, tied at {value}")


class KittenSettings(Settings):
    dice_duels: bool = kit.setting(True, "A kitten that is behind but has the larger total forces a roll.")
    die_sides: int = kit.setting(6, "Sides of the die in a dice duel.", low=1, high=1000, slider=20)
    round_limit: int = kit.setting(
        100, "After this many rounds, whoever owns more cards wins.", low=1, high=10_000, slider=1000
    )


class Stat(Enum):
    PEP = "pep"
    CHONK = "chonk"
    ZOOMIES = "zoomies"
    MISCHIEF = "mischief"
    WISDOMS = "wisdoms"


class Symbol(Enum):
    ROCK = "rock"
    PAPER = "paper"
    SCISSORS = "scissors"


BEATS = {Symbol.ROCK: Symbol.SCISSORS, Symbol.PAPER: Symbol.ROCK, Symbol.SCISSORS: Symbol.PAPER}


class Kitten(Card):
    pep: int = kit.column("Cheer and bounce.", high=999, slider=10)
    chonk: int = kit.column("Sheer heft.", high=999, slider=10)
    zoomies: int = kit.column("Speed, mostly at night.", high=999, slider=10)
    mischief: int = kit.column("A gift for trouble.", high=999, slider=10)
    wisdoms: int = kit.column("Things known and not told.", high=999, slider=10)
    symbol: Symbol = kit.column("Printed on the back. The winning symbol picks the stat.", on_back=True)
    homie: Kitten | None = kit.column("The kitten that it is glad to see on the table.")
    homie_bonus: int = kit.column("Added when its homie is on the table.", default=0, high=999, slider=10)
    opp: Kitten | None = kit.column("The kitten that puts it off.")
    opp_penalty: int = kit.column("Taken off when its opp is on the table.", default=0, high=999, slider=10)
    text: str = kit.column("A line about its personality.", default="")

    def stat(self, stat: Stat) -> int:
        match stat:
            case Stat.PEP:
                return self.pep
            case Stat.CHONK:
                return self.chonk
            case Stat.ZOOMIES:
                return self.zoomies
            case Stat.MISCHIEF:
                return self.mischief
            case Stat.WISDOMS:
                return self.wisdoms

    @property
    def total(self) -> int:
        return self.pep + self.chonk + self.zoomies + self.mischief + self.wisdoms


class Copy(Piece):
    card: Kitten


class Side(Player):
    pile: Hidden[Pile[Copy]]  # its top is the end of the list
    turned_up: Private[Pile[Copy]]  # one card, or none between rounds
    set_aside: Pile[Copy]
    # The latest showdown, which stays on the board until the next.
    shown: Kitten | None
    value: int
    die: int

    @property
    def current(self) -> Copy:
        return self.turned_up[0]

    @property
    def owned(self) -> int:
        return len(self.pile) + len(self.turned_up) + len(self.set_aside)

    def has_out(self, kitten: Kitten) -> bool:
        return self.current.card is kitten or any(copy.card is kitten for copy in self.set_aside)


class Rules(Game):
    rates = (Rate("round_chance", {TOOK: 1, TIED: 0.5, LOST: 0}),)

    settings: KittenSettings
    cards: Sheet[Kitten]
    players: list[Side]
    player: Side  # the picker

    left_out: Hidden[Pile[Copy]]
    last_winner: Side
    stat: Stat | None  # the latest one picked

    def problems(self) -> Iterator[tuple[Card | None, str]]:
        if len(copies(self.cards)) < 2:
            yield (
                None,
                "The deck needs at least two cards, one for each player. Add a kitten or raise a count.",
            )
        for kitten in self.cards:
            for column, named in (("homie", kitten.homie), ("opp", kitten.opp)):
                if named is kitten:
                    yield kitten, f"a kitten cannot be its own {column}. Name another, or leave it empty."

    def setup(self) -> None:
        deck = [Copy(kitten) for kitten in copies(self.cards)]
        self.shuffle(deck)
        half = len(deck) // 2
        for side in self.players:
            side.pile = [deck.pop() for _ in range(half)]
        self.left_out = deck
        self.last_winner = self.players[0]
        self.turn_up()

    # 1. Turn up

    def turn_up(self) -> None:
        self.begin_round()
        self.begin_phase("Pick")
        for side in self.players:
            side.turned_up.append(side.pile.pop())
        self.choose_picker()

    # 2. Pick

    def choose_picker(self) -> None:
        """The winning symbol picks. On equal symbols, whoever last took a round does."""
        self.player = self.last_winner
        own, other = self.player.current.card.symbol, self.after(self.player).current.card.symbol
        if own is other:
            self.announce("Both backs show {symbol}, so {player} has the pick", own, self.player)
            return
        if BEATS[other] is own:
            self.player, own, other = self.after(self.player), other, own
        self.announce("{player} has the pick, as {symbol} beats {other}", self.player, own, other)

    def legal_moves(self) -> Moves:
        return [Move(self.pick, stat) for stat in Stat]

    @move("Pick {stat}")
    def pick(self, stat: Stat) -> None:
        picker, other = self.player, self.after(self.player)
        self.reveal(picker.current)
        self.announce(PICKED, picker, stat, picker.current)
        self._show(stat)
        self.announce("{player} answers with {card}", other, other.current)
        for side in self.players:
            self.meet_homie_and_opp(side)
        if self.must_duel(picker, other):
            self.dice_duel(picker, other)
        self.compare(picker, other)
        self.end_round()

    def _show(self, stat: Stat) -> None:
        self.stat = stat
        for side in self.players:
            self.reveal(side.current)
            side.shown = side.current.card
            side.value = self.count(side, stat)
            side.die = 0
        self.begin_phase("Showdown")

    # 3. Count

    def count(self, side: Side, stat: Stat) -> int:
        """The stat, summed over the current card and those set aside."""
        value = side.current.card.stat(stat)
        for copy in side.set_aside:
            value += copy.card.stat(stat)
        return value

    def meet_homie_and_opp(self, side: Side) -> None:
        kitten = side.current.card
        if self.on_table(kitten.homie):
            side.value += kitten.homie_bonus
            self.announce(HOMIE, side.current, kitten.homie, kitten.homie_bonus, side)
        if self.on_table(kitten.opp):
            side.value -= kitten.opp_penalty
            self.announce(OPP, side.current, kitten.opp, kitten.opp_penalty, side)

    def on_table(self, kitten: Kitten | None) -> bool:
        return kitten is not None and any(side.has_out(kitten) for side in self.players)

    # 4. Duel

    def must_duel(self, picker: Side, other: Side) -> bool:
        """The picker is ahead, but the other kitten has the larger total."""
        ahead = picker.value > other.value
        return self.settings.dice_duels and ahead and other.current.card.total > picker.current.card.total

    def dice_duel(self, picker: Side, other: Side) -> None:
        self.announce(DUEL, other, other.current)
        for side in (picker, other):
            side.die = self.roll(self.settings.die_sides)
            side.value += side.die
            self.announce("{player} rolls {die}, making {value}", side, side.die, side.value)

    # 5. Take

    def compare(self, picker: Side, other: Side) -> None:
        if picker.value > other.value:
            self.take(picker, other)
        elif other.value > picker.value:
            self.take(other, picker)
        else:
            self.tie()

    def take(self, winner: Side, loser: Side) -> None:
        spoils = winner.turned_up + winner.set_aside + loser.turned_up + loser.set_aside
        self.announce(LOST, loser, loser.current, loser.value, winner.value)
        self.announce(TOOK, winner, winner.current, len(spoils))
        for side in self.players:
            side.turned_up.clear()
            side.set_aside.clear()
        self.shuffle(spoils)
        winner.pile = spoils + winner.pile
        self.last_winner = winner

    def tie(self) -> None:
        for side in self.players:
            side.set_aside.append(side.turned_up.pop())
            self.announce(TIED, side, side.set_aside[-1], side.value)

    # The end

    def end_round(self) -> None:
        still_in = [side for side in self.players if side.pile]
        if len(still_in) < 2:
            self.finish(still_in[0] if still_in else None)
        self.turn_up()

    def at_round_limit(self) -> None:
        one, other = self.players
        self.announce("Time is up, at {one} cards to {other}", one.owned, other.owned)
        if one.owned == other.owned:
            self.finish()
        self.finish(one if one.owned > other.owned else other)
