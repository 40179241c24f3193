"""A quick build plays first, and the optimised one takes over with no change to the games."""

import pytest
from sample_games import duel, eventually

from workbench.bots import seat_bots
from workbench.compiler import jit
from workbench.engine.watchdog import never
from workbench.simulation import compilations, compiled, plain
from workbench.simulation.batch import Job
from workbench.simulation.crosscheck import first_difference
from workbench.simulation.lane_choice import LaneChoice


@pytest.fixture(autouse=True)
def cold_start(home, monkeypatch):
    monkeypatch.setenv("WORKBENCH_CACHE", str(home / "cache"))
    monkeypatch.setattr(compilations, "_compilations", type(compilations._compilations)())


def loaded(design, bots="random"):
    job = Job(design._snapshot, seat_bots(design._snapshot, bots), trace=True)
    lane = LaneChoice(job.snapshot, job.bots, checked=False, play_only=True)
    lane.wait(never)
    return lane.code(), job


def test_use_brings_the_optimised_build_which_plays_the_same_games_and_is_kept():
    design = duel()
    code, job = loaded(design)
    assert not code.is_optimised
    quick = compiled.play_batch(code, job, 0, 300)
    eventually(lambda: compiled.play_batch(code, job, 0, 50_000) and code.is_optimised, 300)
    assert first_difference(quick, compiled.play_batch(code, job, 0, 300)) is None
    assert first_difference(quick, plain.play_batch(job, 0, 300)) is None
    compilations._compilations.clear()
    assert loaded(design)[0].is_optimised


def test_lookahead_bots_are_compiled_only_once_one_is_seated():
    design = duel()
    small, whole = loaded(design)[0], loaded(design, "greedy")[0]
    assert small.translation.entries == ("play",) and len(small.bots) == 1
    assert len(whole.translation.entries) > 1 and len(whole.bots) == 3
    assert loaded(design, "search:5")[0] is whole


def test_the_quick_build_stays_in_use_if_the_optimised_one_fails(monkeypatch):
    code, job = loaded(duel())

    def fail(*_):
        raise jit.BuildError("out of memory")

    monkeypatch.setattr(jit, "machine_code", fail)
    code.wait_until_optimised()
    assert not code.is_optimised
    assert first_difference(compiled.play_batch(code, job, 0, 20), plain.play_batch(job, 0, 20)) is None


def test_recursion_that_is_too_deep_only_for_the_quick_build_waits_for_the_other():
    steps = "".join(f"        total += self.roll({sides}) * self.roll(2)\n" for sides in range(2, 60))
    rule = f"def dig(self, depth):\n        total = 0\n{steps}        return depth and total + self.dig(depth - 1)"
    payoff = "def payoff(self, player):\n        return "
    code, job = loaded(duel(payoff, f"{rule}\n\n    {payoff}self.dig(700) + "))
    assert not code.is_optimised
    assert first_difference(compiled.play_batch(code, job, 0, 1), plain.play_batch(job, 0, 1)) is None
    assert code.is_optimised
