"""The standard phrases of abilities, and `for each`, `unless` and `an opponent chooses`."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from workbench.kit import mechanics
from workbench.kit.abilities import arguments_of
from workbench.kit.ability_state import Use
from workbench.kit.clauses import Phrase, Step
from workbench.kit.declarations import Card
from workbench.kit.events import Event
from workbench.kit.moves import Move, move
from workbench.kit.stock.contests import Contests
from workbench.kit.stock.table import Copy, StockPlayer
from workbench.kit.vocabulary import condition, effect, target, words_of

GAINS = Event("counter_gained", "{player} gains {amount} {counter}", total="amount")
LOSES = Event("counter_lost", "{player} loses {amount} {counter}", total="amount")
RETURNED = Event("returned", "{player}'s {card} returns to hand")
SUMMONED = Event("summoned", "{player} summons {card}")
TRASHED = Event("trashed", "{player} trashes {card}")
STOLE = Event("stole", "{player} takes {card} from {target}")
SWAPPED = Event("swapped", "{player} swaps hands with {target}")


class StockGame(Contests):
    """Give its cards an `ability` column, and they can use all of these. `counters` names the players' numbers."""

    counters: ClassVar[Sequence[str]] = ()
    _has_stock_grammar = True

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name in vars(cls).get("counters", ()):
            for key, method in _phrases_of(name).items():
                setattr(cls, f"{key}_{name}", method)

    # Targets

    @target("opponent")
    def _opponents(self, use: Use) -> list[StockPlayer]:
        return self.opponents_of(use.owner)

    @target("player")
    def _players(self, use: Use) -> list[StockPlayer]:
        return self.still_in()

    @target("the next player")
    def _next_player(self, use: Use) -> list[StockPlayer]:
        seats = [
            mechanics.seat_from(self, use.owner, step * self.direction)
            for step in range(1, len(self.players))
        ]
        return [player for player in seats if isinstance(player, StockPlayer) and not player.out][:1]

    @target("friend")
    def _friends(self, use: Use) -> list[Copy]:
        return [copy for copy in _seat(use).in_play if self.stays_in_play(copy)]

    @target("other friend")
    def _other_friends(self, use: Use) -> list[Copy]:
        return [copy for copy in self._friends(use) if copy is not use.source]

    @target("enemy")
    def _enemies(self, use: Use) -> list[Copy]:
        return [
            copy
            for rival in self.opponents_of(use.owner)
            for copy in rival.in_play
            if self.stays_in_play(copy)
        ]

    @target("creature")
    def _creatures(self, use: Use) -> list[Copy]:
        return [copy for copy in self.sources() if self.stays_in_play(copy)]

    @target("card in your hand")
    def _cards_in_hand(self, use: Use) -> list[Copy]:
        return list(_seat(use).hand)

    @target("discarded card")
    def _discarded_cards(self, use: Use) -> list[Copy]:
        return list(self.discards_of(use.owner))

    # Conditions

    @condition("you have {count} card(s) in hand")
    def _has_cards(self, use: Use, count: int) -> bool:
        return len(_seat(use).hand) >= count

    @condition("you have {count} friend(s)")
    def _has_friends(self, use: Use, count: int) -> bool:
        return len(self._friends(use)) >= count

    @condition("your deck is empty")
    def _has_no_deck(self, use: Use) -> bool:
        return not self.deck_of(use.owner)

    # Effects

    @effect("draw {count} card(s)")
    def _draw_cards(self, use: Use, count: int) -> None:
        self.draw(use.owner, count)

    @effect("{target} draw(s) {count} card(s)")
    def _make_draw(self, use: Use, target: StockPlayer, count: int) -> None:
        self.draw(target, count)

    @effect("discard {count} card(s)")
    def _discard_cards(self, use: Use, count: int) -> None:
        self.ask_to_discard(use.owner, count)

    def _can_discard_cards(self, use: Use, count: int) -> bool:
        return self._has_cards(use, count)

    @effect("{target} discard(s) {count} card(s)")
    def _make_discard(self, use: Use, target: StockPlayer, count: int) -> None:
        self.ask_to_discard(target, count)

    @effect("discard {target}")
    def _discard_target(self, use: Use, target: Copy) -> None:
        self.discard(target)

    @effect("trash {target}")
    def _trash_target(self, use: Use, target: Copy) -> None:
        self.move_to(target, self.trash)
        self.announce(TRASHED, use.owner, target)

    @effect("return {target} to hand")
    def _return_to_hand(self, use: Use, target: Copy) -> None:
        player = _seat(use) if target in self.discards else self.controller(target)
        self.announce(RETURNED, player, target)
        self.move_to(target, player.hand)

    @effect("steal {count} card(s) from {target}")
    def _steal_cards(self, use: Use, count: int, target: StockPlayer) -> None:
        for _ in range(min(count, len(target.hand))):
            copy = target.hand[self.roll(len(target.hand)) - 1]
            self.move_to(copy, _seat(use).hand)
            self.announce(STOLE, use.owner, copy, target)

    @effect("look at the hand of {target}")
    def _look_at_hand(self, use: Use, target: StockPlayer) -> None:
        for copy in target.hand:
            mechanics.look_at(self, use.owner, copy)

    @effect("{target} reveal(s) their hand")
    def _reveal_hand(self, use: Use, target: StockPlayer) -> None:
        for copy in target.hand:
            mechanics.reveal(self, target, copy)

    @effect("swap hands with {target}")
    def _swap_hands(self, use: Use, target: StockPlayer) -> None:
        if target is not use.owner:
            mechanics.pass_piles([_seat(use).hand, target.hand])
            self.announce(SWAPPED, use.owner, target)

    @effect("deal {amount} damage to {target}")
    def _deal_damage(self, use: Use, amount: int, target: Copy | StockPlayer) -> None:
        self.hit(use.source, target, amount)

    @effect("heal {target} by {amount}")
    def _heal(self, use: Use, target: Copy, amount: int) -> None:
        target.damage = max(target.damage - amount, 0)

    @effect("destroy {target}")
    def _destroy_target(self, use: Use, target: Copy) -> None:
        if target in self.sources():
            self.kill(target)

    @effect("summon {card}")
    def _summon(self, use: Use, card: Card) -> None:
        copy = Copy(card, tired=True)
        _seat(use).in_play.append(copy)
        self.announce(SUMMONED, use.owner, copy)

    @effect("cancel it")
    def _cancel(self, use: Use) -> None:
        if isinstance(use.other, Copy):
            use.other.cancelled = True

    @effect("{target} skip(s) their turn")
    def _skip(self, use: Use, target: StockPlayer) -> None:
        target.skips += 1

    @effect("take another turn")
    def _go_again(self, use: Use) -> None:
        self.extra_turns += 1

    @effect("reverse the order")
    def _reverse(self, use: Use) -> None:
        self.direction = -self.direction

    @effect("eliminate {target}")
    def _eliminate_target(self, use: Use, target: StockPlayer) -> None:
        self.eliminate(target)

    # The parts of a step that only these games have

    def _start_choosing(self, use: Use) -> None:
        super()._start_choosing(use)
        if use.clause.steps[use.steps_done].by_opponent:
            self.player = next(iter(self.opponents_of(use.owner)), use.owner)

    def _times(self, use: Use, step: Step) -> int:
        if step.unless is not None and self._phrase_holds(use, step.unless):
            return 0
        return 1 if step.for_each is None else len(self._phrase_targets(use, step.for_each))

    def _open_steps(self, use: Use) -> list[int]:
        return [at for at in super()._open_steps(use) if self._can_do(use, use.clause.steps[at].effect)]

    def _take_step(self, use: Use, things: list[Any]) -> None:
        step = use.clause.steps[use.steps_done]
        if step.effect.wording.startswith("pay ") and not self._can_do(use, step.effect):
            self.ability_queue.pop(0)
        else:
            super()._take_step(use, things)

    def _apply_step(self, use: Use, step: Step, thing: Any) -> None:
        if step.price is None:
            self._apply_times(use, step, thing)
        else:
            payer = (
                use.owner
                if step.is_own_price
                else thing
                if isinstance(thing, StockPlayer)
                else self.controller(thing)
            )
            self.later(self._ask_for_price, Use(use.source, payer, use.other, use.clause), use, step, thing)

    def _apply_times(self, use: Use, step: Step, thing: Any) -> None:
        for _ in range(self._times(use, step)):
            super()._apply_step(use, step, thing)

    def _ask_for_price(self, payment: Use, use: Use, step: Step, thing: Any) -> None:
        price = step.price
        assert price is not None
        options = (
            [Move(self.pay_price, price.text, payment, price)] if self._can_do(payment, price.effect) else []
        )
        self.ask(
            payment.owner, options, step.text, optional=True, otherwise=Move(self._suffer, use, step, thing)
        )

    @move("Choose: {text}")
    def pay_price(self, text: str, payment: Use, price: Step) -> None:
        self._apply_times(payment, price, payment.source)
        self.after_effect(payment)

    def _suffer(self, use: Use, step: Step, thing: Any) -> None:
        self._apply_times(use, step, thing)
        self.after_effect(use)

    def _can_do(self, use: Use, phrase: Phrase) -> bool:
        for word in words_of(type(self), "effect"):
            if word.test and word.wording == phrase.wording:
                return bool(getattr(self, word.test)(use, *arguments_of(word.holes, phrase, None)))
        return True


def _seat(use: Use) -> StockPlayer:
    assert isinstance(use.owner, StockPlayer)
    return use.owner


def _phrases_of(name: str) -> dict[str, Callable[..., Any]]:
    """The methods for one counter, by the start of their names."""
    said = name.replace("_", " ")

    def change(game: StockGame, player: Any, amount: int) -> int:
        amount = max(amount, -max(getattr(player, name), 0))
        if amount > 0:
            game.announce(GAINS, player, amount, said)
        elif amount < 0:
            game.announce(LOSES, player, -amount, said)
        if name == "life" and amount < 0:
            game.hurt(player, -amount)
        else:
            setattr(player, name, getattr(player, name) + amount)
        return amount

    def gain(self: StockGame, use: Use, amount: int) -> None:
        change(self, use.owner, amount)

    def lose(self: StockGame, use: Use, amount: int) -> None:
        change(self, use.owner, -amount)

    def pay(self: StockGame, use: Use, amount: int) -> None:
        change(self, use.owner, -amount)

    def has(self: StockGame, use: Use, amount: int) -> bool:
        return bool(getattr(use.owner, name) >= amount)

    def can_pay(self: StockGame, use: Use, amount: int) -> bool:
        return has(self, use, amount)

    def give(self: StockGame, use: Use, target: StockPlayer, amount: int) -> None:
        change(self, target, amount)

    def take(self: StockGame, use: Use, target: StockPlayer, amount: int) -> None:
        change(self, target, -amount)

    def steal(self: StockGame, use: Use, amount: int, target: StockPlayer) -> None:
        change(self, use.owner, -change(self, target, -amount))

    return {
        "_gain": effect(f"gain {{amount}} {said}")(gain),
        "_lose": effect(f"lose {{amount}} {said}")(lose),
        "_pay": effect(f"pay {{amount}} {said}")(pay),
        "_can_pay": can_pay,
        "_has": condition(f"you have {{amount}} {said}")(has),
        "_give": effect(f"{{target}} gain(s) {{amount}} {said}")(give),
        "_take": effect(f"{{target}} lose(s) {{amount}} {said}")(take),
        "_steal": effect(f"steal {{amount}} {said} from {{target}}")(steal),
    }
