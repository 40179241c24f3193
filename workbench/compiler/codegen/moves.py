"""A move is the number of its kind, then the words of its action and arguments."""

from collections.abc import Callable
from functools import partial
from types import FunctionType

from workbench.compiler.codegen import flow, values
from workbench.compiler.codegen.function import Function, Unreachable, Value
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.types import FLOAT, LOG_TEXT, MOVE, Bound, Items, Known, Parts, inner_types


def construct(function: Function, arguments: list[Value]) -> Value:
    def of_action(action: Value) -> Value:
        kind = action.type
        if isinstance(kind, Bound) and kind.role == "method":
            python = kind.routine.function
        elif isinstance(kind, Known) and isinstance(kind.value, FunctionType):
            python = kind.value
        else:
            raise Unsupported(f"the action of this Move is {kind}", "Use a method: Move(self.play, card)")
        whole = values.tuple_of([action, *arguments[1:]])
        assert isinstance(whole.type, Parts)
        if any(part in (MOVE, LOG_TEXT) for part in inner_types(whole.type)):
            raise Unsupported(
                "a Move holds another Move, or text made in play", "Pass a number or an Enum instead"
            )
        number, widest = function.program.move_kind(python, whole.type)
        return values.padded(function, MOVE, (str(number), *function.convert(whole, widest).words))

    if not arguments:
        raise Unsupported("this Move has no action", "Use a method: Move(self.play, card)")
    return flow.split(function, arguments[0], of_action)


def opened(function: Function, move: Value, use: Callable[[Value, Value], Value]) -> Value:
    """Apply `use` to the action and the arguments of whichever kind of move this is."""

    def open_as(kind: Parts) -> Value:
        action, *arguments = values.parts_of(function, Value(kind, move.words[1:]))
        return use(action, values.tuple_of(arguments))

    arms = [([number], partial(open_as, kind)) for number, kind in enumerate(function.layouts.moves.values())]
    if not arms:
        raise Unreachable
    return flow.cases(function, move.word, list(arms))


def equal_when_words_are(function: Function) -> bool:
    parts = [part for kind in function.layouts.moves.values() for part in inner_types(kind)]
    return not any(isinstance(part, Items) or part is FLOAT for part in parts)
