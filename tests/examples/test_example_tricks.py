"""Crosswinds was written against the first release, and must keep working as it stands."""

from pathlib import Path

import pytest

import workbench as wb
from workbench.testing import arrange

FOLDER = Path(__file__).parents[2] / "examples" / "tricks"


def bid_by_south(*hands, trumps="sails", **settings):
    """South is the captain with a bid of 1, and is about to lead."""
    table = arrange(FOLDER, {"lowest_bid": 1} | settings)
    for move in ("Bid 1", "Pass", "Pass", "Pass", f"Name {trumps} as trumps"):
        table.play(move)
    for player, hand in zip(table.game.players, hands, strict=True):
        player.hand.clear()
        table.fill(player.hand, *hand.split(", "))
    return table


def one_trick(cards, **options):
    table = bid_by_south(*cards, **options)
    for card in cards:
        table.play(f"Play {card}")
    return table


def test_a_bid_must_be_higher_and_the_dealer_must_bid_if_nobody_has():
    table = arrange(FOLDER)
    for _ in range(3):
        table.play("Pass")
    assert table.moves == ["Bid 5", "Bid 6", "Bid 7", "Bid 8"]
    table = arrange(FOLDER)
    table.play("Bid 7")
    assert table.moves == ["Pass", "Bid 8"]


def test_suit_must_be_followed_but_a_wild_card_may_always_be_played():
    table = bid_by_south("2 of Ropes", "1 of Ropes, 7 of Stars, Kraken", "4 of Stars, 5 of Sails", "Squall")
    table.play("Play 2 of Ropes")
    assert table.moves == ["Play 1 of Ropes", "Play Kraken"]
    table.play("Play Kraken")
    assert table.moves == ["Play 4 of Stars", "Play 5 of Sails"]


@pytest.mark.parametrize(
    ("cards", "taker"),
    [
        (["2 of Ropes", "5 of Ropes", "7 of Stars", "4 of Ropes"], "West's 5 of Ropes"),
        (["7 of Ropes", "5 of Ropes", "1 of Sails", "4 of Ropes"], "North's 1 of Sails"),
        (["7 of Sails", "5 of Sails", "6 of Sails", "Kraken"], "East's Kraken"),
        (["Squall", "5 of Ropes", "2 of Ropes", "1 of Stars"], "North's 2 of Ropes"),
    ],
)
def test_who_takes_a_trick(cards, taker):
    assert f"{taker} takes the trick" in one_trick(cards).log


def test_a_partners_trick_makes_the_bid_and_the_deal_passes_left():
    game = one_trick(["2 of Ropes", "Treasure", "7 of Ropes", "4 of Ropes"]).game
    assert [player.points for player in game.players] == [4, 0, 4, 0]
    assert (game.round, str(game.dealer), str(game.player)) == (2, "South", "West")


def test_a_sunk_crew_loses_together_and_level_crews_play_on():
    game = one_trick(["2 of Ropes", "7 of Ropes", "5 of Ropes", "4 of Ropes"], hands=1).game
    assert game.over and [game.payoff(player) for player in game.players] == [-3, 3, -3, 3]
    assert not one_trick(["Kraken", "7 of Ropes", "5 of Ropes", "4 of Ropes"], hands=1).game.over


def test_whole_games_are_won_by_a_crew_and_the_deckhand_beats_chance():
    results = wb.load(FOLDER).simulate(10, bots="deckhand,random", rotate=True, engine="plain", workers=1)
    assert results.games["result"].tolist() == ["Port wins", "Starboard wins"] * 5
