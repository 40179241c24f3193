"""The auto battler's rules: draw, buy, fight."""

from __future__ import annotations

from enum import Enum

from workbench import kit
from workbench.kit import (
    DRAWN,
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
    Record,
    Settings,
    Sheet,
    copies,
    move,
)

PAID = Event("paid", "{player} pays with {card}")
UPGRADED = Event("upgraded", "{player} merges {number} minions into {card}", effect="help")
HIT = Event("hit", "{player}'s {card} hits {target} for {damage}", total="damage", effect="harm")
DIED = Event("died", "{player}'s {card} dies")


class BattlerSettings(Settings):
    starting_health: int = kit.setting(20, "Each player's health at the start.", low=1, high=9999, slider=60)
    cards_drawn: int = kit.setting(3, "Cards that each player draws a round.", high=100, slider=8)
    minions_heal: bool = kit.setting(False, "Minions that survive a fight lose their damage.")
    upgrades: bool = kit.setting(True, "Minions of one name may be merged into a stronger one.")
    upgrade_copies: int = kit.setting(3, "How many minions an upgrade merges.", low=2, high=20, slider=5)
    upgrade_multiplier: int = kit.setting(
        2, "What an upgrade multiplies attack and health by.", low=1, high=20, slider=5
    )


class MinionCard(Card):
    cost: int = kit.column("How many other cards you discard to play it.", high=99, slider=8)
    attack: int = kit.column("The damage it deals in each fight.", high=999, slider=12)
    health: int = kit.column("The damage that kills it.", low=1, high=999, slider=12)


class Minion(Piece):
    card: MinionCard
    damage: int
    multiplier: int = 1
    merged: Pile[Minion]
    """The other cards of an upgrade, tucked underneath."""

    @property
    def attack(self) -> int:
        return self.card.attack * self.multiplier

    @property
    def health(self) -> int:
        return self.card.health * self.multiplier

    def __str__(self) -> str:
        return f"upgraded {self.card.name}" if self.merged else self.card.name


class Side(Player):
    health: int
    hand: Private[Pile[Minion]]
    health_lost: int  # in the last fight
    minions_lost: int


class Column(Record):
    places: Pile[Minion | None]  # one for each seat


class End(Enum):
    LEFT = "left"
    RIGHT = "right"


BOTH_ENDS = [End.LEFT, End.RIGHT]
ONE_END = [End.RIGHT]  # of an empty board


class Rules(Game):
    settings: BattlerSettings
    cards: Sheet[MinionCard]
    players: list[Side]
    player: Side

    deck: Hidden[Pile[Minion]]
    discards: Pile[Minion]
    columns: list[Column]
    leader: Side
    passes: int
    owed: int  # cards still to pay for the minion just played
    parts: list[Minion]  # the minions chosen so far for an upgrade

    def setup(self) -> None:
        self.make_decks()
        for side in self.players:
            side.health = self.settings.starting_health
        self.leader = self.players[0]
        self.new_round()

    def make_decks(self) -> None:
        self.deck = [Minion(card) for card in copies(self.cards)]
        self.shuffle(self.deck)

    # 1. Draw

    def new_round(self) -> None:
        self.begin_round()
        self.begin_phase("Draw")
        side = self.player = self.leader
        for _ in self.standing():
            for _ in range(self.settings.cards_drawn):
                self.draw(side)
            side = self.after(side)
        self.begin_buying()

    def draw(self, side: Side) -> None:
        deck, discards = self.piles_of(side)
        if not deck and discards:
            deck.extend(discards)
            discards.clear()
            self.shuffle(deck)
            self.announce("The discard pile is shuffled into a new deck")
        if deck:
            self.take_into_hand(side, deck.pop())

    def piles_of(self, side: Side) -> tuple[list[Minion], list[Minion]]:
        """The deck and the discard pile that a player uses."""
        return self.deck, self.discards

    def take_into_hand(self, side: Side, minion: Minion) -> None:
        side.hand.append(minion)
        self.announce(DRAWN, side, minion)

    # 2. Buy

    def begin_buying(self) -> None:
        self.passes = 0
        self.begin_phase("Buy")

    def legal_moves(self) -> Moves:
        if self.owed:
            return [Move(self.pay, minion) for minion in self.player.hand]
        if self.parts:
            card = self.parts[0].card
            return [Move(self.merge, m) for m in self.mergeable() if m.card is card and m not in self.parts]
        return [*self.actions(), Move(self.pass_turn)]

    def actions(self) -> list[Move]:
        """All that the deciding player may do instead of passing."""
        minions = self.affordable()
        return self.plays(minions) + self.upgrades() if minions else self.upgrades()

    def end_action(self) -> None:
        self.passes = 0
        self.player = self.after(self.player)

    @move("Pass")
    def pass_turn(self) -> None:
        self.announce("{player} passes", self.player)
        self.passes += 1
        self.player = self.after(self.player)
        if self.passes == len(self.standing()):
            self.fight()

    # Play

    def affordable(self) -> list[Minion]:
        hand = self.player.hand
        return [minion for minion in hand if minion.card.cost < len(hand)]

    def unopposed(self) -> list[Column]:
        """The columns in which an enemy minion has nothing of the deciding player's to face."""
        return [column for column in self.columns if column.places[self.player.seat] is None]

    def plays(self, minions: list[Minion]) -> list[Move]:
        """A minion must face an unopposed enemy if there is one. Otherwise it opens a column at either end."""
        if unopposed := self.unopposed():
            return [Move(self.play_opposite, minion, column) for minion in minions for column in unopposed]
        ends = BOTH_ENDS if self.columns else ONE_END
        return [Move(self.play_at_end, minion, end) for minion in minions for end in ends]

    @move("Play {minion} in {column}")
    def play_opposite(self, minion: Minion, column: Column) -> None:
        self.player.hand.remove(minion)
        column.places[self.player.seat] = minion
        self.buy(minion)

    @move("Play {minion} at the {end} end")
    def play_at_end(self, minion: Minion, end: End) -> None:
        column = self.new_column()
        self.columns.insert(0 if end is End.LEFT else len(self.columns), column)
        self.play_opposite(minion, column)

    def buy(self, minion: Minion) -> None:
        self.announce(PLAYED, self.player, minion)
        self.charge(minion.card.cost)

    def charge(self, cost: int) -> None:
        self.owed = cost
        if not self.owed:
            self.end_action()

    @move("Pay with {minion}")
    def pay(self, minion: Minion) -> None:
        self.player.hand.remove(minion)
        self.discard(self.player, minion)
        self.owed -= 1
        self.announce(PAID, self.player, minion)
        if not self.owed:
            self.end_action()

    # Upgrade

    def upgrades(self) -> list[Move]:
        if not self.settings.upgrades:
            return []
        minions, needed = self.mergeable(), self.settings.upgrade_copies
        cards = [minion.card for minion in minions]
        return [Move(self.upgrade, minion) for minion in minions if cards.count(minion.card) >= needed]

    def mergeable(self) -> list[Minion]:
        """The deciding player's plain minions: those on the board from the left, then those in hand."""
        return [minion for minion in self.army(self.player) + self.player.hand if not minion.merged]

    @move("Upgrade {minion}")
    def upgrade(self, minion: Minion) -> None:
        self.merge(minion)

    @move("Merge in {minion}")
    def merge(self, minion: Minion) -> None:
        """The parts are picked one at a time."""
        self.reveal(minion)
        self.parts.append(minion)
        if len(self.parts) < self.settings.upgrade_copies:
            self.announce("{player} picks {card} for an upgrade", self.player, minion)
        else:
            self.finish_upgrade()

    def finish_upgrade(self) -> None:
        """The result takes the place of the first part from the board, if any, and is undamaged."""
        on_board = [part for part in self.parts if part not in self.player.hand]
        result = on_board[0] if on_board else self.parts[0]
        for part in self.parts:
            if part is not result:
                self._pick_up(part)
                result.merged.append(part)
        result.multiplier = self.settings.upgrade_multiplier
        result.damage = 0
        self.parts.clear()
        self.close_up()
        self._upgraded(result)

    def _upgraded(self, result: Minion) -> None:
        self.announce(UPGRADED, self.player, self.settings.upgrade_copies, result)
        self.end_action()

    def _pick_up(self, minion: Minion) -> None:
        """Take one of the deciding player's minions from their hand or the board."""
        if minion in self.player.hand:
            self.player.hand.remove(minion)
        for column in self.columns:
            if minion in column.places:
                column.places[column.places.index(minion)] = None

    # 3. Fight

    def fight(self) -> None:
        self.begin_phase("Fight")
        for side in self.players:
            side.health_lost = side.minions_lost = 0
        self.clash()

    def clash(self) -> None:
        # Nothing dies until every minion has struck, so they strike at once.
        for column in self.columns:
            for side in self.players:
                minion = column.places[side.seat]
                if minion is not None:
                    self.strike(minion, side, column)
        self.bury_the_dead()
        self.end_fight()

    def strike(self, minion: Minion, side: Side, column: Column) -> None:
        """At the minion opposite, or at the enemy player if there is none."""
        enemy = self.after(side)
        self.hit(side, minion, column.places[enemy.seat] or enemy, self._blow_of(minion))

    def _blow_of(self, minion: Minion) -> int:
        return self.attack_of(minion)

    def attack_of(self, minion: Minion) -> int:
        return minion.attack

    def hit(self, side: Side, minion: Minion, target: Minion | Side, damage: int) -> None:
        if isinstance(target, Side):
            target.health -= damage
            target.health_lost += damage
        else:
            target.damage += damage
        self.announce(HIT, side, minion, target, damage)

    def bury_the_dead(self) -> None:
        for column in self.columns:
            for place, minion in enumerate(column.places):
                if minion is not None and minion.damage >= self.health_of(minion):
                    self.bury(minion, self.players[place % len(self.players)], column)
        self.close_up()

    def health_of(self, minion: Minion) -> int:
        return minion.health

    def bury(self, minion: Minion, side: Side, column: Column) -> None:
        self.announce(DIED, side, minion)
        column.places[column.places.index(minion)] = None
        self.discard(side, minion)
        side.minions_lost += 1

    def end_fight(self) -> None:
        if self.settings.minions_heal:
            for side in self.players:
                for minion in self.army(side):
                    if minion.damage:
                        minion.damage = 0
                        self.announce("{player}'s {card} heals", side, minion)
        alive = [side for side in self.players if side.health > 0]
        if len(alive) <= 1:
            self.end_bout(alive[0] if alive else None)
        else:
            self.end_round()

    def end_bout(self, winner: Side | None) -> None:
        self.finish(winner)

    def end_round(self) -> None:
        self.choose_leader()
        self.new_round()

    def choose_leader(self) -> None:
        """The loser of the fight leads: by health lost, then by minions lost. If level, the leader stays."""
        for side in self.standing():
            if (side.health_lost, side.minions_lost) > (self.leader.health_lost, self.leader.minions_lost):
                self.leader = side
                self.announce("{player} lost the fight, and now goes first", side)

    # The table

    def standing(self) -> list[Side]:
        """The players who are still in the game."""
        return self.players

    def army(self, side: Side) -> list[Minion]:
        minions = []
        for column in self.columns:
            minion = column.places[side.seat]
            if minion is not None:
                minions.append(minion)
        return minions

    def new_column(self) -> Column:
        return Column([None for _ in self.players])

    def discard(self, side: Side, minion: Minion) -> None:
        """In the discard pile a minion is whole, and an upgrade is its plain cards again."""
        while minion.merged:
            self.discard(side, minion.merged.pop())
        minion.damage = 0
        minion.multiplier = 1
        self.piles_of(side)[1].append(minion)

    def close_up(self) -> None:
        self.columns = [column for column in self.columns if any(column.places)]
