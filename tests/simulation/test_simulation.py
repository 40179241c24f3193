import random

import pandas as pd
import pytest
from sample_games import duel, eventually

import workbench as wb
from workbench import stats
from workbench.bots import seat_bots
from workbench.kit.dice import Dice
from workbench.simulation.batch import Job
from workbench.simulation.dispatch import Plan
from workbench.simulation.run import simulate
from workbench.studies.comparing.live import LiveBalance


def job_of(design, **options):
    return Job(design._snapshot, seat_bots(design._snapshot, None), **options)


@pytest.mark.parametrize("make", [lambda: wb.load("auto_battler"), duel])
def test_results_do_not_depend_on_workers_or_on_the_runs_length(make):
    job = job_of(make(), seed=5)
    here, apart = (wb.Results(simulate(job, 200, Plan("plain", n, apart=n > 1))) for n in (1, 2))
    for table in ("games", "cards", "events", "summary"):
        pd.testing.assert_frame_equal(getattr(here, table), getattr(apart, table))
    pd.testing.assert_frame_equal(wb.Results(simulate(job, 30)).games, here.games.head(30))


def test_a_failure_in_a_worker_keeps_its_line_and_seed():
    job = job_of(duel("self.finish()", "raise KeyError('oops')"), seed=2)
    with pytest.raises(wb.RuleError, match=r"(?s)oops.*raise KeyError.*seed=2000000000"):
        simulate(job, 50, Plan("plain", 2, apart=True))


def test_the_tables_agree_with_the_replayed_games(design):
    results = design.simulate(8, seed=2, bots="steady,random", rotate=True, progress=False)
    lines, steady_wins = [], 0
    for game in results.games.itertuples():
        match = design.play(game.seed, game.bots)
        match.finish()
        assert (match.round, match.log[-1]) == (game.rounds, game.result)
        steady_wins += game.bots.split(",")[game.winner] == "steady"
        lines += match.log
    assert results.games["bots"].tolist()[:2] == ["steady,random", "random,steady"]
    assert results.bots.loc["steady", "wins"] == steady_wins
    played = sum(line.endswith(("plays E", "plays upgraded E")) for line in lines)
    damage = sum(int(line.split()[-1]) for line in lines if " hits " in line)
    assert results.cards.loc["E", "played_per_game"] == played / 8
    assert results.events.loc["hit", "total_per_game"] == damage / 8
    assert results.summary.loc["Rounds", "value"] == results.games["rounds"].mean()


def test_the_card_that_decides_games_has_the_top_win_rate():
    design = duel().change({f"Card{number}.power": 9 * (number == 4) for number in range(1, 10)})
    rates = design.simulate(300, progress=False).cards["win_rate_when_played"]
    assert rates["Card4"] == 1 and rates.drop("Card4").max() < 0.5


def test_the_deal_does_not_depend_on_the_bots_or_on_stats(design):
    deals = []
    for match in (design.play(9, "steady"), design.change({"G.cost": 1}).play(9, "random")):
        match.step()
        deals.append(match.log)
    assert deals[0] == deals[1]


def test_figures_show_the_tables(design):
    results = design.change({"A.name": "<b>A"}).simulate(50, progress=False)
    assert list(results.plot_outcomes().data[0].x) == results.summary["value"].tolist()[:4]
    assert sum(results.plot_lengths().data[0].y) == pytest.approx(1)
    assert results.plot_cards("played_per_game").data[0].y[0] == "&lt;b&gt;A"


def test_an_interrupted_run_keeps_its_games(design):
    def interrupt(games):
        raise KeyboardInterrupt

    results = wb.Results(simulate(job_of(design), 10**6, on_progress=interrupt))
    assert (
        0 < len(results) == len(results.games) < 10**6
        and results.interrupted
        and "stopped early" in repr(results)
    )


@pytest.mark.parametrize(
    "options", [{"games": 0}, {"games": "many"}, {"workers": 0}, {"seed": -1}, {"games": 2.5}]
)
def test_bad_options_are_refused(design, options):
    with pytest.raises(wb.InputError, match=f"{next(iter(options))} is .* Use a whole number"):
        design.simulate(**options)


def test_wilson_intervals_match_known_answers():
    assert stats.share(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert stats.share(0, 20)[1:] == pytest.approx((0, 0.1611), abs=1e-4)


def test_intervals_for_a_mean_cover_the_truth_95_times_in_100():
    chance, covered = random.Random(1), 0
    for _ in range(2000):
        rolls = [chance.randint(1, 6) for _ in range(200)]
        _, low, high = stats.mean(sum(rolls), sum(roll * roll for roll in rolls), len(rolls))
        covered += low <= 3.5 <= high
    assert 1870 < covered < 1930


def test_shuffles_are_even():
    dice, orders = Dice(1), []
    for _ in range(24_000):
        dice.shuffle(order := list("abcd"))
        orders.append("".join(order))
    counts = pd.Series(orders).value_counts()
    assert len(counts) == 24 and ((counts - 1000) ** 2 / 1000).sum() < 49.7  # chi-squared, p = 0.001


def test_live_balance_never_reports_an_older_edit(design):
    readings = []
    live = LiveBalance(lambda reading: readings.append((reading, newest[0])), games=300)
    saved, newest = job_of(design), [0]
    for ticket in range(1, 20):
        with live._latest.lock:
            newest[0] = ticket
            live.request(ticket, job_of(design.change({"starting_health": ticket})), saved)
        if ticket % 6 == 0:
            eventually(lambda: readings and readings[-1][0].ticket == newest[0])
    eventually(lambda: readings[-1][0].done and readings[-1][0].ticket == 19)
    assert all(reading.ticket == ticket for reading, ticket in readings)
    last = readings[-1][0]
    assert last.saved.summary.lengths == simulate(saved, 300).summary.lengths
    assert (
        last.current.summary.lengths
        == simulate(job_of(design.change({"starting_health": 19})), 300).summary.lengths
    )
    eventually(lambda: not live._latest.is_running)
