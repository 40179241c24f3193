"""The nodes for phrases that a programmer has added in Python, with `effect`, `condition` and `target`."""

from collections.abc import Sequence
from typing import Any

from workbench.kit.ability_state import Use
from workbench.kit.nodes import Node
from workbench.kit.rulebook.groups import copied
from workbench.kit.rulebook.program import Group, Number, Step, Test, value_of
from workbench.kit.state import Record
from workbench.kit.vocabulary import Hole, words_of


class Spoken(Node):
    wording: str
    player: Group
    numbers: Sequence[Number]

    def use(self, game: Any) -> Use:
        return Use(game.slot(1).thing, game.seat_in(self.player))


class PythonEffect(Step):
    phrase: Spoken
    targets: Group

    def do(self, game: Any) -> None:
        for word in words_of(type(game), "effect"):
            if word.wording == self.phrase.wording:
                for thing in copied(self.targets, game):
                    if isinstance(thing, word.classes):
                        getattr(game, word.method)(
                            self.phrase.use(game), *_arguments(word.holes, self.phrase, game, thing)
                        )


class PythonCondition(Test):
    phrase: Spoken

    def holds(self, game: Any) -> bool:
        for word in words_of(type(game), "condition"):
            if word.wording == self.phrase.wording:
                return bool(
                    getattr(game, word.method)(
                        self.phrase.use(game), *_arguments(word.holes, self.phrase, game, None)
                    )
                )
        return False


class PythonTarget(Group):
    phrase: Spoken

    def members(self, game: Any) -> list[Any]:
        found: list[Record] = []
        for word in words_of(type(game), "target"):
            if word.wording == self.phrase.wording:
                found.extend(
                    getattr(game, word.method)(
                        self.phrase.use(game), *_arguments(word.holes, self.phrase, game, None)
                    )
                )
        return found


def _arguments(holes: tuple[Hole, ...], phrase: Spoken, game: Any, thing: Any) -> tuple[Any, ...]:
    """Recursion lets the compiler know the type of each."""
    if not holes:
        return ()
    value = thing if holes[0].cls is Record else value_of(phrase.numbers[holes[0].at], game)
    return (value,) + _arguments(holes[1:], phrase, game, thing)  # noqa: RUF005
