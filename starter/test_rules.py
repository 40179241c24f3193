"""A test of a rule arranges a position, makes moves, and looks at what came of them."""

from pathlib import Path

from workbench.testing import arrange

GAME = Path(__file__).parent


def test_a_creature_with_nothing_opposite_strikes_the_player():
    table = arrange(GAME, {"starting_life": 10, "Wolf.attack": 3})
    me, enemy = table.game.players
    table.fill(me.field, "Rat", "Wolf")
    table.fill(enemy.field, "Bear")
    table.play("Fight, and end the turn")
    assert enemy.life == 7
    assert "Seat 0's Wolf hits Seat 1 for 3" in table.log


def test_only_cards_that_can_be_paid_for_are_offered():
    table = arrange(GAME, {"Rat.cost": 1, "Dragon.cost": 7})
    table.fill(table.game.player.hand, "Rat", "Dragon")
    assert table.moves == ["Play Rat", "Fight, and end the turn"]
