"""msgspec.structs, for the substitute of `Struct`."""

from typing import Any


def replace(struct: Any, /, **changes: object) -> Any:
    return type(struct)(**vars(struct) | changes)
