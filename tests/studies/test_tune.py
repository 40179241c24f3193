"""The tuner finds the smallest patch, repairs a broken deck, and admits failure."""

import json

import pytest
from study_games import coin, fair_cards, totals

import workbench as wb
from workbench.cli import main
from workbench.studies.tuning import parameters


def test_the_smallest_patch_is_found_and_a_useless_parameter_left_alone():
    """A mean of 8 needs a longest game of 15, and 13 is illegal."""
    answer = coin().tune({"rounds": (7.75, 12)}, {"longest": (1, 50), "paint": 5, "edge": 5}, 4000)
    assert answer.patches == {"Best patch": {"longest": 15}} and answer.to_dict()["met"]


def test_two_targets_that_each_need_a_change_and_applying_is_one_step_of_undo():
    design = coin(chance=30)
    answer = design.tune(
        {"wins_0": ("48%", "52%"), "rounds": (None, 2.2)}, {"chance": 40, "longest": 4}, 8000
    )
    answer.apply()
    assert design["chance"] in (48, 49, 50) and design["longest"] == 3
    design.undo()
    assert (design["chance"], design["longest"]) == (30, 5)


def test_alternatives_move_other_things():
    answer = coin(hand_0="Paper").tune({"wins_0": (0.6, 0.7)}, {"chance": 30, "edge": 30}, 4000)
    assert sorted(key for patch in answer.patches.values() for key in patch) == ["chance", "edge"]


def test_a_deck_that_was_broken_on_purpose_is_repaired():
    design = totals(fair_cards(6) | {"Titan": {"power": 9}, "Dud": {"cost": 2}})
    design.targets = {"card_value": (1.5, 14)}
    answer = design.tune(move={"*.power": 6}, games=3000)
    assert answer.patches["Best patch"].keys() == {"Titan.power", "Dud.power"}
    answer.apply()
    assert design.rank(8000, stronger=None, pairs=False, seed=99).table["value"].between(1.5, 14).all()


def test_a_broken_kitten_is_repaired_and_the_others_are_left_alone():
    design = wb.load("battle_kittens").change({"Bean.pep": 14, "Bean.chonk": 8})
    answer = design.tune({"round_chance": (40, 60)}, {"*.pep": 6, "*.chonk": 6}, 1000)
    assert (
        answer.table.loc["Bean: round chance", "Now"] > 0.6
        and answer.table["Best patch"].between(0.4, 0.6).all()
    )
    assert {key.split(".")[0] for key in answer.patches["Best patch"]} == {"Bean"}


def test_no_patch_makes_two_cards_the_same():
    design = totals({"A": {"power": 2, "count": 3}, "B": {"power": 3, "count": 3}})
    assert not design.tune({"draws": (0.095, 1)}, {"B.power": (2, 3)}, 6000).to_dict()["met"]


def test_it_says_when_it_cannot_and_when_it_need_not():
    failed = coin().tune({"rounds": (20, 30)}, {"longest": 3}, 1000)
    assert failed.verdict.startswith("No patch was found") and not failed.to_dict()["met"]
    assert failed.patches == {"Nearest patch": {"longest": 8}}
    assert coin().tune({"rounds": (2, 4)}, games=1000).verdict.startswith("The design already meets")


def test_a_measure_of_ones_own_is_a_target():
    def long_games(games):
        return games.rounds > 5

    assert coin().tune({long_games: (0.47, 1)}, {"longest": 7}, 8000).patches["Best patch"] == {"longest": 10}


def test_saved_targets_fail_the_check_until_the_command_has_tuned_the_design(capsys):
    design = wb.load("pig").change({"target": 50})
    design.targets = {"rounds": (2, 4)}
    design.save("mine")
    assert main(["check", "mine"]) == 1 and "FAILED Target: Rounds, 2 to 4" in capsys.readouterr().out
    assert main(["tune", "mine", "--move", "target=1:50", "--games", "500", "--apply", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["patch"] == {"target": wb.load("mine")["target"]}
    assert main(["check", "mine"]) == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("tune auto_battler", "There is no target"),
        ("tune auto_battler --target rounds=12:8", "Give its least and its most"),
        ("tune auto_battler --target rounds=8%:12", "not a share"),
        ("feel pig --games 1", "too few games"),
        ("tune auto_battler --target ronds=8:12", "rounds"),
        ("tune auto_battler --target rounds=8:12 --move *.kost=1", "names no whole number"),
        ("tune auto_battler --target rounds=8:12 --move minions_heal=1", "only whole numbers"),
        ("tune auto_battler --target rounds=8:12 --move G.cost=far", "Give a whole number of steps"),
        ("sweep auto_battler --vary G.cost=6:1", "is no range"),
        ("sweep auto_battler --vary G.cost=-3:1", "out of range"),
        ("sweep auto_battler --vary G.cost=0:40 --vary G.attack=0:40", "at most 900"),
        ("rank pig", "no cards to rank"),
        ("rank auto_battler --card Z", "no card called"),
        ("rank auto_battler --games 0", "games"),
        ("matchups pig", "choose nothing"),
        ("hunt pig --seat 5", "seat"),
        ("feel pig --ladder random,wizard", "wizard"),
        ("compare pig", "nothing to compare"),
    ],
)
def test_bad_input_to_any_question_exits_2_with_its_cure(capsys, arguments, message):
    assert main(arguments.split()) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("name", wb.bundled_games())
def test_every_number_of_every_sheet_can_be_offered(name):
    snapshot = wb.load(name)._snapshot
    keys = [key for card in snapshot.names for key in parameters.numbers_on(snapshot, card)]
    assert all(type(wb.load(name)[key]) is int for key in keys[::25]) and parameters.suggestions(snapshot)
