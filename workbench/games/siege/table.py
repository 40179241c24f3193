"""What lies on the table, and what can be read off it."""

from __future__ import annotations

from collections.abc import Iterator

from workbench.games.siege import events
from workbench.games.siege.cards import Army, BuildingCard, Faction, SiegeCard, SiegeSettings
from workbench.games.siege.pieces import Building, Commander, Copy, Lane, Level, Post, Row, Source
from workbench.kit import AbilityGame, Hidden, Pile, Sheet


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

    def holder_first(self) -> tuple[Commander, Commander]:
        return self.holder, self.after(self.holder)

    # Morale and presence

    def morale_of(self, side: Commander) -> int:
        return self.morale if side is self.attacker else -self.morale

    def morale_level(self, side: Commander) -> Level:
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

    def open_lanes(self, side: Commander) -> list[Lane]:
        return [
            lane
            for lane in self.lanes
            if self.room(side, lane) > sum(play.target is lane for play in side.plays)
        ]

    # Abilities

    def sources(self) -> list[Source]:
        return self.in_force

    def _note_what_is_in_force(self) -> None:
        """Stats are read far more often than pieces move, so those with lasting clauses are kept listed."""
        self.in_force.clear()
        for source in self.in_play():
            if any(clause.trigger is None for clause in source.card.ability.clauses):
                self.in_force.append(source)

    def in_play(self) -> Iterator[Source]:
        """Of the factions, only that of the holder of advantage."""
        yield self.holder.banner
        for side in self.holder_first():
            for post in side.posts:
                if post.active:
                    yield post.unit
            yield from side.tactics
            yield from side.lasting
            yield from self.rows[side.seat].confine
        for lane in self.lanes:
            yield from lane.site
