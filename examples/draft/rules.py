"""Muster, a draft followed by a duel. rules.md is its rule book."""

from collections.abc import Iterator
from enum import Enum

from workbench.kit import (
    PLAYED,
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
    Settings,
    Sheet,
    column,
    copies,
    mechanics,
    move,
    setting,
)

DRAFTED = Event("drafted", "{player} drafts {card}")
RAIDED = Event("raided", "{player}'s {card} deals {damage} to the keep", total="damage")


class Knack(Enum):
    NONE = "none"
    SWIFT = "swift"
    GUARD = "guard"
    VENOM = "venom"
    SCOUT = "scout"
    MENDER = "mender"


class MusterSettings(Settings):
    picks: int = setting(20, "The cards that each player drafts.", low=1, high=60, slider=30)
    pack_size: int = setting(4, "The cards to pick each one from.", low=1, high=10)
    keep: int = setting(20, "The damage that takes a player's keep.", low=1, high=999, slider=40)
    opening_hand: int = setting(3, "Cards drawn before the first turn.", high=20, slider=7)
    second_seat_cards: int = setting(1, "Extra cards for whoever goes second.", high=9, slider=3)
    most_gold: int = setting(8, "The most gold that a turn brings.", low=1, high=30, slider=12)
    most_troops: int = setting(5, "The most troops that a player may have in the field.", low=1, high=12)


class Troop(Card):
    cost: int = column("The gold that it takes to play.", high=30, slider=8)
    attack: int = column("The damage that it deals.", high=99, slider=10)
    health: int = column("The damage that kills it.", low=1, high=99, slider=10)
    knack: Knack = column("What else it does.", default=Knack.NONE, printed="caption")


class Copy(Piece):
    card: Troop
    damage: int
    ready: bool

    @property
    def health(self) -> int:
        return self.card.health - self.damage


class Captain(Player):
    keep: int
    gold: int
    pack: Private[Pile[Copy]]
    deck: Hidden[Pile[Copy]]
    hand: Private[Pile[Copy]]
    field: Pile[Copy]
    fallen: Pile[Copy]


def worth(troop: Troop) -> float:
    return troop.attack + troop.health + (troop.knack is not Knack.NONE)


def veteran(game: "Muster", moves: list[Move]) -> Move:
    """Drafts the best stats for the cost, plays its dearest troops, takes good trades, and otherwise raids."""
    return max(moves, key=game.appeal)


class Muster(Game):
    """Draft an army from a large pool, and then take the other player's keep with it."""

    bots = (veteran,)

    settings: MusterSettings
    cards: Sheet[Troop]
    players: list[Captain]
    player: Captain
    pool: Hidden[Pile[Copy]]
    passed_over: Hidden[Pile[Copy]]

    def problems(self) -> Iterator[tuple[None, str]]:
        if len(copies(self.cards)) < (needed := 2 * self.settings.picks * self.settings.pack_size):
            yield None, f"The draft needs {needed} cards. Add some, or lower picks or pack_size."

    def legal_moves(self) -> Moves:
        captain, enemy = self.player, self.after(self.player)
        if captain.pack:
            return [Move(self.draft, copy) for copy in captain.pack]
        has_room = len(captain.field) < self.settings.most_troops
        moves = [
            Move(self.play, copy) for copy in captain.hand if has_room and copy.card.cost <= captain.gold
        ]
        guards = [copy for copy in enemy.field if copy.card.knack is Knack.GUARD]
        for troop in captain.field:
            if troop.ready:
                moves += [Move(self.attack, troop, target) for target in guards or enemy.field]
                if not guards:
                    moves.append(Move(self.raid, troop))
        return [*moves, Move(self.end_turn)]

    # The draft

    def setup(self) -> None:
        self.pool = [Copy(card) for card in copies(self.cards)]
        self.shuffle(self.pool)
        self.begin_phase("Draft")
        self.open_pack()

    def open_pack(self) -> None:
        self.player.pack = [self.pool.pop() for _ in range(self.settings.pack_size)]

    @move("Draft {copy}")
    def draft(self, copy: Copy) -> None:
        captain = self.player
        self.announce(DRAFTED, captain, copy)
        mechanics.transfer(copy, captain.pack, captain.deck)
        self.passed_over += captain.pack
        captain.pack = []
        self.player = self.after(captain)
        if len(self.player.deck) < self.settings.picks:
            self.open_pack()
        else:
            self.begin_duel()

    # The duel

    def begin_duel(self) -> None:
        for captain in self.players:
            captain.keep = self.settings.keep
            self.shuffle(captain.deck)
            for _ in range(self.settings.opening_hand + captain.seat * self.settings.second_seat_cards):
                self.draw(captain)
        self.begin_phase("Duel")
        self.begin_turn()

    def begin_turn(self) -> None:
        captain = self.player
        if captain.seat == 0:
            self.begin_round()
        captain.gold = min(self.round, self.settings.most_gold)
        for troop in captain.field:
            troop.ready = True
        self.draw(captain)

    def draw(self, captain: Captain) -> None:
        """From an empty deck, it costs the keep 2."""
        if not mechanics.draw(self, captain, captain.deck, captain.hand):
            self.announce("{player} has no card to draw, and the keep starves", captain)
            self.batter(captain, 2)

    @move("Play {copy}")
    def play(self, copy: Copy) -> None:
        captain = self.player
        mechanics.transfer(copy, captain.hand, captain.field)
        captain.gold -= copy.card.cost
        copy.ready = copy.card.knack is Knack.SWIFT
        self.announce(PLAYED, captain, copy)
        if copy.card.knack is Knack.SCOUT:
            self.draw(captain)
        if copy.card.knack is Knack.MENDER:
            captain.keep += 3

    @move("Attack {target} with {troop}")
    def attack(self, troop: Copy, target: Copy) -> None:
        troop.ready = False
        self.announce("{troop} attacks {target}", troop, target)
        dead = [self.kills(target, troop), self.kills(troop, target)]
        for captain, hurt, striker in (
            (self.player, troop, target),
            (self.after(self.player), target, troop),
        ):
            hurt.damage += striker.card.attack
            if dead[hurt is target]:
                mechanics.transfer(hurt, captain.field, captain.fallen)
                hurt.damage, hurt.ready = 0, False
                self.announce(mechanics.DIED, captain, hurt)

    def kills(self, striker: Copy, target: Copy) -> bool:
        return striker.card.attack >= (1 if striker.card.knack is Knack.VENOM else target.health)

    @move("Raid with {troop}")
    def raid(self, troop: Copy) -> None:
        troop.ready = False
        self.announce(RAIDED, self.player, troop, troop.card.attack)
        self.batter(self.after(self.player), troop.card.attack)

    def batter(self, captain: Captain, damage: int) -> None:
        captain.keep -= damage
        if captain.keep <= 0:
            self.finish(self.after(captain))

    @move("End the turn")
    def end_turn(self) -> None:
        self.player = self.after(self.player)
        self.begin_turn()

    # For the hand-written bot

    def appeal(self, option: Move) -> float:
        if not option.args:
            return 0
        troop = option.args[0]
        if option.action == self.draft:
            return 100 + worth(troop.card) - 2.1 * troop.card.cost
        if option.action == self.play:
            return 50 + troop.card.cost + worth(troop.card) / 20
        if option.action == self.raid:
            threat = sum(each.card.attack for each in self.player.field if each.ready)
            return 1000 if threat >= self.after(self.player).keep else 2
        target = option.args[-1]
        gain = worth(target.card) * self.kills(troop, target) - worth(troop.card) * self.kills(target, troop)
        return 2.5 + gain if self.kills(troop, target) else 1 + gain
