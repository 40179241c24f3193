"""`learned` teaches itself games whose best play is known, and does so alike on every lane."""

import gc
import json
import shutil
from pathlib import Path

import pytest
from distributed import LocalCluster
from sample_games import duel, rewrite, write_duel
from team_game import Haul, tug

import workbench as wb
from workbench.bots.learned import store
from workbench.checks import conformance
from workbench.cli import main
from workbench.learning import training
from workbench.learning.actor import Actor
from workbench.learning.optimiser import Optimiser
from workbench.learning.preparing import new_training
from workbench.learning.training import Budget

QUIET = {"progress": False}


def arrays(design):
    weights = store.find(design._snapshot).weights
    return weights.rows, weights.scales, weights.values


def test_it_learns_a_game_with_no_score_or_bot_and_stops_when_it_stops_improving():
    design = duel()
    result = design.train(**QUIET)
    assert result.to_dict()["stopped_improving"] and result.games < 1_000_000
    assert result.curve["value"].iloc[-1] > 0.75 and set(result.beats) == {"random", "greedy"}
    # The best play is to plan all three cards, and then lock in.
    assert design.simulate(500, bots="learned", **QUIET).games["moves"].mean() > 7.8


@pytest.mark.usefixtures("no_greedy")
def test_a_seed_and_a_number_of_games_give_the_same_weights_however_they_are_played():
    design, found = duel(), []
    cluster = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**cluster, silence_logs=50) as local:
        for options in (
            {"engine": "compiled", "workers": 1},
            {"engine": "compiled", "workers": 3},
            {"engine": "plain", "workers": 1},
            {"engine": "plain", "workers": 2},
            {"engine": "compiled", "scheduler": local.scheduler_address},
        ):
            result = design.train(700, seed=5, fresh=True, **options, **QUIET)
            assert (result.games, result.to_dict()["engine"]) == (700, options["engine"])
            found.append(arrays(design))
    assert found == found[:1] * 5
    design.train(700, seed=6, fresh=True, **QUIET)
    assert arrays(design) != found[0]


@pytest.mark.parametrize(("rules", "seats"), [(None, 4), (None, 6), (Haul, 1), (Haul, 3)])
def test_teams_and_solo_players_learn_to_pull(rules, seats):
    design = tug(*filter(None, [rules]), seats=seats, luck=3)
    design.train(6000, **QUIET)
    last_seat = design.simulate(300, bots="learned", **QUIET).games[f"payoff_{seats - 1}"]
    assert last_seat.min() == 3  # the lowest roll, and the 2 points of a pull


@pytest.mark.usefixtures("no_greedy")
def test_rules_that_do_not_compile_learn_too_and_say_why_it_is_slow():
    design = duel("        self.begin_round()\n", "        self.begin_round()\n        __import__('json')\n")
    result = design.train(1500, workers=1, **QUIET)
    assert result.to_dict()["engine"] == "plain" and "plain Python" in result.notes[0]
    assert result.beats["random"] > 0.6


def test_a_training_that_is_stopped_keeps_its_weights_and_goes_on_from_them():
    design = duel()
    stopped = new_training(design._snapshot, training.FULL)
    stopped.cancelled = lambda: stopped.games > 3000
    stopped.run()
    record = store.find(design._snapshot).weights.record
    assert stopped.interrupted and record.unfinished and record.games == stopped.games
    assert design.train(500, **QUIET).to_dict()["total_games"] == stopped.games + 500
    assert not store.find(design._snapshot).weights.record.unfinished


def test_a_crash_in_the_rules_is_reported_at_its_line():
    design = duel(
        "        self.player.plan.append(token)\n",
        "        self.player.plan.append(token)\n        1 // len(self.player.hand)\n",
    )
    with pytest.raises(wb.RuleError, match=r"(?s)rules\.py.*1 // len"):
        design.train(2000, engine="plain", workers=1, **QUIET)


@pytest.mark.parametrize("bots", ["learned", "Learned : easy,random", ["random", "search:8+learned"]])
@pytest.mark.usefixtures("no_greedy")
def test_naming_it_before_it_is_ready_trains_it(bots, capsys, monkeypatch):
    monkeypatch.setattr("workbench.learning.training.FIRST_USE", Budget(games=400))
    design = duel()
    assert "learned" in design.bots and not Path("duel/learned.weights").exists()
    assert len(design.simulate(10, bots=bots)) == 10
    assert (
        "Training the bot learned first" in capsys.readouterr().err and Path("duel/learned.weights").exists()
    )
    match = design.play(1, bots)
    match.finish()
    assert match.over and not capsys.readouterr().err


def test_new_rules_are_trained_on_with_a_note(capsys):
    design = duel()
    design.train(3000, **QUIET)
    rewrite(
        Path("duel/rules.py"),
        "player.points - self.after(player).points",
        "self.after(player).points - player.points",
    )
    assert design.simulate(200, bots="learned").games["moves"].mean() < 3
    assert "The rules have changed" in capsys.readouterr().err


def test_both_lanes_play_and_search_alike():
    design = wb.load("auto_battler")
    for bots, games in (("learned", 4), ("learned:easy,steady", 4), ("steady,search:8+learned", 1)):
        plain, compiled = (
            design.simulate(games, bots=bots, engine=lane, **QUIET) for lane in ("plain", "compiled")
        )
        assert compiled.to_dict()["engine"] == "compiled" and plain.games.equals(compiled.games)


def test_levels_and_search_rank_as_their_names_say():
    design = wb.load("auto_battler")
    for weaker, stronger in (
        ("random", "learned:easy"),
        ("learned:easy", "learned:fair"),
        ("learned:fair", "learned:hard"),
        ("learned", "search:40+learned"),
    ):
        wins = design.simulate(200, bots=[weaker, stronger], rotate=True, engine="compiled", **QUIET).bots[
            "wins"
        ]
        assert wins.iloc[0] < wins.iloc[1]


def test_the_conformance_suite_catches_a_network_that_is_shown_a_hidden_hand(monkeypatch):
    recording = conformance.play_whole(duel()._snapshot, 0, "random")
    conformance.learned_does_not_peek(recording)
    monkeypatch.setattr("workbench.bots.learned.survey.Survey.may_read", lambda *_: True)
    with pytest.raises(conformance.ConformanceError, match="learned would be told"):
        conformance.learned_does_not_peek(recording)


def test_the_command_prints_its_games_seconds_and_rivals(capsys):
    write_duel("duel")
    assert main(["train", "duel", "--games", "3000", "--seed", "1", "--json"]) == 0
    told = json.loads(capsys.readouterr().out)
    assert told["games"] == 3000 and told["seconds"] > 0 and told["beats"]["random"] > 0.6
    shutil.rmtree("duel")
    write_duel("duel")
    for option, value in (("--games", "0"), ("--seconds", "-1"), ("--seconds", "nan"), ("--workers", "0")):
        assert main(["train", "duel", option, value]) == 2
        assert option[2:] in capsys.readouterr().err


def test_a_finished_training_leaves_none_of_its_large_buffers_behind():
    gc.collect()
    gc.disable()
    try:
        duel().train(300, **QUIET)
        assert not [each for each in gc.get_objects() if type(each) in (Actor, Optimiser)]
    finally:
        gc.enable()


@pytest.mark.usefixtures("no_greedy")
def test_a_rival_that_thinks_too_long_is_left_out_of_the_final_measure():
    result = wb.new("game", "creature_duel").train(100, **QUIET)
    assert list(result.beats) == ["random"] and not result.to_dict()["interrupted"]
