"""Every answer is in terms of those who win together."""

import pytest
from team_game import Haul, tug

PLAIN = {"engine": "plain", "workers": 1}


def test_results_count_a_win_once_for_the_team_and_once_for_each_partner():
    results = tug(last_seat_bonus=1).simulate(8, **PLAIN)
    assert results.summary["value"].to_dict() == {
        "Us wins": 0,
        "Them wins": 1,
        "Draws": 0,
        "Unfinished": 0,
        "Rounds": 2,
    }
    assert results.to_dict()["wins"] == results.seats["wins"].tolist() == [0, 8, 0, 8]
    assert results.games.loc[0, ["result", "winner", "payoff_3"]].tolist() == ["Them wins", 1, 4]


def test_rotated_bots_change_sides_together():
    def idle(game, moves):
        return moves[1]

    results = tug().simulate(8, bots=["keen", idle], rotate=True, **PLAIN)
    assert results.to_dict()["bot_wins"] == [8, 0, 8, 0] and results.to_dict()["wins"] == [4] * 4
    assert "keen against idle, seats rotated" in repr(results) and "Bot 3" not in repr(results)


def test_feel_weighs_teams_and_follows_their_lead():
    answer = tug(last_seat_bonus=1).feel(40, ladder=["random"], **PLAIN)
    assert answer.verdict.startswith("Them has the better seats, with 100.0%")
    assert answer.table.loc[["Lead changes", "Comebacks", "Decided at"], "value"].tolist() == [0, 0, 0]
    assert "where an even share is 50%" in " ".join(answer.findings["text"])
    assert answer.tables["Ladder"].loc["keen", "value"] == 0.5 > answer.tables["Ladder"].loc["random", "high"]


def test_a_card_is_a_blank_for_both_partners():
    """Them lead by 3, and lose only if both of their Heaves, worth 2 each, are blanks."""
    table = tug(last_seat_bonus=3).rank(20, stronger=None, **PLAIN).table
    assert table["value"].to_dict() == {"Heave": 50, "Rest": 0}


def test_a_sweep_looks_for_an_even_share_between_teams():
    answer = tug(luck=9).sweep({"last_seat_bonus": [0, 9]}, "wins_1", 100, **PLAIN)
    assert answer.findings["text"][1].endswith("at last_seat_bonus = 0.")


def test_one_team_has_victories_and_defeats_as_a_solo_player_has():
    design = tug(Haul, luck=2)
    assert design.simulate(200, **PLAIN).summary["value"][["Victories", "Defeats"]].tolist() == pytest.approx(
        [0.5, 0.5], abs=0.1
    )
    answer = design.report(20, **PLAIN)
    assert (
        "of runs end in victory" in " ".join(answer.findings["text"])
        and answer.tables["Cards"].index[0] == "Heave"
    )


def test_both_partners_chances_end_at_certainty():
    match = tug(last_seat_bonus=1).play()
    match.finish()
    assert match.chances(2).iloc[-1].tolist()[-4:] == [0, 1, 0, 1]
