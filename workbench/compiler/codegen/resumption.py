"""Translate a generator as a function that returns at each `yield`, and goes on from there when called again."""

import re
from collections.abc import Callable

from workbench.compiler.codegen import flow, values
from workbench.compiler.codegen.function import NOTHING, Block, Edge, Function, Value, number
from workbench.compiler.codegen.iterators import FINISHED, FRAME, STATE, UNSTARTED
from workbench.compiler.runtime import memory

_TEMPORARY = re.compile(r"%t\d+")
_PHI_OPERAND = re.compile(r"\[(%t\d+), %(\w+)\]")
_LABEL = re.compile(r"label %(b\d+)")
_FRAME_SIZE = "FRAME_SIZE"


def translate_body(function: Function, handle: str, give: Callable[[Value], None]) -> None:
    """The function returns, through `give`, a tuple of the next value, or None at the end."""
    function.reuses_bits = False  # only words can be kept in the frame
    state_pointer, frame_pointer = function.pointer(handle, STATE), function.pointer(handle, FRAME)
    (state,) = function.load(state_pointer, 1, "")
    function.store(state_pointer, [str(FINISHED)], "")
    unstarted, started = function.fork(function.get(f"icmp eq i64 {state}, {UNSTARTED}"))
    flow.merge(function, unstarted)
    size = function.get(f"add i64 0, {_FRAME_SIZE}")
    function.store(frame_pointer, function.call_python(memory.allocate, number(size)).words, "")
    flow.merge(function, started + function.leave())
    frame = function.pointer(function.load(frame_pointer, 1, "")[0], 0)
    ((dispatch, variables),) = function.leave()
    entry_blocks = len(function.blocks)
    finished, entries = function.new_block(), [function.new_block()]

    def pause(value: Value) -> None:
        entries.append(resumed := function.new_block())
        function.store(state_pointer, [str(len(entries) - 1)], "")
        after = function.variables.copy()
        give(values.tuple_of([value]))
        function.enter(Edge(resumed, after))

    function.scope.on_yield, function.scope.on_return = pause, lambda _: give(NOTHING)
    function.enter(Edge(finished, {}))
    give(NOTHING)
    function.enter(Edge(entries[0], variables))
    function.translator.body(function)

    function.enter(Edge(dispatch, {}))
    cases = " ".join(f"i64 {at}, label %{block.label}" for at, block in enumerate(entries))
    function.close(f"switch i64 {state}, label %{finished.label} [{cases}]")
    body = function.blocks[entry_blocks:]
    saved = _live_at(entries[1:], body)
    _move_to_frame(function, body, frame, {name: slot for slot, name in enumerate(saved)})
    for block in function.blocks[:entry_blocks]:
        block.lines = [line.replace(_FRAME_SIZE, str(len(saved))) for line in block.lines]


def _defined_by(line: str) -> str:
    return line.partition(" = ")[0] if line.startswith("%") else ""


def _phi_operands(blocks: list[Block]) -> dict[str, set[str]]:
    """For each block's label, the temporaries that phi instructions take from its end."""
    taken: dict[str, set[str]] = {block.label: set() for block in blocks}
    for block in blocks:
        for name, label in _PHI_OPERAND.findall("".join(block.lines)):
            taken[label].add(name)
    return taken


def _live_at(entries: list[Block], blocks: list[Block]) -> list[str]:
    """The temporaries of `blocks` that can be read, starting from any of `entries`, before they are set."""
    defined = {block.label: set(map(_defined_by, block.lines)) for block in blocks}
    successors = {block.label: _LABEL.findall("".join(block.lines[-1:])) for block in blocks}
    live = _phi_operands(blocks)
    for block in blocks:
        read = _TEMPORARY.findall(" ".join(line for line in block.lines if " = phi " not in line))
        live[block.label] = live[block.label].union(read) - defined[block.label]
    changed = True
    while changed:
        changed = False
        for label in reversed(live):
            later = set().union(*(live.get(each, ()) for each in successors[label])) - defined[label]
            changed |= not later <= live[label]
            live[label] |= later
    needed = set().union(*(live[block.label] for block in entries))
    return sorted(needed & set().union(*defined.values()))


def _move_to_frame(function: Function, blocks: list[Block], frame: str, slots: dict[str, int]) -> None:
    """Store each temporary of `slots` when it is set, and load it again wherever it is read."""

    def address(name: str, lines: list[str]) -> str:
        lines.append(f"{(pointer := function.fresh())} = getelementptr i64, ptr {frame}, i64 {slots[name]}")
        return pointer

    def save(name: str, lines: list[str]) -> None:
        if name in slots:
            lines.append(f"store i64 {name}, ptr {address(name, lines)}")

    def loaded(name: str, lines: list[str]) -> str:
        if name not in slots:
            return name
        lines.append(f"{(copy := function.fresh())} = load i64, ptr {address(name, lines)}")
        return copy

    def rewritten(block: Block) -> list[str]:
        lines = [
            _PHI_OPERAND.sub(lambda found: f"[{loaded(found[1], ends[found[2]])}, %{found[2]}]", line)
            for line in block.lines
            if " = phi " in line
        ]
        rest = block.lines[len(lines) :]
        for phi in list(lines):
            save(_defined_by(phi), lines)
        for line in rest:
            name = _defined_by(line)
            lines.append(name + _TEMPORARY.sub(lambda found: loaded(found[0], lines), line[len(name) :]))
            save(name, lines)
        return lines

    ends: dict[str, list[str]] = {block.label: [] for block in blocks}
    for block in blocks:
        block.lines = rewritten(block)
    for block in blocks:
        block.lines[-1:-1] = ends[block.label]
