"""The built-in functions that depend on a value's type, and so are not in the runtime."""

from collections.abc import Callable

from workbench.compiler.codegen import (
    attributes,
    collections,
    comparisons,
    flow,
    records,
    special,
    type_changes,
    values,
)
from workbench.compiler.codegen.function import Function, Value, boolean, number
from workbench.compiler.codegen.program import MISSING
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.registers import LENGTH
from workbench.compiler.runtime import numbers, text
from workbench.compiler.types import (
    FLOAT,
    GAME,
    INT,
    NONE,
    NUMBERS,
    Bound,
    Items,
    Known,
    Parts,
    Ref,
    python_class,
)

_ZERO = number(0)


def _len(function: Function, things: Value) -> Value:
    things = values.unwrapped(function, things)
    kind = things.type
    if length := special.call(function, things, "__len__"):
        return length
    if isinstance(kind, Parts):
        return number(len(kind.parts))
    if isinstance(kind, Items):
        return number(collections.header(function, things, LENGTH))
    if isinstance(kind, Known) and hasattr(kind.value, "__members__"):
        return number(len(kind.value))
    if kind is NONE or kind in NUMBERS or isinstance(kind, Bound):
        function.fail(f"TypeError: object of type '{python_class(kind).__name__}' has no len()")
    raise Unsupported(f"len() is used on {kind}", "Use it on a list, a tuple, a dict, a set or a text")


def _isinstance(function: Function, value: Value, classes: Value) -> Value:
    return records.is_instance(function, value, values.as_python(function, classes))


def _callable(function: Function, value: Value) -> Value:
    if isinstance(value.type, Bound):
        return boolean(value.type.role in ("method", "closure"))
    return boolean(isinstance(value.type, Known) and callable(value.type.value))


def _attribute_name(function: Function, name: Value) -> str:
    if not (name.words and name.word in function.program.texts):
        raise Unsupported("the name of a field is chosen in play", "Keep those values in a dict, by name")
    return function.program.texts[name.word]


def _getattr(function: Function, owner: Value, name: Value, default: Value | None = None) -> Value:
    return attributes.read(function, owner, _attribute_name(function, name), default)


def _hasattr(function: Function, owner: Value, name: Value) -> Value:
    found = _getattr(function, owner, name, Value(Known(MISSING)))
    return flow.split(function, found, lambda one: boolean(one.type != Known(MISSING)))


def _setattr(function: Function, owner: Value, name: Value, value: Value) -> None:
    attributes.write(function, owner, _attribute_name(function, name), value)


def _type(function: Function, value: Value) -> Value:
    def of_exact(one: Value) -> Value:
        return Value(Known(function.layouts.rules if one.type is GAME else python_class(one.type)))

    if function.routine.by_designer:
        type_changes.check(function, value.type, lambda original: True)
    return records.each_class(function, value, of_exact) if isinstance(value.type, Ref) else of_exact(value)


def _bool(function: Function, value: Value = _ZERO) -> Value:
    return comparisons.truth(function, value)


def _float(function: Function, value: Value = _ZERO) -> Value:
    if python_class(value.type) is not str:
        return number_as_float(function, value)
    if not (value.words and value.word in function.program.texts):
        raise Unsupported(
            "float() reads a text", "Keep it in a number column, or use int() for whole numbers"
        )
    try:
        return values.constant(function, float(values.as_python(function, value)))  # such as float("inf")
    except ValueError as error:
        function.fail(f"ValueError: {error}")


def number_as_float(function: Function, value: Value) -> Value:
    return values.from_double(function, values.as_double(function, _number(function, value)))


def _int(function: Function, value: Value = _ZERO) -> Value:
    if issubclass(python_class(value.type), str):
        return function.call_python(text.parsed_int, values.unwrapped(function, value))
    value = _number(function, value)
    return function.call_python(numbers.whole_part, value) if value.type is FLOAT else Value(INT, value.words)


def _number(function: Function, value: Value) -> Value:
    value = values.unwrapped(function, value)
    if isinstance(value.type, Known):
        raise Unsupported(f"{value.type} is turned into a number", "Keep it as an int or a float")
    if value.type not in NUMBERS:
        function.fail(f"TypeError: a number is wanted, not {value.type}")
    return value


WRITERS: dict[object, Callable[..., Value | None]] = {
    bool: _bool,
    callable: _callable,
    float: _float,
    getattr: _getattr,
    hasattr: _hasattr,
    int: _int,
    isinstance: _isinstance,
    len: _len,
    setattr: _setattr,
    type: _type,
}
