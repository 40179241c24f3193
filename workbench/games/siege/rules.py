"""Siege's rules: upkeep, deployment, resolution and attack."""

from __future__ import annotations

from collections.abc import Iterator

from workbench.games.siege import events
from workbench.games.siege.cards import Army, Faction, Type
from workbench.games.siege.every_phase import EveryPhase
from workbench.games.siege.pieces import Banner, Building, Commander, Copy, Lane, Play, Post, Row, Spot
from workbench.kit import PLAYED, Card, Move, Moves, Record, copies, move


class Rules(EveryPhase):
    def problems(self) -> Iterator[tuple[Card | None, str]]:
        lanes, listed = self.settings.lanes, len(copies(self.buildings))
        if listed < lanes:
            yield None, f"buildings.csv has {listed} buildings for {lanes} lanes. Add some, or lower lanes."
        if self.settings.building_deck < lanes:
            yield None, f"building_deck is too small to fill {lanes} lanes. Raise it, or lower lanes."

    def setup(self) -> None:
        settings = self.settings
        self.holder = self.defender
        self._muster(self.attacker, settings.attacker_deck, settings.attacker_faction)
        self._muster(self.defender, settings.defender_deck, settings.defender_faction)
        buildings = [Building(card, self.defender) for card in copies(self.buildings)]
        self.shuffle(buildings)
        self.building_deck = buildings[: settings.building_deck]
        self.lanes = [Lane(number + 1, [self.building_deck.pop()]) for number in range(settings.lanes)]
        self.begin_turn()

    def _muster(self, side: Commander, army: Army, faction: Faction) -> None:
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
        self._after_change()  # what lasted for the last turn has ended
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

    def draw_up(self, side: Commander) -> None:
        size = self.settings.hand_size + self.bonus(events.HAND_SIZE, side)
        if self.morale_of(side) >= self.settings.full_morale:
            size += self.settings.full_morale_cards
            self.announce(events.FULL_MORALE, side)
        for _ in range(size - len(side.hand)):
            self.draw(side)

    def take_income(self, side: Commander, income: int) -> None:
        kept = side.resources if self.settings.carry_over else 0
        side.resources = max(kept + income + side.windfall + self.bonus(events.EARNINGS, side), 0)
        side.windfall = 0
        self.announce(events.INCOME, side, side.resources)

    def upgrade_marked(self) -> None:
        for lane in self.lanes:
            building = lane.building
            marked, building.marked = building.marked, False
            if marked and self.defender.resources >= self.settings.upgrade_cost:
                self.defender.resources -= self.settings.upgrade_cost
                building.upgrades += 1
                self.announce(events.UPGRADED, self.defender, building)
        self.settle()

    def drop_timers(self, side: Commander) -> None:
        for post in side.posts:
            self.count_down(post, 1)

    def compare_presence(self) -> None:
        lead = self.presence(self.attacker) - self.presence(self.defender)
        if lead:
            leader = self.attacker if lead > 0 else self.defender
            self.announce(events.PRESENCE, leader, abs(lead))
            self.gain_morale(leader, self.settings.presence_morale)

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
        return moves

    def ways_to_play(self, copy: Copy, open_lanes: list[Lane]) -> Moves:
        if copy.card.type is Type.UNIT:
            for lane in open_lanes:
                yield Move(self.plan_unit, copy, lane)
        elif copy.card.type is Type.CONFINE:
            for row in self.rows:
                yield Move(self.plan_on, copy, row)
        elif (use := copy.aimed_use()) is not None:
            for target in self.aims(use):
                yield Move(self.plan_on, copy, target)
        else:
            yield Move(self.plan_tactic, copy, Spot.PLAN)

    @move("Play {copy} in {lane}", secret=True)
    def plan_unit(self, copy: Copy, lane: Lane) -> None:
        self.player.plays.append(Play(copy, lane, copy.card.cost))

    @move("Play {copy} on {target}", secret=True)
    def plan_on(self, copy: Copy, target: Record) -> None:
        self.player.plays.append(Play(copy, target, copy.card.cost))

    @move("Play {copy}", secret=True)
    def plan_tactic(self, copy: Copy, spot: Spot) -> None:
        self.player.plays.append(Play(copy, None, copy.card.cost))

    @move("Bid {copy}", secret=True)
    def make_bid(self, copy: Copy, spot: Spot) -> None:
        self.player.bid = copy

    @move("Mark {building}", secret=True)
    def mark(self, building: Building) -> None:
        self.player.marks.append(building)

    def take_backs(self) -> list[Move]:
        side = self.player
        return [
            *(Move(self.take_back, play) for play in side.plays),
            *([] if side.bid is None else [Move(self.withdraw_bid, side.bid)]),
            *(Move(self.unmark, building) for building in side.marks),
        ]

    @move("Take back {play}", secret=True)
    def take_back(self, play: Play) -> None:
        self.player.plays.remove(play)

    @move("Take back the bid of {copy}", secret=True)
    def withdraw_bid(self, copy: Copy) -> None:
        self.player.bid = None

    @move("Unmark {building}", secret=True)
    def unmark(self, building: Building) -> None:
        self.player.marks.remove(building)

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

    def _commit(self, side: Commander) -> None:
        side.resources = self.unspent(side)
        for copy in list(side.hand):
            if copy.is_planned:
                side.hand.remove(copy)
                side.committed.append(copy)

    def contest_advantage(self) -> None:
        attacker, defender = self.show_bid(self.attacker), self.show_bid(self.defender)
        lone = min(attacker, defender) < 0
        if attacker == defender or (lone and not self.settings.lone_bid_wins):
            self.announce(events.ADVANTAGE_KEPT, self.holder)
        else:
            self.holder = self.attacker if attacker > defender else self.defender
            self.announce(events.ADVANTAGE_WON, self.holder)
            self.gain_morale(self.holder, self.settings.advantage_morale)
        self.settle()

    def show_bid(self, side: Commander) -> int:
        """Discard it, and return what it is worth, or -1 for no bid."""
        bid, side.bid = side.bid, None
        if bid is None:
            return -1
        side.committed.remove(bid)
        self.discard(bid)
        self.announce(events.BID, side, bid, bid.card.cost)
        return bid.card.cost

    def resolve_play(self, side: Commander, play: Play) -> None:
        copy, target = play.copy, play.target
        side.committed.remove(copy)
        if isinstance(target, Lane) and self.room(side, target) > 0:
            self.play_unit(side, copy, target)
        elif isinstance(target, Row):
            self.play_confine(side, copy, target)
        elif target is None or self._is_in_reach(copy, target):
            self.play_tactic(side, copy, target)
        else:
            self.discard(copy)
            self.announce(events.LOST, side, copy)

    def play_unit(self, side: Commander, unit: Copy, lane: Lane) -> None:
        post = self._new_post(side, unit, lane)
        side.posts.append(post)
        self.announce(PLAYED, side, unit)
        self.count_down(post, 0)

    def play_tactic(self, side: Commander, tactic: Copy, target: Record | None) -> None:
        self._put_in_play(side, tactic, side.tactics, target)

    def play_confine(self, side: Commander, confine: Copy, row: Row) -> None:
        self._clear_slot(row.confine)
        self._put_in_play(side, confine, row.confine, None)

    def _is_in_reach(self, tactic: Copy, target: Record) -> bool:
        use = tactic.aimed_use()
        return use is not None and target in self.aims(use)

    def _new_post(self, side: Commander, unit: Copy, lane: Lane | None) -> Post:
        face_down = unit.card.timer > 0 and self.bonus(events.STEALTH, side) > 0
        if face_down:
            self.conceal(unit, but=side)
        else:
            self.reveal(unit)
        return Post([unit], lane, unit.card.cost, unit.card.timer, face_down)

    def _clear_slot(self, slot: list[Copy]) -> None:
        if slot:
            old = slot.pop()
            self.discard(old)
            self.announce(events.REPLACED, old.owner, old)

    def _put_in_play(self, side: Commander, copy: Copy, place: list[Copy], target: Record | None) -> None:
        place.append(copy)
        self.reveal(copy)
        self.announce(PLAYED, side, copy)
        self.trigger(events.ON_PLAY, copy)
        aimed = copy.aimed_use()
        for use in self.ability_queue:
            step = use.clause.aimed_step()
            if aimed is not None and step is not None and aimed.clause.follows_aim(step):
                use.aim = target

    # 4. Attack

    def attack(self) -> None:
        self.begin_phase("Attack")
        self._trigger_all(events.ON_ATTACK)
        # Every strike is worked out before any lands, and nothing dies until all have: they are made at once.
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
