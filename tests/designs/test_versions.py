import json

import pytest
from raid_game import raid
from sample_games import duel, hand_size, rewrite, write_duel

import workbench as wb
from workbench.cli import main


def test_versions_are_kept_compared_and_restored(design):
    folder = design.save_version("v1", "As published")
    design.update({"G.cost": 3, "starting_health": 15})
    design.copy_card("A", "Ant")
    assert design.version.startswith("v1+")
    design.save_version("v2")
    assert (design.version, list(design.versions["note"])) == ("v2", ["As published", ""])
    assert design.patch_notes("v1", "v2") == ["starting_health: 20 -> 15", "Ant: added", "G: cost 4 -> 3"]
    assert "G,2,4,5,5" in (folder / "cards.csv").read_text(encoding="utf-8")
    design.restore("v1")
    assert (design["G.cost"], design.version, wb.load("auto_battler").version) == (4, "v1", "v2")
    design.undo()
    assert design.version == "v2" and design.open_version("v1")["G.cost"] == 4


def test_results_and_replays_record_their_version_and_outlive_it(design):
    design.save_version("v1")
    results, match = design.simulate(5, progress=False), design.play(3)
    ending = match.finish().svg
    match.save_replay("game.json")
    design.update({"G.attack": 9, "A.name": "Ant"})
    design.save_version("v2")
    replay = wb.load_replay("game.json")
    assert results.version == results.to_dict()["version"] == match.version == replay.version == "v1"
    assert replay.finish().svg == ending


def test_a_version_holds_its_rules_and_restoring_them_loses_nothing(home):
    design = duel()
    design.save_version("three")
    rewrite(home / "duel/rules.py", "range(3)", "range(2)")
    design["Card1.power"] = 7
    assert design.patch_notes("three") == ["Card1: power 1 -> 7", "rules.py: lines changed (+1, -1)"]
    assert hand_size(design.open_version("three")) == 3
    design.restore("three")
    assert (hand_size(wb.load("duel")), design["Card1.power"], design.version) == (3, 1, "three")
    kept = design.open_version(design.versions.index[-1])
    assert (hand_size(kept), kept["Card1.power"]) == (2, 7)


def test_a_version_holds_decks_and_maps():
    design = raid()
    design.save_version("one")
    design.update({"Wolves.Scout": 3, "Mine.tiles": "C"})
    assert design.patch_notes("one") == ["Wolves: Scout 2 -> 3", "Mine: repainted"]
    design.restore("one")
    assert design.changes() == []


@pytest.mark.parametrize("name", ["", "../out", "a/b", ".hidden", "V1", "ends.", "x" * 61])
def test_a_name_that_is_taken_or_cannot_be_a_folder_is_refused(design, name):
    design.save_version("v1")
    with pytest.raises(wb.InputError, match=r"cannot be called|already a version"):
        design.save_version(name)
    assert [path.name for path in (design.folder / "versions").iterdir()] == ["v1"]


def test_a_version_from_a_newer_workbench_is_refused_but_stops_no_game(design):
    (design.save_version("v1") / "version.json").write_text('{"format": 2}', encoding="utf-8")
    assert len(design.simulate(2, progress=False)) == 2
    with pytest.raises(wb.InputError, match="newer workbench"):
        design.restore("v1")


def test_the_command(home, capsys):
    duel()
    assert main(["versions", "duel", "--save", "v1", "--note", "First"]) == 0
    rewrite(home / "duel/cards.csv", "Card2,2", "Card2,7")
    main(["versions", "duel", "--notes", "v1"])
    assert capsys.readouterr().out.endswith("Card2: power 2 -> 7\n")
    main(["simulate", "duel@v1", "--games", "2", "--json"])
    assert json.loads(capsys.readouterr().out)["version"] == "v1"
    main(["versions", "duel", "--restore", "v1"])
    design = wb.load("duel")
    assert design["Card2.power"] == 2 and design.open_version("before restoring (2)")["Card2.power"] == 7


def test_restoring_keeps_a_newer_column_and_brings_back_one_that_has_gone():
    sheet = write_duel("duel") / "cards.csv"
    lines = sheet.read_text(encoding="utf-8").splitlines()

    def opened_with(heading, cell):
        text = "".join(f"{line},{cell if at else heading}\n" for at, line in enumerate(lines))
        sheet.write_text(text, encoding="utf-8")
        return wb.load("duel")

    opened_with("artist", "me").save_version("one")
    design = opened_with("remark", "too dear")
    design.restore("one")
    design.save()
    for each in (design, wb.load("duel")):
        assert {*each.cards["artist"], *each.cards["remark"]} == {"me", "too dear"}


@pytest.mark.parametrize("name", ["con", "NUL", "Aux.v2", "com1"])
def test_names_that_windows_keeps_for_devices_are_refused(name):
    design = wb.load("summon")
    for attempt in (lambda: design.save_version(name), lambda: design.copy_card("River", name)):
        with pytest.raises(wb.InputError, match="Windows allows none"):
            attempt()


def test_a_checkout_with_other_line_ends_is_the_same_version():
    wb.load(folder := write_duel("duel")).save_version("one")
    for path in folder.glob("*.*"):
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    design = wb.load(folder)
    assert design.version == "one"
    assert design.open_version("one")._snapshot.rules is design._snapshot.rules
