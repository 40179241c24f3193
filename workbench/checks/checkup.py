"""Every check of a design, each with a verdict in the designer's terms."""

import dis
import random
from collections.abc import Callable, Iterator
from types import CodeType, ModuleType
from typing import Literal, NamedTuple

from workbench.bots import available_bots, default_bot, seat_bots
from workbench.checks import conformance
from workbench.checks.conformance import ConformanceError
from workbench.compiler.fingerprint import Fingerprint
from workbench.designs import images, rules_page
from workbench.designs.errors import RuleError, quoted
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import legality, referee
from workbench.kit.errors import WorkbenchError, listing
from workbench.matches.recording import Recording
from workbench.simulation.batch import Job
from workbench.simulation.dispatch import Plan
from workbench.simulation.run import simulate

_GAMES = 200
_FIRST_GAMES = 4
_SEEDS = range(2)
_OUTSIDE_CHANCE = ("random", "secrets", "time", "datetime", "uuid", "numpy.random")
_PROMISES = {
    "Replays show the games as they were played": [conformance.replay_equals_play],
    "No piece is lost or doubled": [conformance.no_piece_lost_or_doubled],
    "Hidden things stay hidden": [
        conformance.nothing_hidden_shows,
        conformance.plans_do_not_show,
        conformance.information_is_exact,
    ],
    "The bots do not peek": [conformance.bots_do_not_peek, conformance.learned_does_not_peek],
}


class Verdict(NamedTuple):
    check: str
    status: Literal["ok", "note", "failed"]
    detail: str = ""

    def __str__(self) -> str:
        lines = [
            f"{self.status.upper() if self.status == 'failed' else self.status:<7}{self.check}",
            *self.detail.splitlines(),
        ]
        return "\n         ".join(lines)


def checkup(snapshot: DesignSnapshot, plan: Plan | None = None) -> Iterator[Verdict]:
    """It stops after a failure that would make the later checks meaningless."""
    recordings: list[Recording] = []
    basics: dict[str, Callable[[], str | None]] = {
        "The design is legal, and its cards can be drawn": lambda: _legal(snapshot),
        "Games run without an error, and come to an end": lambda: _runs_and_ends(snapshot, plan),
        "The same seed gives the same game": lambda: _repeats(snapshot, recordings),
    }
    for name, basic in basics.items():
        yield (verdict := _tried(name, basic))
        if verdict.status == "failed":
            return
    for name, promises in _PROMISES.items():
        yield _tried(name, lambda promises=promises: _kept(promises, recordings))  # type: ignore[misc]
    yield _tried("Compiled games are the same as plain ones", lambda: conformance.lanes_agree(snapshot))


def _tried(name: str, check: Callable[[], str | None]) -> Verdict:
    try:
        note = check()
    except WorkbenchError as error:
        return Verdict(name, "failed", str(error))
    return Verdict(name, "note" if note else "ok", note or "")


def _legal(snapshot: DesignSnapshot) -> str:
    legality.check_design(snapshot)
    for card in snapshot.cards:
        try:
            snapshot.rules.card_face(card)
        except Exception as error:
            raise ConformanceError(
                f"The face of {card} cannot be drawn. {RuleError.caused_by(error)}"
            ) from error
    problems = [(card, images.problem_with(name, folders)) for card, name, folders in snapshot.image_cells()]
    notes = [f"{snapshot.row_of(card)}: {text}" for card, text in problems if text]
    notes += [
        f"rules.md has {{{name}}}, which is no setting. Correct it."
        for name in rules_page.unknown_names(snapshot)
    ]
    return listing(notes, "things that will not show")


def _runs_and_ends(snapshot: DesignSnapshot, plan: Plan | None) -> str:
    """A few games come first, as each endless one takes long."""
    best, limit = default_bot(snapshot), snapshot.settings["round_limit"]
    shares = {}
    for bot in dict.fromkeys(["random", best]):
        for games in (_FIRST_GAMES, _GAMES):
            run = simulate(Job(snapshot, seat_bots(snapshot, bot)), games, plan)
            if run.interrupted:  # do not report a partial run as a full check
                raise KeyboardInterrupt
            for batch in run.batches:
                for at in (
                    (batch.winners == referee.UNFINISHED) & (batch.moves >= referee.MOVES_PER_ROUND)
                ).nonzero()[0]:
                    if batch.rounds[at] < int(limit):
                        raise ConformanceError(
                            f"A game made {referee.MOVES_PER_ROUND:,} moves in round {batch.rounds[at]} and was stopped. "
                            "Call begin_round() as each round starts and finish() as the game ends, and look for moves "
                            f"that can be repeated for ever. See it with design.play(seed={batch.first + at}, bots={bot!r})."
                        )
        shares[bot] = run.summary.unfinished / games
    said = f"{shares[best]:.0%} of {_GAMES} games between {best} bots were undecided after {limit} rounds."
    if min(shares.values()) > 0.9:
        raise ConformanceError(
            f"{said} Call finish() when someone wins, or decide such games in at_round_limit()."
        )
    return f"{said} Raise round_limit, or add something that forces an end." if shares[best] > 0.05 else ""


def _repeats(snapshot: DesignSnapshot, recordings: list[Recording]) -> None:
    bots = [bot.name for bot in available_bots(snapshot) if bot.choose is not None]
    recordings += [conformance.play_whole(snapshot, seed, bot) for seed in _SEEDS for bot in bots]
    try:
        _kept([conformance.same_seed_same_game], recordings)
    except ConformanceError as error:
        raise ConformanceError("\n".join([str(error), *_outside_chance(snapshot)])) from None


def _kept(promises: list[Callable[[Recording], None]], recordings: list[Recording]) -> None:
    for recording in recordings:
        for promise in promises:
            promise(recording)


def _outside_chance(snapshot: DesignSnapshot) -> list[str]:
    """Message lines that quote the rules' first use of a random or time library, if there is one."""
    for function in Fingerprint([snapshot.rules]).functions:
        codes = [function.__code__]
        for code in codes:
            codes += [part for part in code.co_consts if isinstance(part, CodeType)]
            for step in dis.get_instructions(code):
                value = function.__globals__.get(step.argval) if step.opname == "LOAD_GLOBAL" else None
                module = (
                    value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
                )
                if module in _OUTSIDE_CHANCE or isinstance(getattr(value, "__self__", None), random.Random):
                    line = step.positions.lineno if step.positions else None
                    return [
                        "This looks like the cause:",
                        *quoted(code.co_filename, line or 0, function.__name__),
                    ]
    return []
