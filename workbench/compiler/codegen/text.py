"""Text made in play. It is only built if the rules read it, but a mistake in making it fails either way."""

import ast
from contextlib import suppress
from typing import Any

from workbench.compiler.codegen import flow, refusals, type_changes, values
from workbench.compiler.codegen.function import NOTHING, Function, Value, boolean, number
from workbench.compiler.diagnostics import UNBUILT_TEXT, Unsupported
from workbench.compiler.runtime import text
from workbench.compiler.types import (
    BOOL,
    FLOAT,
    INT,
    LETTERS,
    LOG_TEXT,
    NONE,
    STR,
    Items,
    Member,
    OneOf,
    Parts,
    Type,
    inner_types,
    is_tuple,
    python_class,
)

_SAMPLES: dict[Type, object] = {INT: 1, FLOAT: 1.0, BOOL: True, STR: "a", LOG_TEXT: "a", NONE: None}


def f_string(function: Function, node: ast.JoinedStr, *, only_for_the_log: bool = False) -> Value:
    builds, parts = function.layouts.builds_text and not only_for_the_log, []
    for part in node.values:
        if not isinstance(part, ast.FormattedValue):
            parts.append(function.evaluate(part) if builds else Value(LOG_TEXT))
            continue
        value = function.evaluate(part.value)
        with function.within(function.scope, part):
            if isinstance(part.format_spec, ast.JoinedStr):
                _check_format(function, value if part.conversion < 0 else Value(LOG_TEXT), part.format_spec)
            is_plain = builds and part.format_spec is None and part.conversion in (-1, ord("s"))
            parts.append(formatted(function, value) if is_plain else Value(LOG_TEXT))
    if not builds or any(part.type is LOG_TEXT for part in parts):
        return Value(LOG_TEXT)
    return function.call_python(text.Str.join, values.constant(function, ""), values.tuple_of(parts))


def _check_format(function: Function, value: Value, spec: ast.JoinedStr) -> None:
    """Try the format on a sample of the value's type."""
    sample_spec = ""
    for part in spec.values:
        if isinstance(part, ast.Constant):
            sample_spec += str(part.value)
        elif isinstance(part, ast.FormattedValue) and function.evaluate(part.value).type is INT:
            sample_spec += "1"
        else:
            raise Unsupported("a format is chosen in play", "Write it out, as in {gold:>3}")

    def check(one: Value) -> Value:
        try:
            format(_sample(one.type), sample_spec)
        except (TypeError, ValueError) as error:
            type_changes.check(function, one.type, lambda original: True)
            function.fail(f"{type(error).__name__}: {error}")
        return NOTHING

    flow.split(function, value, check)


def check_template(function: Function, template: Value, given: Value, named: Value) -> None:
    """Refuse `template.format(...)`, or `template % given` if `named` is None, unless it cannot fail."""
    problem = "it is not written out"
    choices = max(
        (len(kind.variants) for kind in inner_types(given.type) if isinstance(kind, OneOf)), default=1
    )
    with suppress(Unsupported):
        written = values.as_python(function, template)
        try:
            for choice in range(choices):
                samples = _sample(given.type, choice)
                if named.type is NONE:
                    _ = written % samples
                    continue
                pairs = [values.parts_of(function, pair) for pair in values.parts_of(function, named)]
                written.format(*samples, **{values.as_python(function, k): _sample(v.type) for k, v in pairs})
            return
        except Exception as error:
            problem = str(error)
    raise Unsupported(f"this template may fail ({problem})", "Use an f-string")


def _sample(kind: Type, choice: int = 0) -> Any:
    match kind:
        case OneOf():
            return _sample(kind.variants[choice % len(kind.variants)], choice)
        case Member():
            return next(iter(kind.enum))
        case Parts() if is_tuple(kind):
            return tuple(_sample(part, choice) for part in kind.parts)
        case Items():
            return kind.kind()
    if kind not in _SAMPLES and any("__format__" in vars(cls) for cls in python_class(kind).__mro__[:-1]):
        raise Unsupported(f"{kind} is given a format", "Format one of its fields")
    return _SAMPLES.get(kind, object())


def formatted(function: Function, value: Value) -> Value:
    """`str(value)`. Floats, records and collections are only made into text for the log."""

    def of_one(one: Value) -> Value:
        kind = one.type
        if kind is STR:
            return one
        if kind is NONE:
            return values.constant(function, "None")
        if kind is BOOL or isinstance(kind, Member):
            options = list(kind.enum) if isinstance(kind, Member) else [False, True]
            return values.look_up(function, one.word, list(map(str, options)))
        if kind is INT and function.layouts.builds_text:
            type_changes.check(function, kind, lambda original: original is bool)
            return function.call_python(text.digits_of, one)
        return Value(LOG_TEXT)

    return flow.split(function, value, of_one)


def is_built(function: Function, *texts: Value) -> Value:
    if not texts:
        return boolean(function.layouts.builds_text)

    def of_first(first: Value) -> Value:
        _check_is_text(function, first)
        rest = is_built(function, *texts[1:])
        return boolean(False) if first.type is LOG_TEXT else rest

    return flow.split(function, texts[0], of_first)


def letters(function: Function, value: Value) -> Value:
    _check_is_text(function, value)
    if value.type is LOG_TEXT or not function.layouts.builds_text:
        raise refusals.log_text_is_read(function.layouts)
    return Value(LETTERS, values.unwrapped(function, value).words[1:])


def told_code(function: Function, value: Value) -> Value:
    if value.type is LOG_TEXT:
        function.fail(UNBUILT_TEXT)
    return code(function, value)


def code(function: Function, value: Value) -> Value:
    if value.type is LOG_TEXT:
        raise refusals.log_text_is_read(function.layouts)
    return number(values.unwrapped(function, value).word)


def _check_is_text(function: Function, value: Value) -> None:
    if not issubclass(python_class(value.type), str):
        function.fail(f"TypeError: text is wanted, not {value.type}")
