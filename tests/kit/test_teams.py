"""Partners win or lose together."""

import pytest
from team_game import Haul, Tug, tug

from workbench.bots.scoring import win_or_loss
from workbench.checks import conformance
from workbench.engine import referee
from workbench.kit import Game
from workbench.kit.errors import InputError


@pytest.mark.parametrize(
    ("rules", "bonus", "ending", "verdicts"),
    [
        (Tug, 1, "Them wins", [-1, 1, -1, 1]),
        (Tug, 0, "The game is a draw", [0, 0, 0, 0]),
        (Haul, 1, "Everyone wins", [1, 1, 1, 1]),
        (Haul, 0, "The game is lost", [-1, -1, -1, -1]),
    ],
)
def test_one_seats_win_is_its_whole_teams(rules, bonus, ending, verdicts):
    playthrough = conformance.play_whole(tug(rules, last_seat_bonus=bonus)._snapshot, 0, "keen")
    game = playthrough.game
    assert playthrough.frames[-1].text(None) == ending
    assert [win_or_loss(game, player) for player in game.players] == verdicts
    assert referee.winning_seats(game) == sum(1 << seat for seat in range(4) if verdicts[seat] > 0)
    if game.winner:
        assert [Game.payoff(game, player) for player in game.players] == verdicts


@pytest.mark.slow
def test_both_lanes_agree_and_both_partners_have_won_with_what_they_played():
    design = tug(last_seat_bonus=1)
    assert conformance.lanes_agree(design.change({"luck": 3})._snapshot) == ""
    assert design.simulate(4).cards.loc["Heave", "win_rate_when_played"] == 0.5


def test_a_bot_may_be_named_for_each_team():
    assert tug().simulate(1, bots="keen,random").to_dict()["bots"] == ["keen", "random"] * 2


def test_teams_must_be_equal_and_named_one_by_one():
    class Spelt(Tug):
        team_names = "Us"

    with pytest.raises(InputError, match="5 seats do not make 2 equal teams"):
        tug(seats=5).play()
    with pytest.raises(InputError, match="team_names is one text"):
        tug(Spelt).play()
