"""Reports of one-seat games speak of victories, defeats and how far runs get."""

import json
import re

import pytest
from sample_games import eventually

import workbench as wb
from workbench.designs.history import DesignHistory
from workbench.kit import Game, Move, Player
from workbench.studies.comparing.live import Reading
from workbench.studies.core.runner import Runner
from workbench.studies.core.sample import Sample
from workbench.widgets.editor_state import balance_state
from workbench.widgets.simulator import Simulator


class Dive(Game):
    """One roll: a 1 goes on for ever, a 2 or 3 ends below the surface, and a 4 is a victory."""

    seats = 1
    payoff_name = "<Height>"
    players: list[Player]
    height: int

    def legal_moves(self):
        yield Move(self.swim)

    def swim(self):
        self.height = self.height or self.roll(4)
        self.begin_round()
        if self.height > 1:
            self.finish(self.player if self.height == 4 else None)

    def payoff(self, player):
        return {2: -5, 3: -2, 4: 3}[self.height]


@pytest.fixture(scope="module")
def results():
    return wb.load(Dive).simulate(200, engine="plain", workers=1, rotate=True, progress=False)


def test_the_tables_count_victories_defeats_and_the_progress_of_finished_runs(results):
    games = results.games
    ended, finished = games["result"].value_counts(), games[games["result"] != "unfinished"]["payoff_0"]
    assert min(ended[name] for name in ("victory", "defeat", "unfinished")) > 20
    assert results.summary["value"].to_dict() == pytest.approx(
        {
            "Victories": ended["victory"] / 200,
            "Defeats": ended["defeat"] / 200,
            "Unfinished": ended["unfinished"] / 200,
            "<Height>": finished.mean(),
            "Rounds": games["rounds"].mean(),
        }
    )
    progress = results.progress
    assert (
        progress.index.name == "<Height>" and progress["games"].to_dict() == finished.value_counts().to_dict()
    )
    assert progress["reached"].tolist() == [(finished >= height).mean() for height in (-5, -2, 3)]
    assert list(results.plot_progress().data[1].y) == progress["reached"].tolist()
    assert results.to_dict()["draws"] == ended["defeat"]


def reading_of(results):
    runner = Runner()
    sample = runner.fill(Sample(results._job, (), None), len(results))
    return Reading(0, sample, sample)


@pytest.mark.slow
def test_no_text_speaks_of_seats_or_draws(results):
    simulator = Simulator(DesignHistory(wb.load(Dive)._snapshot, None), lambda bots, seed: None)
    simulator.run(40, 0, ["random"], False)
    eventually(lambda: simulator.report)
    balance = balance_state(reading_of(results))
    for text in (repr(results), results._repr_html_(), json.dumps(simulator.report), json.dumps(balance)):
        assert (
            "Victories" in text and "Height" in text and not re.search("seat|draw| wins", text, re.IGNORECASE)
        )
    assert "<Height>" not in results._repr_html_() + results.plot_progress().layout.xaxis.title.text


def test_the_live_balance_spreads_the_payoffs(results):
    spread = balance_state(reading_of(results))["lengths"]
    assert spread["axis"] == ["-5", "<Height>", "3"]
    assert [spread["now"][at] for at in (0, 3, 8)] == results.progress["share"].tolist()


def test_a_run_in_which_nothing_finishes_still_reports():
    design = wb.load(Dive)
    runs = (design.simulate(1, seed=seed, engine="plain", workers=1) for seed in range(50))
    results = next(run for run in runs if run.to_dict()["unfinished"])
    assert results.progress.empty and "nan" not in repr(results) and results.plot_progress()


def test_a_game_of_several_seats_has_no_progress():
    with pytest.raises(wb.InputError, match="Only a solo game"):
        _ = wb.load("pig").simulate(2, engine="plain", workers=1, bots="random").progress
