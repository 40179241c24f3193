"""Calls of the learned bot's arithmetic, which `compiler.vector_code` defines."""

from collections.abc import Callable
from functools import partial

from workbench.bots.learned import network, vectors
from workbench.compiler.codegen import collections, values
from workbench.compiler.codegen.function import Function, Value
from workbench.compiler.registers import DATA
from workbench.compiler.types import FLOAT, Items


def _call(name: str, function: Function, *arguments: Value) -> Value | None:
    def operand(value: Value) -> str:
        if isinstance(value.type, Items):
            return f"ptr {function.pointer(collections.header(function, value, DATA), 0)}"
        return f"double {values.as_double(function, value)}" if value.type is FLOAT else f"i64 {value.word}"

    function.program.uses_vectors = True
    call = f"@{name}({', '.join(map(operand, arguments))})"
    if name == "dot":
        return values.from_double(function, function.get(f"call fastcc double {call}"))
    function.do(f"call fastcc void {call}")
    return None


_FUNCTIONS = (
    vectors.sum_terms,
    vectors.sum_terms_back,
    vectors.centre,
    vectors.centre_back,
    vectors.multiply,
    vectors.multiply_back,
    vectors.dot,
    vectors.dot_back,
)
WRITERS: dict[object, Callable[..., Value | None]] = {
    network.network_of: lambda function, given, game: given,
    **{python: partial(_call, python.__name__) for python in _FUNCTIONS},
}
