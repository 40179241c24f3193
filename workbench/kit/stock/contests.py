"""Creature combat, drafts, tricks and auctions on the usual piles."""

from typing import Any

from workbench.kit import mechanics
from workbench.kit.events import PLAYED, Event
from workbench.kit.mechanics import Auction
from workbench.kit.moves import Move, move
from workbench.kit.stock.table import ATTACK, GUARD, HEALTH, ON_ATTACK, ON_DEATH, Copy, StockTable

DRAFTED = Event("drafted", "{player} drafts {card}")


class Contests(StockTable):
    # What a game writes

    def hurt(self, player: Any, damage: int) -> None:
        """By default it comes off a field called `life`, and puts the player out at 0."""
        if hasattr(player, "life"):
            player.life -= damage
            if player.life <= 0:
                self.eliminate(player)

    def took_trick(self, player: Any, trick: list[Copy]) -> None:
        """Called before the trick is discarded."""

    def won_auction(self, player: Any, price: int) -> None:
        """Called once the winner has paid. The player is None if nobody bid."""

    # Creature combat

    def attack_of(self, copy: Copy) -> int:
        return max(getattr(copy.card, "attack", 0) + self.bonus(ATTACK, copy), 0)

    def health_of(self, copy: Copy) -> int:
        """What it has left."""
        return getattr(copy.card, "health", 0) + self.bonus(HEALTH, copy) - copy.damage

    def attacks(self) -> list[Move]:
        """Each rested creature may attack an opponent or a creature of theirs, but any guard of theirs first."""
        moves: list[Move] = []
        for rival in self.opponents_of(self.player):
            guards = [copy for copy in rival.in_play if self.bonus(GUARD, copy)]
            for copy in self.player.in_play:
                if not copy.tired and self.attack_of(copy):
                    moves += [Move(self.attack, copy, target) for target in guards or [*rival.in_play, rival]]
        return moves

    @move("Attack {target} with {copy}")
    def attack(self, copy: Copy, target: Any) -> None:
        copy.tired = True
        self.trigger(ON_ATTACK, copy, other=target)
        self.later(self._fight, copy, target)

    def _fight(self, copy: Copy, target: Any) -> None:
        in_play = self.sources()
        if copy in in_play and (not isinstance(target, Copy) or target in in_play):
            self.hit(copy, target, self.attack_of(copy))
            if isinstance(target, Copy):
                self.hit(target, copy, self.attack_of(target))
            self.bury_the_dead()

    def hit(self, source: Any, target: Any, damage: int) -> None:
        if damage > 0:
            self.announce(mechanics.HIT, self.controller(source), source, target, damage)
            if isinstance(target, Copy):
                target.damage += damage
            else:
                self.hurt(target, damage)

    def kill(self, copy: Copy) -> None:
        player = self.controller(copy)
        self.announce(mechanics.DIED, player, copy)
        self.move_to(copy, self.discards_of(player))
        self.trigger(ON_DEATH, copy, player)

    def bury_the_dead(self) -> None:
        while dead := [
            copy for copy in self.sources() if getattr(copy.card, "health", 0) and self.health_of(copy) <= 0
        ]:
            for copy in dead:
                self.kill(copy)

    def after_effect(self, use: Any) -> None:
        self.bury_the_dead()

    # Drafts, tricks and auctions

    def draft(self, pack_size: int) -> None:
        """Each player gets a pack from the game's `deck`, keeps a card for their own deck, and passes the rest on."""
        mechanics.deal(self.deck, [player.hand for player in self.players], pack_size)
        self.later(self._draft_round)

    def _draft_round(self) -> None:
        if any(player.hand for player in self.players):
            for player in self.players:
                self.ask(player, [Move(self.keep, copy) for copy in player.hand], "Keep a card.")
            self.later(self._pass_packs)

    @move("Keep {copy}")
    def keep(self, copy: Copy) -> None:
        self.announce(DRAFTED, self.player, copy)
        self.move_to(copy, self.player.deck)

    def _pass_packs(self) -> None:
        mechanics.pass_piles([player.hand for player in self.players], self.direction)
        self._draft_round()

    def play_trick(self, trumps: Any = None) -> None:
        """`turn` leads, all follow `suit` if they can, and whoever takes it by `rank` has the turn."""
        leader = self.turn or self.player
        for step in range(len(self.players)):
            self.later(self._ask_to_follow, mechanics.seat_from(self, leader, step))
        self.later(self._take_trick, leader, trumps)

    def _ask_to_follow(self, player: Any) -> None:
        hand = (
            mechanics.following_suit(player.hand, _suit(self.trick[0]), _suit)
            if self.trick
            else list(player.hand)
        )
        self.ask(
            player,
            [Move(self.play_to_trick, copy) for copy in hand],
            "Follow suit." if self.trick else "Lead.",
        )

    @move("Play {copy}")
    def play_to_trick(self, copy: Copy) -> None:
        self.move_to(copy, self.trick)
        self.announce(PLAYED, self.player, copy)

    def _take_trick(self, leader: Any, trumps: Any) -> None:
        if self.trick:
            best = mechanics.trick_winner(
                self.trick, _suit, lambda copy: getattr(copy.card, "rank", 0), trumps
            )
            taker = self.turn = self.player = mechanics.seat_from(self, leader, self.trick.index(best))
            self.announce(mechanics.TRICK_TAKEN, taker, best)
            self.took_trick(taker, self.trick)
            for copy in list(self.trick):
                self.move_to(copy, self.discards_of(taker))

    def auction(self) -> None:
        """From `turn` on, players raise in `currency` or pass, until one is left."""
        self.bidding = Auction()
        first: Any = self.turn or self.player
        for step in range(len(self.players)):
            if not (bidder := mechanics.seat_from(self, first, step)).out:
                self.bidding.bidders.append(bidder)
        self.later(self._ask_for_bid, self.bidding)

    def _ask_for_bid(self, auction: Auction) -> None:
        if auction.is_over:
            self.bidding = None
            if auction.leader is not None:
                self.pay(auction.leader, auction.high_bid)
            self.won_auction(auction.leader, auction.high_bid)
            return
        bids = [Move(self.bid, amount) for amount in auction.bids(self.purse_of(auction.bidders[0]))]
        self.ask(auction.bidders[0], [*bids, Move(self.bid_nothing)], "Bid, or pass.")
        self.later(self._ask_for_bid, auction)

    @move("Bid {amount}")
    def bid(self, amount: int) -> None:
        assert self.bidding is not None
        self.bidding.bid(self, amount)

    @move("Pass")
    def bid_nothing(self) -> None:
        assert self.bidding is not None
        self.bidding.drop_out(self)


def _suit(copy: Copy) -> Any:
    return getattr(copy.card, "suit", "")
