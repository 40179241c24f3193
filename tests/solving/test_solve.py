"""The solver gives known answers, on ordinary rules files."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from secret_games import (
    CardGame,
    Copy,
    Goofspiel,
    LiarsDice,
    RockPaperScissors,
    Signal,
    secret_bids,
    with_cards,
)

import workbench as wb
from workbench.cli import main
from workbench.kit import Move
from workbench.kit.errors import InputError
from workbench.simulation.dispatch import Plan
from workbench.solving import building, sizing
from workbench.solving.building import Builder
from workbench.solving.solver import solve
from workbench.solving.work import Work
from workbench.studies.core.runner import Runner
from workbench.studies.core.study import carry_out
from workbench.studies.secrets.solve import Solve

QUIET = {"progress": False}
PLAIN = Work(Plan("plain"))


def value_of(design):
    return solve(Builder(design._snapshot, PLAIN).build(), PLAIN, 1e-6).figures.values[0]


@pytest.mark.parametrize(
    ("game", "value", "states"),
    [("kuhn_poker", -1 / 18, 12), ("leduc_poker", -0.0856, 288), (LiarsDice, -7 / 258, 12_288)],
)
def test_published_values(game, value, states):
    found = wb.load(game).solve(**QUIET).to_dict()
    assert found["values"] == pytest.approx([value, -value], abs=5e-4)
    assert (
        found["information_states"] == states and found["exploitability"] < 0.003 and found["is_guaranteed"]
    )


def test_the_table_reads_as_kuhn_described_it_and_each_row_opens_its_position():
    answer = wb.load("kuhn_poker").solve(**QUIET)
    play = answer.table["best_play"]
    assert len(play) == 12 and play["Seat 0, holding Queen; first to act"] == "always “Check”"
    row = "Seat 1, holding Jack; after Seat 0: Check"
    assert play[row] == "“Bet” 1 time in 3, otherwise “Check”"
    log = answer.replay(row).log
    assert "Seat 1 draws Jack" in log and log[-1] == "Seat 0: Check"


def test_simultaneous_moves_get_the_mix_that_the_stakes_call_for_and_a_bad_move_is_named():
    answer = wb.load(RockPaperScissors).solve(exploitability=1e-5, **QUIET)
    assert answer.tables["Moves"]["chosen"].tolist() == pytest.approx([0.25, 0.5, 0.25, 0], abs=0.003)
    assert "never chooses this move: Throw 3." in " ".join(answer.findings["text"])
    assert answer.to_dict()["information_states"] == 2


def test_what_the_log_leaves_out_tells_situations_apart():
    answer = secret_bids().solve(**QUIET)
    assert answer.to_dict()["values"][0] == pytest.approx(0, abs=1e-3)
    assert answer.table.index.is_unique and "Seat 0; first to act; prize: C3" in answer.table.index


class KeepingTheWorst(Goofspiel):
    def show(self):
        for player in self.players:
            player.points = player.bid.card.value
        self.finish()


def test_cards_that_good_play_never_uses_are_named():
    answer = with_cards(KeepingTheWorst, (1, 2, 3)).solve(**QUIET)
    assert "never chooses these cards: C1 and C2." in " ".join(answer.findings["text"])


@pytest.mark.parametrize(
    ("design", "reason"),
    [
        (lambda: wb.load(RockPaperScissors).change({"seats": 3}), "more than two"),
        (lambda: wb.load(Signal), "not always"),
    ],
)
def test_it_says_what_is_not_guaranteed(design, reason):
    answer = design().solve(**QUIET)
    assert reason in answer.findings["text"][1] and "best play" not in answer.verdict
    assert not answer.to_dict()["is_guaranteed"]


def reading(place):
    class Reading(CardGame):
        def dare(self):
            self.worth = self.deck[place].card.value - self.players[0].hand[0].card.value
            self.finish()

    return Reading


class RareLine(CardGame):
    """Random games hardly ever get far enough to read the deck."""

    steps: int

    def dare(self):
        self.steps += 1
        if self.steps == 12:
            self.worth = self.deck[-1].card.value - self.players[0].hand[0].card.value
            self.finish()


class Marked(CardGame):
    """One of several like cards is singled out."""

    marked: Copy | None

    def setup(self):
        self.deck = [Copy(card) for card in self.cards for _ in range(card.count)]
        self.marked = self.deck[0]
        self.shuffle(self.deck)

    def dare(self):
        self.worth = self.deck[-1] is self.marked
        self.finish()


def gain_from_daring(cards):
    """Seat 0 dares when the mean of the other cards is above its own."""
    return sum(max((sum(range(cards)) - own) / (cards - 1) - own, 0) for own in range(cards)) / cards


@pytest.mark.parametrize(
    ("rules", "cards"), [(reading(-1), 9), (reading(0), 9), (reading(1), 6), (RareLine, 5)]
)
def test_a_shuffle_is_enumerated_as_far_as_the_rules_read_it(monkeypatch, rules, cards):
    monkeypatch.setattr(building, "_SMALL", 1)
    assert value_of(with_cards(rules, range(cards))) == pytest.approx(gain_from_daring(cards), abs=1e-4)


def test_a_large_deck_costs_only_the_cards_that_are_dealt():
    tree = Builder(with_cards(reading(-1), range(10), count=4)._snapshot, PLAIN).build()
    assert len(tree.chances) == 2 * 10**3 and tree.chances.sum() == pytest.approx(2)


def test_like_cards_count_once_only_if_the_rules_cannot_tell_them_apart():
    assert value_of(with_cards(Marked, (1, 2), count=2)) == pytest.approx(1 / 4, abs=1e-4)


def test_both_lanes_give_the_same_bits():
    plain, compiled = (
        solve(Builder(wb.load("kuhn_poker")._snapshot, work).build(), work)
        for work in (PLAIN, Work(Plan("compiled")))
    )
    assert (plain.tree.engine, compiled.tree.engine) == ("plain", "compiled")
    assert np.array_equal(plain.tree.keys, compiled.tree.keys) and np.array_equal(
        plain.average, compiled.average
    )


class InItsOwnWords(Signal):
    def say(self, number):
        self.announce(f"{self.player} says {number}")


def test_a_log_written_with_f_strings_still_informs_the_other_seat():
    found = wb.load(InItsOwnWords).solve(engine="compiled", **QUIET).to_dict()
    assert found["values"] == pytest.approx([1, 1], abs=0.01) and found["engine"] == "plain"


@pytest.mark.parametrize("name", ["pig", "auto_battler", "siege"])
def test_a_large_game_is_refused_with_its_size_and_without_compiling(monkeypatch, name):
    monkeypatch.setattr(building, "LaneChoice", None)
    with pytest.raises(InputError, match=r"at least 10\^\d+ ways.*learned"):
        wb.load(name).solve(**QUIET)


def test_the_limit_holds_when_the_estimate_is_too_low(monkeypatch):
    monkeypatch.setattr(sizing.Sizer, "digits", lambda *_: 1.0)
    with pytest.raises(InputError, match="more than"):
        Builder(wb.load("leduc_poker")._snapshot, PLAIN, most_endings=20_000).build()


class Peeking(CardGame):
    def legal_moves(self):
        return [Move(self.stay), Move(self.dare, self.deck[0].card.value)]

    def dare(self, value):
        self.finish()


def test_moves_that_depend_on_hidden_cards_are_refused():
    with pytest.raises(InputError, match="cannot see"):
        with_cards(Peeking, range(4)).solve(**QUIET)


def test_a_crash_on_a_rare_line_names_its_place():
    with pytest.raises(wb.RuleError, match="IndexError") as raised:
        with_cards(RareLine, (1, 2)).solve(**QUIET)
    assert "self.deck[-1]" in str(raised.value)


def test_stopping_leaves_no_answer_and_no_bot():
    design, stages = wb.load("leduc_poker").change({"first_bet": 7}), []
    runner = Runner(plan=Plan("plain"), on_progress=lambda runner: stages.append(runner.stage))
    runner.cancelled = lambda: any("Listing" in stage for stage in stages)
    assert carry_out(Solve(design._snapshot), runner) is None and "solved" not in design.bots


def test_the_bot_plays_the_solution_alike_on_both_lanes_and_in_a_match():
    design = wb.load("kuhn_poker")
    results = design.simulate(200_000, bots="solved", engine="compiled", **QUIET)
    assert results.seats["mean_payoff"].iloc[0] == pytest.approx(-1 / 18, abs=0.01)
    assert design.simulate(50, bots="solved", engine="plain", **QUIET).games.equals(results.games.head(50))
    for game in results.games.head(8).itertuples():
        match = design.play(game.seed, "solved")
        match.finish()
        assert match.log[-1] == game.result
    resumed = design.resume(match.save_game("game.json"), "solved")
    assert resumed.log == match.log


def test_it_advises_in_a_game_that_others_began_and_is_solved_again_for_each_point_of_a_sweep():
    design = wb.load("kuhn_poker")
    seed = next(
        seed for seed in range(50) if "Seat 1 draws King" in design.play(seed, "random", moves=[1]).log
    )
    assert design.play(seed, "random", moves=[1]).ranking("solved").index[0] == "Call"
    values = design.sweep({"Queen.count": [0, 1]}, "payoff_0", 40_000, bots="solved", **QUIET).table["value"]
    assert values.tolist() == pytest.approx([0, -1 / 18], abs=0.025)
    with pytest.raises(InputError, match="slider"):
        design.edit("solved")


def test_the_command(capsys):
    assert main(["solve", "kuhn_poker", "--json", "--set", "Queen.count=0", "-o", "page.html"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["values"] == pytest.approx([0, 0], abs=1e-3) and found["information_states"] == 8
    assert re.search("holding King", Path("page.html").read_text(encoding="utf-8"))
    assert main(["solve", "pig"]) == main(["solve", "kuhn_poker", "--exploitability", "0"]) == 2
