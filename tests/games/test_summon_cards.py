"""One scenario for each class, card and effect of Summon, and for the author's worry."""

import pytest
from summon_table import Table

import workbench as wb

# Classes


def test_the_necromancer_makes_a_weak_skeleton_each_turn_for_1_mana_and_no_card():
    table = Table().do("Use the ability of Necromancer on B2")
    assert (table.name_on("B2"), table.me.mana) == ("Weak Skeleton", 9) and not table.endings("Use")
    assert table.end(2).endings("Use")
    table.me.mana = 0
    assert not table.endings("Use")


def test_the_commander_gives_a_turn_of_boon_and_has_a_sword():
    table = Table({"B2": "Soldier"}, {"C1": "Zombie", "A2": "Kappa"}, first_class="Commander")
    assert "Attack Kappa with Commander" in table.moves and "Attack Zombie with Commander" not in table.moves
    assert table.do("Use the ability of Commander on Soldier")["B2"].boon == 1


def test_the_shrine_maiden_places_a_blast_that_goes_off_a_turn_later():
    tiles = "A.T....\n.......\n.......\n.......\n......B"
    table = Table(
        {"B2": "Bloated Zombie"}, {"D2": "Soldier", "E2": "Kappa"}, tiles=tiles, first_class="Shrine Maiden"
    )
    table.do("Use the ability of Shrine Maiden on C2").end()
    assert table.effects == {"C2": "Blast"} and table["D2"].defence == 3
    table.end()
    assert (table.effects, table["D2"], table["E2"].defence, table["B2"].defence) == ({}, None, 3, 1)
    assert table.ground("C1") == "grass"


# The named cards


@pytest.mark.parametrize(("name", "left"), [("Zombie", "Crawler"), ("Skeleton", "Weak Skeleton")])
def test_the_dead_leave_a_weaker_unit(name, left):
    table = Table(theirs={"C2": name}, hand=["Lightning"]).do(f"Cast Lightning on {name}")
    unit, was = table["C2"], table.cards[name]
    assert (unit.card.name, unit.owner) == (left, table.foe)
    assert unit.attack < was.attack and unit.defence < was.defence


def test_only_spells_hurt_the_spookygeist():
    table = Table({"B2": "Whirlwind Skeleton"}, {"C2": "Spookygeist"}, effects={"C3": "Blast"})
    assert not table.endings("Attack")
    table.do("Use the ability of Whirlwind Skeleton").end(2)
    assert table["C2"].defence == 2
    assert table.give("Bone Spear").do("Cast Bone Spear on Spookygeist")["C2"] is None


def test_the_spookymagist_summons_a_weak_skeleton_each_turn_for_nothing():
    table = Table({"D3": "Spookymagist"}).do("Use the ability of Spookymagist on D2")
    assert table.me.mana == 10
    table.end(2).do("Use the ability of Spookymagist on D4")
    assert table.name_on("D2") == table.name_on("D4") == "Weak Skeleton"


@pytest.mark.parametrize("name", ["Wheel Skeleton", "Cassowary Knight"])
@pytest.mark.parametrize("end", ["C3", "F3"])
def test_runners_gain_attack_for_each_move_however_long(name, end):
    table = Table({"B3": name}).do(f"Move {name} to {end}")
    assert table[end].attack == table.cards[name].attack + 2
    assert table.end(2)[end].attack == table.cards[name].attack


def test_the_bloated_zombie_afflicts_at_range_2_and_attacks_at_range_1():
    table = Table({"C3": "Bloated Zombie"}, {"D3": "Kappa", "E3": "Soldier", "F3": "Archer"})
    assert table.endings("Attack") == {"Kappa with Bloated Zombie"}
    assert table.endings("Use the ability of Bloated Zombie on") == {"Kappa", "Soldier"}
    assert table.do("Use the ability of Bloated Zombie on Soldier")["E3"].affliction == 2


def test_the_whirlwind_skeleton_hurts_every_unit_near_it():
    table = Table({"C3": "Whirlwind Skeleton", "C2": "Zombie"}, {"D3": "Bloated Zombie", "E3": "Soldier"})
    table.do("Use the ability of Whirlwind Skeleton")
    assert [table[name].defence for name in ("C3", "C2", "D3", "E3")] == [4, 1, 2, 3]


def test_raise_dead_brings_back_the_last_unit_that_died():
    table = Table({"C3": "Whirlwind Skeleton", "C2": "Archer"}, hand=["Raise Dead"] * 2)
    assert not table.endings("Cast")
    table.do("Use the ability of Whirlwind Skeleton", "Cast Raise Dead on B1")
    assert (table.name_on("B1"), table["B1"].defence) == ("Archer", 2) and not table.endings("Cast")


def test_blessing_gives_3_turns_of_boon():
    table = Table({"B2": "Soldier"}, hand=["Blessing"]).do("Cast Blessing on Soldier")
    assert (table["B2"].boon, table.me.mana, list(map(str, table.me.discards))) == (3, 9, ["Blessing"])


# The other cards


@pytest.mark.parametrize(
    ("spell", "damage", "reach"), [("Bone Spear", 3, "E1"), ("Volley", 3, "F1"), ("Lightning", 4, "E1")]
)
def test_spells_that_hurt_reach_from_the_summoner(spell, damage, reach):
    table = Table(theirs={reach: "Bloated Zombie", f"{reach[0]}2": "Kappa"}, hand=[spell])
    assert table.endings(f"Cast {spell} on") == {"Bloated Zombie"}
    assert table.do(f"Cast {spell} on Bloated Zombie")[reach].defence == 5 - damage


def test_wither_stops_a_unit_for_a_turn():
    table = Table(theirs={"B1": "Soldier"}, hand=["Wither"]).do("Cast Wither on Soldier").end()
    assert not table.endings("Move Soldier") and not table.endings("Attack")
    assert table.end(2).endings("Move Soldier")


def test_the_standard_bearer_and_rally_raise_the_attack_of_friends_in_range():
    table = Table({"B2": "Standard Bearer", "C2": "Soldier", "G1": "Kappa"}, {"B3": "Zombie"}, ["Rally"])
    table.do("Use the ability of Standard Bearer", "Cast Rally")
    assert [table[name].attack for name in ("C2", "G1", "B3")] == [5, 3, 3] and len(table.me.hand) == 1


def test_mire_spreads_a_field_that_slows_units_inside_it():
    table = Table(theirs={"C3": "Soldier"}, hand=["Mire"]).do("Cast Mire on C3").end()
    assert table.effects == dict.fromkeys(["C2", "B3", "C3", "D3", "C4"], "Slow Field")
    assert table["C3"].movement == 2 and table.endings("Move Soldier to") == {"C2", "B3", "D3", "C4"}
    assert table.end(4).effects and not table.end().effects


def test_foxfire_spreads_embers_that_burn_enemies_who_stop_or_start_in_them():
    table = (
        Table(theirs={"E3": "Bloated Zombie", "C3": "Kappa"}, hand=["Foxfire"]).do("Cast Foxfire on C3").end()
    )
    assert table["C3"].defence == 1 and table.do("Move Bloated Zombie to D3")["D3"].defence == 3


def test_the_paper_doll_leaves_a_blast():
    table = Table(theirs={"C2": "Paper Doll"}, hand=["Volley"]).do("Cast Volley on Paper Doll")
    assert table.effects == {"C2": "Blast"} and table.game.placed[0].owner is table.foe


def test_the_stone_guardian_brings_a_ward_that_strengthens_a_friend():
    table = Table(hand=["Stone Guardian"]).do("Summon Stone Guardian on B2").end(2)
    assert table.effects == {"B2": "Ward"} and table["B2"].attack == 5


def test_phrases_that_no_shipped_card_uses():
    ability = (
        "on turn: self gains 1 attack range; "
        "on attack, if self has boon: heal the summoner by 3 and the unit loses 1 defence"
    )
    table = Table({"B3": "Soldier"}, {"D3": "Bloated Zombie"}, changes={"Soldier.ability": ability})
    table["B3"].boon, table.me.summoner.defence = 2, 12
    table.end(2).do("Attack Bloated Zombie with Soldier")
    assert (table.me.summoner.defence, table["D3"].defence) == (14, 1)


# The author's worry


def charge(**settings):
    """Two Blessings on a Wheel Skeleton, six turns of running about, and a seventh move with a blow."""
    table = Table({"C3": "Wheel Skeleton"}, hand=["Blessing"] * 2, **settings)
    table.do(*["Cast Blessing on Wheel Skeleton"] * 2)
    for end in ["D3", "E3"] * 3:
        table.do(f"Move Wheel Skeleton to {end}").end(2)
    table.do("Move Wheel Skeleton to F5", "Attack Commander with Wheel Skeleton")
    return table, next(int(event[-1]) for event in table.events if event[0] == "blow")


def test_stacked_boon_lets_a_runner_kill_the_summoner_in_one_blow():
    table, blow = charge()
    assert blow == 15 >= table.cards["Commander"].defence and table.game.winner is table.me


@pytest.mark.parametrize(
    ("settings", "blow"),
    [({"stacking": "refresh"}, 3), ({"stacking": "cap"}, 3), ({"movement_bonus_cap": 4}, 5)],
)
def test_each_cap_stops_that_blow(settings, blow):
    table, dealt = charge(**settings)
    assert dealt == blow and not table.game.over


@pytest.mark.parametrize(("settings", "attack"), [({"stacking": "cap"}, 18), ({"movement_bonus_cap": 4}, 6)])
def test_a_commander_who_renews_the_boon_is_stopped_only_by_the_cap_on_the_bonus(settings, attack):
    table = Table({"B2": "Cassowary Knight"}, first_class="Commander", **settings)
    for end in ["B1", "B2"] * 4:
        table.do(f"Move Cassowary Knight to {end}", "Use the ability of Commander on Cassowary Knight").end(2)
    assert table["B2"].attack == attack


@pytest.mark.parametrize(("stacking", "turns"), [("add", 7), ("refresh", 1), ("cap", 2)])
def test_stacked_affliction_disables_a_unit_for_good_and_outlasts_its_source_unless_capped(stacking, turns):
    table = Table({"B2": "Bloated Zombie"}, {"C2": "Soldier"}, ["Wither"], stacking=stacking)
    table.do("Cast Wither on Soldier")
    for _ in range(6):
        table.do("Use the ability of Bloated Zombie on Soldier").end()
        assert not table.endings("Move Soldier") and not table.endings("Attack")
        table.end()
    for _ in range(turns):
        assert not table.end().endings("Move Soldier")
        table.end()
    assert table.end().endings("Move Soldier")


# Bots and balance


def simulate(games, bots, rotate=False, **settings):
    design = wb.load("summon").change(settings)
    return design.simulate(games, bots=bots, rotate=rotate, engine="compiled", progress=False)


@pytest.mark.parametrize(
    ("bots", "games", "share"),
    [("greedy,random", 10, 0.8), ("captain,random", 100, 0.8), ("search:300,greedy", 10, 0.6)],
)
@pytest.mark.slow
def test_better_bots_win(bots, games, share):
    assert simulate(games, bots, rotate=True).bots["win_rate"].iloc[0] >= share


@pytest.mark.parametrize(("bot", "games", "least"), [("captain", 500, 0.4), ("greedy", 60, 0.3)])
@pytest.mark.slow
def test_the_default_game_is_even_and_is_finished_by_fighting(bot, games, least):
    results = simulate(games, bot)
    assert results.seats["win_rate"].min() >= least and results.to_dict()["unfinished"] < 0.02 * games
    each = results.events["per_game"]
    assert each[["moved", "summoned", "cast", "ability", "blow"]].min() > 3 and each["fatigue"] < 1


@pytest.mark.slow
def test_greedy_plays_every_card():
    played = sum(
        simulate(20, "greedy", first_class=name).cards["played_per_game"]
        for name in ("Necromancer", "Shrine Maiden")
    )
    assert (played[wb.load("summon").cards.index] > 0).all()
