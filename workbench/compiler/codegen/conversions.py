"""Converting a value to a wider or a declared type."""

from collections import defaultdict
from dataclasses import replace

from workbench.compiler.codegen import collections, flow, records, refusals, type_changes, values
from workbench.compiler.codegen.function import Function, Value
from workbench.compiler.diagnostics import WRONG_TYPE, Unsupported
from workbench.compiler.types import (
    BOOL,
    FLOAT,
    GAME,
    INT,
    LOG_TEXT,
    NEVER,
    NONE,
    STR,
    Bound,
    Items,
    Member,
    OneOf,
    Parts,
    Ref,
    Type,
    are_alike,
    inner_types,
    is_tuple,
)


def may_become(source: Type, target: Type) -> bool:
    match source, target:
        case _ if source is NEVER:
            return True
        case OneOf(), _:
            return any(may_become(variant, target) for variant in source.variants)
        case _, OneOf():
            return any(may_become(source, variant) for variant in target.variants)
        case Ref(), Ref():
            return issubclass(source.cls, target.cls) or issubclass(target.cls, source.cls)
        case _, Ref():
            return source in (NONE, GAME)
        case Items(), Items():
            return are_alike(source, target) and (
                source.item == target.item or may_become(source.item, target.item)
            )
        case Parts(), Items():
            return (
                is_tuple(source)
                and target.kind is tuple
                and all(may_become(part, target.item) for part in source.parts)
            )
        case Parts(), Parts():
            fits = target.cls is source.cls or (target.cls is tuple and is_tuple(source))
            return fits and _parts_may_become(source, target)
        case Bound(), Bound():
            return replace(source, parts=target.parts) == target and _parts_may_become(source, target)
        case Member(), _ if target in (INT, FLOAT, STR):
            return issubclass(source.enum, str if target is STR else int)
    widenings = ((BOOL, INT), (BOOL, FLOAT), (INT, FLOAT), (STR, LOG_TEXT))
    return source == target or (source, target) in widenings


def _parts_may_become(source: Parts | Bound, target: Parts | Bound) -> bool:
    return len(source.parts) == len(target.parts) and all(map(may_become, source.parts, target.parts))


def convert(function: Function, value: Value, target: Type) -> Value:
    """The same value as another type. Where only some of its values would fit, the others fail in play."""
    source = value.type
    if source is target or source == target:
        return Value(target, value.words)
    if source is NEVER:
        return values.padded(function, target, ())
    if not may_become(source, target):
        raise _mismatch(function, source, target)
    if not isinstance(source, OneOf | Ref) and not isinstance(target, OneOf | Ref):
        type_changes.record(function, source, target)
    match source, target:
        case OneOf(), _:
            return Value(
                target, flow.split(function, value, lambda one: _narrowed(function, one, target)).words
            )
        case _, OneOf():
            fitting = [variant for variant in target.variants if may_become(source, variant)]
            variant = source if source in fitting else fitting[0]
            return values.padded(
                function,
                target,
                (str(target.variants.index(variant)), *convert(function, value, variant).words),
            )
        case _, Ref():
            return _as_reference(function, value, target)
        case Items(), Items():
            collections.widen(function, source, target.item)
            return Value(target, value.words)
        case Parts(), Items():
            return collections.filled(function, target, values.parts_of(function, value))
        case _ if isinstance(target, Parts | Bound):
            pairs = zip(values.parts_of(function, value), target.parts, strict=True)
            return Value(target, values.words_of([convert(function, part, kind) for part, kind in pairs]))
        case Member(), _:
            return convert(function, values.unwrapped(function, value), target)
    return (
        values.from_double(function, values.as_exact_double(function, value))
        if target is FLOAT
        else values.padded(function, target, value.words)
    )


def _narrowed(function: Function, value: Value, target: Type) -> Value:
    if not may_become(value.type, target):
        if LOG_TEXT in inner_types(value.type):
            raise refusals.log_text_is_read(function.layouts)
        function.fail(WRONG_TYPE)
    return convert(function, value, target)


def _as_reference(function: Function, value: Value, target: Ref) -> Value:
    if value.type is NONE:
        return Value(target, ("0",))
    if value.type is GAME:
        value = values.game_address(function)
    assert isinstance(value.type, Ref)
    if not issubclass(value.type.cls, target.cls):
        fits = records.is_instance(function, value, (target.cls, type(None)))
        function.fail_if(function.get(f"icmp eq i64 {fits.word}, 0"), WRONG_TYPE)
    return Value(target, value.words)


def _mismatch(function: Function, source: Type, target: Type) -> Exception:
    if LOG_TEXT in inner_types(source):
        return refusals.log_text_is_read(function.layouts)
    if isinstance(source, Items) and source.kind is defaultdict:
        return Unsupported(
            f"a {source} is stored where {target} is declared",
            "Declare it as in defaultdict[str, int], and make it with that type: defaultdict(int)",
        )
    if isinstance(source, Items) and source.constant:
        return Unsupported(
            "a list or dict from outside the game is stored in it", "Store a copy: list(...) or dict(...)"
        )
    cure = (
        f"Declare it as `{target} | None`"
        if source is NONE
        else "Change the declared type, or convert the value"
    )
    return Unsupported(f"{source} is stored where {target} is declared", cure)
