"""A move is the number of its kind, then the words of its action and arguments."""

from collections.abc import Callable
from functools import partial
from types import FunctionType

from workbench.compiler.codegen import data_classes, flow, refusals, values
from workbench.compiler.codegen.function import Function, Unreachable, Value
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.types import FLOAT, LOG_TEXT, MOVE, STR, Bound, Items, Known, Parts, Type, inner_types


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
        for part in inner_types(whole.type):
            if part is LOG_TEXT:
                raise refusals.log_text_is_read(function.layouts)
            if part is MOVE or (isinstance(part, Bound) and part.role != "method"):
                raise Unsupported(f"a Move holds {part}", "Pass a number, an Enum or a list instead")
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
    return all(is_its_words(function, part) for part in parts)


def is_its_words(function: Function, kind: Type) -> bool:
    """Whether values of this type are equal only if their words are, given that this holds for their parts."""
    if isinstance(kind, Items) or kind is FLOAT or (kind is STR and function.layouts.builds_text):
        return False
    return not data_classes.classes_in(function, kind)
