"""One scenario for each sentence of docs/games/auto_battler.md."""

import math

import pytest
from battler_table import Table, letters, upgrade

from workbench.engine.views import View
from workbench.games.auto_battler.rules import Column, Minion


def test_the_sheet_is_the_published_thirty_cards(design):
    assert design.cards[["count", "cost", "attack", "health"]].to_numpy().tolist() == [
        [5, 1, 1, 2], [5, 1, 2, 1], [5, 2, 2, 3], [5, 2, 3, 2], [5, 3, 4, 4], [3, 3, 2, 5], [2, 4, 5, 5],
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("settings", "health", "drawn"), [({}, 20, 3), ({"starting_health": 7, "cards_drawn": 5}, 7, 5)]
)
def test_players_start_with_their_health_and_draw_from_one_deck(design, settings, health, drawn):
    match = design.change(settings).play(1)
    match.step()
    assert [(side.health, len(side.hand)) for side in match.state.players] == [(health, drawn)] * 2
    assert len(match.state.deck) == 30 - 2 * drawn


def test_seat_0_leads_round_one(design):
    match = design.play(1)
    match.step()
    assert match.state.leader.seat == match.state.player.seat == 0


def test_the_leader_draws_all_their_cards_first_and_acts_first():
    table = Table(board=("A", "."), deck="ABCDEFG").fight()
    assert (table.hand(1), table.hand(0), table.game.player.seat) == ("ABC", "DEF", 1)


def test_discards_are_shuffled_in_only_when_a_draw_finds_the_deck_empty():
    assert letters(Table(deck="AAABBB", discards="GG").fight().game.discards) == "GG"
    table = Table(deck="AA", discards="BCDEFG").fight()
    drawn = table.hand(0)[2:] + table.hand(1) + letters(table.game.deck)
    assert table.hand(0)[:2] == "AA" and not table.game.discards
    assert sorted(drawn) == list("BCDEFG") and drawn[:4] not in ("BCDE", "GFED")


def test_with_deck_and_discards_empty_nothing_is_drawn():
    table = Table(deck="A").fight()
    assert (table.hand(0), table.hand(1)) == ("A", "")


def test_hands_carry_over():
    table = Table(hands=("G", "F"), deck="AAABBB").fight()
    assert (table.hand(0), table.hand(1)) == ("GAAA", "FBBB")


def test_whoever_lost_more_health_leads_even_if_the_other_lost_more_minions():
    assert Table(board=("BA", "E.")).fight().game.leader.seat == 1


def test_with_health_level_whoever_lost_more_minions_leads():
    assert Table(board=("E", "B")).fight().game.leader.seat == 1


def test_only_the_last_fight_decides_the_lead():
    table = Table(board=("G", ".")).fight()
    table.game.columns = [Column([None, Minion(table.game.cards[0])])]
    assert table.fight().health == [19, 15] and table.game.leader.seat == 0


@pytest.mark.parametrize("seat", [0, 1])
def test_after_a_level_fight_the_leader_stays(seat):
    table = Table(board=("B", "B"))
    table.game.leader = table.game.players[seat]
    assert table.fight().game.leader.seat == seat


def test_players_alternate_and_one_who_passed_may_act_again():
    table = Table(hands=("AB", "AB")).do("Pass", "Play A at the right end", "Pay with B")
    assert table.game.player.seat == 0 and "Play B in column 1" in table.moves
    assert table.do("Pass").game.round == 1
    assert table.do("Pass").game.round == 2


def test_playing_discards_as_many_other_cards_as_the_cost():
    table = Table(hands=("CABG", "")).do("Play C at the right end")
    assert table.moves == {"Pay with A", "Pay with B", "Pay with G"}
    table.do("Pay with G", "Pay with A")
    assert (table.hand(0), letters(table.game.discards), table.game.player.seat) == ("B", "GA", 1)


def test_a_minion_cannot_pay_for_itself():
    assert Table(hands=("CD", "")).moves == {"Pass"}


def test_a_free_minion_needs_no_payment():
    table = Table(hands=("G", ""), changes={"G.cost": 0}).do("Play G at the right end")
    assert table.board == ("G", ".") and table.game.player.seat == 1


def test_a_new_minion_must_face_an_unopposed_enemy_of_the_players_choice():
    table = Table(hands=("AG", ""), board=(".E.", "CDF"))
    assert table.moves == {"Play A in column 1", "Play A in column 3", "Pass"}
    assert table.do("Play A in column 3").board == (".EA", "CDF")


@pytest.mark.parametrize(("end", "board"), [("left", ("AEF", ".C.")), ("right", ("EFA", "C.."))])
def test_otherwise_it_opens_a_column_at_either_end(end, board):
    assert Table(hands=("AG", ""), board=("EF", "C.")).do(f"Play A at the {end} end").board == board


def test_minions_do_not_slide_but_an_empty_column_closes_up():
    assert Table(board=("BBE", "EBB")).fight().board == (".E", "E.")


@pytest.mark.parametrize(("hand", "row"), [("CCC", "F"), ("CC", "C"), ("C", "CC"), ("", "CCC")])
def test_an_upgrade_merges_three_from_board_hand_or_both(hand, row):
    table = Table(hands=(hand, ""), board=(row, "G" * len(row))).do(*upgrade("C"))
    assert (table.hand(0) + table.board[0]).strip(".F") == "c"


def test_an_upgrade_needs_enough_of_your_own_with_one_name():
    assert "Upgrade C" not in Table(hands=("CD", "C"), board=("C", "C")).moves
    assert Table(hands=("CCCDDD", "")).do("Upgrade C").moves == {"Merge in C"}


def test_the_upgrade_settings():
    assert "Upgrade C" not in Table(hands=("CCC", ""), upgrades=False).moves
    table = Table(hands=("C", ""), board=("C", "."), upgrade_copies=2, upgrade_multiplier=3).do(
        *upgrade("C", 2)
    )
    assert (table.at(0, 0).attack, table.at(0, 0).health) == (6, 9)


def test_an_upgrade_from_hand_is_shown_to_the_opponent():
    table = Table(hands=("CGCC", "")).do(*upgrade("C"))
    assert list(map(str, View(table.game, 1).game.players[0].hand)) == ["upgraded C", "a card"]


def test_an_upgrade_takes_your_action_and_costs_nothing_more():
    table = Table(hands=("", "CCCG")).do("Pass", *upgrade("C"))
    assert (table.hand(1), table.game.discards, table.game.player.seat) == ("cG", [], 0)
    assert table.do("Pass").game.round == 1


def test_the_result_keeps_its_cost_doubles_its_stats_and_has_no_damage():
    table = Table(hands=("CC", ""), board=("C", "."))
    table.at(0, 0).damage = 2
    result = table.do(*upgrade("C")).at(0, 0)
    assert (result.card.cost, result.attack, result.health, result.damage) == (2, 4, 6, 0)


def test_the_result_takes_the_place_of_a_part_on_the_board():
    table = Table(hands=("C", ""), board=("ACBC", "D.D."))
    for part in (table.game.players[0].hand[0], table.at(3, 0), table.at(1, 0)):
        table.game.merge(part)
    assert table.board == ("ABc", "DD.")


def test_an_upgrade_in_hand_counts_as_one_card_and_is_paid_for_when_played():
    table = Table(hands=("AAAC", "")).do(*upgrade("A"), "Pass")
    assert table.moves == {"Play upgraded A at the right end", "Pass"}
    assert table.do("Play upgraded A at the right end").moves == {"Pay with C"}


def test_an_upgrade_cannot_be_merged_again():
    assert "Upgrade A" not in Table(hands=("AAAAA", "")).do(*upgrade("A"), "Pass").moves


def test_an_upgrade_spent_or_killed_is_its_plain_cards_again():
    spent = Table(hands=("AAAB", "")).do(
        *upgrade("A"), "Pass", "Play B at the right end", "Pay with upgraded A"
    )
    killed = Table(hands=("AA", ""), board=("A", "G"), cards_drawn=0).do(*upgrade("A")).fight()
    for table in (spent, killed):
        assert [(str(m), m.attack, m.health, m.damage) for m in table.game.discards] == [("A", 1, 2, 0)] * 3


def test_minions_strike_at_once_so_both_can_die():
    table = Table(board=("B", "B"), cards_drawn=0).fight()
    assert table.board == ("", "") and letters(table.game.discards) == "BB"


def test_only_an_unopposed_minion_strikes_the_player():
    assert Table(board=("GE.", "B.A")).fight().health == [19, 16]


@pytest.mark.parametrize(("heal", "damage"), [(False, 4), (True, 0)])
def test_damage_stays_unless_minions_heal(heal, damage):
    assert Table(board=("F", "F"), minions_heal=heal).fight().fight().at(0, 0).damage == damage


def test_a_dead_minion_is_whole_when_next_drawn():
    (drawn,) = Table(board=("C", "G")).fight().game.players[0].hand
    assert (str(drawn), drawn.damage) == ("C", 0)


def test_a_player_with_no_health_left_loses():
    assert Table(board=(".", "G"), starting_health=5).fight().game.winner.seat == 1
    assert not Table(board=(".", "G"), starting_health=6).fight().game.over


def test_both_at_once_is_a_draw():
    game = Table(board=("G.", ".E"), starting_health=4).fight().game
    assert game.over and game.winner is None and not game.unfinished


def test_after_the_round_limit_the_game_is_unfinished():
    table = Table(round_limit=2).fight()
    assert not table.game.over
    assert table.fight().game.unfinished and table.game.round == 2


def test_a_win_in_the_last_round_counts():
    game = Table(board=("G", "."), starting_health=5, round_limit=1).fight().game
    assert game.winner.seat == 0 and not game.unfinished


def test_steady_upgrades_the_largest_name_from_the_board_into_the_leftmost_place():
    table = Table(hands=("AAAEE", ""), board=("BEE", "CCC"))
    assert table.steady_turn() == upgrade("E")
    assert (table.board[0], table.hand(0)) == ("Be.", "AAAE")


def test_steady_plays_its_largest_affordable_minion_and_pays_with_its_smallest():
    table = Table(hands=("GDCB", ""), board=("F..", "FAA"))
    assert table.steady_turn() == ["Play C in column 2", "Pay with B", "Pay with D"]


def test_steady_counts_an_upgrade_at_its_multiplied_size_and_opens_at_the_right():
    table = Table(hands=("AAACBD", ""), board=("F", "F")).do(*upgrade("A"), "Pass")
    assert table.steady_turn() == ["Play upgraded A at the right end", "Pay with B"]


def test_steady_passes_when_it_can_do_nothing_else():
    assert Table(hands=("GE", "")).steady_turn() == ["Pass"]


@pytest.mark.parametrize(
    ("changes", "rounds", "seat_0"),
    [
        ({}, 14.33, 0.499),
        ({"minions_heal": True}, 9.76, 0.499),
        ({"upgrades": False}, 16.59, 0.505),
        ({"starting_health": 10}, 10.17, 0.496),
    ],
)
def test_steady_matches_the_reference_figures(design, changes, rounds, seat_0):
    results = design.change(changes).simulate(6000, seed=1, bots="steady", engine="compiled", progress=False)
    for values, reference, its_error in [
        (results.games["rounds"], rounds, 0.035),
        (results.games["result"] == "Seat 0 wins", seat_0, 0.0025),
    ]:
        assert abs(values.mean() - reference) < 4 * math.hypot(values.sem(), its_error)


def every_card(**stats):
    return {f"{name}.{stat}": value for name in "ABCDEFG" for stat, value in stats.items()}


@pytest.mark.parametrize("bot", ["random", "steady"])
@pytest.mark.parametrize(
    ("changes", "can_finish"),
    [
        (every_card(cost=0), True),
        (every_card(count=0) | {"A.count": 3}, True),
        (every_card(attack=0), False),
        (every_card(cost=99), False),
        (every_card(count=0), False),
        ({"cards_drawn": 0}, False),
    ],
)
def test_odd_designs_end(design, changes, can_finish, bot):
    totals = design.change(changes).simulate(20, bots=bot, progress=False).to_dict()
    assert sum(totals["wins"]) + totals["draws"] + totals["unfinished"] == 20
    assert can_finish or (totals["unfinished"], totals["mean_rounds"]) == (20, 100)
