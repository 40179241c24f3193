"""Compiled Python does what Python does, or fails with a line and a seed."""

import inspect

import pandas as pd
import probes
import pytest

import workbench as wb


def play(probe, engine, games=300):
    design = wb.load(probes.Probes).change({"probe": probes.PROBES.index(probe)})
    results = design.simulate(games, seed=4, engine=engine, workers=1, progress=False)
    assert (results.note, results.to_dict()["engine"]) == ("", engine)
    return results


def failure_of(probe, engine):
    with pytest.raises(wb.RuleError) as caught:
        play(probe, engine, 1)
    assert caught.value.seed == 4_000_000_000
    return caught.value


def lies_in(error, function):
    lines, first = inspect.getsourcelines(function)
    return error.file == probes.__file__ and first <= error.line < first + len(lines)


def names(probe):
    return probe.__name__


@pytest.mark.parametrize("probe", probes.SAME_ON_BOTH_LANES, ids=names)
def test_both_lanes_compute_the_same(probe):
    games = 3 if probe is probes.garbage_is_collected else 300
    plain, compiled = (play(probe, engine, games) for engine in ("plain", "compiled"))
    checksums = [
        [payoff for batch in results._run.batches for payoff in batch.payoffs[:, 0]]
        for results in (plain, compiled)
    ]
    assert checksums[0] == checksums[1] and len(set(checksums[0])) > 1
    pd.testing.assert_frame_equal(plain.events, compiled.events)


@pytest.mark.parametrize("probe", probes.FAIL_ON_BOTH_LANES, ids=names)
def test_both_lanes_fail_alike(probe, monkeypatch):
    plain = failure_of(probe, "plain")
    assert str(failure_of(probe, "compiled")) == str(plain)

    # With a slow bot the game is not played again in Python, and the compiled lane must know the line itself.
    monkeypatch.setattr("workbench.simulation.dispatch.Dispatch._explained", lambda self, error: error)
    compiled = failure_of(probe, "compiled")
    assert lies_in(compiled, probe) and compiled.problem.partition(":")[0] == plain.problem.partition(":")[0]


@pytest.mark.parametrize("engine", ["auto", "compiled"])
@pytest.mark.parametrize(
    "probe", [each for each in probes.BEYOND_THE_COMPILED_LANE if each is not probes.full_pile], ids=names
)
def test_what_only_python_can_hold_is_played_in_python_with_a_note(probe, engine):
    play(probes.lists, "compiled")
    design = wb.load(probes.Probes).change({"probe": probes.PROBES.index(probe)})
    found = design.simulate(3000, seed=4, engine=engine, workers=1, progress=False)
    assert found.to_dict()["mean_payoffs"] == play(probe, "plain", 3000).to_dict()["mean_payoffs"]
    assert engine == "auto" or ("grew past" in found.note and f"in {probe.__name__}" in found.note)


def test_a_game_that_fills_its_memory_is_an_error_and_leaves_the_lane_whole():
    error = failure_of(probes.full_pile, "compiled")
    assert lies_in(error, probes.full_pile) and "memory" in error.problem
    assert len(play(probes.lists, "compiled")) == 300


@pytest.mark.parametrize("engine", ["plain", "compiled"])
@pytest.mark.parametrize("probe", probes.ENDLESS, ids=names)
def test_an_endless_rule_is_stopped(probe, engine, monkeypatch):
    monkeypatch.setenv("WORKBENCH_PATIENCE", "0.2")
    error = failure_of(probe, engine)
    assert "never ends" in error.problem
    assert lies_in(error, probe) or error.function in ("fibonacci", "roll")
