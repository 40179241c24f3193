"""Going back to a version loses nothing, and works whatever state the design is in."""

import json

import pytest
from page_requests import ask
from raid_game import picture, raid
from sample_games import duel, hand_size, rewrite

import workbench as wb


def test_a_restore_on_the_page_is_there_after_a_restart():
    design = duel()
    design.save_version("one")
    design["Card1.power"] = 7
    design.save()
    design["Card2.power"] = 8
    panel = design.version_panel()
    for _ in range(2):
        assert "error" not in ask(panel, "restore", name="one")
    again = wb.load("duel")
    assert (again.version, design.changes()) == ("one", [])
    kept = [again.open_version(name) for name in again.versions.index[1:]]
    assert [(each["Card1.power"], each["Card2.power"]) for each in kept] == [(7, 2), (7, 8)]


@pytest.mark.parametrize("saved", [True, False])
@pytest.mark.parametrize("on_the_page", [True, False])
def test_a_deck_or_map_that_is_in_no_version_survives_a_restore(saved, on_the_page):
    design = raid()
    design.save_version("one")
    picture("CC").save("Isle.png")
    design.add_map("Isle.png")
    design.add_deck("Pack", "3 Brute")
    if saved:
        design.save()
    ask(design.version_panel(), "restore", name="one") if on_the_page else design.restore("one")
    design.save()
    again = wb.load("raid")
    kept = again.open_version("before restoring (2)")
    assert (again.version, kept.deck("Pack"), kept["Isle.tiles"]) == ("one", {"Brute": 3}, "CC")


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("cards.csv", "Card2,2", "Card2,X"),
        ("rules.py", "def setup(self):", "def setup(self:"),
        ("design.json", "{\n", "{{\n"),
    ],
)
def test_files_that_do_not_load_are_set_aside_by_a_restore(home, file, old, new):
    design = duel()
    design.save_version("one")
    design["Card1.power"] = 7
    rewrite(home / "duel" / file, old, new)
    broken = (home / "duel" / file).read_bytes()
    panel = design.version_panel()
    assert "error" not in ask(panel, "restore", name="one")
    again = wb.load("duel")
    assert (again.version, design.version, hand_size(again), panel.news["trouble"]) == ("one", "one", 3, "")
    assert [path.read_bytes() for path in home.glob(f"duel/replaced/*/{file}")] == [broken]
    assert again.open_version("before restoring (2)")["Card1.power"] == 7
    design["Card3.power"] = 9
    design.save()
    assert wb.load("duel")["Card3.power"] == 9


def with_time(design, name, time):
    path = design.save_version(name) / "version.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"saved": time}), encoding="utf-8")


@pytest.mark.parametrize("time", ["yesterday", "", "2026-13-01", "0001-01-01T00:00:00+05:00", 5, None])
def test_a_bad_time_names_its_file_and_hides_no_other_version(time):
    design = duel()
    design.save_version("good")
    with_time(design, "bad", time)
    with pytest.raises(wb.InputError, match=r"versions.bad.version\.json cannot be read.*saved"):
        _ = design.versions
    design.save_version("later")
    state = design.version_panel().state
    assert [each["name"] for each in state["versions"]] == ["later", "good"] and "bad" in state["error"]
    assert design.open_version("good")["Card1.power"] == 1


def test_times_in_any_iso_form_are_put_in_order():
    design = duel()
    times = {"c": "2026-W10-1", "a": "2026-01-05T23:00:00+09:00", "b": "2026-01-05 15:00", "d": "9999-01-01"}
    for name, time in times.items():
        with_time(design, name, time)
    assert (
        list(design.versions.index) == ["a", "b", "c", "d"]
        and design.versions["saved"].is_monotonic_increasing
    )
