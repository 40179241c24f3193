"""The calls that a page may make to Python, and the checks on them."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, get_type_hints

import msgspec

from workbench.kit.errors import WorkbenchError

Handler = TypeVar("Handler", bound=Callable[..., Any])


def request(handler: Handler) -> Handler:
    """Let the page call this method. Its arguments are checked against its annotations first."""
    setattr(handler, "is_request", True)  # noqa: B010
    return handler


def dispatch(target: Any, message: dict[str, Any], buffers: Sequence[memoryview] = ()) -> object:
    name = str(message.get("request"))
    handler = (
        getattr(type(target), name, None)
        if target.only_requests is None or name in target.only_requests
        else None
    )
    if handler is None or not getattr(handler, "is_request", False):
        raise WorkbenchError("The page asked for something that this widget does not do. Reload it.")
    hints = get_type_hints(handler)
    del hints["return"]
    try:
        given = {**message.get("args", {}), **({"data": bytes(buffers[0])} if buffers else {})}
        arguments = {name: msgspec.convert(given.get(name), hint) for name, hint in hints.items()}
    except (msgspec.ValidationError, TypeError):
        raise WorkbenchError("The page sent a value of the wrong kind. Check what you typed.") from None
    return handler(target, **arguments)
