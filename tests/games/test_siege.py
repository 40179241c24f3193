"""Siege's rules, in the order of a turn."""

import pytest
from siege_table import A, D, Table, names

import workbench as wb
from workbench.games.siege.pieces import Level
from workbench.kit.errors import InputError


def start(seed=0, **settings):
    match = wb.load("siege").change(settings).play(seed, "human")
    match.finish()
    match.view(None)
    return match.state


# Setting up


def test_each_side_brings_its_deck_and_faction_and_three_buildings_are_dealt():
    game = start(attacker_deck="Swift Raid", attacker_faction="Night Host", defender_faction="Old Guard")
    attacker, defender = game.players
    assert sorted(names(attacker.deck + attacker.hand)) == sorted(names(game.settings.attacker_deck.cards))
    assert (str(attacker.banner), str(defender.banner)) == ("Night Host", "Old Guard")
    assert (len(game.lanes), len(game.building_deck), game.morale) == (3, 7, 0)
    assert game.holder is defender
    assert len({str(start(seed).lanes[0].building) for seed in range(6)}) > 1
    game = start(lanes=2, building_deck=6)
    assert (len(game.lanes), len(game.building_deck)) == (2, 4)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"building_deck": 2}, "too small to fill 3 lanes"),
        ({"lanes": 11, "building_deck": 20}, "has 10 buildings for 11 lanes"),
        ({"smallest_deck": 35}, "needs 35 to 40"),
        ({"largest_deck": 25}, "needs 24 to 25"),
        ({"most_copies": 2}, "3 × Militia, and may have 2"),
        ({"Grand Assault.Militia": 1}, "Militia, which it may not hold"),
        ({"attacker_deck": "City Garrison"}, "Grand Assault"),
    ],
)
def test_an_illegal_design_is_refused(changes, complaint):
    with pytest.raises(InputError, match=complaint):
        wb.load("siege").change(changes).play(0)


def test_mixed_decks_may_hold_the_other_sides_cards():
    attacker = start(mixed_decks=True, **{"Grand Assault.Militia": 1}).players[A]
    assert "Militia" in names(attacker.deck + attacker.hand)


# Upkeep


def test_both_draw_up_to_their_hand_size():
    table = Table(hand_size=5)
    table.give(A, "Brute", "Brute")
    table.give(D, *["Brute"] * 6)
    table.turn()
    assert names(table.attacker.hand) == ["Brute"] * 2 + ["Dummy"] * 3 and len(table.defender.hand) == 6


@pytest.mark.parametrize(("reshuffle", "hand"), [(True, ["Trick"]), (False, [])])
def test_discards_are_reshuffled_when_needed(reshuffle, hand):
    table = Table(reshuffle=reshuffle)
    table.attacker.deck.clear()
    table.play(A, "Trick")
    assert names(table.turn().attacker.hand) == hand
    assert "Trick" not in names(table.seen_by(D).players[A].hand)


@pytest.mark.parametrize(("carry_over", "resources"), [(False, [5, 6]), (True, [8, 12])])
def test_income(carry_over, resources):
    table = Table(carry_over=carry_over)
    table.play(A, "Brute", "in lane 1")
    assert [side.resources for side in table.turn().game.players] == resources


def test_a_marked_building_gains_one_upgrade_and_costs_one_of_next_turns_resources():
    table = Table().plan(D, "Mark Hut")
    assert "Mark Hut" not in table.moves(A) and table.defender.resources == 6
    table.plan(D, "Mark Hut", "Mark Hut")
    assert "Mark Hut" not in table.moves(D)
    table.turn()
    assert [table.building(lane).upgrades for lane in (1, 2, 3)] == [
        1,
        1,
        1,
    ] and table.defender.resources == 3
    assert table.turn().building().upgrades == 1 and table.defender.resources == 6


def test_a_mark_that_cannot_be_paid_for_lapses():
    table = Table(upgrade_cost=4).plan(D, "Mark Hut", "Mark Hut").turn()
    assert (table.building(1).upgrades, table.building(2).upgrades, table.defender.resources) == (1, 0, 2)
    assert table.turn().building(2).upgrades == 0


def test_more_presence_gains_morale_and_waiting_units_count():
    table = Table(presence_morale=1)
    table.put(A, "Brute", 1)
    table.put(D, "Sleeper", 2, timer=5)
    assert table.turn().game.morale == -1
    table.put(A, "Weakling", 3)
    assert table.turn().game.morale == -1
    table.put(A, "Weakling", 3)
    assert table.turn().game.morale == 0


# Morale


def test_morale_is_one_meter_with_three_readings():
    game = Table(high_morale=3).game
    readings = {}
    for game.morale in (-3, -2, 2, 3):
        readings[game.morale] = [game.morale_level(side) for side in game.players]
    level = [Level.MEDIUM] * 2
    assert readings == {-3: [Level.LOW, Level.HIGH], -2: level, 2: level, 3: [Level.HIGH, Level.LOW]}


def test_morale_stops_at_full_which_draws_one_more_card():
    table = Table(advantage_morale=9).bid(D, "Dummy").turn()
    assert table.game.morale == -5 and (len(table.attacker.hand), len(table.defender.hand)) == (4, 5)
    table = Table(advantage_morale=9, full_morale=7, full_morale_cards=3).bid(A, "Dummy").turn()
    assert table.game.morale == 7 and len(table.attacker.hand) == 7


# Deployment


def test_a_plan_is_held_to_the_resources_and_uses_each_card_once():
    table = Table()
    table.give(A, "Sleeper", "Brute", "Weakling")
    table.plan(A, "Play Sleeper in lane 1", "Play Brute in lane 2")
    assert table.moves(A) == {"Bid Weakling", "Lock in", "Take back Sleeper", "Take back Brute"}


def test_a_lane_holds_two_units_a_side_counting_those_planned():
    table = Table()
    table.put(A, "Dummy")
    table.put(D, "Dummy")
    table.play(A, "Weakling", "in lane 1")
    for seat in (A, D):
        table.give(seat, "Brute")
    assert "Play Brute in lane 1" not in table.moves(A) and "Play Brute in lane 1" in table.moves(D)


def test_only_one_card_may_be_bid():
    table = Table().bid(A, "Brute")
    table.give(A, "Weakling")
    assert not [label for label in table.moves(A) if label.startswith(("Bid", "Play Brute"))]


def test_every_part_of_a_plan_can_be_taken_back():
    table = Table()
    table.give(D, "Brute", "Weakling", "Sleeper")
    before = table.moves(D)
    table.plan(D, "Play Brute in lane 1", "Play Weakling in lane 2", "Bid Sleeper", "Mark Hut")
    table.plan(D, "Take back Brute", "Take back the bid of Sleeper", "Unmark Hut")
    assert names(table.defender.plays) == ["Weakling"]
    assert table.plan(D, "Take back Weakling").moves(D) == before
    assert table.turn().said("played", "bid", "marked") == []


def test_a_tactic_with_nothing_to_aim_at_cannot_be_played():
    table = Table()
    table.give(A, "Fire Arrows")
    table.put(D, "Sleeper", timer=2)
    assert table.moves(A) == {"Bid Fire Arrows", "Lock in"}


# Resolution


@pytest.mark.parametrize(
    ("attackers", "defenders", "holder", "morale"),
    [
        ("Brute", "Weakling", A, 1),
        ("Weakling", "Brute", D, -1),
        ("Dummy", None, A, 1),
        (None, "Dummy", D, -1),
        ("Brute", "Brute", D, 0),
        (None, None, D, 0),
    ],
)
def test_the_contest_for_advantage(attackers, defenders, holder, morale):
    table = Table()
    for seat, bid in enumerate((attackers, defenders)):
        if bid:
            table.bid(seat, bid)
    table.turn()
    assert (table.game.holder.seat, table.game.morale) == (holder, morale)
    assert names(table.attacker.discards + table.defender.discards) == list(
        filter(None, (attackers, defenders))
    )


def test_the_attacker_too_keeps_advantage_on_a_tie():
    table = Table().bid(A, "Brute").turn().bid(A, "Brute").bid(D, "Brute").turn()
    assert (table.game.holder.seat, table.game.morale) == (A, 1)


def test_a_lone_bid_may_be_made_not_to_win():
    assert Table(lone_bid_wins=False).bid(A, "Brute").turn().game.holder.seat == D


@pytest.mark.parametrize(("bidder", "order"), [(A, "ADAA"), (D, "DAAA")])
def test_plays_alternate_from_the_holder(bidder, order):
    table = Table().bid(bidder, "Sleeper")
    for name in ("Weakling", "Brute", "Dummy"):
        table.play(A, name, "in lane 1" if name != "Dummy" else "in lane 2")
    table.play(D, "Trick")
    played = table.turn().said("played")
    assert "".join(line[0] for line in played) == order
    assert [line.split()[-1] for line in played if line[0] == "A"] == ["Weakling", "Brute", "Dummy"]


def test_a_play_whose_target_has_gone_is_lost():
    table = Table()
    table.put(D, "Weakling")
    other = table.put(D, "Dummy")
    table.play(A, "Fire Arrows", "on Weakling")
    table.play(A, "Fire Arrows", "on Weakling")
    table.turn()
    assert len(table.said("play_lost")) == 1 and other.damage == 0
    assert names(table.attacker.discards) == ["Fire Arrows"] * 2


def test_a_target_that_no_plan_named_is_picked_at_random_without_a_decision():
    table = Table({"Dummy.ability": "on upkeep: deal 1 to a chosen building"})
    table.put(D, "Dummy")
    table.turn(12)
    damage = [table.building(lane).damage for lane in (1, 2, 3)]
    assert sum(damage) == 12 and max(damage) < 12


# Attack


def test_units_strike_the_foremost_active_enemy_in_their_lane():
    table = Table(units_per_lane=3)
    waiting, front, rear = table.put(D, "Sleeper", timer=2), table.put(D, "Brute"), table.put(D, "Dummy")
    first, second = table.put(A, "Brute"), table.put(A, "Weakling")
    table.turn()
    assert [each.damage for each in (waiting, front, rear, first, second, table.building())] == [
        0,
        4,
        0,
        3,
        0,
        0,
    ]


def test_strikes_are_made_at_once():
    table = Table({"Brute.ability": "while self is damaged: self gets +5 attack"})
    table.put(A, "Weakling")
    table.put(D, "Weakling")
    one, other = table.put(A, "Brute", 2), table.put(D, "Brute", 2)
    table.turn()
    assert table.units(A) == table.units(D) == ["Brute"] and one.damage == other.damage == 3
    assert table.building().damage == 0


def test_only_an_unopposed_attacker_strikes_the_building():
    table = Table()
    table.put(A, "Brute", 1)
    table.put(D, "Sleeper", 1, timer=2)
    table.put(D, "Brute", 2)
    table.turn()
    assert (table.building(1).damage, table.building(2).damage) == (3, 0)


def test_a_unit_neither_strikes_nor_is_struck_until_its_timer_reaches_0():
    table = Table()
    sleeper, guard = table.play(A, "Sleeper", "in lane 1"), table.put(D, "Brute")
    assert table.turn().timer(sleeper) == 1
    assert table.turn().timer(sleeper) == 0 and sleeper.damage == guard.damage == 0
    assert table.turn().units(A) == [] and guard.damage == 2


def test_a_unit_with_no_timer_strikes_in_the_turn_it_is_played():
    table = Table()
    table.play(A, "Brute", "in lane 2")
    assert table.turn().building(2).damage == 3


def test_damage_stays_until_it_reaches_health_and_is_gone_from_the_discards():
    table = Table()
    table.put(A, "Brute")
    dummy = table.put(D, "Dummy")
    assert table.turn(2).stats(dummy) == (0, 9) and dummy.damage == 6
    assert table.turn().defender.discards == [dummy] and dummy.damage == 0


def test_a_unit_dies_when_it_loses_the_health_bonus_that_kept_it_alive():
    table = Table()
    table.put(D, "Captain", 1, damage=3)
    table.put(D, "Weakling", 2, damage=1)
    table.put(A, "Brute", 1)
    assert table.units(D) == ["Captain", "Weakling"] and table.turn().units(D) == []


def test_a_turn_in_which_nothing_gives_way_is_a_lock_up():
    table = Table()
    table.put(D, "Dummy")
    assert table.turn().said("locked_up") == []
    table.put(A, "Brute")
    assert len(table.turn(2).said("locked_up")) == 2
    assert len(table.turn(2).said("locked_up")) == 2  # the Dummy dies, and then the Hut is hit


# Buildings


def test_a_razed_building_gives_the_attacker_a_point_and_its_mark_is_lost():
    table = Table()
    old = table.build("Hut", damage=17, upgrades=8)
    table.put(A, "Brute")
    table.plan(D, "Mark Hut").turn()
    assert (table.attacker.points, table.defender.points, table.defender.resources) == (1, 0, 6)
    assert table.game.finished == [old] and (table.building().damage, table.building().upgrades) == (0, 0)


def test_a_scored_building_gives_the_defender_a_point():
    table = Table()
    old = table.build("Hut", upgrades=8)
    table.plan(D, "Mark Hut").turn()
    assert (table.attacker.points, table.defender.points) == (0, 1) and table.building() is not old


def test_finished_buildings_come_back_whole_when_none_is_left():
    table = Table()
    table.game.building_deck.clear()
    old = table.build("Hut", damage=4, upgrades=8)
    table.plan(D, "Mark Hut").turn()
    assert table.building() is old and (old.damage, old.upgrades, table.defender.points) == (0, 0, 1)


@pytest.mark.parametrize(("needed", "over"), [(3, True), (4, False)])
def test_enough_points_win(needed, over):
    table = Table(points_to_win=needed)
    for lane in (1, 2, 3):
        table.build("Hut", lane, damage=19)
        table.put(A, "Brute", lane)
    assert table.turn().game.over == over and table.game.winner is (table.attacker if over else None)


def test_a_game_is_unfinished_after_sixty_turns():
    table = Table().turn(59)
    assert not table.game.over and table.turn().game.unfinished


# Confines and tactics


def test_a_confine_goes_on_either_row_and_replaces_the_one_there():
    table = Table()
    mine, also_mine, theirs = table.put(A, "Dummy", 1), table.put(A, "Brute", 2), table.put(D, "Dummy", 3)
    table.play(D, "Ramparts", "on the attacker's row")
    table.turn()
    assert [table.stats(unit)[1] for unit in (mine, also_mine, theirs)] == [11, 11, 9]
    table.play(A, "Moat", "on the attacker's row")
    assert table.turn().stats(also_mine) == (2, 9) and names(table.defender.discards) == ["Ramparts"]


# The wildcard slot


def test_there_is_no_wildcard_slot_by_default():
    table = Table()
    table.give(A, "Sleeper", "War Drums")
    assert not [label for label in table.moves(A) if "wildcard" in label]


def test_the_slot_takes_one_unit_or_lasting_tactic():
    table = Table(wildcard_slot=True)
    table.give(A, "Sleeper", "War Drums", "Supply Train", "Mantlets")
    offered = {label.split(" in ")[0] for label in table.moves(A) if "wildcard" in label}
    assert offered == {"Play Sleeper", "Play War Drums"}
    table.plan(A, "Play War Drums in the wildcard slot")
    assert not [label for label in table.moves(A) if "wildcard" in label]


def test_a_tactic_in_the_slot_lasts_until_it_is_replaced():
    table = Table(wildcard_slot=True)
    brute = table.put(A, "Brute")
    table.play(A, "War Drums", "in the wildcard slot")
    assert table.turn(2).building().damage == 8
    table.play(A, "Sleeper", "in the wildcard slot")
    assert table.turn().stats(brute) == (3, 9) and names(table.attacker.discards) == ["War Drums"]


def test_a_unit_waits_in_the_slot_and_then_enters_a_lane_free_and_ready():
    table = Table(wildcard_slot=True)
    table.play(A, "Sleeper", "in the wildcard slot")
    assert not [label for label in table.turn().moves(A) if "Sleeper" in label or "wildcard" in label]
    assert table.turn(2).game.presence(table.attacker) == 0
    table.plan(A, "Send Sleeper into lane 2")
    assert table.game.unspent(table.attacker) == 5 and "Send Sleeper into lane 1" not in table.moves(A)
    assert table.turn().building(2).damage == 2 and table.attacker.reserve is None
