"""The one interface: known counts of information states, stable keys, and the same games as everywhere else."""

import subprocess
import sys
from pathlib import Path

import pytest
from sample_games import duel

import workbench as wb
from workbench.checks import conformance
from workbench.engine import observation as observing
from workbench.engine import referee
from workbench.engine.action_keys import action_keys
from workbench.engine.observation import observation
from workbench.engine.state import State
from workbench.kit.dice import blend

_FOLDER = Path(__file__).parents[2] / "examples"
EXAMPLES = [
    *(str(path.parent) for path in sorted(_FOLDER.glob("*/rules.py"))),
    str(_FOLDER / "rulebooks/millpond"),
]


def start(design, seed=0):
    return State((wb.load(design) if isinstance(design, str) else design)._snapshot, seed)


def decisions(state):
    if not state.is_over:
        yield state
        for action in state.legal_actions():
            following = state.copy()
            following.apply(action)
            yield from decisions(following)


def test_kuhn_poker_has_its_twelve_information_states_each_with_one_set_of_actions():
    offered = {}
    for state in (state for seed in range(60) for state in decisions(start("kuhn_poker", seed))):
        actions = offered.setdefault(state.information_state(state.seat), state.legal_actions())
        assert actions == state.legal_actions()
    assert len(offered) == 12


def test_two_ways_to_one_board_give_one_observation_and_two_information_states():
    one, other = start("tic_tac_toe"), start("tic_tac_toe")
    first, second, third = one.legal_actions()[:3]
    for state, actions in ((one, (first, second, third)), (other, (third, second, first))):
        for action in actions:
            state.apply(action)
    assert one.observation(1) == other.observation(1) != start("tic_tac_toe").observation(1)
    assert one.information_state(1) != other.information_state(1)


def test_what_a_seat_is_only_told_is_in_its_information_state_and_no_others():
    design = duel(
        'is {number}", player.lucky)', 'is {number}", self.roll(2) * player.seat); player.lucky = 0'
    )
    told = {}
    for state in (start(design, seed) for seed in range(1500)):
        for seat in (0, 1):
            told.setdefault((seat, *state.observation(seat)), set()).add(state.information_state(seat))
    assert [max(len(found) for key, found in told.items() if key[0] == seat) for seat in (0, 1)] == [1, 2]


def test_playing_a_card_has_one_key_wherever_it_lies_in_the_hand():
    design, keys = duel(), {}
    for state in (start(design, seed) for seed in range(30)):
        for action in state.legal_actions():
            assert keys.setdefault(state.label(action), action) == action
    assert len(keys) == len({*keys.values()}) == 10


@pytest.mark.parametrize("name", [*wb.bundled_games(), *EXAMPLES])
def test_it_plays_the_game_that_the_stepper_shows_and_keeps_secrets(name):
    design = wb.load(name).change({"round_limit": 4})
    recording, state = conformance.play_whole(design._snapshot, 5, "random"), start(design, 5)
    conformance.information_is_exact(recording)
    for pick in recording.picks:
        assert state.returns() == [0] * design._snapshot.seats
        state.apply_move(referee.legal_moves(state.game)[pick])
    assert state.is_over and state.returns() == referee.returns(recording.game)
    assert state.observation(0) == observation(recording.game, 0) and not state.legal_actions()


@pytest.mark.parametrize(
    ("function", "fault", "told"),
    [
        ("back_code", lambda piece: piece.card.index, "depends on something hidden"),
        (
            "_add_outside",
            lambda value, path, pile, _, seen: observing._add_known(value, path, pile, seen),
            "depends on something hidden",
        ),
        ("_add_known", lambda *_: None, "leaves out something on its board"),
    ],
)
def test_the_suite_catches_an_observation_that_tells_too_much_or_too_little(
    monkeypatch, function, fault, told
):
    recording = conformance.play_whole(duel()._snapshot, 1, "random")
    monkeypatch.setattr(observing, function, fault)
    with pytest.raises(conformance.ConformanceError, match=told):
        conformance.information_is_exact(recording)


def by_hash(game, moves):
    total = 0
    for number in observation(game, game.player.seat) + action_keys(game, moves):
        total = blend(total, number)
    return moves[(total >> 1) % len(moves)]


@pytest.mark.parametrize("name", ["kuhn_poker", EXAMPLES[0]])
def test_both_lanes_give_the_same_observations_and_keys(name):
    design = wb.load(name).change({"round_limit": 5})
    fast, slow = (design.simulate(8, bots=by_hash, engine=lane, workers=1) for lane in ("compiled", "plain"))
    assert fast.to_dict()["engine"] == "compiled" and fast.games.equals(slow.games)


def test_it_needs_no_numpy_compiler_or_thread():
    script = """if True:
        import sys, threading
        from workbench.designs import folders
        from workbench.engine.state import State
        state = State(folders.read_design(folders.locate("auto_battler")), 0)
        while not state.is_over:
            state.apply(state.legal_actions()[0])
        print(sorted({"numpy", "llvmlite", "pandas"} & sys.modules.keys()), threading.active_count())"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[] 1\n"
