"""The moves of the Deployment phase, which add to a secret plan or take a part of it back."""

from workbench.games.siege import events
from workbench.games.siege.cards import SiegeCard, Type
from workbench.games.siege.pieces import Building, Copy, Lane, Play, Spot
from workbench.games.siege.table import Table
from workbench.kit import Move, Moves, Record, move


class Deployment(Table):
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

    # The optional wildcard slot holds a lasting tactic, or a unit that waits out its timer there.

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

    # Taking back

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


def _is_lasting(card: SiegeCard) -> bool:
    """Whether it does anything after it has been played."""
    return any(
        clause.trigger is None or clause.trigger.wording != events.ON_PLAY.wording
        for clause in card.ability.clauses
    )
