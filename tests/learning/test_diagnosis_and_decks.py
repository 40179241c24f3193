import pytest
from clash import with_a_combination
from orchard import orchard

import workbench as wb
from workbench.bots.learned import store
from workbench.learning.trainer import Purpose
from workbench.learning.training import Budget, Training
from workbench.simulation.dispatch import Plan
from workbench.studies.decks.contest import Contest


def test_a_game_with_no_bot_is_diagnosed_by_learned_and_its_fix_is_confirmed_once_that_has_adapted():
    design = orchard()
    answer = wb.diagnose(design, design.change({"head_start": 4}), 1600, progress=False)
    assert (
        answer.verdict.startswith("Seat 0 has an unfair advantage.")
        and "learned" in answer.to_dict()["basis"]
    )
    assert (
        answer.findings["basis"].str.endswith("with a bot that has adapted to it.").any() and answer.patches
    )


def test_learned_plays_the_deck_search_and_its_own_weights_stay_as_they_were():
    design = with_a_combination()
    design.train(500, progress=False)
    weights = store.find(design._snapshot).weights
    answer = design.find_decks(6000, progress=False)
    assert {name.split()[0] for name in next(iter(answer.decks.values()))} == {"Spark", "Tinder"}
    assert (
        "taught such decks" in answer.to_dict()["basis"] and store.find(design._snapshot).weights is weights
    )


@pytest.mark.parametrize("plan", [Plan(workers=3), Plan("plain", 2)], ids=["threads", "processes"])
def test_training_across_decks_meets_them_all_and_is_the_same_on_any_workers(plan):
    contest = Contest(with_a_combination()._snapshot)
    designs = tuple(contest.design_for(build, build) for build in contest.saved)

    def trained(plan, variations):
        training = Training(
            designs[0],
            None,
            Budget(200, is_assessed=False),
            plan=plan,
            purpose=Purpose(variations=variations),
        )
        training.run()
        return training.weights.unpacked()

    alone = trained(Plan(workers=1), designs)
    assert (trained(plan, designs) == alone).all() and len(trained(Plan(), designs[:1])) < len(alone)
