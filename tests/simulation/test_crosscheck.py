"""`auto` uses machine code only after it has played the same games as Python."""

import re

import pytest
from sample_games import duel

import workbench as wb
from workbench.bots import seat_bots
from workbench.compiler import source
from workbench.engine.watchdog import never
from workbench.simulation import compilations, crosscheck
from workbench.simulation.lane_choice import LaneChoice

SCORING = "player.points += self.table[-1].card.power"
PLAYED = "self.announce(PLAYED, player, self.table[-1])"


def first_mover(game, moves):
    return moves[0]


@pytest.fixture(autouse=True)
def restart(home, monkeypatch):
    """Starts from an empty cache. Calling it forgets all that is not on disk, as a new process would."""
    monkeypatch.setenv("WORKBENCH_CACHE", str(home / "cache"))

    def forget():
        monkeypatch.setattr(compilations, "_compilations", type(compilations._compilations)())

    forget()
    return forget


@pytest.fixture
def miscompile(monkeypatch):
    """Have the compiler read `wrong` wherever the source has `right`."""

    def replace(right, wrong):
        definitions = source._definitions
        monkeypatch.setattr(source, "_definitions", lambda text: definitions(text.replace(right, wrong)))

    return replace


def settled(design, bots="random", play_only=True):
    snapshot = design._snapshot
    lane = LaneChoice(snapshot, seat_bots(snapshot, bots), checked=True, play_only=play_only)
    lane.wait(never)
    return lane


def simulate(design, engine, bots="random"):
    return design.simulate(50, bots=bots, engine=engine, workers=1, progress=False)


def test_a_correct_compile_is_checked_once_and_then_trusted(restart, monkeypatch):
    design, checks, find = duel(), [], crosscheck._find_difference
    monkeypatch.setattr(crosscheck, "_find_difference", lambda *given: checks.append(1) or find(*given))
    assert settled(design).code() is not None and len(checks) == 1
    restart()
    assert settled(design.change({"Card1.power": 7})).code() is not None and len(checks) == 1
    results = simulate(design, "auto")
    assert (results.to_dict()["engine"], results.note) == ("compiled", "")


def test_a_wrong_compile_stays_plain_says_so_and_is_remembered(miscompile, restart, monkeypatch):
    miscompile(SCORING, SCORING + " + 1")
    design = duel()
    assert settled(design).code() is None
    plain, wrong, auto = (simulate(design, engine).to_dict() for engine in ("plain", "compiled", "auto"))
    assert wrong["mean_payoffs"] != plain["mean_payoffs"] == auto["mean_payoffs"]
    assert auto["engine"] == "plain" and "differently from Python" in auto["note"]

    match = eval(re.search(r"design\.play\(.*\)", auto["note"])[0], {"design": design})
    match.finish()
    assert match.over

    restart()
    monkeypatch.setattr(compilations.Compilation, "start", None)
    assert simulate(design, "auto", "greedy").note == auto["note"]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [(PLAYED, "pass"), (SCORING, "player.points += self.table[99].card.power")],
    ids=["events differ", "only machine code fails"],
)
def test_other_kinds_of_mismatch_are_caught(miscompile, right, wrong):
    miscompile(right, wrong)
    assert "differently from Python" in settled(duel()).note


def test_a_failure_on_both_lanes_is_left_for_the_run_to_report():
    design = duel("self.finish()", "self.table[99]")
    assert settled(design).note == ""
    with pytest.raises(wb.RuleError, match="IndexError"):
        simulate(design, "auto")


def test_a_designers_bot_is_checked_when_it_is_first_seated(miscompile):
    miscompile("return moves[0]", "return moves[-1]")
    bot = "def first(self, moves):\n        return moves[0]\n\n    bots = (first,)"
    design = duel("def payoff(", f"{bot}\n\n    def payoff(")
    assert settled(design).code() is not None
    assert "bots=['first', 'first']" in settled(design, "first").note


def test_a_bot_given_as_a_function_is_checked(miscompile):
    miscompile("return moves[0]", "return moves[-1]")
    assert "first_mover" in settled(duel(), [first_mover, "random"]).note


def test_a_study_of_wrongly_compiled_rules_gets_pythons_answer(miscompile):
    miscompile(SCORING, "player.points -= self.table[-1].card.power")
    design = duel()
    auto, plain = (
        design.sweep({"Card1.power": [1, 9]}, games=60, bots="random", engine=engine, progress=False)
        for engine in ("auto", "plain")
    )
    assert auto.table.equals(plain.table)


def test_a_long_game_is_cut_to_the_budget(design, monkeypatch):
    played, play = [], crosscheck.plain.play_batch
    monkeypatch.setattr(
        crosscheck.plain, "play_batch", lambda *given: played.append(play(*given)) or played[-1]
    )
    monkeypatch.setattr(crosscheck, "_MOVE_BUDGET", 30)
    assert settled(design).code() is not None
    assert (
        0 < sum(batch.moves.sum() for batch in played) <= 30 < simulate(design, "plain").games["moves"].min()
    )
