"""What lies on the table, and what can be read off it."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum

from workbench.games.siege import events
from workbench.games.siege.cards import Army, BuildingCard, Faction, SiegeCard, SiegeSettings
from workbench.kit import AbilityGame, Hidden, Piece, Pile, Player, Private, Record, Secret, Sheet, Use


class Level(Enum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


class Spot(Enum):
    """Where a card is put when it goes on no lane, row or target."""

    PLAN = "the plan"
    BID = "the bid"
    WILDCARD = "the wildcard slot"


class Copy(Piece):
    card: SiegeCard
    owner: Commander
    damage: int


class Building(Piece):
    card: BuildingCard
    owner: Commander
    damage: int
    upgrades: int
    marked: bool


class Banner(Piece):
    card: Faction
    owner: Commander


Source = Copy | Building | Banner


class Lane(Record):
    number: int
    site: Pile[Building]

    @property
    def building(self) -> Building:
        return self.site[0]

    def __str__(self) -> str:
        return f"lane {self.number}"


class Row(Record):
    """All of one side's places in the lanes."""

    seat: int
    confine: Pile[Copy]

    def __str__(self) -> str:
        return "the defender's row" if self.seat else "the attacker's row"


class Post(Record):
    """Where a unit stands, with what everyone knows of it even while it is face down."""

    held: Pile[Copy]
    lane: Lane | None  # None in the wildcard slot
    cost: int
    timer: int
    face_down: bool
    active: bool

    @property
    def unit(self) -> Copy:
        return self.held[0]


class Play(Record):
    """One line of a plan. Its card stays in hand, so that nothing shows until both plans are locked."""

    copy: Copy
    target: Record | None
    cost: int
    wildcard: bool

    def __str__(self) -> str:
        return str(self.copy)


class Commander(Player):
    banner: Banner
    deck: Hidden[Pile[Copy]]
    hand: Private[Pile[Copy]]
    discards: Pile[Copy]
    resources: int
    windfall: int  # resources promised for the next turn
    points: int
    spied_on: bool

    plays: Secret[list[Play]]
    bid: Secret[Copy | None]
    marks: Secret[list[Building]]
    committed: Private[Pile[Copy]]  # the cards of a locked plan that have yet to resolve

    posts: list[Post]  # in order of arrival, so the first in a lane is the foremost
    tactics: Pile[Copy]  # those played this turn
    lasting: Pile[Copy]  # a tactic in the wildcard slot
    reserve: Post | None  # a unit in the wildcard slot


class Table(AbilityGame):
    triggers = events.TRIGGERS
    stats = events.STATS

    settings: SiegeSettings
    cards: Sheet[SiegeCard]
    buildings: Sheet[BuildingCard]
    factions: Sheet[Faction]
    decks: Sheet[Army]
    players: list[Commander]
    player: Commander

    lanes: list[Lane]
    rows: list[Row]
    building_deck: Hidden[Pile[Building]]
    finished: Pile[Building]
    holder: Commander  # of advantage
    morale: int  # the attacker's, and the defender's is its opposite
    in_force: list[Source]
    gave_way: bool  # whether a unit has died or a building been damaged this turn

    @property
    def attacker(self) -> Commander:
        return self.players[0]

    @property
    def defender(self) -> Commander:
        return self.players[1]

    def in_order(self) -> tuple[Commander, Commander]:
        return self.holder, self.after(self.holder)

    # Morale and presence

    def morale_of(self, side: Commander) -> int:
        return self.morale if side is self.attacker else -self.morale

    def level_of(self, side: Commander) -> Level:
        morale, high = self.morale_of(side), self.settings.high_morale
        return Level.HIGH if morale >= high else Level.LOW if morale <= -high else Level.MEDIUM

    def presence(self, side: Commander) -> int:
        return sum(post.cost for post in side.posts)

    # Units

    def active(self, side: Commander) -> list[Copy]:
        return [post.unit for post in side.posts if post.active]

    def foremost(self, side: Commander, lane: Lane | None) -> Copy | None:
        for post in side.posts:
            if post.active and post.lane is lane:
                return post.unit
        return None

    def room(self, side: Commander, lane: Lane) -> int:
        return self.settings.units_per_lane - sum(post.lane is lane for post in side.posts)

    def post_of(self, unit: Copy) -> Post | None:
        for post in unit.owner.posts:
            if post.unit is unit:
                return post
        return None

    def attack_of(self, unit: Copy) -> int:
        return max(unit.card.attack + self.bonus(events.ATTACK, unit), 0)

    def health_of(self, unit: Copy) -> int:
        return unit.card.health + self.bonus(events.HEALTH, unit)

    # Plans

    def unspent(self, side: Commander) -> int:
        return side.resources - sum(play.cost for play in side.plays)

    def is_planned(self, copy: Copy) -> bool:
        return copy is copy.owner.bid or any(play.copy is copy for play in copy.owner.plays)

    def open_lanes(self, side: Commander) -> list[Lane]:
        return [
            lane
            for lane in self.lanes
            if self.room(side, lane) > sum(play.target is lane for play in side.plays)
        ]

    def aimed_use(self, tactic: Copy) -> Use | None:
        """The clause whose target is named in the plan: the first that chooses one when it is played."""
        for number, clause in enumerate(tactic.card.ability.clauses):
            on_play = clause.trigger is not None and clause.trigger.wording == events.ON_PLAY.wording
            if on_play and clause.aimed_step() is not None:
                return Use(tactic, tactic.owner, None, clause, number)
        return None

    # Abilities

    def sources(self) -> list[Source]:
        return self.in_force

    def note_what_is_in_force(self) -> None:
        """Stats are read far more often than pieces move, so those with lasting clauses are kept listed."""
        self.in_force.clear()
        for source in self.in_play():
            if any(clause.trigger is None for clause in source.card.ability.clauses):
                self.in_force.append(source)

    def in_play(self) -> Iterator[Source]:
        """Of the factions, only that of the holder of advantage."""
        yield self.holder.banner
        for side in self.in_order():
            for post in side.posts:
                if post.active:
                    yield post.unit
            yield from side.tactics
            yield from side.lasting
            yield from self.rows[side.seat].confine
        for lane in self.lanes:
            yield from lane.site
