"""Changing lanes, stopping, and clusters. Limits on time here only keep a failure from hanging."""

import asyncio
import os
import signal
import subprocess
import sys
import threading
import time

import pandas as pd
import pytest
from distributed import Client, LocalCluster
from sample_games import duel, eventually

import workbench as wb
from workbench.bots import seat_bots
from workbench.engine.watchdog import Cancelled, never, watching_python
from workbench.simulation.batch import Job
from workbench.simulation.compilations import Compilation
from workbench.simulation.dispatch import Plan
from workbench.simulation.lane_choice import LaneChoice
from workbench.simulation.run import simulate

ENDLESS = ("self.finish()", "while True: self.roll(2)")


def job_of(design, bots=None):
    return Job(design._snapshot, seat_bots(design._snapshot, bots), 3, rotate=True)


def assert_same(one, other):
    for table in ("games", "cards", "events", "seats", "bots"):
        pd.testing.assert_frame_equal(getattr(wb.Results(one), table), getattr(wb.Results(other), table))


@pytest.mark.parametrize("apart", [False, True])
def test_auto_starts_plain_and_changes_over_with_no_change_to_the_games(design, apart, monkeypatch):
    job = job_of(design, "steady,random")
    expected = simulate(job, 20_000, Plan("compiled", 1))
    LaneChoice(job.snapshot, job.bots, checked=True, play_only=True).wait(never)
    played, code_for = [], Compilation.code_for
    monkeypatch.setattr(Compilation, "code_for", lambda *given: code_for(*given) if len(played) > 1 else None)
    run = simulate(job, 20_000, Plan("auto", 2, apart=apart), on_progress=played.append)
    assert (run.batches[0].engine, run.engine) == ("plain", "compiled")
    assert_same(run, expected)


@pytest.mark.parametrize(
    "plan", [Plan("plain", 1), Plan("plain", 1, apart=True), Plan("compiled", 2)], ids=repr
)
def test_cancelling_breaks_into_a_game_that_would_take_hours(design, plan):
    cancel = threading.Event()
    job = job_of(design.change({"starting_health": 9999}), "search:200000")
    simulate(job_of(design), 1, plan)
    threading.Timer(0.5, cancel.set).start()
    assert simulate(job, 5, plan, cancelled=cancel.is_set).interrupted
    assert simulate(job_of(design), 20, plan).summary.games == 20  # its worker is free again
    eventually(lambda: not any(thread.name.startswith("compiled") for thread in threading.enumerate()), 10)


@pytest.mark.parametrize("engine", ["plain", "compiled"])
def test_ctrl_c_ends_the_command(design, engine):
    design.simulate(1, engine=engine, progress=False)
    arguments = (
        f"simulate auto_battler --bots search:200000 --set starting_health=9999 --engine {engine}".split()
    )
    script = f"""if True:
        import signal, sys, workbench.api, workbench.cli
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"
        print(flush=True)
        sys.exit(workbench.cli.main({arguments}))"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        threading.Timer(1.5, process.send_signal, [signal.SIGINT]).start()
        try:
            assert process.wait(60) == 130
            assert process.stderr.read().strip() in (b"", b"workbench: Stopped before it had finished.")
        finally:
            process.kill()


def test_an_endless_rule_is_stopped_in_a_worker_process(monkeypatch):
    monkeypatch.setenv("WORKBENCH_PATIENCE", "0.2")
    with pytest.raises(wb.RuleError, match=r"(?s)never ends.*rules\.py.*while True.*seed=3000000000"):
        simulate(job_of(duel(*ENDLESS)), 1, Plan("plain", 3, apart=True))


def test_an_endless_rule_is_stopped_in_a_match_even_if_it_catches_errors(monkeypatch):
    monkeypatch.setenv("WORKBENCH_PATIENCE", "0.2")
    rule = "while True:\n                try: self.roll(2)\n                except Exception: pass"
    match = duel("self.finish()", rule).play(5)
    with pytest.raises(wb.RuleError, match=r"(?s)never ends.*seed=5"):
        match.finish()
    assert match.back().lines


def test_workers_do_not_outlive_their_parent():
    script = """if True:
        import os, workbench as wb
        from workbench.simulation import processes
        print(processes.pool_of(1).submit(os.getpid).result(), flush=True)
        os._exit(0)"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        assert int(process.stdout.readline())
        assert process.communicate(timeout=60)[0] == b""  # the pipe closes only when the worker has gone


@pytest.fixture(scope="module")
def cluster():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options, silence_logs=50) as local, Client(local, set_as_default=False) as client:
        yield client


@pytest.mark.parametrize(("engine", "games"), [("compiled", 150_000), ("plain", 1500)])
def test_a_cluster_plays_the_same_games_though_a_worker_is_killed(design, cluster, engine, games):
    cluster.wait_for_workers(2)
    job, victims, played = job_of(design), list(cluster.run(os.getpid).values())[:1], []

    def kill_one_midway(more):
        played.append(more)
        if victims and sum(played) > games / 10:
            os.kill(victims.pop(), signal.SIGKILL)

    run = simulate(job, games, Plan(engine, scheduler=cluster.scheduler.address), on_progress=kill_one_midway)
    assert not victims and run.engine == engine
    assert_same(run, simulate(job, games, Plan("compiled")))


def test_a_designers_rules_reach_a_cluster_and_their_errors_come_back(cluster):
    address = cluster.scheduler.address
    assert duel().simulate(50, scheduler=address).games.equals(duel().simulate(50).games)
    with pytest.raises(wb.RuleError, match=r"(?s)IndexError.*self.table\[99\].*seed=0"):
        duel("self.finish()", "self.table[99]").simulate(50, scheduler=address)


@pytest.mark.parametrize("delay", [0.015, 0.02, 0.3])
def test_games_come_back_from_a_cluster_however_slow_the_link(design, cluster, delay, monkeypatch):
    gather = Client._gather_remote

    async def gather_slowly(*given):
        await asyncio.sleep(delay)
        return await gather(*given)

    monkeypatch.setattr(Client, "_gather_remote", gather_slowly)
    job, deadline = job_of(design), time.monotonic() + 60
    plan = Plan("plain", scheduler=cluster.scheduler.address)
    run = simulate(job, 200, plan, cancelled=lambda: time.monotonic() > deadline)
    assert not run.interrupted
    assert_same(run, simulate(job, 200, Plan("plain", 1)))


def test_a_run_can_be_cancelled_while_a_cluster_sends_nothing_back(design, cluster, monkeypatch, caplog):
    asked = threading.Event()

    async def gather_never(*_):
        asked.set()
        await asyncio.Event().wait()

    monkeypatch.setattr(Client, "_gather_remote", gather_never)
    plan = Plan("plain", scheduler=cluster.scheduler.address)
    assert simulate(job_of(design), 200, plan, cancelled=asked.is_set).interrupted
    eventually(lambda: not any(cluster.has_what().values()), 30)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


def test_a_bad_scheduler_address_is_refused(design):
    with pytest.raises(wb.InputError, match="No Dask scheduler answers at nonsense://"):
        design.simulate(5, scheduler="nonsense://", engine="plain")


def test_a_cancellation_that_gets_lost_is_sent_again():
    lost, deadline = 0, time.monotonic() + 30
    with pytest.raises(Cancelled), watching_python(lambda: True):
        while time.monotonic() < deadline:
            try:
                time.sleep(0.01)
            except Cancelled:
                if (lost := lost + 1) > 1:
                    raise
