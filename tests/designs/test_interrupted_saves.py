"""A save that fails, or whose process dies, at any step leaves all of the old or all of the new."""

import errno
import os
import shutil
import threading
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest
from sample_games import write_duel

import workbench as wb
from workbench.designs import files, scaffold, versions


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(files, "_SLOWEST_SAVE_SECONDS", 0)
    monkeypatch.setattr(files, "_RETRIES", 0)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@contextmanager
def before_each(name, step):
    real, own = getattr(Path, name), threading.current_thread()

    def call(*args, **more):
        if threading.current_thread() is own:  # an earlier test's compiler may still be writing its cache
            step()
        return real(*args, **more)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, name, call)
        yield


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def litter(folder):
    return list(Path(folder).rglob(".*"))


def state(name):
    return versions.digest_of(wb.load(name)._snapshot)


def first_save():
    design = wb.load("auto_battler")
    design.update({"A.cost": 7, "starting_health": 3})
    design.add_deck("Solo", "3 A")
    return "auto_battler", design.save


def several_sheets():
    first_save()[1]()
    design = wb.load("auto_battler")
    design.update({"A.cost": 8, "starting_health": 4, "Solo.A": 5})
    return "auto_battler", design.save


def a_version():
    name, _ = several_sheets()
    design = wb.load(name).change({"A.cost": 9})
    return name, lambda: design.save_version("one")


def a_restore():
    wb.load(write_duel("duel")).save_version("one")
    design = wb.load(write_duel("duel", "self.roll(900)", "self.roll(90)"))
    design.add_card("Extra")
    design.save_version("two")
    return "duel", lambda: design.restore("one")


SAVES = [first_save, several_sheets, a_version, a_restore]


@pytest.mark.parametrize("arrange", SAVES)
def test_what_a_killed_save_leaves_opens_whole_and_saves_again(arrange, home, tmp_path_factory, monkeypatch):
    name, save = arrange()
    old, left, store = state(name), [], tmp_path_factory.mktemp("killed")

    def keep_what_a_kill_would_leave():
        left.append(shutil.copytree(home, store / str(len(left))))

    with (
        before_each("replace", keep_what_a_kill_would_leave),
        before_each("unlink", keep_what_a_kill_would_leave),
    ):
        save()
    keep_what_a_kill_would_leave()
    new, found = state(name), set()
    monkeypatch.setattr(files, "_LITTER_SECONDS", -1)
    for folder in left:
        monkeypatch.chdir(folder)
        monkeypatch.setenv("WORKBENCH_HOME", str(folder))
        found.add(state(name))
        wb.load(name).save_version("afterwards")
        assert not litter(folder)
    assert found == {old, new} and old != new


@pytest.mark.parametrize("arrange", [first_save, several_sheets, a_restore])
@pytest.mark.parametrize(
    ("call", "error", "told"),
    [
        ("replace", PermissionError(errno.EACCES, "In use"), r"Cannot save \w.*: In use. Close it"),
        ("mkdir", OSError(errno.ENOSPC, "Full"), r"Cannot save \w.*: Full. Make room"),
        ("replace", KeyboardInterrupt("stop"), "stop"),
    ],
)
def test_a_failure_at_any_step_changes_no_file(arrange, call, error, told, home):
    name, save = arrange()
    if arrange is a_restore:  # which first saves what is there, and that changes no byte
        wb.load(name).save()
    before = contents(home)
    for failing in count():
        steps = count()

        def step(steps=steps, failing=failing):
            if next(steps) == failing:
                raise error

        try:
            with before_each(call, step):
                save()
        except (wb.InputError, KeyboardInterrupt) as raised:
            assert pytest.ExceptionInfo.from_exception(raised).match(told)
            assert contents(home) == before
        else:
            break
    assert failing > 2 and contents(home) != before


@pytest.mark.parametrize(("call", "stalled_at"), [("replace", 1), ("replace", 2), ("unlink", 0)])
def test_a_stalled_save_that_a_reader_undoes_says_that_it_failed(call, stalled_at, home):
    paths, steps = [home / "a", home / "b"], count()
    files.write_atomically(dict.fromkeys(paths, b"old"))
    with (
        before_each(call, lambda: next(steps) == stalled_at and files.undo_broken_save(home)),
        pytest.raises(wb.InputError, match="Cannot save"),
    ):
        files.write_atomically(dict.fromkeys(paths, b"new"))
    assert contents(home) == dict.fromkeys(paths, b"old")


def test_a_file_that_was_edited_after_the_kill_is_kept(home):
    paths = [home / "work" / name for name in "abc"]
    files.write_atomically(dict.fromkeys(paths, b"old"))
    with before_each("unlink", lambda: shutil.copytree("work", "killed")):
        files.write_atomically(dict.fromkeys(paths, b"new"))
    Path("killed/b").write_bytes(b"the designer's")
    files.undo_broken_save(home / "killed")
    assert sorted(contents("killed").values()) == [b"old", b"old", b"the designer's"]


@pytest.mark.parametrize(
    ("make", "place"),
    [
        (lambda: wb.load("pig").save_version("one"), "designs.pig.versions.one"),
        (lambda: scaffold.new_design(Path("mine").resolve()), "mine"),
    ],
)
def test_a_full_disk_is_blamed_on_the_real_folder(make, place, home, monkeypatch):
    def mkdir(path, *args, real=os.mkdir, **more):
        if ".tmp" in str(path):
            raise OSError(errno.ENOSPC, "Full")
        real(path, *args, **more)

    monkeypatch.setattr(os, "mkdir", mkdir)
    with pytest.raises(wb.InputError, match=f"Cannot \\w+ {place}: Full. Make room"):
        make()
    assert not litter(home)


def test_a_disk_that_fills_half_way_leaves_no_new_design(home, monkeypatch):
    def copyfile(source, target):
        raise OSError(errno.ENOSPC, "Full")

    monkeypatch.setattr(shutil, "copyfile", copyfile)
    with pytest.raises(wb.InputError, match=r"Cannot make mine: Full\. Make room"):
        scaffold.new_design(home / "mine")
    assert not list(home.iterdir())
