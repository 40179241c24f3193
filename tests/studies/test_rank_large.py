"""A large set is valued from one batch, and planted strengths come out."""

import numpy as np
import pandas as pd
import pytest
from large_sets import Dealt, Discarding, Drafted, planted, true_values
from study_games import Totals, fair_cards, totals

import workbench as wb
from workbench.kit import Move
from workbench.kit.errors import InputError
from workbench.studies.cards.random_blanks import BLANK_SHARE
from workbench.studies.cards.rank import Rank
from workbench.studies.core.runner import Runner
from workbench.studies.core.study import carry_out

ALONE = {"stronger": None, "pairs": False, "progress": False}


def agreement(answer, powers):
    return answer.table["value"].corr(pd.Series(powers), method="spearman")


def test_values_follow_the_planted_strengths_and_their_intervals_hold_the_truth():
    design, powers = planted(200, pair=False)
    answer = design.rank(2000, **ALONE)
    table, truth = answer.table, pd.Series(true_values(powers, BLANK_SHARE))[answer.table.index]
    assert agreement(answer, powers) > 0.9 and "taking one copy" not in answer.to_dict()["basis"]
    assert 0.91 <= ((table["low"] <= truth) & (truth <= table["high"])).mean() <= 0.99


def test_a_planted_pair_is_found_among_all_and_no_other():
    answer = planted(200)[0].rank(6000, stronger=None, progress=False)
    found = answer.findings[answer.findings["text"].str.contains("more together than apart")]
    assert found["replay"].tolist() == ["Card 1 + Card 2"]
    match = answer.replay("Card 1 + Card 2")
    match.finish()
    assert any({f"Seat {seat} plays Card 1", f"Seat {seat} plays Card 2"} <= {*match.log} for seat in (0, 1))


def test_in_a_draft_the_cards_that_are_never_taken_are_told_apart_too():
    design, powers = planted(60, pair=False, rules=Drafted)
    answer = design.rank(1500, **ALONE | {"stronger": "choosy"})
    assert not answer.table["flags"].str.contains("depends on the bot").any()
    assert agreement(answer, powers) > 0.9
    assert agreement(answer, {name: power for name, power in powers.items() if power < 5}) > 0.7
    taken = answer.tables["Pick order: take"]["taken"]
    assert taken.corr(pd.Series(powers), method="spearman") > 0.95 and taken.is_monotonic_decreasing


def test_choosing_a_card_to_give_up_is_not_taken_for_a_draft():
    design, powers = planted(40, pair=False, rules=Discarding)
    answer = design.rank(1000, bots="random", **ALONE)
    assert agreement(answer, powers) > 0.9 and "taking one copy" not in answer.to_dict()["basis"]


class FaceDown(Totals):
    """Its cards count without ever leaving the deck."""

    def legal_moves(self):
        return [Move(self.stop)]

    def score(self, player):
        return player.points + sum(held.card.power for held in player.deck[:4])


def test_cards_that_work_face_down_are_valued():
    totals(fair_cards(30) | {"Titan": {"power": 20}})
    table = wb.load(FaceDown, cards="cards.csv").rank(1500, **ALONE).table
    assert table.index[0] == "Titan" and table["low"].iloc[0] > 1


@pytest.mark.parametrize("rules", [Dealt, Drafted])
def test_the_answer_is_the_same_on_both_lanes_and_the_games_do_not_grow_with_the_cards(rules):
    answers = [
        planted(cards, rules=rules)[0].rank(8, engine=engine, workers=workers, **ALONE).to_dict()
        for cards, engine, workers in ((30, "plain", 1), (30, "compiled", 2), (300, "compiled", 2))
    ]
    assert answers[0] == answers[1] and all(each["basis"].startswith("192 games") for each in answers)
    assert np.isfinite([[card["low"], card["high"]] for card in answers[2]["cards"]]).all()


def test_it_can_be_looked_at_after_any_batch_and_keeps_what_it_has_when_stopped():
    study, looks = Rank(planted(50)[0]._snapshot, 100_000, stronger=None), []
    runner = Runner(on_progress=lambda runner: looks.append(study.study_result()))
    runner.cancelled = lambda: runner.played > 3000
    found = carry_out(study, runner)
    assert found.interrupted and len(found.tables["Cards"]) == 50 and any(looks)


def test_draw_odds_are_exact():
    summon = wb.load("summon")
    size, odds = sum(summon.deck("Iron Company").values()), summon.draw_odds("iron company", hand=2, draws=99)
    assert odds.loc["Archer", 2] == pytest.approx(1 - (size - 3) * (size - 4) / size / (size - 1))
    assert odds.columns[-1] == size and (odds[size] == 1).all()
    leduc = wb.load("leduc_poker")
    assert leduc.draw_odds(hand=1, draws=2, at_least=2).loc["King"].tolist() == pytest.approx(
        [0, 1 / 15, 1 / 5]
    )
    for wrong in ({"hand": 7}, {"draws": -1}, {"deck": "None"}):
        with pytest.raises(InputError):
            leduc.draw_odds(**wrong)
