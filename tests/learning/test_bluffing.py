"""`learned` mixes its moves and reads the log, and an exploiter measures how well."""

import pytest
from secret_games import Signal, secret_bids

import workbench as wb
from workbench.bots import seat_bots
from workbench.solving.building import Builder
from workbench.solving.solver import figures_of
from workbench.solving.work import Work
from workbench.studies.core import exploiting
from workbench.studies.secrets import secrets

QUIET = {"progress": False}


def figures(design):
    bot = seat_bots(design._snapshot, "learned")[0]
    return figures_of(Builder(design._snapshot, bot=bot).build(), Work())


@pytest.mark.parametrize(("name", "value"), [("kuhn_poker", -1 / 18), ("leduc_poker", -0.0856)])
def test_the_shipped_bots_are_close_to_best_play(name, value):
    found = figures(wb.load(name))
    assert found.exploitability < 0.1 and found.values[0] == pytest.approx(value, abs=0.03)


def test_it_learns_to_bluff_from_nothing():
    design = wb.load("kuhn_poker")
    design.train(300_000, fresh=True, **QUIET)
    assert figures(design).exploitability < 0.06  # no strategy without mixing is under 1/6


class SignalAfterAPause(Signal):
    def say(self, number):
        self.announce("{player} pauses", self.player)
        super().say(number)


@pytest.mark.parametrize("rules", [Signal, SignalAfterAPause])
def test_it_learns_from_what_is_only_in_the_log_alike_on_both_lanes(rules):
    design = wb.load(rules)
    design.train(40_000, **QUIET)
    plain, compiled = (
        design.simulate(200, bots="learned", engine=engine, workers=1, **QUIET)
        for engine in ("plain", "compiled")
    )
    assert plain.games.equals(compiled.games) and plain.to_dict()["mean_payoffs"][1] > 0.6


def test_the_exploiter_finds_what_the_solver_does():
    found = wb.load("kuhn_poker").trust(150_000, bots="random", **QUIET).to_dict()
    assert found["exploitability"] == pytest.approx(11 / 24, abs=0.02)
    assert found["gain"]["value"] == pytest.approx(11 / 24, abs=0.04)


def test_an_answer_says_how_far_it_can_be_trusted_and_trains_for_that_once(monkeypatch):
    monkeypatch.setattr(exploiting, "_exploits", {})
    design = wb.load("kuhn_poker")

    def trust_in(design, **play):
        findings = wb.compare(design, design.change({"King.rank": 9}), 500, **play, **QUIET).findings
        return findings[findings["text"].str.contains("to beat")]

    assert trust_in(design, bots="random", trust=False).empty
    assert "take this as rough" in trust_in(design, bots="random")["text"][1]
    assert "No large hole" in trust_in(design)["text"][1]
    monkeypatch.setattr(exploiting, "exploit", None)
    assert "other cards" in trust_in(design.change({"Jack.count": 2}), bots="random")["basis"][1]


def test_a_game_too_large_to_solve_has_its_secrets_valued_by_learning(monkeypatch):
    monkeypatch.setattr(secrets, "_MOST_ENDINGS", 10)
    answer = secret_bids(4).secrets(60_000, **QUIET)
    assert set(answer.table["bot"]) == {"learned"} and answer.verdict.startswith("Hiding “bid” matters")
    assert answer.table["gain"]["bid"] > 0.5 and abs(answer.table["gain"]["prizes"]) < 0.1
    match = answer.replay()
    match.finish()
    assert match.log[-1].endswith("wins")
