"""Each of Siege's cards, buildings and factions, and the phrases that no shipped card uses."""

import pytest
from siege_table import A, D, Table, names

import workbench as wb

SCENARIOS = {}


def card(name):
    def note(scenario):
        SCENARIOS[name] = scenario
        return scenario

    return note


def test_every_shipped_ability_has_a_scenario():
    assert {each.name for each in wb.load("siege")._snapshot.cards if each.ability.text} == {
        *SCENARIOS,
        *REWARDS,
    }


@pytest.mark.parametrize("name", wb.load("siege", original=True).cards.query("type == 'unit'").index)
def test_a_unit_is_paid_for_waits_and_strikes_as_printed(name):
    table = Table({f"{name}.ability": ""})
    printed = table.play(A, name, "in lane 1").card
    assert table.game.unspent(table.attacker) == 5 - printed.cost
    assert table.turn(printed.timer).building().damage == 0
    assert table.turn().building().damage == printed.attack > 0


# The attacker's


@card("Torchbearer")
def _(table):
    table.put(A, "Torchbearer", 2)
    table.put(D, "Brute", 2)
    table.turn()
    assert [table.building(lane).damage for lane in (1, 2, 3)] == [0, 2, 0]


def batters_harder(name, more):
    def scenario(table):
        attack = table.put(A, name, 1).card.attack
        table.put(A, name, 2)
        guard = table.put(D, "Dummy", 2)
        assert table.turn().building().damage == attack + more and guard.damage == attack

    card(name)(scenario)


batters_harder("Ladder Crew", 2)
batters_harder("Battering Ram", 3)


def heeds_morale(name, seat, morale, more):
    def scenario(table):
        unit = table.put(seat, name)
        table.game.morale = morale - 1
        assert table.stats(unit)[0] == unit.card.attack
        table.game.morale = morale
        assert table.stats(unit)[0] == unit.card.attack + more

    card(name)(scenario)


heeds_morale("Zealot", A, 2, 2)
heeds_morale("Pikeman", D, 2, 1)


@card("Sapper")
def _(table):
    table.put(A, "Sapper", 3)
    table.put(D, "Dummy", 3)
    assert table.turn().building(3).damage == 1


@card("Flag Bearer")
def _(table):
    near, far = table.put(A, "Dummy", 1), table.put(A, "Dummy", 2)
    bearer = table.put(A, "Flag Bearer", 1, timer=1)
    assert table.stats(near)[0] == 0
    assert table.turn().game.morale == 1
    assert [table.stats(unit)[0] for unit in (near, far, bearer)] == [1, 0, bearer.card.attack]


@card("Catapult")
def _(table):
    table.put(A, "Catapult")
    table.put(D, "Dummy")
    table.turn()
    assert sorted(table.building(lane).damage for lane in (1, 2, 3)) == [0, 0, 2]


@card("Warlord")
def _(table):
    table.put(A, "Warlord")
    friend = table.put(A, "Dummy", 2)
    assert table.stats(friend)[0] == 1
    table.put(D, "Warlord", 3)
    assert table.stats(friend)[0] == 0


def hits_the_chosen(name, seat):
    def scenario(table):
        spared, chosen = table.put(1 - seat, "Dummy", 1), table.put(1 - seat, "Brute", 2)
        table.play(seat, name, "on Brute")
        table.turn()
        assert (spared.damage, chosen.damage) == (0, 3)

    card(name)(scenario)


hits_the_chosen("Fire Arrows", A)
hits_the_chosen("Sortie", D)


@card("Forced March")
def _(table):
    table.put(A, "Brute", 1, timer=1)
    slow, enemy = table.put(A, "Sleeper", 2, timer=4), table.put(D, "Sleeper", 2, timer=4)
    table.play(A, "Forced March")
    assert table.turn().building().damage == 3 and (table.timer(slow), table.timer(enemy)) == (2, 3)


@card("Undermine")
def _(table):
    other, keep = table.build("Hut", 1, upgrades=3), table.build("Keep", 2, upgrades=3)
    table.play(A, "Undermine", "on Keep")
    table.turn()
    assert (other.upgrades, keep.upgrades) == (3, 2)


@card("War Drums")
def _(table):
    table.put(A, "Brute")
    table.play(A, "War Drums")
    assert table.turn().building().damage == 4
    assert table.turn().building().damage == 7


@card("Night Raid")
def _(table):
    table.put(D, "Dummy")
    table.put(D, "Brute")
    table.play(A, "Night Raid", "on Brute")
    assert table.turn().units(D) == ["Dummy"] and names(table.defender.discards) == ["Brute"]


@card("Plague")
def _(table):
    units = [table.put(D, "Dummy", 1), table.put(D, "Dummy", 2, timer=9), table.put(A, "Dummy", 3)]
    table.play(A, "Plague", "on the defender's row")
    table.turn(2)
    assert [unit.damage for unit in units] == [2, 0, 0]


@card("Mantlets")
def _(table):
    mine, theirs = table.put(A, "Brute"), table.put(D, "Brute")
    table.play(A, "Mantlets", "on the attacker's row")
    table.turn(2)
    assert (mine.damage, theirs.damage) == (4, 6)


# The defender's


@card("Archer")
def _(table):
    table.put(D, "Archer", 2)
    table.put(A, "Weakling", 2)
    behind = table.put(A, "Dummy", 2)
    table.turn()
    assert table.units(A) == ["Dummy"] and behind.damage == 2 and table.defender.posts[0].unit.damage == 0


@card("Mason")
def _(table):
    here, there = table.build("Hut", 1, damage=1), table.build("Hut", 2, damage=3)
    table.put(D, "Mason")
    table.turn(2)
    assert (here.damage, there.damage) == (0, 3)


@card("Surgeon")
def _(table):
    surgeon, friend = table.put(D, "Surgeon", 1, damage=2), table.put(D, "Dummy", 2, damage=2)
    table.turn()
    assert (surgeon.damage, friend.damage) == (2, 1)


@card("Steward")
def _(table):
    table.put(D, "Steward")
    assert (table.turn().defender.resources, table.attacker.resources) == (7, 5)


@card("Shield Wall")
def _(table):
    wall = table.put(D, "Shield Wall")
    table.put(A, "Brute")
    table.put(A, "Dummy")
    table.turn()
    assert wall.damage == 2


@card("Captain")
def _(table):
    captain, friend, enemy = table.put(D, "Captain"), table.put(D, "Dummy", 2), table.put(A, "Dummy")
    assert [table.stats(unit)[1] for unit in (captain, friend, enemy)] == [captain.card.health, 10, 9]


@card("Champion")
def _(table):
    table.put(D, "Champion", timer=1)
    assert table.turn(2).game.morale == -2


@card("Boiling Oil")
def _(table):
    units = [table.put(A, "Dummy", 1), table.put(A, "Dummy", 2), table.put(A, "Dummy", 2, timer=2)]
    table.play(D, "Boiling Oil")
    table.turn()
    assert [unit.damage for unit in units] == [2, 2, 0]


@card("Shore Up")
def _(table):
    other, keep = table.build("Hut", 1, damage=5), table.build("Keep", 2, damage=5)
    table.play(D, "Shore Up", "on Keep")
    table.turn()
    assert (other.damage, keep.damage) == (5, 2)


@card("Caltrops")
def _(table):
    chosen, other = table.put(A, "Sleeper", timer=2), table.put(A, "Brute", timer=2)
    table.play(D, "Caltrops", "on Sleeper")
    assert (table.turn().timer(chosen), table.timer(other)) == (3, 1)


@card("Hold Fast")
def _(table):
    table.put(A, "Brute")
    guard = table.put(D, "Dummy")
    table.play(D, "Hold Fast")
    table.turn(2)
    assert guard.damage == 2 + 3


@card("Moat")
def _(table):
    table.put(A, "Brute")
    table.put(A, "Dummy")
    table.play(D, "Moat", "on the attacker's row")
    assert table.turn().building().damage == 2


@card("Ramparts")
def _(table):
    guard = table.put(D, "Dummy")
    table.play(D, "Ramparts", "on the defender's row")
    assert table.turn().stats(guard) == (0, 11)


# Either side's


@card("Rallying Cry")
def _(table):
    friend = table.put(D, "Dummy", damage=3)
    table.play(D, "Rallying Cry")
    assert table.turn().game.morale == -2 and friend.damage == 2


@card("Supply Train")
def _(table):
    table.play(A, "Supply Train")
    assert table.turn().attacker.resources == 7
    assert table.turn().attacker.resources == 5


# Factions


def with_faction(name):
    """The attacker's, who has yet to win advantage."""
    return Table(attacker_faction=name)


@card("Night Host")
def _(table):
    def seen():
        return [str(post.unit) for post in table.seen_by(D).players[A].posts]

    table = with_faction("Night Host")
    table.play(A, "Siege Tower", "in lane 1")
    table.turn()
    assert seen() == ["Siege Tower"]
    table.bid(A, "Brute").play(A, "Sleeper", "in lane 2")
    table.turn()
    assert seen() == ["Siege Tower", "a card"]
    assert str(table.seen_by(A).players[A].posts[1].unit) == "Sleeper"
    table.play(A, "Siege Tower", "in lane 3")
    table.turn()
    assert seen() == ["Siege Tower", "Sleeper", "a card"]
    table.bid(D, "Brute").turn()
    assert seen() == ["Siege Tower", "Sleeper", "Siege Tower"]


@card("Watchers")
def _(table):
    def seen():
        return set(names(table.seen_by(A).players[D].hand))

    table = with_faction("Watchers")
    table.give(D, "Sleeper")
    table.turn()
    assert seen() == {"a card"}
    table.plan(D, "Play Dummy in lane 1")
    table.bid(A, "Brute").turn()
    assert seen() == {"Sleeper", "Dummy"}
    assert set(names(table.seen_by(D).players[A].hand)) == {"a card"}
    table.plan(D, "Bid Sleeper").turn()
    assert seen() == {"a card"}
    assert names(table.seen_by(A).players[D].discards) == ["Sleeper"]


@card("Free Company")
def _(table):
    table = with_faction("Free Company")
    assert len(table.turn().attacker.hand) == 4
    assert len(table.bid(A, "Brute").turn().attacker.hand) == 5


@card("Old Guard")
def _(table):
    table = with_faction("Old Guard")
    friend = table.put(A, "Dummy", damage=3)
    table.turn()
    assert friend.damage == 3
    table.bid(A, "Brute").turn()
    assert friend.damage == 2


@pytest.mark.parametrize("name", SCENARIOS)
def test_ability(name):
    SCENARIOS[name](Table())


# Buildings: what each reward changes for its winner, when scored and when razed

REWARDS = {
    "Watchtower": ({"hand": 1}, {"morale": 1}),
    "Granary": ({"resources": 2}, {"resources": 2}),
    "Chapel": ({"morale": 2}, {"morale": 2}),
    "Infirmary": ({"near damage": -3, "far damage": -3}, {"near damage": -2, "far damage": -2}),
    "Barracks": ({"health": 1}, {"near enemy": 1, "far enemy": 1}),
    "Armoury": ({"near attack": 1, "far attack": 1}, {"near attack": 1}),
    "Powder Store": ({"near enemy": 3}, {"other building": 2}),
    "Gatehouse": ({"enemy timer": 1}, {"timer": -2}),
    "Guildhall": ({"other building": -3}, {"hand": 2}),
    "Keep": ({"income": 1, "resources": 1}, {"income": 1, "resources": 1}),
}


def after_winning(name, seat):
    table = Table()
    game, side = table.game, table.game.players[seat]
    near, far = (table.put(seat, "Dummy", lane, damage=4) for lane in (1, 2))
    near_enemy, far_enemy = (table.put(1 - seat, "Dummy", lane) for lane in (1, 2))
    waiting, waiting_enemy = (table.put(each, "Dummy", 3, timer=9) for each in (seat, 1 - seat))
    other, building = table.build("Hut", 3, damage=5), table.build(name)
    table.give(seat, *["Dummy"] * 4)
    if seat == A:
        building.damage = building.card.hit_points
    else:
        building.upgrades = building.card.upgrades
    game.settle()
    assert side.points == 1
    found = {
        "hand": len(side.hand),
        "morale": game.morale_of(side),
        "near damage": near.damage,
        "far damage": far.damage,
        "health": table.stats(far)[1],
        "near attack": table.stats(near)[0],
        "far attack": table.stats(far)[0],
        "near enemy": near_enemy.damage,
        "far enemy": far_enemy.damage,
        "other building": other.damage,
        "timer": table.timer(waiting),
        "enemy timer": table.timer(waiting_enemy),
    }
    found["resources"] = table.turn().game.players[seat].resources
    return found | {"income": table.turn().game.players[seat].resources}


@pytest.mark.parametrize("name", REWARDS)
@pytest.mark.parametrize("seat", [D, A])
def test_reward(name, seat):
    plain, rewarded = after_winning("Hut", seat), after_winning(name, seat)
    changes = {key: rewarded[key] - plain[key] for key in plain if rewarded[key] != plain[key]}
    assert changes == REWARDS[name][seat == A]


# The rest of the language


@pytest.mark.parametrize(
    ("ability", "morale"),
    [
        ("on play, if you have less presence: gain 1 morale", 1),
        ("on play, if you have more presence: gain 1 morale", 0),
        ("on play, if you have at least 1 presence: gain 1 morale", 1),
        ("on play, if you have at least 2 presence: gain 1 morale", 0),
        ("on play, if you hold advantage: gain 1 morale", 0),
        ("on play, unless you hold advantage: lose 2 morale", -2),
        ("on play, if your morale is medium: gain 3 morale", 3),
    ],
)
def test_conditions(ability, morale):
    table = Table({"Trick.ability": ability})
    table.put(A, "Weakling", 1)
    table.put(D, "Brute", 2)
    table.play(A, "Trick")
    assert table.turn().game.morale == morale


def test_an_effect_may_aim_at_the_opponent():
    table = Table({"Trick.ability": "on play: the opponent gets -9 resources next turn"})
    table.play(A, "Trick")
    assert table.turn().defender.resources == 0


def test_a_units_on_play_waits_until_it_deploys():
    table = Table({"Sleeper.ability": "on play: gain 1 morale"})
    table.play(A, "Sleeper", "in lane 1")
    assert table.turn().game.morale == 0 and table.turn().game.morale == 1


def test_a_tactics_target_is_shared_only_by_clauses_that_choose_in_the_same_words():
    clauses = ["deal 1 to a chosen enemy", "heal a chosen friend by 2", "deal 2 to a chosen enemy"]
    table = Table({"Trick.ability": "; ".join(f"on play: {clause}" for clause in clauses)})
    units = [table.put(D, "Brute", 1), table.put(D, "Dummy", 2), table.put(A, "Dummy", 3, damage=5)]
    table.play(A, "Trick", "on Brute")
    table.turn()
    assert [unit.damage for unit in units] == [3, 0, 3]
