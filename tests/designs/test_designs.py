import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sample_games import duel

import workbench as wb
from workbench.designs import files


def test_values_are_read_and_set_by_key_in_any_case(design):
    design["g.COST"] = "3"
    design["Minions_Heal"] = "yes"
    assert (design["G.cost"], design.cards.loc["G", "cost"], design.settings["minions_heal"]) == (3, 3, True)
    assert design.changes() == ["minions_heal: false → true", "G: cost 4 → 3"]


def test_change_leaves_the_original_alone(design):
    assert (design.change({"G.cost": 1})["G.cost"], design["G.cost"]) == (1, 4)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("startin_health", 5, "Did you mean 'starting_health'.*cards_drawn"),
        ("H.cost", 1, "no card called 'H'.*A, B, C, D, E, F, G"),
        ("G.speed", 1, "no column called 'speed'.*cost, attack, health"),
        ("G.cost", "lots", "Row G, column cost: 'lots' is not a number"),
        ("G.cost", 1.5, "not a whole number"),
        ("G.cost", True, "not a number"),
        ("G.cost", float("nan"), "not a number"),
        ("G.health", 0, "from 1 to 999"),
        ("G.name", "A", "already a card called 'A'"),
        ("G.name", " ", "needs a name"),
        ("upgrades", "maybe", "Use true or false"),
    ],
)
def test_a_bad_change_says_why_and_changes_nothing(design, key, value, message):
    with pytest.raises(wb.InputError, match=message):
        design.update({"A.cost": 2, key: value})
    assert design.changes() == []


def test_unknown_games_and_bots_list_the_valid_ones(design):
    with pytest.raises(wb.InputError, match="Choose from: auto_battler"):
        wb.load("chess")
    with pytest.raises(wb.InputError, match=r"steady.*random"):
        design.play(bots="clever")
    with pytest.raises(wb.InputError, match="2 seats, but 3 bots"):
        design.simulate(bots="steady,steady,steady")


def test_cards_are_added_copied_renamed_and_removed(design):
    design.add_card("H", {"cost": 6})
    design.copy_card("A", "A.2")
    design["A.2.attack"] = 7
    design["C.name"] = "Cat"
    design.remove_card("F")
    assert list(design.cards.index) == ["A", "A.2", "B", "Cat", "D", "E", "G", "H"]
    assert design.cards.loc["A.2", "count":"health"].tolist() == [5, 1, 7, 2]
    assert design.changes() == [
        "A.2: added",
        "C: renamed Cat",
        "H: added",
        "F: removed",
        "Big hitters: F 4 → 0",
    ]


def test_the_last_card_cannot_be_removed(design):
    with pytest.raises(wb.InputError, match="last card"):
        for name in "ABCDEFG":
            design.remove_card(name)
    assert list(design.cards.index) == ["G"]


@given(st.lists(st.integers(5, 99), min_size=1, max_size=8, unique=True))
def test_undo_and_redo_walk_the_history(costs):
    design, history = wb.load("auto_battler"), [4, *costs]
    for cost in costs:
        design["G.cost"] = cost
    for cost in reversed(history):
        assert design["G.cost"] == cost
        design.undo()
    for cost in history:
        assert design["G.cost"] == cost
        design.redo()


def test_revert_can_be_undone(design):
    design["G.cost"] = 1
    design.revert()
    assert design["G.cost"] == 4
    design.undo()
    assert design["G.cost"] == 1


def test_saving_a_bundled_game_makes_your_own_copy(design, home):
    bundled = design.folder
    before = {path: path.read_bytes() for path in bundled.iterdir()}
    design.update({"G.cost": 3, "starting_health": 9})
    assert design.save() == home / "designs" / "auto_battler"
    assert design.changes() == []
    assert (wb.load("auto_battler")["G.cost"], wb.load("designs/auto_battler")["starting_health"]) == (3, 9)
    assert wb.load("auto_battler", original=True)["G.cost"] == 4
    with pytest.raises(wb.InputError, match="bundled"):
        design.save(bundled)
    assert {path: path.read_bytes() for path in bundled.iterdir()} == before


def test_a_designers_game_saved_elsewhere_takes_its_rules_along():
    duel().change({"Card1.power": 8}).save("variant")
    assert wb.load("variant")["Card1.power"] == 8


def test_a_save_never_overwrites_someone_elses():
    first, second = wb.load("auto_battler"), wb.load("auto_battler")
    first["G.cost"], second["G.cost"] = 1, 2
    first.save()
    with pytest.raises(wb.InputError, match="changed after this design was opened"):
        second.save()
    second.revert()
    assert second["G.cost"] == 1
    second.undo()
    second.save()
    assert wb.load("auto_battler")["G.cost"] == 2


def test_a_failed_save_leaves_the_files_and_the_edits_whole(design, monkeypatch):
    folder = design.save()
    before = {path: path.read_bytes() for path in folder.iterdir()}
    design.update({"G.cost": 1, "round_limit": 5})
    room = iter([None])

    def full_disk(descriptor):
        if next(room, "full"):
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(wb.InputError, match="No space left"):
        design.save()
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    assert len(design.changes()) == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps({"format": 99}), "newer workbench"),
        ("{", "design.json cannot be read"),
        (json.dumps({"format": 1, "game": "auto_battler", "settings": {"upgrades": 7}}), "Setting upgrades"),
    ],
)
def test_a_bad_design_file_is_refused(design, content, message):
    (design.save() / "design.json").write_text(content, encoding="utf-8")
    with pytest.raises(wb.InputError, match=message):
        wb.load("auto_battler")


def test_every_bundled_game_has_its_data():
    assert sorted(path.name for path in files.bundled("data").iterdir()) == wb.bundled_games()
