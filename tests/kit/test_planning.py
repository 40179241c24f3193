"""Seats that plan at the same time."""

import pytest
from raid_game import raid

import workbench as wb
from workbench.checks import conformance


def at_the_table():
    design = raid()
    match = design.play(5, "human")
    match.finish()
    return design, match


def act(match, seat, *moves):
    match.view(seat)
    for move in moves:
        match.choose(move)


def seen_by(match, seat):
    return match.view(seat).svg, match.log, match.moves


def test_either_person_may_plan_first_and_the_other_sees_nothing_of_it():
    _, match = at_the_table()
    before = seen_by(match, 0)
    act(match, 1, "Send Captain", "Send Scout")
    assert seen_by(match, 0) == before
    before = seen_by(match, 1)
    act(match, 0, "Send Brute")
    assert seen_by(match, 1) == before


def test_the_length_of_a_locked_plan_does_not_show():
    views = []
    for plan in ([], ["Send Captain", "Send Scout"]):
        _, match = at_the_table()
        act(match, 1, *plan, "Lock in")
        assert match.moves == []
        views.append(seen_by(match, 0))
    assert views[0] == views[1]


def test_the_order_of_planning_makes_no_difference_and_parts_can_be_taken_back(home):
    design, match = at_the_table()
    act(match, 1, "Send Captain")
    act(match, 0, "Send Scout", "Send Brute", "Recall Scout")
    act(match, 1, "Send Scout", "Lock in")
    act(match, 0, "Lock in")
    _, in_turn = at_the_table()
    act(in_turn, 0, "Send Brute", "Lock in")
    act(in_turn, 1, "Send Captain", "Send Scout", "Lock in")
    assert [[chief.points for chief in each.state.players] for each in (match, in_turn)] == [[5, 6]] * 2

    match.view(None)
    assert design.resume(match.save_game("game.json")).log == match.log
    replay = wb.load_replay(match.save_replay("replay.json"))
    replay.finish()
    assert replay.fork(design).log == match.log


def test_a_fork_within_a_move_made_out_of_turn_makes_it_again():
    _, match = at_the_table()
    act(match, 0, "Send Brute")
    act(match, 1, "Send Captain", "Lock in")
    match.back("event")
    assert match.fork().log == match.log


def test_bots_are_never_offered_take_backs():
    match = raid().play(2, "random")
    match.finish()
    assert any("Send" in line for line in match.log) and not any("Recall" in line for line in match.log)


@pytest.mark.slow
def test_the_second_to_plan_expects_the_first_to_have_sent_something():
    match = raid().play(2, ["random", "human"])
    match.finish()
    assert match.ranking("greedy")["value"]["Lock in"] < match.ranking("greedy")["value"]["Send Captain"]
    guessed = match.chances(200, "greedy").iloc[-1]
    assert guessed["Seat 0"] > 0


def test_a_plan_that_shows_is_caught(home):
    raid()
    rules = home / "raid/rules.py"
    leak = rules.read_text(encoding="utf-8").replace(
        "plan.append(copy)", "plan.append(copy); self.player.points += 1"
    )
    rules.write_text(leak, encoding="utf-8")
    with pytest.raises(conformance.ConformanceError, match="can tell that another has made a secret move"):
        conformance.check(wb.load("raid")._snapshot)
