"""Several processes that have one design open lose none of each other's edits."""

import subprocess
import sys
import threading

import pytest
from sample_games import duel

import workbench as wb
from workbench.designs import folders, locking

SAVER = """
import sys, workbench as wb
design, key = wb.load(sys.argv[1]), sys.argv[2]
for line in sys.stdin:
    if line.strip() == "save":
        design.save()
    else:
        design[key] = line
    print(flush=True)
"""


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("duel", ["Card1.power", "Card2.power", "round_limit"]),
        ("auto_battler", ["A.attack", "B.attack", "starting_health"]),  # whose first save makes its folder
    ],
)
@pytest.mark.slow
def test_saves_at_the_same_moment_keep_every_edit(name, keys):
    duel()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    savers = [subprocess.Popen([sys.executable, "-c", SAVER, name, key], **pipes) for key in keys]
    try:
        for value in range(3, 10):
            for line in (value, "save"):
                for saver in savers:
                    print(line, file=saver.stdin, flush=True)
                assert [saver.stdout.readline() for saver in savers] == ["\n"] * len(keys)
            assert [wb.load(name)[key] for key in keys] == [value] * len(keys)
    finally:
        for saver in savers:
            saver.communicate()


def test_a_save_that_lands_while_the_files_are_read_is_not_overwritten(monkeypatch):
    mine, other, read = duel(), wb.load("duel"), folders.read_design
    other["round_limit"] = 7

    def read_and_be_overtaken(*args, **options):
        snapshot = read(*args, **options)
        monkeypatch.setattr(folders, "read_design", read)
        other.save()
        return snapshot

    mine.save()
    other["Card2.power"] = 9
    other.save()
    other["round_limit"] = 8
    monkeypatch.setattr(folders, "read_design", read_and_be_overtaken)
    mine["Card1.power"] = 5
    mine.save()
    assert [wb.load("duel")[key] for key in ("round_limit", "Card1.power", "Card2.power")] == [8, 5, 9]


def test_a_lock_that_is_never_freed_is_named_and_the_edits_are_kept(home, monkeypatch):
    design, taken, done = duel(), threading.Event(), threading.Event()
    design["Card1.power"] = 5
    monkeypatch.setattr(locking, "_WAIT_SECONDS", 0.1)

    def hold():
        with locking.locked(home / "duel"):
            taken.set()
            done.wait()

    holder = threading.Thread(target=hold)
    holder.start()
    taken.wait()
    try:
        with pytest.raises(wb.InputError, match="Another program has been saving duel"):
            design.save()
    finally:
        done.set()
        holder.join()
    design.save()
    assert wb.load("duel")["Card1.power"] == 5


def test_the_lock_of_a_killed_process_stops_no_save(home):
    design = duel()
    code = "import os, pathlib; from workbench.designs.locking import locked\n"
    subprocess.run(
        [sys.executable, "-c", code + "with locked(pathlib.Path('duel')): os._exit(0)"], check=True
    )
    assert (home / "duel" / locking.LOCK_FILE).exists()
    design.save()
    assert not (home / "duel" / locking.LOCK_FILE).exists()
