"""What macOS and Windows need, as far as it can be shown on any system."""

import os
import subprocess
import sys

import psutil
import pytest
from sample_games import duel, eventually

from workbench.bots import seat_bots
from workbench.compiler import jit_check, machine
from workbench.simulation.lane_choice import LaneChoice

LINK_FOR_APPLE_SILICON = """
import sys
import llvmlite.binding as llvm
from workbench.compiler import jit, jit_check

llvm.initialize_all_targets()
llvm.initialize_all_asmprinters()
if sys.argv[1] == "small":
    jit._code_model = lambda triple: "small"
code = jit.build(open(sys.argv[2]).read(), jit.target_machine("arm64-apple-darwin"))
library = llvm.JITLibraryBuilder().add_object_img(code).export_symbol("play")
for name in "memcpy memmove memset bzero pow log exp".split():
    library.import_symbol(name, 0x1000).import_symbol("_" + name, 0x1000)  # far from any mapping
linker = llvm.create_lljit_compiler(jit.target_machine("arm64-apple-darwin"), use_jit_link=False)
assert library.link(linker, "game")["play"]
"""


def test_code_for_apple_silicon_links_however_far_away_the_c_library_is(home):
    (home / "sample.ll").write_text(jit_check.SAMPLE.replace("@cube", "@play"), encoding="utf-8")

    def link(model):
        command = [sys.executable, "-c", LINK_FOR_APPLE_SILICON, model, home / "sample.ll"]
        return subprocess.run(command, capture_output=True, text=True)

    assert link("ours").stderr == ""
    assert link("small").returncode, "the small model links too, so this shows nothing"


def test_a_computer_that_crashes_on_machine_code_plays_in_python_and_says_so(home, monkeypatch):
    duel()
    (home / "broken/llvmlite").mkdir(parents=True)
    (home / "broken/llvmlite/__init__.py").write_text("import os; os.abort()", encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(home / "broken"), prepend=os.pathsep)
    monkeypatch.setenv("WORKBENCH_CACHE", str(home / "cache"))
    command = [
        sys.executable,
        "-m",
        "workbench",
        "simulate",
        "duel",
        "--games=9",
        "--engine=compiled",
        "--json",
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0 and '"engine": "plain"' in done.stdout
    assert "machine code failed a trial on this computer" in done.stderr + done.stdout


@pytest.mark.parametrize("bots", ["random", "search:30"])
def test_memory_starts_small_and_grows_without_changing_a_game(design, monkeypatch, bots):
    def played():
        return design.simulate(20, bots=bots, engine="compiled", workers=1, progress=False)

    roomy, seated = played(), seat_bots(design._snapshot, bots)
    code = LaneChoice(design._snapshot, seated, checked=False, play_only=True).code()
    monkeypatch.setattr(machine, "_idle", [])
    monkeypatch.setattr(code, "area", 256)
    cramped = played()
    assert (
        256 < code.area <= machine._FIRST_AREA
        and cramped.games.equals(roomy.games)
        and cramped.cards.equals(roomy.cards)
    )


def test_workers_end_when_their_parent_is_killed():
    script = """if True:
        import os, time
        from workbench.simulation import processes
        pool = processes.pool_of(2)
        # On Windows, getppid goes on naming a parent that has died.
        pool.submit(exec, "import os; os.getppid = lambda parent=os.getppid(): parent").result()
        print(*pool._processes, flush=True)
        time.sleep(600)"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        workers = [psutil.Process(int(pid)) for pid in parent.stdout.readline().split()]
        parent.kill()

    def has_ended(worker):
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert workers and eventually(lambda: all(map(has_ended, workers)), 30)
