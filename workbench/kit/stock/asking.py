"""Putting a question to any seat in the middle of a move, and going on afterwards."""

from collections.abc import Callable, Iterable
from typing import Any

from workbench.kit.abilities import AbilityGame
from workbench.kit.moves import Move, Moves, move
from workbench.kit.state import Bookkeeping, Player
from workbench.kit.vocabulary import Trigger

_MOST_TASKS = 100_000


class Question(Bookkeeping):
    player: Player
    options: list[Move]
    prompt: str
    otherwise: Move | None
    is_optional: bool


class Agenda(Bookkeeping):
    """What is still to be done. It is no field of the game, as options may name cards that others cannot see."""

    tasks: list[Move]
    """The next is the last."""
    added: list[Move]
    """By the task or move in progress, in order. They go before all the others."""
    question: Question | None
    is_using_abilities: bool


class AskingGame(AbilityGame):
    """`ask`, `later` and `trigger` all wait until the move has ended, and then happen in the order of the calls."""

    turn: Player | None
    """Whose turn it is. `player` is whoever must decide now."""
    asked: str

    _agenda: Agenda | None = None

    def later(self, action: Callable[..., None], *args: Any) -> None:
        """Call a method once all that has been asked or triggered so far is settled."""
        self._to_do().added.append(Move(action, *args))

    def ask(
        self,
        player: Player,
        options: Iterable[Move],
        prompt: str = "",
        *,
        optional: bool = False,
        otherwise: Move | None = None,
    ) -> None:
        """The player makes one of these moves. With none, or if they decline, `otherwise` is made.

        If an earlier question could change the options, ask from a method that is called `later`.
        """
        self.later(self._put, Question(player, list(options), prompt, otherwise, optional))

    def trigger(
        self, trigger: Trigger, source: Any, owner: Any = None, other: Any = None, aim: Any = None
    ) -> None:
        was_empty = not self.ability_queue
        super().trigger(trigger, source, owner, other, aim)
        if was_empty and self.ability_queue and not self._to_do().is_using_abilities:
            self.later(self._use_abilities)

    def activate(self, source: Any, number: int, aim: Any = None) -> None:
        super().activate(source, number, aim)
        self.later(self._use_abilities)

    def resolve(self, then: Callable[[], None] | None = None) -> None:
        if then is not None:
            self.later(then)

    def choices(self) -> Moves:
        question = self._to_do().question
        if question is None:
            return list(super().choices())
        return [*question.options, Move(self.decline)] if question.is_optional else list(question.options)

    def prompt(self) -> str:
        return self.asked or super().prompt()

    @move("Decline")
    def decline(self) -> None:
        question = self._to_do().question
        if question is not None and question.otherwise is not None:
            question.otherwise.make()

    def _to_do(self) -> Agenda:
        if self._agenda is None:
            self._agenda = Agenda()
        return self._agenda

    def _put(self, question: Question) -> None:
        # An optional question is put even with no options, or the others would learn that there are none.
        if question.options or question.is_optional:
            self._to_do().question = question
            self.choosing, self.player, self.asked = True, question.player, question.prompt
        elif question.otherwise is not None:
            question.otherwise.make()

    def _use_abilities(self) -> None:
        self._work_through_queue()

    def _work_through_queue(self) -> None:
        agenda = self._to_do()
        agenda.is_using_abilities = True
        super()._work_through_queue()
        agenda.is_using_abilities = False
        if self.ability_queue and not self.choosing:
            self.later(self._use_abilities)

    def _must_wait(self) -> bool:
        return bool(self._to_do().added)


def carry_on(game: AskingGame) -> None:
    """The referee calls this after the set-up and after each move."""
    agenda = game._to_do()
    if agenda.question is not None:
        agenda.question, game.choosing, game.asked = None, False, ""
    for _ in range(_MOST_TASKS):
        while agenda.added:
            agenda.tasks.append(agenda.added.pop())
        if game.choosing:
            return
        game.player = game.turn or game.player
        if not agenda.tasks:
            return
        agenda.tasks.pop().make()
    raise RuntimeError("one move calls later() without end")
