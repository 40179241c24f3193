"""Edits that a page or a kernel left unsaved are offered back."""

import pytest
from page_requests import ask
from raid_game import raid
from sample_games import duel, rewrite

import workbench as wb


def reopened(design, name="duel"):
    design._history.unsaved.flush()
    fresh = wb.load(name)
    return fresh, fresh.edit()


def press(editor, label):
    (button,) = (each for each in editor.news["notices"][0]["buttons"] if each["label"].startswith(label))
    return ask(editor, button["request"], **button["args"])


@pytest.fixture
def edited():
    design = duel()
    ask(design.edit(), "set_cells", cells=[["Card1", "power", 7]])
    return design


def test_every_kind_of_edit_comes_back_as_one_step_of_undo():
    design = raid()
    design.edit()
    design.update({"Scout.name": "Spy", "largest_band": 9, "Vale.tiles": "C$\n..", "Wolves.Brute": 3})
    design.copy_card("Spy", "Twin")
    design.remove_card("Captain")
    design.add_deck("Horde", {"Twin": 3})
    fresh, editor = reopened(design, "raid")
    assert fresh.changes() == [] and editor.news["notices"][0]["lines"] == design.changes()
    press(editor, "Restore")
    assert fresh._snapshot == design._snapshot and not editor.news["notices"]
    fresh.undo()
    assert fresh.changes() == []


def test_an_unsaved_import_comes_back_and_is_not_saved_over_the_old_sheet(home):
    design, before = duel(), (home / "duel/cards.csv").read_bytes()
    editor = design.edit()
    ask(editor, "upload_sheet", [b"name,power,suit,count,flavour\nImp,2,sun,9,Small\n"], name="new.csv")
    ask(editor, "apply_import")
    fresh, editor = reopened(design)
    press(editor, "Restore")
    fresh.save()
    assert wb.load("duel")["Imp.flavour"] == "Small" and (home / "duel/cards.csv").read_bytes() == before


def test_they_survive_any_number_of_reloads_until_discarded(edited, home):
    for _ in range(2):
        edited, editor = reopened(edited)
        assert len(editor.news["notices"]) == 1
    press(editor, "Restore")
    edited, editor = reopened(edited)
    assert [notice["lines"] for notice in editor.news["notices"]] == [["Card1: power 1 → 7"]]
    press(editor, "Discard")
    assert not reopened(edited)[1].news["notices"] and not (home / "duel/.unsaved").exists()


@pytest.mark.parametrize("ending", ["save", "undo", "revert"])
def test_nothing_is_offered_once_they_are_saved_or_taken_back(edited, ending):
    getattr(edited, ending)()
    assert not reopened(edited)[1].news["notices"]


def test_they_go_on_top_of_files_that_have_changed_since(edited, home):
    edited._history.unsaved.flush()
    rewrite(home / "duel/cards.csv", "Card1,1,sun\nCard2,2", "Card1,3,sun\nCard2,9")
    fresh, editor = reopened(edited)
    press(editor, "Restore")
    assert (fresh["Card1.power"], fresh["Card2.power"]) == (7, 9)
    assert "power is 7 here, and 3 in the file" in editor.news["notes"][0]


def test_a_damaged_file_of_edits_is_named_and_blocks_nothing(edited, home):
    edited._history.unsaved.flush()
    (path,) = (home / "duel/.unsaved").iterdir()
    path.write_bytes(path.read_bytes()[:40])
    (notice,) = reopened(edited)[1].news["notices"]
    assert path.name in notice["lines"][0] and len(notice["buttons"]) == 1


def test_edits_to_a_bundled_game_are_kept_without_making_a_saved_copy(design):
    ask(design.edit(), "set_cells", cells=[["G", "cost", 1]])
    fresh, editor = reopened(design, "auto_battler")
    assert fresh["G.cost"] == 4
    press(editor, "Restore")
    fresh.save()
    assert wb.load("auto_battler")["G.cost"] == 1


def test_a_folder_that_cannot_keep_them_is_reported(home):
    design = duel()
    (home / "duel/.unsaved").write_text("in the way")
    editor = design.edit()
    design["Card1.power"] = 7
    design._history.unsaved.flush()
    assert "lost on a reload unless you save" in editor.news["notes"][0]
