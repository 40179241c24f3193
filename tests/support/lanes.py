"""Run a snippet of Python on both lanes, without the referee or bots, which take seconds to compile.

A snippet is the body of a function of `self`, a `SnippetGame`. It starts with `n`, a die roll, `xs` and `ys`,
lists of 4 to 7 digits, and `name`, one of `NAMES`. What it returns or passes to `self.note` is compared.
"""

import linecache
import textwrap
from pathlib import Path
from typing import NamedTuple

import numpy as np
from snippet_game import SnippetGame

import workbench as wb
from workbench.compiler import machine
from workbench.compiler.codegen import module
from workbench.compiler.diagnostics import Note, Unsupported
from workbench.compiler.layouts import Layouts
from workbench.compiler.runtime.entries import Request
from workbench.compiler.runtime.event_counter import EventCounter
from workbench.designs.errors import RuleError
from workbench.engine import referee, watchdog

_PREAMBLE = """\
import bisect, collections, dataclasses, functools, heapq, itertools, math, operator, random, statistics
from snippet_game import *
from workbench.compiler.runtime import memory
from workbench.engine.referee import seed_dice
def entry(game, request):
    seed_dice(game, request.seed)
    game.deck = game.numbers() + game.numbers()
    game.note(snippet(game, game.roll(6), game.numbers(), game.numbers(), NAMES[game.roll(6) - 1]))
    if COMPILED:
        memory._collect()
    game.note((game.gold, game.ratio, game.word, game.deck, game.stock, game.roll(1000)))
    request.numbers[0] = game.checksum
def snippet(self, n, xs, ys, name):
"""
FIRST_LINE = _PREAMBLE.count("\n") + 1
LIMIT = "beyond the compiled lane"


class Outcome(NamedTuple):
    """For each seed, a checksum or the name of the error."""

    plain: list[int | str]
    compiled: list[int | str]
    refusal: Note | None = None


def read_snippets(path):
    """Snippets are separated by blank lines. Each starts with a comment, its title."""
    blocks = [block.partition("\n") for block in Path(path).read_text(encoding="utf-8").strip().split("\n\n")]
    return {title.removeprefix("# "): code for title, _, code in blocks}


def run_on_both_lanes(code, seeds=range(12), optimised=False):
    source = _PREAMBLE + textwrap.indent(code, "    ") + "\n"
    file = f"<snippet {hash(source)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    names = {"__name__": "snippet", "COMPILED": False}
    exec(compile(source, file, "exec"), names)
    entry, snapshot = names["entry"], wb.load(SnippetGame)._snapshot
    plain = [_run_plain(entry, referee.new_game(snapshot, 0), seed) for seed in seeds]
    names["COMPILED"] = True
    try:
        built = _build(entry, optimised)
    except Unsupported as refusal:
        return Outcome(plain, [], refusal.note)
    return Outcome(
        plain, [_run_compiled(built, entry, referee.new_game(snapshot, 0), seed) for seed in seeds]
    )


def _run_plain(entry, game, seed):
    request = Request(seed=seed, numbers=[0])
    try:
        entry(game, request)
    except Exception as error:
        return "UnboundLocalError" if isinstance(error, NameError) else type(error).__name__
    return request.numbers[0]


def _build(entry, optimised):
    code = machine.Code(module.translate(Layouts(SnippetGame, EventCounter), (), (entry,)), [])
    if optimised:
        code.wait_until_optimised()
    return code


def _run_compiled(code, entry, game, seed):
    request = Request(seed=seed, numbers=np.zeros(1, np.int64))
    try:
        machine.Machine(code, np.empty(4 * code.area, np.int64)).run(entry, game, request, watchdog.never)
    except RuleError as error:
        return LIMIT if error.is_a_limit else error.problem.partition(":")[0]
    return int(request.numbers[0])
