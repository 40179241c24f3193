import json

import numpy as np
import pytest
from clash import TRIBES, Fixed, with_a_combination, with_three_tribes
from raid_game import write_raid

import workbench as wb
from workbench.cli import main
from workbench.engine import legality
from workbench.studies.core.equilibrium import logit_equilibrium
from workbench.studies.core.runner import Runner
from workbench.studies.core.study import carry_out
from workbench.studies.decks.contest import Build, Contest
from workbench.studies.decks.find_decks import FindDecks

COMBINATION = {f"{name} {at}": 3 for name in ("Spark", "Tinder") for at in range(2)}


def test_a_planted_deck_is_found_confirmed_and_kept():
    design = with_a_combination()
    answer = design.find_decks(6000, bots="random")
    found = answer.to_dict()
    best = found["decks"][0]
    assert best["cards"] == COMBINATION and best["share"] == 1 and best["win_rate"] > 0.8
    assert answer.findings["level"][0] == "warning" and found["diversity"] < 1.1
    assert "beats every saved deck" in answer.findings["text"][1] and "Plain 0" in found["in_no_good_deck"]
    assert answer.add_deck() == answer.add_deck() == best["name"] and not answer.stale
    assert (
        design.change({"deck_1": best["name"]}).simulate(300, progress=False).seats["win_rate"].iloc[1] > 0.85
    )
    with pytest.raises(wb.InputError, match="already"):
        answer.add_deck(name="Starter")


def test_rock_paper_scissors_is_three_archetypes():
    answer = with_three_tribes().find_decks(6000, bots="random")
    played = [deck for deck in answer.to_dict()["decks"] if deck["share"] > 0.05]
    names = {deck["name"].split()[0]: deck["name"] for deck in played}
    assert len(played) == 3 and names.keys() == set(TRIBES) and answer.verdict.startswith("3 archetypes")
    assert all(card.split()[0] in deck["name"] for deck in played for card in deck["cards"])
    assert (
        answer.tables["Matchups"].loc[names["Paper"], names["Rock"]] > 0.6
        and answer.to_dict()["diversity"] > 2.5
    )


def test_tune_can_aim_for_diversity():
    design = with_three_tribes().change({"edge": 0} | {f"Rock {at}.power": 3 for at in range(4)})
    answer = design.tune({"diversity": (2.3, None)}, {"edge": (0, 8)}, 1500, bots="random", trust=False)
    now, patched = answer.table.iloc[0][["Now", "Best patch"]]
    assert now < 1.5 and patched > 2.3 and answer.patches["Best patch"]["edge"] > 0
    with pytest.raises(wb.InputError, match="no measure"):
        wb.load("pig").tune({"diversity": (2, None)})


def test_the_report_has_the_diversity():
    findings = with_a_combination().report(1500, trust=False).findings
    assert findings["text"].str.contains("The metagame's diversity is").sum() == 1


def test_lists_that_no_setting_names_are_searched_too():
    assert next(iter(with_a_combination(Fixed).find_decks(6000, bots="random").decks.values())) == COMBINATION


def test_two_sides_each_get_their_best_legal_deck():
    design = wb.load(write_raid("raid"))
    found = design.find_decks(3000, bots="random").to_dict()["decks"]
    for side, strongest in (("raiders", "Brute"), ("guards", "Captain")):
        own = [deck for deck in found if deck["columns"] == {"side": side}]
        assert sum(deck["share"] for deck in own) == pytest.approx(1) and own[0]["cards"][strongest] >= 2
        assert side == "guards" or not any("Captain" in deck["cards"] for deck in own)


@pytest.mark.parametrize("name", ["summon", "siege", "auto_battler", "clash"])
def test_every_deck_that_is_made_or_varied_is_legal(name):
    contest = Contest((with_a_combination() if name == "clash" else wb.load(name))._snapshot)
    dice = np.random.default_rng(1)
    for (side, kind), rules in contest.rules.items():
        made = [rules.random(dice) for _ in range(4)]
        made += [rules.varied(made[0], mate, dice) for mate in made]
        rival = next(build for build in contest.saved if build.side == contest.rival_side(side))
        assert len(set(made)) > 4
        for counts in made:
            pairing = (Build(side, kind, counts), rival)
            assert not legality.problems_of(contest.design_for(*pairing[:: -1 if side else 1]))


def test_the_search_is_the_same_on_any_lane():
    design = with_three_tribes()
    plain, usual = (
        design.find_decks(300, bots="random", **how).to_dict()
        for how in ({"engine": "plain", "workers": 1}, {})
    )
    assert plain == usual


def test_a_search_that_is_stopped_still_gives_decks_from_fresh_deals():
    runner = Runner()
    runner.cancelled = lambda: runner.played > 1000
    found = carry_out(FindDecks(with_three_tribes()._snapshot, 20_000), runner)
    assert found.interrupted and len(found.decks) > 1 and "fresh deals" in found.basis


def test_a_game_with_no_deck_lists_is_refused():
    with pytest.raises(wb.InputError, match="has no deck"):
        wb.load("pig").find_decks()


def test_the_smooth_equilibrium_is_even_in_a_cycle_and_leans_to_what_wins():
    cycle = np.array([[0.5, 0.9, 0.1], [0.1, 0.5, 0.9], [0.9, 0.1, 0.5]])
    ladder = 0.5 + 0.03 * (np.arange(3)[:, None] - np.arange(3))
    rows, columns = logit_equilibrium(np.stack([cycle, ladder]))
    assert rows[0] == pytest.approx(1 / 3) and columns == pytest.approx(rows)
    assert rows[1, 1:] / rows[1, :-1] == pytest.approx(np.e, 1e-3)


def test_the_command_lists_decks_best_first_and_saves_one(capsys):
    folder = write_raid("raid")
    assert main(["decks", str(folder), "--games", "500", "--bots", "random", "--json", "--save"]) == 0
    decks = json.loads(capsys.readouterr().out)["decks"]
    assert [deck["share"] for deck in decks] == sorted((deck["share"] for deck in decks), reverse=True)
    assert (
        wb.load(folder)._snapshot.deck_list(decks[0]["name"]) == decks[0]["cards"]
        and decks[0]["win_rate"] >= 0
    )


def test_a_ranking_has_the_draw_odds_of_the_lists_in_use():
    tables = with_a_combination().rank(50, stronger=None, pairs=False, trust=False).tables
    odds = tables["Starter: the chance of each card, by cards drawn"].loc["Plain 0"]
    assert odds[["1", "2", "10"]].tolist() == pytest.approx([3 / 12, 1 - 9 / 12 * 8 / 11, 1])
