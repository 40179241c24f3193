"""Forks at awkward moments, and the wrong file in the stepper."""

import pytest
from page_requests import ask
from sample_games import duel

import workbench as wb


@pytest.fixture
def stepper(design):
    stepper = design.play(seed=3, bots="steady").stepper()
    ask(stepper, "shown", width=800)
    stepper._branches.timeline.play_ahead()
    ask(stepper, "seek", position=10**6)
    return stepper


def test_a_replay_opens_where_it_was_saved_and_never_before_the_deal(stepper):
    last = stepper.state["last"]
    for saved_at, opens_at in [(40, 40), (0, last)]:
        ask(stepper, "seek", position=saved_at)
        ask(stepper, "upload", ask(stepper, "download")["data"], name="mine.json")
        assert stepper.state["position"] == opens_at


@pytest.mark.parametrize(("request_name", "other_kind"), [("upload", "save_game"), ("resume", "download")])
def test_a_wrong_file_is_refused_in_plain_words(stepper, request_name, other_kind):
    own_kind = ({"save_game", "download"} - {other_kind}).pop()
    (other_game,), (whole,) = (ask(each, own_kind)["data"] for each in (duel().play().stepper(), stepper))
    assert "of Duel" in ask(stepper, request_name, [other_game], name="x.json")["error"]
    for data in [b"", b"\x89PNG\xff", b"[1]", whole[:500], *ask(stepper, other_kind)["data"]]:
        error = ask(stepper, request_name, [data], name="x.json")["error"]
        assert error.startswith("x.json is not a") and "`" not in error and "JSON" not in error
    assert len(stepper.state["branches"]) == 1


def test_a_fork_at_the_end_says_why_not_or_goes_back_to_a_persons_last_decision(stepper):
    assert "The game is over here" in ask(stepper, "fork", bots=["steady"] * 2, edited=False)["error"]
    ask(stepper, "fork", bots=["human", "steady"], edited=False)
    assert stepper.state["moves"] and len(stepper.state["branches"]) == 2


@pytest.mark.parametrize("game", ["auto_battler", "siege", "summon"])
def test_taking_a_seat_at_any_moment_gives_something_to_click(game):
    stepper = wb.load(game).play(seed=3, bots="random").stepper()
    for position in range(0, 60, 7):
        ask(stepper, "open_branch", number=0)
        ask(stepper, "seek", position=position)
        ask(stepper, "fork", bots=["random", "human"], edited=False)
        assert stepper.state["moves"], position


def test_a_map_has_the_coordinates_that_its_log_uses():
    board = wb.load("summon").play(seed=1).stepper().state["board"]
    labels = board.split("wb-coordinates")[1].split("</g>")[0]
    assert all(f">{label}</text>" in labels for label in [*"ABCDEFGHIJK", *range(1, 10)])
