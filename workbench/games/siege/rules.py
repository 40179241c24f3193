"""A turn of Siege, step by step: upkeep, deployment, resolution and attack.

Each part that `Rules` lists has the details of one phase. No part overrides another, so a rule is written once.
"""

from __future__ import annotations

from collections.abc import Iterator

from workbench.games.siege import events
from workbench.games.siege.cards import Army, Faction
from workbench.games.siege.deployment import Deployment
from workbench.games.siege.pieces import Banner, Building, Commander, Copy, Lane, Row, Spot
from workbench.games.siege.resolution import Resolution
from workbench.games.siege.upkeep import Upkeep
from workbench.kit import Card, Move, copies, move


class Rules(Upkeep, Deployment, Resolution):
    def problems(self) -> Iterator[tuple[Card | None, str]]:
        lanes, listed = self.settings.lanes, len(copies(self.buildings))
        if listed < lanes:
            yield None, f"buildings.csv has {listed} buildings for {lanes} lanes. Add some, or lower lanes."
        if self.settings.building_deck < lanes:
            yield None, f"building_deck is too small to fill {lanes} lanes. Raise it, or lower lanes."

    def setup(self) -> None:
        settings = self.settings
        self.holder = self.defender
        self._set_up_side(self.attacker, settings.attacker_deck, settings.attacker_faction)
        self._set_up_side(self.defender, settings.defender_deck, settings.defender_faction)
        buildings = [Building(card, self.defender) for card in copies(self.buildings)]
        self.shuffle(buildings)
        self.building_deck = buildings[: settings.building_deck]
        self.lanes = [Lane(number + 1, [self.building_deck.pop()]) for number in range(settings.lanes)]
        self.begin_turn()

    def _set_up_side(self, side: Commander, army: Army, faction: Faction) -> None:
        side.banner = Banner(faction, side)
        side.deck = [Copy(card, side) for card in army.cards]
        self.shuffle(side.deck)
        self.rows.append(Row(side.seat))

    # A turn

    def begin_turn(self) -> None:
        self.begin_round()
        self.upkeep()
        self.begin_phase("Deployment")
        self.begin_planning()

    @move("Lock in")
    def lock_in(self) -> None:
        both_locked = self.lock_plan()
        if both_locked:
            self.resolution()
            self.attack()
            self.end_turn()
            self.begin_turn()

    def end_turn(self) -> None:
        if not self.gave_way and self.active(self.attacker) and self.active(self.defender):
            self.announce(events.LOCKED_UP)
        for side in self.players:
            while side.tactics:
                self.discard(side.tactics.pop(0))

    # 1. Upkeep

    def upkeep(self) -> None:
        self.begin_phase("Upkeep")
        self.gave_way = False
        self._after_change()  # bonuses that lasted one turn have ended
        for side in self.players:
            self.draw_up(side)
        self.take_income(self.attacker, self.settings.attacker_income)
        self.take_income(self.defender, self.settings.defender_income)
        self.upgrade_marked()
        for side in self.holder_first():
            self.drop_timers(side)
        self.settle()
        self.compare_presence()
        self.settle()
        self._trigger_all(events.ON_UPKEEP)

    # 2. Deployment

    def legal_moves(self) -> list[Move]:
        side = self.player
        moves: list[Move] = []
        unspent, lanes = self.unspent(side), self.open_lanes(side)
        for copy in side.hand:
            if not copy.is_planned:
                if copy.card.cost <= unspent:
                    moves.extend(self.ways_to_play(copy, lanes))
                if side.bid is None:
                    moves.append(Move(self.make_bid, copy, Spot.BID))
        if side is self.defender:
            for lane in self.lanes:
                if lane.building not in side.marks:
                    moves.append(Move(self.mark, lane.building))
        moves.append(Move(self.lock_in))
        return self.wildcard_moves() + moves if self.settings.wildcard_slot else moves

    # 3. Resolution

    def resolution(self) -> None:
        for side in self.players:
            self._commit(side)
        self.begin_phase("Resolution")
        self.contest_advantage()
        while self.defender.marks:
            building = self.defender.marks.pop(0)
            building.marked = True
            self.announce(events.MARKED, self.defender, building)
        while self.attacker.plays or self.defender.plays:
            for side in self.holder_first():
                if side.plays:
                    self.resolve_play(side, side.plays.pop(0))
                    self.settle()

    # 4. Attack

    def attack(self) -> None:
        self.begin_phase("Attack")
        self._trigger_all(events.ON_ATTACK)
        # Strikes are simultaneous: all are worked out before any lands, and nothing dies until all have.
        strikes = []
        for lane in self.lanes:
            for side in self.players:
                for post in side.posts:
                    if post.active and post.lane is lane and (target := self.target_of(post.unit, lane)):
                        strikes.append((lane, post.unit, target, self.damage_of(post.unit, target)))
        fighting = None
        for lane, unit, target, damage in strikes:
            if lane is not fighting:
                fighting = lane
                self.announce("The attack in {lane}", lane)
            self.hurt(unit.owner, unit, target, damage)
        self.settle()

    def target_of(self, unit: Copy, lane: Lane) -> Copy | Building | None:
        """The foremost active enemy in its lane. An attacking unit that has none strikes the building."""
        enemy = self.foremost(self.after(unit.owner), lane)
        return lane.building if enemy is None and unit.owner is self.attacker else enemy

    def damage_of(self, unit: Copy, target: Copy | Building) -> int:
        battering = self.bonus(events.BATTERING, unit) if isinstance(target, Building) else 0
        return self.past_armour(target, self.attack_of(unit) + battering)
