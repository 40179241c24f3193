"""The things on the table, and the players."""

from __future__ import annotations

from enum import Enum

from workbench.games.siege.cards import BuildingCard, Faction, SiegeCard
from workbench.games.siege.events import ON_PLAY
from workbench.kit import Hidden, Piece, Pile, Player, Private, Record, Secret, Use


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

    @property
    def is_planned(self) -> bool:
        return self is self.owner.bid or any(play.copy is self for play in self.owner.plays)

    def aimed_use(self) -> Use | None:
        """The clause whose target is named in the plan: the first that chooses one when it is played."""
        for number, clause in enumerate(self.card.ability.clauses):
            on_play = clause.trigger is not None and clause.trigger.wording == ON_PLAY.wording
            if on_play and clause.aimed_step() is not None:
                return Use(self, self.owner, None, clause, number)
        return None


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
