"""A designer's dataclasses. They are stored as records, and compared by their fields."""

import dataclasses
import inspect
from typing import Any

from workbench.compiler.codegen import records, values
from workbench.compiler.codegen.function import NOTHING, Function, Value
from workbench.compiler.diagnostics import Unsupported
from workbench.compiler.types import Ref, Type, is_data_class, python_class
from workbench.designs.errors import is_designers


def options_of(cls: Any) -> Any:
    """The arguments of its decorator: `eq`, `order` and `frozen`."""
    return cls.__dataclass_params__


def classes_in(function: Function, kind: Type) -> list[type]:
    """The dataclasses that a value of this type may have."""
    return list(filter(is_data_class, function.layouts.classes_of(kind))) if isinstance(kind, Ref) else []


def construct(function: Function, cls: Any, arguments: list[Value], named: dict[str, Value]) -> Value:
    fields, signature = {field.name: field for field in dataclasses.fields(cls)}, inspect.signature(cls)
    if is_designers(cls.__init__.__code__.co_filename) or signature.parameters.keys() - fields.keys():
        raise Unsupported(f"{cls.__name__} has its own __init__ or an InitVar", "Give it plain fields")
    try:
        given = dict(signature.bind(*arguments, **named).arguments)
    except TypeError:
        raise Unsupported(
            f"{cls.__name__} is given the wrong fields", f"It takes: {', '.join(signature.parameters)}"
        ) from None
    for name, field in fields.items():
        if name not in given and field.default is not dataclasses.MISSING:
            given[name] = values.constant(function, field.default)
        elif name not in given and field.default_factory is not dataclasses.MISSING:
            with function.within(function.scope, name):
                given[name] = function.call_python(field.default_factory)
    record = records.allocate(function, cls, given)
    if hasattr(cls, "__post_init__"):
        function.call_python(cls.__post_init__, record)
    return record


def replaced(function: Function, record: Value, changes: dict[str, Value]) -> Value:
    def of_class(exact: Value) -> Value:
        cls: Any = python_class(exact.type)
        if not is_data_class(cls):
            function.fail("TypeError: replace() should be called on dataclass instances")
        kept = [field.name for field in dataclasses.fields(cls) if field.init and field.name not in changes]
        given = {name: records.read(function, exact, name, None) for name in kept}
        return construct(function, cls, [], given | changes)

    if not isinstance(record.type, Ref):
        raise Unsupported(
            f"replace() is used on {record.type}", "Make the dataclass frozen, or make it in play"
        )
    return records.each_class(function, record, of_class)


def compared_fields(function: Function, record: Value) -> Value:
    cls: Any = python_class(record.type)
    if not (is_data_class(cls) and options_of(cls).eq):
        return NOTHING
    names = [field.name for field in dataclasses.fields(cls) if field.compare]
    return values.tuple_of([records.read(function, record, name, None) for name in names])
