"""The steps of the Resolution phase, which carries out both plans: the bids, and then each play."""

from workbench.games.siege import events
from workbench.games.siege.cards import Type
from workbench.games.siege.every_phase import EveryPhase
from workbench.games.siege.pieces import Commander, Copy, Lane, Play, Post, Row
from workbench.kit import PLAYED, Record


class Resolution(EveryPhase):
    def _commit(self, side: Commander) -> None:
        """Pay for a plan, and take its cards out of the hand."""
        side.resources = self.unspent(side)
        for copy in list(side.hand):
            if copy.is_planned:
                side.hand.remove(copy)
                side.committed.append(copy)

    # Bids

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
        """Discard a player's bid and return its cost, or -1 if there is no bid."""
        bid, side.bid = side.bid, None
        if bid is None:
            return -1
        side.committed.remove(bid)
        self.discard(bid)
        self.announce(events.BID, side, bid, bid.card.cost)
        return bid.card.cost

    # Plays

    def resolve_play(self, side: Commander, play: Play) -> None:
        copy, target = play.copy, play.target
        if play.wildcard:
            if isinstance(target, Lane):
                self.send_into_lane(side, target)
            else:
                self.play_in_wildcard_slot(side, copy)
            return
        side.committed.remove(copy)
        if isinstance(target, Lane) and self.room(side, target) > 0:
            self.play_unit(side, copy, target)
        elif isinstance(target, Row):
            self.play_confine(side, copy, target)
        elif target is None or self._can_still_target(copy, target):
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

    def play_in_wildcard_slot(self, side: Commander, copy: Copy) -> None:
        self._clear_slot(side.lasting)
        side.committed.remove(copy)
        if copy.card.type is Type.UNIT:
            side.reserve = self._new_post(side, copy, None)
            self.announce(PLAYED, side, copy)
        else:
            self._put_in_play(side, copy, side.lasting, None)

    def send_into_lane(self, side: Commander, lane: Lane) -> None:
        post = side.reserve
        if post is not None and self.room(side, lane) > 0:
            side.reserve, post.lane = None, lane
            side.posts.append(post)
            self.count_down(post, 0)

    def _can_still_target(self, tactic: Copy, target: Record) -> bool:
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
