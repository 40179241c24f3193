"""River Market stands for a rules file written against the first release, so it must keep working unchanged."""

from pathlib import Path

import pytest

import workbench as wb
from workbench.testing import arrange

FOLDER = Path(__file__).parents[2] / "examples" / "market"


def holding(*cards, **changes):
    table = arrange(FOLDER, changes)
    table.fill(table.game.player.hand, *cards)
    return table, table.game.player


def names(pile):
    return [copy.card.name for copy in pile]


def test_a_purchase_goes_to_the_discards_and_the_supply_fills_its_gap():
    table, me = holding("Penny", "Penny")
    table.fill(table.game.market, "Diva", "Juggler", "Diva")
    table.fill(table.game.supply, "Pilot")
    table.fill(me.stalls, "Puppet Booth")
    table.play("Play Penny", "Play Penny")
    assert table.moves == ["Buy Juggler", "End the turn"]
    table.play("Buy Juggler")
    assert (names(me.discards), me.coins, me.renown) == (["Juggler"], 0, 1)
    assert names(table.game.market) == ["Diva", "Pilot", "Diva"]


def test_drawing_from_an_empty_deck_shuffles_the_discards_but_not_the_cards_in_play():
    table, me = holding("Ferryman", "Ferryman")
    table.fill(me.deck)
    table.fill(me.discards, "Diva")
    table.play("Play Ferryman", "Play Ferryman")
    assert (names(me.hand), me.deck, me.discards) == (["Diva"], [], [])


@pytest.mark.parametrize(("choice", "trash", "coins"), [("Choose Gossip", ["Gossip"], 4), ("Decline", [], 0)])
def test_the_smelter_pays_only_for_a_trashed_card(choice, trash, coins):
    table, me = holding("Smelter", "Gossip")
    table.play("Play Smelter", choice)
    assert (names(table.game.trash), me.coins) == (trash, coins)


def test_a_heckled_rival_chooses_a_discard_before_anything_else():
    table, _ = holding("Heckler", seats=3)
    table.fill(table.game.players[1].hand, "Penny", "Diva")
    table.play("Play Heckler", "End the turn")
    assert table.moves == ["Discard Penny", "Discard Diva"]
    assert table.play("Discard Penny").moves == ["Play Diva", "End the turn"]


def test_the_round_is_played_out_after_the_goal_is_reached():
    table, me = holding("Gossip", goal=1, head_start=0)
    table.play("Play Gossip", "End the turn")
    assert not table.game.over
    table.play("End the turn")
    assert table.game.winner is me


def test_too_few_starting_cards_for_the_table_are_refused():
    with pytest.raises(wb.InputError, match="need 28 copies"):
        arrange(FOLDER, {"seats": 4, "Penny.count": 20})


def test_four_bots_play_to_the_goal_on_a_drawn_board():
    match = wb.load(FOLDER).change({"seats": 4, "goal": 8}).play(seed=1)
    match.finish()
    assert match.over and max(trader.renown for trader in match.state.players) >= 8
