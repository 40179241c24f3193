"""Across many seeds, the studies are wrong no more often than they say."""

from collections import Counter

import numpy as np
import pytest
from study_games import coin, totals

import workbench as wb
from workbench import stats
from workbench.simulation.summary import mean_of
from workbench.studies.cards.values import CardValues
from workbench.studies.comparing.verdicts import Differences
from workbench.studies.core.measures import outcomes_of
from workbench.studies.core.runner import Runner


def differences(before, after, games, seeds, same_deals):
    runner = Runner()
    for seed in seeds:
        samples = [
            runner.fill(runner.sample(design._snapshot, seed=own), games)
            for design, own in ((before, seed), (after, seed if same_deals else seed + 10**6))
        ]
        yield Differences(*samples, outcomes_of(after._snapshot))


@pytest.mark.parametrize("same_deals", [True, False])
def test_intervals_of_a_difference_cover_the_truth_about_95_times_in_100(same_deals):
    seen = list(differences(coin(), coin(chance=56, longest=7), 300, range(400), same_deals))
    for label, truth in (("Seat 0 wins", 0.06), ("Rounds", 1.0)):
        covered = np.mean([each.gaps[label].low <= truth <= each.gaps[label].high for each in seen])
        assert 0.925 <= covered <= 0.98, label


@pytest.mark.parametrize("same_deals", [True, False])
def test_a_change_that_cannot_affect_play_is_called_a_difference_at_most_5_times_in_100(same_deals):
    alarms = [bool(each.real) for each in differences(coin(), coin(paint=3), 300, range(400), same_deals)]
    assert np.mean(alarms) <= (0 if same_deals else 0.05)


@pytest.mark.parametrize("chance", [0.5, 0.1, 0.02])
def test_intervals_of_a_share_and_of_a_mean_cover_the_truth(chance):
    dice = np.random.default_rng(1)
    shares = [stats.of_games(dice.random(400) < chance) for _ in range(2000)]
    means = [stats.of_games(dice.geometric(chance, 400)) for _ in range(2000)]
    for estimates, truth in ((shares, chance), (means, 1 / chance)):
        assert 0.93 <= np.mean([low <= truth <= high for _, low, high in estimates]) <= 0.975


@pytest.mark.parametrize("value", [0, 4, 0.1, -300])
def test_games_that_all_give_one_value_leave_doubt_that_shrinks_with_their_number(value):
    widths = []
    for games in (3, 30, 3000):
        values = np.full(games, value)
        for found in (
            stats.of_games(values),
            mean_of(Counter(values.tolist())),
            stats.paired(values, values),
        ):
            assert found.low <= found.value < found.high
        widths.append(stats.of_games(values).high - value)
    assert widths[0] > 0.5 > 50 * widths[2] / max(abs(value), 1) and widths == sorted(widths, reverse=True)


def test_the_interval_of_a_mean_covers_a_rare_event_and_keeps_to_what_is_possible():
    dice = np.random.default_rng(1)
    means = [stats.of_games(dice.poisson(0.02, 20)) for _ in range(500)]
    assert np.mean([0 <= low <= 0.02 <= high for _, low, high in means]) >= 0.95


def test_intervals_of_a_cards_value_cover_the_truth():
    """With three cards each, the dice decide: a seat wins 45 of their 100 throws, or 28 if it is 2 behind."""
    design, runner, covered = totals({"A": {"power": 2}, "B": {"count": 2}}), Runner(), []
    for seed in range(300):
        values = CardValues(runner.sample(design._snapshot, seed=seed, count_events=True), [("A",)])
        values.fill(runner, 200)
        covered.append(values.value(("A",)).low <= 45 - 28 <= values.value(("A",)).high)
    assert 0.925 <= np.mean(covered) <= 0.985


def test_ranking_fifty_identical_cards_flags_any_in_at_most_5_runs_in_100():
    design = totals({f"Card {at}": {"power": 4} for at in range(50)})
    runs = [design.rank(250, stronger=None, seed=seed, workers=1, progress=False) for seed in range(40)]
    assert sum(bool(answer.table["flags"].str.len().any()) for answer in runs) <= 2
    assert all(answer.table["value"].mean() > 0.5 for answer in runs)


def test_compare_gives_a_plain_verdict_for_each_kind_of_result():
    assert wb.compare(coin(), coin(paint=1), 500).verdict == "No difference: every game went the same way."
    assert wb.compare(coin(), coin(chance=51), 200, same_deals=False).verdict.startswith("Too close to tell")
    answer = wb.compare(coin(), coin(chance=70), 2000)
    assert (
        answer.verdict.startswith("Seat 0 wins up")
        and answer.table.loc["Rounds", "verdict"] == "too close to tell"
    )
    before, after = (answer.replay(label) for label in ("Seat 0 wins, before", "Seat 0 wins"))
    before.finish(), after.finish()
    assert (before.log[-1], after.log[-1]) == ("Seat 1 wins", "Seat 0 wins")
