"""The usual piles, with drawing, paying, playing, buying and turns."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, ClassVar, NoReturn

from workbench.kit import mechanics
from workbench.kit.declarations import Card
from workbench.kit.events import PLAYED, Event
from workbench.kit.game import copies
from workbench.kit.mechanics import Auction, TurnTaker
from workbench.kit.moves import Move, move
from workbench.kit.state import Hidden, Piece, Pile, Private
from workbench.kit.stock.asking import AskingGame
from workbench.kit.vocabulary import Stat, Trigger

ON_PLAY = Trigger("on play", quiet=True)
ON_DEATH = Trigger("on death")
ON_TURN = Trigger("on your turn")
ON_ATTACK = Trigger("on attack")
IN_RESPONSE = Trigger("in response", quiet=True)
ATTACK = Stat("{target} get(s) {amount:+} attack")
HEALTH = Stat("{target} get(s) {amount:+} health")
GUARD = Stat("guard")
SWIFT = Stat("swift")

CANCELLED = Event("cancelled", "{player}'s {card} is cancelled")


class Copy(Piece):
    """One physical card."""

    card: Card
    damage: int
    tired: bool
    cancelled: bool


class StockPlayer(TurnTaker):
    deck: Hidden[Pile[Copy]]
    hand: Private[Pile[Copy]]
    in_play: Pile[Copy]
    discards: Pile[Copy]
    _shown_if_set = ("out", "skips", "deck", "in_play", "discards")


class StockTable(AskingGame):
    shared_deck: ClassVar[bool] = False
    """Whether all draw from the game's `deck` and discard to its `discards`, and not to their own."""
    reshuffles: ClassVar[bool] = True
    """Whether an empty deck is made again from the discards."""
    hand_limit: ClassVar[int] = 0
    currency: ClassVar[str] = ""
    """The player's field that pays a card's `cost`."""
    triggers = (ON_PLAY, ON_DEATH, ON_TURN, ON_ATTACK, IN_RESPONSE)
    stats = (ATTACK, HEALTH, GUARD, SWIFT)

    players: list[StockPlayer]
    deck: Hidden[Pile[Copy]]
    discards: Pile[Copy]
    market: Pile[Copy]
    trick: Pile[Copy]
    trash: Pile[Copy]
    bidding: Auction | None
    direction: int = 1
    extra_turns: int
    _shown_if_set = ("deck", "discards", "market", "trick", "trash", "bidding", "extra_turns")
    _never_shown = ("turn", "asked", "direction")

    # What a game writes

    def begin_turn(self, player: Any) -> None:
        """What happens before the first decision of a turn."""

    def stays_in_play(self, copy: Copy) -> bool:
        """By default, a card with health does, and any other is discarded once it has been played."""
        return getattr(copy.card, "health", 0) > 0

    # Piles

    def deck_of(self, player: Any) -> list[Copy]:
        deck: list[Copy] = self.deck if self.shared_deck else player.deck
        return deck

    def discards_of(self, player: Any) -> list[Copy]:
        discards: list[Copy] = self.discards if self.shared_deck else player.discards
        return discards

    def shuffled(self, cards: Sequence[Card]) -> list[Copy]:
        """A new pile, with as many of each card as its `count` says."""
        pile = [Copy(card) for card in copies(cards)]
        self.shuffle(pile)
        return pile

    def deal(self, count: int) -> None:
        if self.shared_deck:
            mechanics.deal(self.deck, [player.hand for player in self.still_in()], count)
        else:
            for player in self.still_in():
                mechanics.deal(player.deck, [player.hand], count)

    def draw(self, player: Any, count: int = 1) -> int:
        """Returns how many were drawn."""
        discards = self.discards_of(player) if self.reshuffles else None
        return mechanics.draw(self, player, self.deck_of(player), player.hand, count, discards)

    def move_to(self, copy: Copy, pile: list[Copy]) -> None:
        """From whichever of the usual piles it is in. It loses its damage and any changes."""
        for source in self._piles():
            if copy in source:
                mechanics.transfer(copy, source, pile)
                copy.damage, copy.tired, copy.cancelled = 0, False, False
                self.reset(copy)
                return

    def _piles(self) -> Iterator[list[Copy]]:
        for player in self.players:
            yield from (player.hand, player.in_play, player.discards, player.deck)
        yield from (self.market, self.trick, self.discards, self.deck, self.trash)

    def controller(self, source: Any) -> Any:
        for player in self.players:
            if source in player.in_play or source in player.hand or source in player.discards:
                return player
        return self.player

    def sources(self) -> list[Copy]:
        return [copy for player in self.players for copy in player.in_play]

    @move("Discard {copy}")
    def discard(self, copy: Copy) -> None:
        player = self.controller(copy)
        self.move_to(copy, self.discards_of(player))
        self.announce(mechanics.DISCARDED, player, copy)

    def ask_to_discard(self, player: Any, count: int = 1) -> None:
        for _ in range(min(count, len(player.hand))):
            self.later(self._ask_for_discard, player)

    def _ask_for_discard(self, player: Any) -> None:
        self.ask(player, [Move(self.discard, copy) for copy in player.hand], "Discard a card.")

    # Paying, playing and buying

    def purse_of(self, player: Any) -> int:
        return int(getattr(player, self.currency)) if self.currency else 0

    def pay(self, player: Any, amount: int) -> None:
        if self.currency:
            setattr(player, self.currency, self.purse_of(player) - amount)

    def affordable(self, pile: Iterable[Copy], player: Any) -> list[Copy]:
        return [
            copy
            for copy in pile
            if not self.currency or getattr(copy.card, "cost", 0) <= self.purse_of(player)
        ]

    def plays(self) -> list[Move]:
        """One for each card in hand that can be paid for, but for responses."""
        hand = self.affordable(self.player.hand, self.player)
        return [Move(self.play, copy) for copy in hand if not _responds(copy.card)]

    @move("Play {copy}")
    def play(self, copy: Copy) -> None:
        """Opponents may respond, and then its ability is used."""
        self._play(self.player, copy, None)

    @move("Respond with {copy}")
    def respond(self, copy: Copy, to: Copy) -> None:
        self._play(self.player, copy, to)

    def _play(self, player: Any, copy: Copy, answered: Copy | None) -> None:
        self.pay(player, getattr(copy.card, "cost", 0))
        self.move_to(copy, player.in_play)
        self.announce(PLAYED, player, copy)
        if any(_responds(card) for card in getattr(self, "cards", ())):
            for rival in self.opponents_of(player):
                self.later(self._ask_for_response, rival, copy)
        self.later(self._carry_out, copy, answered)

    def _ask_for_response(self, player: Any, played: Copy) -> None:
        if player.hand and not played.cancelled:
            hand = self.affordable(player.hand, player)
            options = [Move(self.respond, copy, played) for copy in hand if _responds(copy.card)]
            self.ask(player, options, "You may respond.", optional=True)

    def _carry_out(self, copy: Copy, answered: Copy | None) -> None:
        if copy.cancelled:
            self.announce(CANCELLED, self.controller(copy), copy)
        elif answered is None:
            copy.tired = self.stays_in_play(copy) and not self.bonus(SWIFT, copy)
            self.trigger(ON_PLAY, copy)
        else:
            self.trigger(IN_RESPONSE, copy, other=answered)
        self.later(self._put_away, copy)

    def _put_away(self, copy: Copy) -> None:
        player = self.controller(copy)
        if copy in player.in_play and (copy.cancelled or not self.stays_in_play(copy)):
            self.move_to(copy, self.discards_of(player))

    def buys(self) -> list[Move]:
        return [Move(self.buy, copy) for copy in self.affordable(self.market, self.player)]

    @move("Buy {copy}")
    def buy(self, copy: Copy) -> None:
        """It goes to the buyer's discards, and the game's `deck` fills the gap."""
        size = len(self.market)
        self.pay(self.player, getattr(copy.card, "cost", 0))
        self.announce(mechanics.GAINED, self.player, copy)
        self.move_to(copy, self.player.discards)
        mechanics.restock(self, self.market, self.deck, size)

    # Turns

    def still_in(self) -> list[Any]:
        return [player for player in self.players if not player.out]

    def opponents_of(self, player: Any) -> list[Any]:
        """Those who are still in, in turn order."""
        others = [
            mechanics.seat_from(self, player, step * self.direction) for step in range(1, len(self.players))
        ]
        return [other for other in others if not other.out and self.team_of(other) != self.team_of(player)]

    def start_turns(self, first: Any = None) -> None:
        """Call it at the end of the set-up."""
        self.later(self.begin_round)
        self.later(self._give_turn, first or self.players[0])

    @move("End the turn")
    def end_turn(self) -> None:
        player: Any = self.turn or self.player
        if self.hand_limit:
            self.ask_to_discard(player, len(player.hand) - self.hand_limit)
        self.later(self._pass_turn, player)

    def _pass_turn(self, player: Any) -> None:
        if self.extra_turns and not player.out:
            self.extra_turns -= 1
        else:
            self.extra_turns, is_missed = 0, True
            while is_missed:
                player = mechanics.seat_from(self, player, self.direction)
                if player.seat == 0:
                    self.begin_round()
                is_missed = mechanics.misses_turn(self, player)
        self._give_turn(player)

    def _give_turn(self, player: Any) -> None:
        self.turn = self.player = player
        for copy in player.in_play:
            copy.tired = False
            self.trigger(ON_TURN, copy)
        self.later(self.begin_turn, player)
        self.later(self._end_turn_if_out)

    def _end_turn_if_out(self) -> None:
        if self.player.out:
            self.end_turn()

    def eliminate(self, player: Any) -> None:
        """The last player or team left wins."""
        mechanics.eliminate(self, player)
        mechanics.finish_if_one_team_is_left(self)

    def finish_by(self, score: Callable[[Any], Any]) -> NoReturn:
        """The highest of those still in wins. A tuple breaks ties by its later parts, and a tie that is left is a draw."""
        best = mechanics.leaders(self.still_in(), score)
        self.finish(
            best[0] if best and all(self.team_of(each) == self.team_of(best[0]) for each in best) else None
        )


def _responds(card: Any) -> bool:
    ability = getattr(card, "ability", None)
    return ability is not None and any(
        clause.trigger is not None and clause.trigger.wording == IN_RESPONSE.wording
        for clause in ability.clauses
    )
