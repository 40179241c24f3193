"""Translate a game and its bots into one module of assembly."""

from typing import Any

from workbench.bots.learned.network import Network
from workbench.bots.learned.self_play import Learner, PastSelf
from workbench.bots.solved.cfr import Regrets
from workbench.bots.solved.chance import Chance
from workbench.bots.solved.strategy import Strategy
from workbench.bots.solved.tree import Tree
from workbench.compiler import registers, vector_code
from workbench.compiler.codegen import (
    calls,
    conversions,
    expressions,
    instances,
    records,
    refusals,
    statements,
    type_changes,
)
from workbench.compiler.codegen.function import Translator
from workbench.compiler.codegen.program import Program
from workbench.compiler.diagnostics import Note, Unsupported
from workbench.compiler.layouts import Layouts
from workbench.compiler.runtime.entries import ENTRIES, CompiledAgent, Request
from workbench.compiler.runtime.event_counter import EventCounter
from workbench.compiler.translation import Translation
from workbench.compiler.types import GAME, Ref
from workbench.designs.rules import schema_of
from workbench.engine.agents import Agent
from workbench.engine.hidden_values import ValueTable
from workbench.engine.likelihoods import Likelihoods
from workbench.engine.probes import Probe
from workbench.engine.probes.ablation import Ablation
from workbench.engine.probes.recorder import Recorder
from workbench.engine.probes.steering import Steerer
from workbench.kit.clauses import Ability, Clause, Phrase, Step
from workbench.kit.dice import Dice
from workbench.kit.rulebook.game import RulebookGame, data_classes

_MOST_PASSES = 40
_TRANSLATOR = Translator(
    expressions.evaluate, statements.assign, statements.body, calls.call, conversions.convert
)

_C_FUNCTIONS = ("cos", "exp", "log", "log10", "log2", "sin", "tanh")
_PREAMBLE = f"""
declare {{i64, i1}} @llvm.sadd.with.overflow.i64(i64, i64)
declare {{i64, i1}} @llvm.ssub.with.overflow.i64(i64, i64)
declare {{i64, i1}} @llvm.smul.with.overflow.i64(i64, i64)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare i1 @llvm.expect.i1(i1, i1)
declare i64 @llvm.ctpop.i64(i64)
declare double @llvm.sqrt.f64(double)
declare double @llvm.rint.f64(double)
declare double @llvm.floor.f64(double)
declare double @llvm.fma.f64(double, double, double)
declare double @pow(double, double) nobuiltin
declare double @atan2(double, double) nobuiltin
{"".join(f"declare double @{name}(double) nobuiltin " for name in _C_FUNCTIONS)}

define internal fastcc void @fail(ptr %machine, i64 %site) alwaysinline {{
  %fault = getelementptr i64, ptr %machine, i64 {registers.FAULT}
  store i64 %site, ptr %fault
  ret void
}}

define internal fastcc void @blame(ptr %machine, i64 %site) alwaysinline {{
  %blame = getelementptr i64, ptr %machine, i64 {registers.BLAME}
  %inner = load i64, ptr %blame
  %first = icmp eq i64 %inner, 0
  %innermost = select i1 %first, i64 %site, i64 %inner
  store i64 %innermost, ptr %blame
  ret void
}}

!0 = !{{!"memory"}}
!1 = !{{!"branch_weights", i32 1, i32 2000}}
"""

_EXPORT = """
define i64 @{name}(ptr %machine, i64 %request) {{
  %here = alloca i64
  %depth = ptrtoint ptr %here to i64
  %deepest = sub i64 %depth, 700000
  %floor = getelementptr i64, ptr %machine, i64 {floor}
  store i64 %deepest, ptr %floor
  %returned = call fastcc {{i1}} {instance}(ptr %machine, i64 %request)
  %raised = extractvalue {{i1}} %returned, 0
  %status = zext i1 %raised to i64
  ret i64 %status
}}
"""


def translate(layouts: Layouts, bots: tuple[Agent, ...], exported: tuple[Any, ...] = ENTRIES) -> Translation:
    """A bot that cannot be compiled is left out. Rules that cannot raise Unsupported."""
    try:
        return _translate(layouts, bots, exported)
    except refusals.NeedsText:
        return _translate(Layouts(layouts.rules, EventCounter, builds_text=True), bots, exported)


def _translate(layouts: Layouts, bots: tuple[Agent, ...], exported: tuple[Any, ...]) -> Translation:
    rules, program = layouts.rules, Program(layouts, list(bots))
    schema = schema_of(rules)
    for cls in (
        rules,
        schema.player,
        schema.settings,
        *schema.sheets.values(),
        Dice,
        EventCounter,
        CompiledAgent,
        Request,
        Probe,
        Recorder,
        Ablation,
        Steerer,
        ValueTable,
        Likelihoods,
        Network,
        Learner,
        PastSelf,
        Strategy,
        Tree,
        Chance,
        Regrets,
    ):
        records.check_is_ordinary(cls)
        program.class_number(cls)
    for cls in (Ability, Clause, Step, Phrase, *(data_classes() if issubclass(rules, RulebookGame) else ())):
        program.class_number(cls)
    bot_notes: dict[int, Note] = {}
    for _ in range(_MOST_PASSES):
        facts_learnt = program.facts_learnt
        program.begin_pass()
        entries = {
            entry.__name__: instances.instance_of(
                program, _TRANSLATOR, program.routine(entry), {"game": GAME, "request": Ref(Request)}
            )
            for entry in exported
        }
        if facts_learnt != program.facts_learnt:
            continue
        notes = [note for instance in program.instances.values() for note in instance.notes]
        if not (notes := type_changes.applicable(program, notes)):
            exports = [
                _EXPORT.format(name=name, instance=instance.name, floor=registers.STACK_FLOOR)
                for name, instance in entries.items()
            ]
            assembly = "\n".join([*_definitions(program), *exports])
            return Translation(
                assembly, program.layouts, list(program.sites), program.events, bot_notes, tuple(entries)
            )
        for note in notes:
            blamed = [at for at, bot in enumerate(bots) if bot.function in note.callers]
            if not blamed:
                raise note
            bot_notes.setdefault(blamed[0], note.note)
            program.bots[blamed[0]] = None
    raise Unsupported("the types in these rules never settle", "Keep each variable and list to one type")


def _definitions(program: Program) -> list[str]:
    return [
        _PREAMBLE,
        vector_code.assembly() if program.uses_vectors else "",
        *(f"{name} = private unnamed_addr constant {contents}" for contents, name in program.tables.items()),
        *(instance.assembly for instance in program.instances.values()),
        *(
            f'!{at + 1} = !{{!"{at}", !0, i64 0}}\n!{at} = !{{!{at + 1}, !{at + 1}, i64 0}}'
            for at in program.tags.values()
        ),
    ]
