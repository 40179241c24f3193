"""Carrying abilities out: the queue, chosen targets, limits, and changes to stats."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from typing import Any, ClassVar

from workbench.kit.ability_state import Modifier, Spent
from workbench.kit.ability_state import Use as Use
from workbench.kit.clauses import Clause, Phrase, Pick, Step
from workbench.kit.declarations import Card
from workbench.kit.events import Event
from workbench.kit.game import Game
from workbench.kit.grids import Square
from workbench.kit.moves import Move, Moves, move
from workbench.kit.state import Player, Record
from workbench.kit.vocabulary import Hole, Stat, Trigger, target, words_of

USED = Event("ability", "{player}'s {card} uses its ability")
CUT_OFF = Event("chain_cut_off", "An endless chain of abilities is cut off at {player}'s {card}")
CHANGED = Event("", "{card}: {text} ({target})", effect="help")
LONGEST_CHAIN = 200


class AbilityGame(Game):
    """A game whose cards have an `ability: Ability` column."""

    triggers: ClassVar[Sequence[Trigger]] = ()
    stats: ClassVar[Sequence[Stat]] = ()

    choosing: bool
    ability_queue: list[Use]
    ability_modifiers: list[Modifier]
    ability_uses: list[Spent]
    _afterwards: Move | None = None
    _interrupted: Player | None = None
    _chain_length: int = 0
    _weighing: bool = False

    # What a game writes

    def sources(self) -> Iterable[Any]:
        """The pieces whose lasting clauses hold now, such as the units on the board."""
        return ()

    def controller(self, source: Any) -> Any:
        """Whose ability it is: by default the piece's `owner`, or else the player who is deciding."""
        return getattr(source, "owner", None) or self.player

    @staticmethod
    def triggers_for(card: Any) -> Sequence[Trigger | None] | None:
        """The triggers that can happen to a card, with None if its lasting clauses hold. For the editor's menus."""
        return None

    def may_use(self, use: Use) -> bool:
        """A rule that holds abilities back, beyond their own conditions and limits."""
        return True

    def after_effect(self, use: Use) -> None:
        """Called after each effect, to bury the dead and the like."""

    # What the rules call

    def trigger(
        self, trigger: Trigger, source: Any, owner: Any = None, other: Any = None, aim: Any = None
    ) -> None:
        """Queue the piece's clauses that have this trigger. They wait for `resolve`."""
        for number, clause in enumerate(_clauses_of(source)):
            if clause.trigger is not None and clause.trigger.wording == trigger.wording:
                self.ability_queue.append(
                    Use(source, owner or self.controller(source), other, clause, number, aim, trigger.quiet)
                )

    def usable(self, trigger: Trigger, source: Any) -> list[Use]:
        """The piece's clauses with this trigger that would do something now, for offering them as moves."""
        uses = []
        for number, clause in enumerate(_clauses_of(source)):
            if clause.trigger is not None and clause.trigger.wording == trigger.wording:
                use = Use(source, self.controller(source), None, clause, number)
                if self._use_can_begin(use) and (clause.steps[0].target is None or self._open_steps(use)):
                    uses.append(use)
        return uses

    def aims(self, use: Use) -> list[Any]:
        """What a use could be aimed at in advance. Empty if it chooses nothing, or there is nothing to choose."""
        step = use.clause.aimed_step()
        return [] if step is None else self._step_targets(use, step)

    def affected(self, use: Use, step: Step) -> list[Any]:
        """What one of a use's steps could act on now, given its `aim`. Bots weigh abilities with it."""
        return (
            [use.aim]
            if use.aim is not None and use.clause.follows_aim(step)
            else self._step_targets(use, step)
        )

    def activate(self, source: Any, number: int, aim: Any = None) -> None:
        """Queue one clause, by the `number` that `usable` gave. If its `aim` has gone by then, those effects are lost."""
        self.ability_queue.append(
            Use(source, self.controller(source), None, _clauses_of(source)[number], number, aim)
        )

    def resolve(self, then: Callable[[], None] | None = None) -> None:
        """Carry out the queue, and go on with the method `then`. Make this the last thing that a move does:
        it comes back early if someone must choose."""
        if self._chain_length:
            raise RuntimeError(
                "resolve() is called from an effect. Only queue abilities there, with trigger()."
            )
        if self.ability_queue:
            self._afterwards = None if then is None else Move(then)
            self._work_through_queue()
        elif then is not None:
            then()

    def bonus(self, stat: Stat, thing: Any, kind: Enum | Card | None = None) -> int:
        """What abilities add to a stat of a piece or player. A lasting clause's condition sees the stat
        without the other lasting clauses, so that they cannot depend on each other."""
        place = _place_of(kind)
        total = 0
        for modifier in self.ability_modifiers:
            if modifier.target is thing and modifier.stat == stat.wording and modifier.kind == place:
                total += modifier.amount
        if not self._weighing:
            self._weighing = True
            for source in self.sources():
                total += self._lasting_bonus(source, stat.wording, place, thing)
            self._weighing = False
        return total

    def times_used(self, source: Any) -> int:
        return sum(spent.times for spent in self.ability_uses if spent.source is source)

    def reset(self, piece: Any) -> None:
        """Drop the changes to a piece's stats, and give it its limited uses again."""
        self.ability_modifiers = [
            modifier for modifier in self.ability_modifiers if modifier.target is not piece
        ]
        self.ability_uses = [spent for spent in self.ability_uses if spent.source is not piece]

    def begin_round(self) -> None:
        if self.ability_modifiers:
            self.ability_modifiers = [
                each for each in self.ability_modifiers if each.last_round != self.round
            ]
        super().begin_round()

    def prompt(self) -> str:
        if not self.choosing:
            return ""
        use = self.ability_queue[0]
        step = use.clause.steps[use.steps_done]
        if _awaits_target(use, step):
            return f"Choose a target for {use.source}: {step.text}."
        return f"{use.source}: {use.clause.text}"

    # Targets that every game has

    @target("self")
    def _target_self(self, use: Use) -> list[Record]:
        return [use.source]

    @target("you")
    def _target_you(self, use: Use) -> list[Player]:
        return [use.owner]

    # Choosing

    def choices(self) -> Moves:
        use = self.ability_queue[0]
        step = use.clause.steps[use.steps_done]
        if _awaits_target(use, step):
            moves = [Move(self.choose_target, thing) for thing in self._aimed_targets(use, step)]
        else:
            moves = [Move(self.choose_effect, use.clause.steps[at].text) for at in self._open_steps(use)]
        if step.optional and not use.settled:
            moves.append(Move(self.decline_effect))
        return moves

    @move("Choose {target}")
    def choose_target(self, target: Record | Square) -> None:
        self._take_step(self._stop_choosing(), [target])
        self._work_through_queue()

    @move("Choose: {text}")
    def choose_effect(self, text: str) -> None:
        use = self._stop_choosing()
        use.steps_done = next(at for at in self._open_steps(use) if use.clause.steps[at].text == text)
        use.settled = True
        self._work_through_queue()

    @move("Decline")
    def decline_effect(self) -> None:
        self._stop_choosing()
        self.ability_queue.pop(0)
        self._work_through_queue()

    def _start_choosing(self, use: Use) -> None:
        self.choosing, self._interrupted, self.player = True, self.player, use.owner

    def _stop_choosing(self) -> Use:
        self.choosing, self.player = False, self._interrupted
        return self.ability_queue[0]

    def _open_steps(self, use: Use) -> list[int]:
        """The places of the next step and its alternatives, less those with nothing to act on."""
        steps, first = use.clause.steps, use.steps_done
        places = range(first, first + 1 + steps[first].alternatives)
        return [at for at in places if self._aimed_targets(use, steps[at])]

    def _aimed_targets(self, use: Use, step: Step) -> list[Any]:
        things = self._step_targets(use, step)
        if use.aim is not None and use.clause.follows_aim(step):
            return [thing for thing in things if thing == use.aim]
        return things

    # The queue

    def _work_through_queue(self) -> None:
        queue = self.ability_queue
        while queue:
            if self._must_wait():
                return
            use = queue[0]
            if not use.begun and not self._begin_use(use):
                continue
            step = use.clause.steps[use.steps_done]
            if (step.optional or step.alternatives) and not use.settled:
                options = self._open_steps(use)
                if len(options) + step.optional > 1:
                    self._start_choosing(use)
                    return
                if step.optional:
                    queue.pop(0)
                else:
                    use.steps_done, use.settled = options[0] if options else use.steps_done, True
                continue
            things = self._aimed_targets(use, step)
            if step.pick is Pick.CHOSEN and len(things) > 1:
                self._start_choosing(use)
                return
            self._take_step(
                use, [things[self.roll(len(things)) - 1]] if step.pick is Pick.RANDOM and things else things
            )
        afterwards, self._afterwards, self._chain_length = self._afterwards, None, 0
        if afterwards is not None:
            afterwards.make()

    def _must_wait(self) -> bool:
        """Whether an effect has asked something that must be settled before the next."""
        return False

    def _times(self, use: Use, step: Step) -> int:
        return 1

    def _begin_use(self, use: Use) -> bool:
        """Start the next queued ability, or drop it if its condition or limit fails. Returns whether it began."""
        self._chain_length += 1
        if self._chain_length > LONGEST_CHAIN + len(list(self.sources())):
            self.announce(CUT_OFF, use.owner, use.source)
            self.ability_queue.clear()
        elif self._use_can_begin(use):
            use.begun = True
            self._spend_use(use)
            if not use.quiet:
                self.announce(USED, use.owner, use.source)
        else:
            self.ability_queue.pop(0)
        return use.begun

    def _use_can_begin(self, use: Use) -> bool:
        spent, clause = self._spent_on(use), use.clause
        if spent is not None and clause.limit:
            this_round = spent.times_that_round if spent.round == self.round else 0
            if (this_round if clause.each_round else spent.times) >= clause.limit:
                return False
        return self._condition_holds(use) and self.may_use(use)

    def _spent_on(self, use: Use) -> Spent | None:
        return next(
            (each for each in self.ability_uses if each.source is use.source and each.number == use.number),
            None,
        )

    def _spend_use(self, use: Use) -> None:
        spent = self._spent_on(use)
        if spent is None:
            spent = Spent(use.source, use.number)
            self.ability_uses.append(spent)
        spent.times += 1
        spent.times_that_round = 1 + (spent.times_that_round if spent.round == self.round else 0)
        spent.round = self.round

    def _take_step(self, use: Use, things: list[Any]) -> None:
        step = use.clause.steps[use.steps_done]
        use.steps_done += 1 + step.alternatives
        use.settled = False
        for thing in things:
            self._apply_step(use, step, thing)
        if use.steps_done == len(use.clause.steps):
            self.ability_queue.pop(0)
        self.after_effect(use)

    # The game's phrases

    def _apply_step(self, use: Use, step: Step, thing: Any) -> None:
        for word in words_of(type(self), "effect"):
            if not word.is_stat and word.wording == step.effect.wording:
                accepted = word.classes
                if isinstance(thing, accepted):
                    getattr(self, word.method)(use, *arguments_of(word.holes, step.effect, thing))
                return
        assert isinstance(thing, Record)  # a square has no stats
        last_round = self.round + step.rounds - 1 if step.rounds else -1
        self.ability_modifiers.append(
            Modifier(step.effect.wording, step.kind, thing, step.amount, last_round)
        )
        self.announce(CHANGED, use.source, step.text, thing)

    def _step_targets(self, use: Use, step: Step) -> list[Any]:
        """What a step could act on. One that names no target acts on its source."""
        things = [use.source] if step.target is None else self._phrase_targets(use, step.target)
        for word in words_of(type(self), "effect"):
            if word.wording == step.effect.wording:
                return [thing for thing in things if isinstance(thing, word.classes)]
        return things

    def _phrase_targets(self, use: Use, phrase: Phrase) -> list[Any]:
        things: list[Any] = []
        for word in words_of(type(self), "target"):
            if word.wording == phrase.wording:
                things.extend(getattr(self, word.method)(use, *arguments_of(word.holes, phrase, None)))
        return things

    def _condition_holds(self, use: Use) -> bool:
        phrase = use.clause.condition
        return phrase is None or self._phrase_holds(use, phrase) != use.clause.unless

    def _phrase_holds(self, use: Use, phrase: Phrase) -> bool:
        for word in words_of(type(self), "condition"):
            if word.wording == phrase.wording:
                return bool(getattr(self, word.method)(use, *arguments_of(word.holes, phrase, None)))
        return True

    def _lasting_bonus(self, source: Any, stat: str, kind: int, thing: Any) -> int:
        total = 0
        for number, clause in enumerate(_clauses_of(source)):
            if clause.trigger is None:
                for step in clause.steps:
                    if step.effect.wording == stat and step.kind == kind:
                        use = Use(source, self.controller(source), None, clause, number)
                        if thing in self._step_targets(use, step) and self._condition_holds(use):
                            total += step.amount * self._times(use, step)
        return total


def _place_of(kind: Enum | Card | None) -> int:
    """As a step's `kind` has it."""
    if isinstance(kind, Enum):
        return list(type(kind)).index(kind)
    return -1 if kind is None else kind.index


def _awaits_target(use: Use, step: Step) -> bool:
    """A lone "you may" is asked together with its target, so that it takes one decision."""
    return step.pick is Pick.CHOSEN and (use.settled or not step.alternatives)


def _clauses_of(source: Any) -> Sequence[Clause]:
    ability = getattr(getattr(source, "card", None), "ability", None)
    return () if ability is None else ability.clauses


def arguments_of(holes: tuple[Hole, ...], phrase: Phrase, thing: Any) -> tuple[Any, ...]:
    """The arguments of a phrase's method. Recursion lets the compiler know the type of each."""
    if not holes:
        return ()
    hole = holes[0]
    if hole.cls is Record:
        value = thing
    elif issubclass(hole.cls, Card):
        value = phrase.cards[hole.at]
    else:
        value = hole.members[phrase.numbers[hole.at]] if hole.members else phrase.numbers[hole.at]
    return (value,) + arguments_of(holes[1:], phrase, thing)  # noqa: RUF005
