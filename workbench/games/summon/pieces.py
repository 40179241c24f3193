"""The things on the table, and what the rules announce of them."""

from __future__ import annotations

from workbench.games.summon.cards import Creature, DeckCard, EffectCard
from workbench.kit import Event, Hidden, Piece, Pile, Player, Private, Square

SUMMONED = Event("summoned", "{player}'s {card} appears on {target}", effect="summon")
CAST = Event("cast", "{player} casts {card} on {target}", effect="spell")
MOVED = Event("moved", "{player}'s {card} moves from {target} to {square}", effect="move")
BLOW = Event("blow", "{player}'s {card} hits {target} for {damage}", total="damage", effect="harm")
HURT = Event("hurt", "{player}'s {card} hurts {target} for {damage}", total="damage", effect="harm")
HEALED = Event("healed", "{player}'s {card} heals {target} by {amount}", total="amount", effect="help")
GAINED = Event("gained", "{player}'s {card} gains {amount} {stat}", total="amount")
LOST = Event("lost", "{player}'s {card} loses {amount} {stat}", total="amount")
BOON = Event("boon", "{player}'s {card} brings the boon of {target} to {turns}", total="turns")
AFFLICTION = Event(
    "affliction", "{player}'s {card} brings the affliction of {target} to {turns}", total="turns"
)
PLACED = Event("placed", "{player} places {card} on {target}", effect="spell")
DESTROYED = Event("destroyed", "{player}'s {card} destroys the {ground} on {target}", effect="harm")
DIED = Event("died", "{player}'s {card} dies")
DROWNED = Event("drowned", "{player}'s {card} falls into the water")
FATIGUE = Event(
    "fatigue", "{player} has no card to draw, and {target} loses {damage}", total="damage", effect="harm"
)


class Copy(Piece):
    card: DeckCard


class Unit(Piece):
    card: Creature
    owner: Side
    square: Square
    attack: int
    defence: int
    movement: int
    attack_range: int
    ability_range: int
    copy: Copy | None
    """The card that it was played from."""
    boon: int
    affliction: int
    movement_bonus: int
    """How much of its attack came from moving."""
    may_move: bool
    may_act: bool

    @property
    def is_summoner(self) -> bool:
        return self is self.owner.summoner

    def after_reset(self, now: int, printed: int) -> int:
        """A stat goes back to its printed value, unless boon holds it up or affliction holds it down."""
        return now if (self.boon and now > printed) or (self.affliction and now < printed) else printed


class Effect(Piece):
    card: EffectCard
    owner: Side
    square: Square
    turns: int


class Side(Player):
    summoner: Unit
    mana: int
    hand: Private[Pile[Copy]]
    deck: Hidden[Pile[Copy]]
    discards: Pile[Copy]
    units: Pile[Unit]
    """The summoner first."""
    fatigue: int
