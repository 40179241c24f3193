"""msgspec.json, on the standard library's."""

import json
from typing import Any

from msgspec import MsgspecError, convert, to_builtins


def encode(value: Any, order: str | None = None) -> bytes:
    text = json.dumps(to_builtins(value), ensure_ascii=False, separators=(",", ":"), sort_keys=bool(order))
    return text.encode(errors="replace")


def decode(data: bytes, type: Any = Any) -> Any:
    try:
        return convert(json.loads(data), type)
    except ValueError as error:
        raise MsgspecError(str(error)) from None
