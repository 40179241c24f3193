import json

import pytest
from orchard import Orchard, orchard
from study_games import coin

import workbench as wb
from workbench.cli import main
from workbench.studies.core.runner import Runner
from workbench.studies.core.study import carry_out
from workbench.studies.diagnosis.diagnose import Diagnose

DECOYS = {"paint": 3, "Berry.count": 4, "purse": 7}


def diagnosed(changes, games=1600, **options):
    design = orchard()
    return wb.diagnose(design, design.change(changes), games, **{"fix": False} | options)


@pytest.mark.parametrize(
    ("changes", "gist", "cards", "cause"),
    [
        ({"Damson.cost": 0}, "Damson is too strong.", {"Damson"}, "Damson: cost 3 → 0."),
        ({"Cherry.cost": 9}, "Cherry is a dead card: it is never played.", {"Cherry"}, "Cherry: cost 2 → 9."),
        ({"Damson.fruit": 0}, "Damson is now worth little", {"Damson"}, "Damson: fruit 3 → 0."),
        ({"Grape.blossom": 25}, "are too strong together.", {"Grape", "Elder"}, "Grape: blossom 0 → 25."),
        ({"rot": 3}, "Games stall until the round limit.", set(), "rot: 0 → 3."),
        ({"goal": 12}, "Games end much sooner.", set(), "goal: 36 → 12."),
        ({"handicap": 5}, "Seat 1 has an unfair advantage.", set(), "handicap: 0 → 5."),
        ({"prize": 1}, "The leader runs away", set(), "prize: 0 → 1."),
        ({"crashes_at": 6}, "The rules crash.", set(), "crashes at: 999 → 6."),
    ],
)
def test_a_planted_fault_comes_first_with_its_cause_among_harmless_edits(changes, gist, cards, cause):
    answer = diagnosed(DECOYS | changes, 3200)
    first = answer.findings.iloc[0]
    assert gist in first.text and set(first.cards) == cards and first.level in ("warning", "broken")
    assert first.text.endswith(f"Cause: {cause}")
    assert answer.replay().log and (first.why or "crash" in gist)


def test_two_edits_that_only_break_together_are_both_blamed():
    design, edits = orchard().change({"Elder.pollen": 0}), {"Apple.blossom": 2, "Elder.pollen": 4}
    for key, value in edits.items():
        assert not wb.diagnose(design, design.change({key: value}), 400).to_dict()["broke"]
    first = wb.diagnose(design, design.change(edits | {"paint": 1}), 3200, fix=False).findings.iloc[0]
    assert set(first.cards) == {"Apple", "Elder"} and "together" in first.text and "paint" not in first.text


@pytest.mark.parametrize("seed", range(3))
def test_harmless_edits_raise_no_alarm(seed):
    for changes in ({"goal": 38}, DECOYS, {"Fig.pollen": 1}):
        answer = diagnosed(changes, 400, seed=seed)
        assert answer.verdict.startswith("Nothing broke") and not answer.patches


def test_a_renamed_card_and_a_note_move_nothing():
    answer = diagnosed({"Apple.note": "Redraw the art", "Apple.name": "Quince"}, 200)
    assert answer.verdict == "Nothing broke: no figure moved at all."
    assert answer.tables["Card values"].loc["Quince", "before"] > 0


def test_the_reasons_are_measured_and_the_replay_opens_where_the_card_is_played():
    answer = diagnosed({"Fig.cost": 0})
    assert any(link.startswith("Fig is first played in round") for link in answer.findings["why"][0])
    assert answer.replay().log[-1].endswith("plays Fig")
    assert answer.replay("Fig's value, before").seed == answer.replay().seed
    assert (
        diagnosed({"Fig.cost": 9})
        .findings["why"][0][0]
        .startswith("the rules let Fig be played in 0% of games")
    )


def test_a_new_card_is_judged_against_the_others_and_a_removed_one_is_not_called_dead():
    design = orchard()
    for fruit, cost, gist in (
        (20, 1, "Kiwi is too strong."),
        (2, 50, "Kiwi is a dead card"),
        (2, 2, "Nothing broke"),
    ):
        after = design.change({})
        after.add_card("Kiwi", {"count": 3, "cost": cost, "fruit": fruit, "years": 2, "pollen": 0})
        assert wb.diagnose(design, after, 800, fix=False).verdict.startswith(gist)
    fewer = design.change({"Apple.count": 0})
    fewer.remove_card("Cherry")
    assert wb.diagnose(design, fewer, 800).verdict.startswith("Nothing broke")


@pytest.mark.parametrize(
    ("changes", "fix"), [({"Apple.fruit": 4}, {"Apple.years": 1}), ({"head_start": 4}, {"handicap": 4})]
)
def test_the_fix_is_the_smallest_keeps_the_edit_and_holds_on_other_deals(changes, fix):
    design = orchard()
    after = design.change(changes)
    answer = wb.diagnose(design, after, 3200)
    assert answer.patches == {"Smallest fix": fix}
    answer.apply()
    assert {key: after[key] for key in changes | fix} == changes | fix
    assert not wb.diagnose(design, after, 3200, seed=5).to_dict()["broke"]


def test_with_no_fix_at_hand_it_says_so():
    answer = wb.diagnose(coin(), coin(longest=50), 400)
    assert answer.verdict.startswith("Games drag on.") and not answer.patches
    assert answer.findings["text"].iloc[-1].startswith("No other small change")


def test_a_move_towards_fairness_is_no_harm_and_a_missed_target_is():
    assert not wb.diagnose(coin(chance=80), coin(chance=45), 1600).to_dict()["broke"]
    design = orchard()
    design.targets = {"rounds": (9, 11)}
    assert wb.diagnose(design, design.change({"goal": 44}), 400, fix=False).verdict.startswith(
        "Your target of 9 to 11"
    )


def test_changed_rules_are_blamed_when_no_number_is():
    class Unfair(Orchard):
        def setup(self):
            super().setup()
            self.players[0].fruit += 6

    answer = wb.diagnose(orchard(), wb.load(Unfair).change({"paint": 1}), 200, fix=False, engine="plain")
    assert answer.verdict.endswith("Cause: the change to the rules.")


def test_it_is_the_same_on_any_lane_and_with_a_baseline_that_has_played_more():
    design, kept = orchard(), {}

    def found(changes, games, baselines):
        study = Diagnose(
            design._snapshot, design.change(changes)._snapshot, games, fix=False, baselines=baselines
        )
        return carry_out(study, Runner()).tables["Figures"]

    found({"rot": 1}, 1600, kept)
    assert found({"Fig.cost": 0}, 400, kept).equals(found({"Fig.cost": 0}, 400, None))
    plain, usual = (
        diagnosed({"Fig.cost": 0}, 200, **how).to_dict() for how in ({"engine": "plain", "workers": 1}, {})
    )
    assert plain == usual


def test_a_solo_game_and_another_number_of_seats_are_diagnosed(design):
    solo = wb.load("exilecon")
    assert "much harder" in wb.diagnose(solo, solo.change({"durability": 1}), 100, fix=False).verdict
    assert "Card values" not in wb.diagnose(design, design.change({"seats": 4}), 100, fix=False).tables


def test_different_games_and_too_many_games_are_refused(design):
    with pytest.raises(wb.InputError, match="different games"):
        wb.diagnose(design, wb.load("pig"))
    with pytest.raises(wb.InputError, match="at most 200,000"):
        wb.diagnose(design, design, 10**6)


def test_the_command_has_every_questions_keys_and_the_cards_to_blame(capsys):
    assert (
        main(["diagnose", "auto_battler", "--set", "G.cost=1", "--games", "800", "--no-fix", "--json"]) == 0
    )
    found = json.loads(capsys.readouterr().out)
    assert {"design", "version", "verdict", "basis", "interrupted", "tables", "patches"} < found.keys()
    assert found["findings"][0]["cards"] == ["G"] and all("cards" in each for each in found["findings"])
    assert main(["diagnose", "auto_battler"]) != 0 and "nothing to compare" in capsys.readouterr().err


def test_rules_that_fail_on_a_blank_card_are_diagnosed_without_values():
    class Dividing(Orchard):
        def plant(self, tree):
            self.player.coins += 0 // min(each.card.years for each in self.player.hand)
            super().plant(tree)

    orchard()
    design = wb.load(Dividing)
    answer = wb.diagnose(design, design.change({"rot": 3}), 100, fix=False, engine="plain")
    assert answer.verdict.startswith("Games stall") and "Card values" not in answer.tables
