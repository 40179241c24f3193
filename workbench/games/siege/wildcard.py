"""The optional `wildcard_slot`: one each, for a lasting tactic or for a unit that waits out its timer there."""

from __future__ import annotations

from workbench.games.siege import events
from workbench.games.siege.cards import SiegeCard, Type
from workbench.games.siege.pieces import Commander, Copy, Lane, Play, Spot
from workbench.games.siege.rules import Rules
from workbench.kit import PLAYED, Move, move


def _is_lasting(card: SiegeCard) -> bool:
    """Whether it does anything after it has been played."""
    return any(
        clause.trigger is None or clause.trigger.wording != events.ON_PLAY.wording
        for clause in card.ability.clauses
    )


class Wildcard(Rules):
    def legal_moves(self) -> list[Move]:
        moves = super().legal_moves()
        return self.wildcard_moves() + moves if self.settings.wildcard_slot else moves

    def wildcard_moves(self) -> list[Move]:
        side, reserve = self.player, self.player.reserve
        if reserve is not None:
            ready = not reserve.timer and not reserve.unit.is_planned
            return [Move(self.plan_entry, reserve.unit, lane) for lane in self.open_lanes(side) if ready]
        if any(play.wildcard for play in side.plays):
            return []
        return [
            Move(self.plan_wildcard, copy, Spot.WILDCARD)
            for copy in side.hand
            if copy.card.type is Type.UNIT or (copy.card.type is Type.TACTIC and _is_lasting(copy.card))
            if copy.card.cost <= self.unspent(side) and not copy.is_planned
        ]

    @move("Play {copy} in {spot}", secret=True)
    def plan_wildcard(self, copy: Copy, spot: Spot) -> None:
        self.player.plays.append(Play(copy, None, copy.card.cost, True))

    @move("Send {copy} into {lane}", secret=True)
    def plan_entry(self, copy: Copy, lane: Lane) -> None:
        self.player.plays.append(Play(copy, lane, 0, True))

    def drop_timers(self, side: Commander) -> None:
        super().drop_timers(side)
        if side.reserve is not None:
            self.count_down(side.reserve, 1)

    def resolve_play(self, side: Commander, play: Play) -> None:
        if not play.wildcard:
            super().resolve_play(side, play)
        elif isinstance(play.target, Lane):
            self.send_into_lane(side, play.target)
        else:
            self.play_in_wildcard_slot(side, play.copy)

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
