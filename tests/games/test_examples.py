"""Small games whose answers are known."""

import inspect
import math

import pytest

import workbench as wb


def simulate(name, games, bots, engine="compiled", **changes):
    return wb.load(name).change(changes).simulate(games, bots=bots, engine=engine, progress=False)


def close_to(share, games):
    return pytest.approx(share, abs=4 * math.sqrt(share * (1 - share) / games))


@pytest.mark.parametrize(("engine", "games"), [("plain", 10_000), ("compiled", 1_000_000)])
@pytest.mark.slow
def test_random_tic_tac_toe(engine, games):
    shares = simulate("tic_tac_toe", games, "random", engine).summary["value"]
    assert shares["X wins"] == close_to(737 / 1260, games)
    assert shares["Draws"] == close_to(8 / 63, games)


@pytest.mark.parametrize(("engine", "games"), [("plain", 20_000), ("compiled", 1_000_000)])
@pytest.mark.slow
def test_random_kuhn_poker(engine, games):
    results = simulate("kuhn_poker", games, "random", engine)
    assert results.seats["mean_payoff"].iloc[0] == pytest.approx(1 / 8, abs=4 * 1.5 / math.sqrt(games))
    assert set(results._totals.payoffs[0]) == {-2, -1, 1, 2}


def test_kuhn_poker_is_refused_without_a_card_each():
    design = wb.load("kuhn_poker")
    with pytest.raises(wb.InputError, match="Each player needs a card"):
        design.change({f"{name}.count": 0 for name in design.cards.index[1:]}).play(0)


def test_random_pig_to_one_point():
    """A turn wins with 5/12: roll, and not a 1. So the first player wins 1 / (1 + 7/12)."""
    assert simulate("pig", 500_000, "random", target=1).seats["win_rate"].iloc[0] == close_to(
        12 / 19, 500_000
    )


@pytest.mark.parametrize(("rival", "games"), [("random", 60), ("greedy", 20), ("search:10000", 6)])
@pytest.mark.slow
def test_a_deep_search_does_not_lose_at_tic_tac_toe(rival, games):
    results = wb.load("tic_tac_toe").simulate(
        games, bots=["search:10000", rival], rotate=True, engine="compiled"
    )
    assert results.to_dict()["bot_wins"][1] == 0


@pytest.mark.parametrize("name", ["tic_tac_toe", "kuhn_poker", "pig"])
def test_an_example_is_short_and_draws_nothing_itself(name):
    source = inspect.getsource(inspect.getmodule(wb.load(name)._snapshot.rules))
    assert len(source.splitlines()) < 80 and "layout" not in source
    assert "<rect" in wb.load(name).play(1, "random").finish().svg


def test_every_move_has_its_line_in_the_log():
    match = wb.load("tic_tac_toe").play(1, "human")
    match.finish()
    for square in (0, 3, 1, 4, 2):
        match.choose(f"Mark square {square}")
    assert [line for line in match.log if "Mark" in line] == [
        f"{'XO'[turn % 2]}: Mark square {square}" for turn, square in enumerate((0, 3, 1, 4, 2))
    ]
    assert match.log[-1] == "X wins"
