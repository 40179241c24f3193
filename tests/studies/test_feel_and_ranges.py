"""Feel, matchups and sweeps, on games whose answers are known."""

import numpy as np
import pytest
from study_games import coin, eager, race

import workbench as wb
from workbench.studies.comparing.matchups import equilibrium
from workbench.studies.comparing.sweep import values_in

PLAIN = {"engine": "plain", "workers": 1}


@pytest.mark.parametrize(
    ("points", "changes", "comeback", "decided"),
    [
        ((1, 0, 1, 0, 1, 0, 1, 0), 0, 0, 1 / 4),
        ((1, 0, 1, 0, 0, 3, 0, 0), 1, 1, 3 / 4),
        ((1, 0, 0, 2, 2, 0, 0, 3), 3, 0, 1),
        ((1, 0, 0, 1, 1, 0, 0, 0), 0, 0, 3 / 4),
        ((1, 0, 0, 0, 0, 0, 0, 1), 0, 0, 1),
    ],
    ids=["led throughout", "a comeback", "to and fro", "a tie is no change", "a draw"],
)
def test_the_swings_of_a_known_game(points, changes, comeback, decided):
    table = race(*points).feel(4, ladder=["random"], bots=eager, **PLAIN).table["value"]
    assert table[["Lead changes", "Comebacks", "Decided at"]].tolist() == [changes, comeback, decided]
    assert table[["Real choices a round", "Moves to choose from"]].tolist() == [1 / 8, 3]


def test_meters_are_charted_by_round_and_each_point_opens_its_round():
    answer = race(1, 0, 2, 0, 3, 1, 0, 0).feel(8, ladder=["random"], **PLAIN)
    assert answer.tables["Points by round"].to_dict("list") == {
        "Seat 0": [0, 1, 3, 6],
        "Seat 1": [0, 0, 0, 1],
    }
    assert answer.replay(answer.figures["Points by round"].data[1].meta["replays"][2]).round == 3


def test_events_by_round_add_up_to_the_simulations(design):
    short = design.change({"round_limit": 3})
    by_round = short.feel(200, ladder=["random"]).tables["Events by round"]
    assert by_round["hit"].sum() == pytest.approx(short.simulate(200).events.loc["hit", "per_game"])


def test_a_finding_that_flips_with_the_bots_is_flagged():
    texts = race(1, 0).feel(300, ladder=["random", "greedy"], **PLAIN).findings["text"]
    assert texts.str.startswith("Seat 0 has the better seat").any()
    assert texts.str.startswith("Which seat is better flips").any()


def test_a_game_of_pure_luck_and_one_of_skill_are_told_apart():
    assert "Luck outweighs skill" in " ".join(coin().feel(400, ladder=["random", "greedy"]).findings["text"])
    texts = " ".join(wb.load("tic_tac_toe").feel(200, ladder=["random", "search:300"]).findings["text"])
    assert "Skill outweighs luck" in texts and "Give the rules a score" in texts


def test_rock_paper_scissors_is_a_third_each_whatever_the_seats_and_a_hand_that_only_loses_is_shunned():
    design = coin(chance=60)
    answer = design.matchups("hand", 4000)
    assert answer.table.loc["Paper", "Rock"] == pytest.approx(0.8, abs=0.02)
    assert answer.tables["Equilibrium"]["value"].tolist() == pytest.approx([1 / 3] * 3, abs=0.03)
    design.update({"Paper.beats": "Scissors", "Scissors.beats": ""})
    assert design.matchups(games=2000).findings["text"][1] == "Never worth choosing: Scissors."


def test_the_equilibrium_of_unequal_sides():
    rows, columns, value = equilibrium(np.array([[0.7, 0.3, 0.9], [0.4, 0.6, 0.9]]))
    assert [*rows, *columns, value] == pytest.approx([1 / 3, 2 / 3, 0.5, 0.5, 0, 0.5])


def test_a_deck_brings_its_class_with_it():
    assert wb.load("summon").matchups("deck", 4).table.shape == (3, 3)


def test_a_sweep_follows_a_known_curve_and_leaves_out_illegal_points():
    answer = coin().sweep({"longest": range(9, 16, 2)}, "rounds", 3000)
    assert answer.table["longest"].tolist() == [9, 11, 15]
    assert answer.table["value"].tolist() == pytest.approx([5, 6, 8], abs=0.25)
    assert "Thirteen is unlucky" in answer.findings["text"].iloc[-1]


def test_a_heat_map_has_its_cells_and_their_replays_in_the_same_places():
    answer = coin().sweep({"chance": [0, 100], "hand_0": ["Rock", "Paper", "Scissors"]}, games=2000)
    cells = answer.figure.data[0]
    assert np.array(cells.z) == pytest.approx(np.array([[0, 0.3, 0], [1, 1, 0.7]]), abs=0.03)
    assert cells.meta["replays"][1][2] == "chance = 100, hand_0 = Scissors"


def test_a_sweep_of_nothing_says_so_and_takes_a_measure_of_ones_own():
    assert "too close to tell" in coin().sweep({"paint": range(5)}, games=300).verdict
    short = coin().sweep({"longest": [2, 4]}, lambda games: games.rounds == 1, 3000)
    assert short.table["value"].tolist() == pytest.approx([0.5, 0.25], abs=0.03)


def test_ranges_as_typed():
    assert [values_in(text) for text in ("1:3", "10:20:5", "0:1:0.5", "a, b")] == [
        ["1", "2", "3"],
        ["10", "15", "20"],
        ["0", "0.5", "1"],
        ["a", "b"],
    ]


@pytest.mark.parametrize("name", ["payoff", "winner", "moves", "wins_quickly"])
def test_a_measure_of_ones_own_may_have_any_name(name):
    def measure(games):
        return games.rounds + 100

    measure.__name__ = name
    assert coin().sweep({"longest": [1]}, measure, 10).table["value"].tolist() == [101]
