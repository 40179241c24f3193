from pathlib import Path

import pytest
from pettingzoo.test import api_test, seed_test
from raid_game import raid
from sample_games import duel
from study_games import charge

import workbench as wb
from workbench.engine import referee

_FOLDER = Path(__file__).parents[2] / "examples"
EXAMPLES = [
    *(str(path.parent) for path in sorted(_FOLDER.glob("*/rules.py"))),
    str(_FOLDER / "rulebooks/millpond"),
]


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice against dict observations, which masks need
@pytest.mark.parametrize(
    "game", [*wb.bundled_games(), *EXAMPLES, duel, raid], ids=lambda game: Path(str(game)).name[:14]
)
def test_it_passes_pettingzoos_own_tests(game):
    design = (game() if callable(game) else wb.load(game)).change({"round_limit": 3})
    api_test(design.pettingzoo(), num_cycles=30)
    seed_test(design.pettingzoo, num_cycles=30)


def test_a_seed_gives_the_steppers_deal_and_the_rewards_are_the_payoffs():
    design = wb.load("kuhn_poker")
    env, match, rewards = design.pettingzoo(), design.play(4, "human"), {}
    env.reset(seed=4)
    for agent in env.agent_iter():
        seen, rewards[agent], is_over, _, _ = env.last()
        action = None if is_over else int(seen["action_mask"].argmax())
        if action is not None:
            match.finish()
            match.choose(env.action_labels()[action])
        env.step(action)
    match.finish()
    assert [rewards[agent] for agent in env.possible_agents] == referee.returns(
        match._branches.playthrough.game
    )
    assert any(rewards.values())


def test_an_unfinished_game_is_truncated():
    env = charge(round_limit=1).pettingzoo()
    env.reset()
    for _ in range(2):
        env.step(min(env.action_labels()))
    assert all(env.truncations.values()) and not any(env.terminations.values())


def test_actions_that_meet_on_one_number_stay_apart_and_mistakes_are_explained():
    design = wb.load("tic_tac_toe")
    env = design.pettingzoo(actions=9)
    env.reset()
    assert env.observe("seat_0")["action_mask"].all() and not env.observe("seat_1")["action_mask"].any()
    with pytest.raises(wb.InputError, match="not legal for seat_0"):
        env.step(9)
    with pytest.raises(wb.InputError, match=r"9 legal actions\. Call pettingzoo\(actions=N\)"):
        design.pettingzoo(actions=8).reset()
