"""The targets, conditions and effects from which abilities are written. Triggers and stats are in events.py."""

from __future__ import annotations

from workbench.games.siege import events
from workbench.games.siege.every_phase import EveryPhase
from workbench.games.siege.pieces import Building, Commander, Copy, Lane, Level
from workbench.kit import Use, condition, effect, target

DEAL = "deal {amount} to {target}"
DESTROY = "destroy {target}"
HEAL = "heal {target} by {amount}"
REPAIR = "repair {target} by {amount}"
UNDO = "remove {count} upgrade(s) from {target}"
DELAY = "delay {target} by {turns}"


class Phrases(EveryPhase):
    def _user(self, use: Use) -> Commander:
        return self.players[use.owner.seat]

    def _opponent(self, use: Use) -> Commander:
        return self.after(self._user(use))

    def _lane_of(self, use: Use) -> Lane | None:
        """Where a unit or a building stands, or stood until just now."""
        if isinstance(use.other, Lane):
            return use.other
        for post in self._user(use).posts:
            if post.unit is use.source:
                return post.lane
        return next((lane for lane in self.lanes if use.source in lane.site), None)

    def _active_in(self, side: Commander, lane: Lane | None) -> list[Copy]:
        return [post.unit for post in side.posts if post.active and post.lane is lane]

    # Targets. A plain friend or enemy is one that has deployed.

    @target("friend")
    def friends(self, use: Use) -> list[Copy]:
        return self.active(self._user(use))

    @target("other friend")
    def other_friends(self, use: Use) -> list[Copy]:
        return [unit for unit in self.friends(use) if unit is not use.source]

    @target("friend in this lane")
    def friends_here(self, use: Use) -> list[Copy]:
        return self._active_in(self._user(use), self._lane_of(use))

    @target("other friend in this lane")
    def other_friends_here(self, use: Use) -> list[Copy]:
        return [unit for unit in self.friends_here(use) if unit is not use.source]

    @target("waiting friend")
    def waiting_friends(self, use: Use) -> list[Copy]:
        return [post.unit for post in self._user(use).posts if not post.active]

    @target("enemy")
    def enemies(self, use: Use) -> list[Copy]:
        return self.active(self._opponent(use))

    @target("enemy in this lane")
    def enemies_here(self, use: Use) -> list[Copy]:
        return self._active_in(self._opponent(use), self._lane_of(use))

    @target("the foremost enemy")
    def foremost_enemy(self, use: Use) -> list[Copy]:
        return self.enemies_here(use)[:1]

    @target("waiting enemy")
    def waiting_enemies(self, use: Use) -> list[Copy]:
        return [post.unit for post in self._opponent(use).posts if not post.active]

    @target("unit in this row")
    def units_in_row(self, use: Use) -> list[Copy]:
        """A confine's row is the one that it lies on, and any other card's is its owner's."""
        seat = next((row.seat for row in self.rows if use.source in row.confine), use.owner.seat)
        return [post.unit for post in self.players[seat].posts]

    @target("building")
    def standing(self, use: Use) -> list[Building]:
        return [lane.building for lane in self.lanes]

    @target("the building here")
    def building_here(self, use: Use) -> list[Building]:
        lane = self._lane_of(use)
        return [] if lane is None else [lane.building]

    @target("the opponent")
    def the_opponent(self, use: Use) -> list[Commander]:
        return [self._opponent(use)]

    # Conditions

    @condition("your morale is {level}")
    def morale_is(self, use: Use, level: Level) -> bool:
        return self.morale_level(self._user(use)) is level

    @condition("you have more presence")
    def has_more_presence(self, use: Use) -> bool:
        return self.presence(self._user(use)) > self.presence(self._opponent(use))

    @condition("you have less presence")
    def has_less_presence(self, use: Use) -> bool:
        return self.presence(self._user(use)) < self.presence(self._opponent(use))

    @condition("you have at least {amount} presence")
    def has_presence(self, use: Use, amount: int) -> bool:
        return self.presence(self._user(use)) >= amount

    @condition("you hold advantage")
    def holds_advantage(self, use: Use) -> bool:
        return self.holder is use.owner

    @condition("self is damaged")
    def is_damaged(self, use: Use) -> bool:
        return isinstance(use.source, Copy | Building) and use.source.damage > 0

    # Effects

    @effect(DEAL)
    def deal(self, use: Use, amount: int, target: Copy | Building) -> None:
        if self.can_be_struck(target):
            self.hurt(self._user(use), use.source, target, self.past_armour(target, amount))

    def can_be_struck(self, target: Copy | Building) -> bool:
        if isinstance(target, Building):
            return any(target in lane.site for lane in self.lanes)
        post = self.post_of(target)
        return post is not None and post.active

    @effect(DESTROY)
    def destroy_unit(self, use: Use, target: Copy) -> None:
        if (post := self.post_of(target)) is not None:
            self.kill(post)

    @effect(HEAL)
    def heal(self, use: Use, target: Copy, amount: int) -> None:
        self._mend(use, target, amount)

    @effect(REPAIR)
    def repair(self, use: Use, target: Building, amount: int) -> None:
        self._mend(use, target, amount)

    def _mend(self, use: Use, target: Copy | Building, amount: int) -> None:
        if mended := min(amount, target.damage):
            target.damage -= mended
            self.announce(events.MENDED, use.owner, use.source, mended, target)

    @effect(UNDO)
    def undo_upgrades(self, use: Use, count: int, target: Building) -> None:
        if target.upgrades:
            target.upgrades = max(target.upgrades - count, 0)
            self.announce("{card}'s upgrades fall to {count}", target, target.upgrades)

    @effect("hasten {target} by {turns}")
    def hasten(self, use: Use, target: Copy, turns: int) -> None:
        self._shift_timer(target, -turns)

    @effect(DELAY)
    def delay(self, use: Use, target: Copy, turns: int) -> None:
        self._shift_timer(target, turns)

    def _shift_timer(self, unit: Copy, turns: int) -> None:
        if (post := self.post_of(unit)) is not None and not post.active:
            post.timer = max(post.timer + turns, 0)
            self.announce("The timer of {card} is now {timer}", unit, post.timer)
            self.count_down(post, 0)

    @effect("gain {amount} morale")
    def rally(self, use: Use, amount: int) -> None:
        self.gain_morale(self._user(use), amount)

    @effect("lose {amount} morale")
    def dismay(self, use: Use, amount: int) -> None:
        self.gain_morale(self._opponent(use), amount)

    @effect("draw {count} card(s)")
    def draw_cards(self, use: Use, count: int) -> None:
        for _ in range(count):
            self.draw(self._user(use))

    @effect("{target} get(s) {amount:+} resource(s) next turn")
    def promise(self, use: Use, target: Commander, amount: int) -> None:
        target.windfall += amount
        self.announce("{player}'s next income changes by {amount}", target, amount)
