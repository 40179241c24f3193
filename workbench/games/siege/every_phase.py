"""The rules that hold in every phase: drawing, morale, timers, damage, and what ends a unit or a building."""

from __future__ import annotations

from workbench.games.siege import events
from workbench.games.siege.pieces import Building, Commander, Copy, Lane, Post
from workbench.games.siege.table import Table
from workbench.kit import DRAWN, Record, Trigger, Use


class EveryPhase(Table):
    # Cards

    def draw(self, side: Commander) -> None:
        if not side.deck and side.discards and self.settings.reshuffle:
            side.deck, side.discards = side.discards, side.deck
            for copy in side.deck:
                self.reset(copy)
            self.shuffle(side.deck)
            self.announce("{player}'s discards are shuffled into a new deck", side)
        if side.deck:
            copy = side.deck.pop()
            side.hand.append(copy)
            if side.spied_on:
                self.reveal(copy)
            self.announce(DRAWN, side, copy)

    def discard(self, copy: Copy) -> None:
        copy.damage = 0
        self.reveal(copy)
        copy.owner.discards.append(copy)

    # Morale

    def gain_morale(self, side: Commander, amount: int) -> None:
        gain = min(amount, self.settings.full_morale - self.morale_of(side))
        if gain > 0:
            self.morale += gain if side is self.attacker else -gain
            self.announce(events.MORALE, side, gain)

    # Units

    def count_down(self, post: Post, turns: int) -> None:
        """A unit in a lane deploys as soon as its timer is at 0."""
        post.timer = max(post.timer - turns, 0)
        if not post.timer and not post.active and post.lane is not None:
            self.deploy(post)

    def deploy(self, post: Post) -> None:
        unit = post.unit
        post.active, post.face_down = True, False
        self.reveal(unit)
        self.announce(events.DEPLOYED, unit.owner, unit)
        self.trigger(events.ON_PLAY, unit)  # any sooner would give a face-down unit away
        self.trigger(events.ON_DEPLOY, unit)

    def past_armour(self, target: Copy | Building, damage: int) -> int:
        return max(damage - self.bonus(events.ARMOUR, target), 0)

    def hurt(self, side: Commander, source: Record, target: Copy | Building, damage: int) -> None:
        target.damage += damage
        if isinstance(target, Building):
            self.gave_way = self.gave_way or damage > 0
            self.announce(events.BATTERED, side, source, target, damage)
        else:
            self.announce(events.HIT, side, source, target, damage)

    def bury_the_dead(self) -> None:
        """A death may take a health bonus from another unit, which may then die too."""
        while True:
            self._note_what_is_in_force()
            dead = [
                post
                for side in self.holder_first()
                for post in side.posts
                if post.active and post.unit.damage >= self.health_of(post.unit)
            ]
            if not dead:
                return
            for post in dead:
                self.kill(post)

    def kill(self, post: Post) -> None:
        unit = post.unit
        self.gave_way = True
        self.reveal(unit)
        self.announce(events.DIED, unit.owner, unit)
        unit.owner.posts.remove(post)
        self.discard(post.held.pop())
        self.reset(unit)
        if post.active:
            self.trigger(events.ON_DEATH, unit, other=post.lane)

    # Buildings

    def _finish_buildings(self) -> None:
        for lane in self.lanes:
            building = lane.building
            if building.damage >= building.card.hit_points:
                self.raze_building(lane)
            elif building.upgrades >= building.card.upgrades:
                self.score_building(lane)

    def raze_building(self, lane: Lane) -> None:
        building = lane.building
        self.attacker.points += 1
        self.announce(events.RAZED, self.attacker, building)
        self.check_for_win(self.attacker)
        self.replace_building(lane)
        self.trigger(events.WHEN_RAZED, building, self.attacker, lane)

    def score_building(self, lane: Lane) -> None:
        building = lane.building
        self.defender.points += 1
        self.announce(events.SCORED, self.defender, building)
        self.check_for_win(self.defender)
        self.replace_building(lane)
        self.trigger(events.WHEN_SCORED, building, self.defender, lane)

    def check_for_win(self, side: Commander) -> None:
        if side.points >= self.settings.points_to_win:
            self.finish(side)

    def replace_building(self, lane: Lane) -> None:
        """When none is left, the finished ones are shuffled and come back."""
        building = lane.building
        building.damage = building.upgrades = 0
        building.marked = False
        self.reset(building)
        self.finished.append(lane.site.pop())
        if not self.building_deck:
            self.building_deck, self.finished = self.finished, self.building_deck
            for each in self.building_deck:
                self.reset(each)
            self.shuffle(self.building_deck)
        lane.site.append(self.building_deck.pop())
        self.announce(events.BUILT, lane.building, lane)

    # Passives that show and hide

    def _show_and_hide(self, side: Commander) -> None:
        if side.spied_on != (self.bonus(events.SPYING, self.after(side)) > 0):
            side.spied_on = not side.spied_on
            for copy in side.hand:
                if side.spied_on:
                    self.reveal(copy)
                else:
                    self.conceal(copy, but=side)
        for post in side.posts:
            self._turn_up_unless_stealthy(side, post)
        if side.reserve is not None:
            self._turn_up_unless_stealthy(side, side.reserve)

    def _turn_up_unless_stealthy(self, side: Commander, post: Post) -> None:
        if post.face_down and self.bonus(events.STEALTH, side) <= 0:
            post.face_down = False
            self.reveal(post.unit)
            self.announce("{player}'s {card} is turned face up", side, post.unit)

    # Abilities

    def _trigger_all(self, trigger: Trigger) -> None:
        for source in self.in_play():
            self.trigger(trigger, source)
        self._resolve_at_random()

    def settle(self) -> None:
        """Call this after changing the table: it ends buildings and units, and carries abilities out."""
        self._after_change()
        self._resolve_at_random()

    def _resolve_at_random(self) -> None:
        """Deployment is the only phase with choices, so a target that no plan named is picked at random."""
        self.resolve()
        while self.choosing:
            choices = list(self.choices())
            choices[self.roll(len(choices)) - 1].make()

    def after_effect(self, use: Use) -> None:
        self._after_change()

    def _after_change(self) -> None:
        self._finish_buildings()
        self.bury_the_dead()
        for side in self.players:
            self._show_and_hide(side)
