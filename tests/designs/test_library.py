"""Renaming, duplicating and archiving the games on the home page."""

import pytest
from sample_games import write_duel

import workbench as wb
from workbench.designs import library

TITLES = ['Fish & "Chips"', "Ærø: 2 # 三", "{hand size}", "Dice 🎲"]


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize(
    "make", [lambda: wb.new("mine", "shedding"), lambda: write_duel("mine")], ids=["rulebook", "python"]
)
def test_a_game_is_renamed_and_duplicated(home, make, title):
    make()
    library.rename("mine", title)
    copy = library.duplicate("mine", "Mine")
    assert (wb.load("mine")._snapshot.title, wb.load(copy)._snapshot.title, copy.name) == (
        title,
        "Mine",
        "mine_2",
    )
    assert "mine_2" in library.own_games()


@pytest.mark.parametrize("title", ["", " ? ", "a" * 61])
def test_a_name_that_cannot_be_one_is_refused(title):
    with pytest.raises(wb.InputError, match="a name of up to 60"):
        library.free_folder(title)


@pytest.mark.parametrize("title", ["../up", "CON", "Siege", "designs"])
def test_a_new_folder_is_in_the_home_and_takes_no_other_name(home, title):
    folder = library.free_folder(title)
    assert folder.parent == home and folder.name not in ("con", "siege", "designs")


def test_python_that_was_only_left_in_the_folder_is_not_listed():
    write_duel("downloaded")
    wb.new("mine", "shedding")
    assert list(library.own_games()) == ["mine"]


def test_archiving_twice_is_undone_once():
    for is_archived, listed in ((True, ["mine"]), (True, ["mine"]), (False, [])):
        library.set_archived("mine", is_archived)
        assert library.read().archived == listed


def test_a_newer_format_is_refused_and_kept(home):
    (home / library.FILE).write_text('{"format": 2}')
    with pytest.raises(wb.WorkbenchError, match="newer"):
        library.set_archived("mine", True)
    assert (home / library.FILE).read_text() == '{"format": 2}'
