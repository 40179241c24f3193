"""One scenario for each rule of docs/games/summon.md."""

import pytest
from summon_table import Table, square

import workbench as wb
from workbench.designs import maps
from workbench.engine.views import View
from workbench.games.summon.terrain import Battlefield, Ground
from workbench.kit.shapes import Landscape

CLASSES = ["Necromancer", "Commander", "Shrine Maiden"]
STATS = ["attack", "defence", "movement", "attack_range", "ability_range"]
RIVER = "A..~...\n...=...\n...~...\n...~...\n...+..B"


@pytest.fixture
def design():
    return wb.load("summon")


def start(design):
    match = design.play(1, "human")
    match.finish()
    return match.state


# Before the game


def test_summoners_start_on_their_places_with_a_hand_and_mana(design):
    first, second = start(design).players
    assert [(str(side.summoner), str(side.summoner.square)) for side in (first, second)] == [
        ("Necromancer", "F9"), ("Commander", "F1"),
    ]  # fmt: skip
    assert (len(first.hand), first.mana, len(second.hand), second.mana) == (4, 3, 3, 1)


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_alone_brings_its_own_deck(design, name):
    game = start(design.change({"second_class": name}))
    own = next(deck for deck in game.decks if deck.summoner.name == name)
    side = game.players[1]
    assert sorted(map(str, side.hand + side.deck)) == sorted(map(str, own.cards))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"first_deck": "Iron Company"}, "for the Commander, but its seat plays the Necromancer"),
        ({"Iron Company.Spookymagist": 1}, "Spookymagist, which it may not hold"),
        ({"Iron Company.Raise Dead": 1}, "Raise Dead, which it may not hold"),
        ({"Iron Company.Soldier": 4}, "may have 3"),
        ({"Iron Company.Soldier": 0}, "needs 20 to 30"),
        ({"Iron Company.summoner": "Necromancer"}, "No deck is for this class"),
        ({"Kappa.ability": "action: draw 1 card; action: draw 2 cards"}, "more than one `action`"),
        ({"Kappa.ability": "on death: summon Volley on the spot"}, "Volley, which is a spell"),
        ({"River.tiles": "A..\n..."}, "needs one second start"),
        ({"River.tiles": "AA.\n..B"}, "needs one first start .* has 2"),
        ({"River.tiles": "A~.\n.#B"}, "cuts the start at A1 off from the one at C2"),
    ],
)
def test_an_illegal_design_is_refused(design, changes, message):
    with pytest.raises(wb.InputError, match=message):
        design.change(changes).play(1)


def test_any_class_may_bring_the_spookygeist_and_trees_cut_nobody_off(design):
    game = start(design.change({"Iron Company.Spookygeist": 1, "River.tiles": "ATB"}))
    assert "Spookygeist" in map(str, game.players[1].hand + game.players[1].deck)


def test_three_maps_ship_and_each_is_the_same_for_both_seats(design):
    swapped = {Ground.FIRST_START: Ground.SECOND_START, Ground.SECOND_START: Ground.FIRST_START}
    shipped = start(design).maps
    assert len(shipped) == 3
    for field in shipped:
        assert [swapped.get(tile, tile) for tile in reversed(field.tiles)] == list(field.tiles)
        assert not list(field.problems())
        assert list(field.preview().ground.rows) == design[f"{field.name}.tiles"].split()


def test_a_png_has_a_pixel_for_each_kind_of_ground():
    assert maps.from_png(Battlefield, maps.to_png(Battlefield, ".,~\n=+T\n#AB"), "") == (".,~\n=+T\n#AB", [])


# A turn


def test_turns_alternate_and_each_brings_a_card_and_mana_up_to_a_limit():
    table = Table()
    table.me.mana, table.foe.mana = 9, 2
    table.end()
    assert (table.game.player, table.game.round, len(table.foe.hand), table.foe.mana) == (table.foe, 1, 1, 5)
    table.end()
    assert (table.game.player, table.game.round, len(table.me.hand), table.me.mana) == (table.me, 2, 1, 10)


@pytest.mark.parametrize("order", [1, -1])
def test_a_unit_moves_once_and_acts_once_in_either_order(order):
    table = Table({"C3": "Archer"}, {"D3": "Bloated Zombie"})
    table.do(*["Move Archer to C2", "Attack Bloated Zombie with Archer"][::order])
    assert table["D3"].defence == 3 and not [label for label in table.moves if "Archer" in label]


@pytest.mark.parametrize(
    "act", ["Attack Soldier with Bloated Zombie", "Use the ability of Bloated Zombie on Soldier"]
)
def test_a_unit_attacks_or_uses_its_ability_but_not_both(act):
    table = Table({"C3": "Bloated Zombie"}, {"D3": "Soldier"}).do(act)
    assert not [label for label in table.moves if "Soldier" in label]


def test_a_blow_needs_an_enemy_in_range_and_is_not_returned():
    table = Table({"C3": "Archer", "C4": "Zombie"}, {"E4": "Soldier", "G3": "Kappa"})
    assert table.endings("Attack") == {"Soldier with Archer"}
    table.do("Attack Soldier with Archer")
    assert table["C3"].defence == 2 and table.events[-1] == ("blow", "Seat 0", "Archer", "Soldier", "2")


def test_units_are_summoned_within_the_summoners_ability_range_and_wait_a_turn():
    table = Table({"B1": "Zombie"}, hand=["Soldier"], changes={"Necromancer.attack_range": 5})
    assert table.endings("Summon Soldier on") == {"C1", "A2", "B2", "A3"}
    table.do("Summon Soldier on B2")
    assert (table.name_on("B2"), table.me.mana, table.me.hand) == ("Soldier", 8, [])
    assert not table.endings("Move Soldier") and table.end(2).endings("Move Soldier")


def test_a_card_needs_its_mana_and_a_unit_needs_room():
    table = Table(hand=["Tengu", "Soldier"])
    table.me.mana = 3
    assert table.endings("Summon Soldier") and not table.endings("Summon Tengu")
    full = Table({"C3": "Zombie"}, hand=["Soldier"], most_units=1)
    assert not full.endings("Summon") and not full.endings("Use the ability")


def test_killing_the_summoner_wins():
    table = Table({"F5": "Soldier"}, changes={"Commander.defence": 3}).do("Attack Commander with Soldier")
    assert table.game.over and table.game.winner is table.me


def test_if_both_summoners_die_at_once_it_is_a_draw():
    changes = {"Commander.defence": 4, "Necromancer.defence": 4}
    game = Table(tiles="A.B", effects={"B1": "Blast"}, changes=changes).end(2).game
    assert game.over and game.winner is None and not game.unfinished


def test_an_empty_deck_costs_more_defence_each_turn():
    table = Table()
    table.foe.deck = []
    assert table.end(3).foe.summoner.defence == 14 - 2 - 4


def test_a_game_is_unfinished_after_60_rounds():
    table = Table(fatigue=0).end(119)
    assert not table.game.over and table.end().game.unfinished and table.game.round == 60


# Stats, boon and affliction


@pytest.mark.parametrize("stat", STATS)
@pytest.mark.parametrize("change", [1, -1])
@pytest.mark.parametrize(("boon", "affliction"), [(0, 0), (1, 0), (0, 1), (1, 1)])
def test_stats_go_back_unless_boon_holds_them_up_or_affliction_down(stat, change, boon, affliction):
    table = Table({"C3": "Bloated Zombie"})
    unit = table["C3"]
    printed, unit.boon, unit.affliction = getattr(unit, stat), boon, affliction
    setattr(unit, stat, printed + change)
    table.end()
    assert getattr(unit, stat) == printed + change  # only its owner's turn resets it
    table.end()
    assert getattr(unit, stat) == printed + change * (boon if change > 0 else affliction)
    assert (unit.boon, unit.affliction) == (0, 0)
    table.end(2)
    assert getattr(unit, stat) == printed  # one turn protects one reset


def test_a_summoners_defence_alone_never_goes_back():
    table = Table()
    summoner = table.me.summoner
    summoner.defence, summoner.attack = 5, 9
    table.end(2)
    assert (summoner.defence, summoner.attack) == (5, 1)


@pytest.mark.parametrize(
    ("stacking", "boon", "affliction"), [("add", 6, 5), ("refresh", 3, 3), ("cap", 4, 4)]
)
def test_more_turns_add_up_refresh_or_meet_a_cap(stacking, boon, affliction):
    table = Table(
        {"B2": "Bloated Zombie"}, {"C2": "Soldier"}, ["Blessing"] * 2, stacking=stacking, stacking_cap=4
    )
    table["C2"].affliction = 3
    table.do(*["Cast Blessing on Bloated Zombie"] * 2, "Use the ability of Bloated Zombie on Soldier")
    assert (table["B2"].boon, table["C2"].affliction) == (boon, affliction)


# The map


@pytest.mark.parametrize(
    ("letter", "walker", "swimmer", "flier"),
    [
        (".", 3, 3, 3),
        ("=", 3, 3, 3),
        ("+", 3, 3, 3),
        (",", 2, 3, 3),
        ("~", 0, 3, 3),
        ("T", 0, 0, 3),
        ("#", 0, 0, 0),
    ],
)
def test_what_each_ground_costs(letter, walker, swimmer, flier):
    for name, squares in (("Soldier", walker), ("Kappa", swimmer), ("Spookygeist", flier)):
        table = Table({"A1": name}, tiles=f".{letter}....\n######\nA....B")
        assert len(table.endings(f"Move {name} to")) == squares


def test_units_pass_friends_and_only_fliers_pass_enemies_and_none_share_a_square():
    lane = "......\n######\nA....B"
    assert Table({"A1": "Soldier", "B1": "Zombie"}, tiles=lane).endings("Move Soldier to") == {"C1", "D1"}
    assert not Table({"A1": "Soldier"}, {"B1": "Zombie"}, tiles=lane).endings("Move Soldier to")
    assert Table({"A1": "Tengu"}, {"B1": "Zombie"}, tiles=lane).endings("Move Tengu to") == {"C1", "D1", "E1"}


def test_a_square_holds_terrain_a_unit_and_one_effect():
    table = Table({"C2": "Lantern Spirit"}, tiles=RIVER, effects={"D2": "Ward"})
    table.do("Move Lantern Spirit to D2", "Use the ability of Lantern Spirit on D2")
    assert (table.ground("D2"), table.name_on("D2"), table.effects) == (
        "wooden bridge",
        "Lantern Spirit",
        {"D2": "Embers"},
    )


def test_felling_a_tree_opens_a_short_cut():
    table = Table({"B1": "Soldier"}, tiles="A.T...\n..#...\n..#...\n.....B")
    assert "D1" not in table.endings("Move Soldier to")
    table.do("Destroy C1 with Soldier", "Move Soldier to D1")
    assert table.ground("C1") == "grass"


def test_breaking_a_wooden_bridge_forces_a_detour_and_stone_cannot_be_broken():
    table = Table({"C2": "Soldier", "C5": "Zombie"}, tiles=RIVER)
    assert "E2" in table.endings("Move Soldier to") and not table.endings("Destroy D5")
    table.do("Destroy D2 with Soldier")
    assert table.ground("D2") == "water" and "E2" not in table.endings("Move Soldier to")


@pytest.mark.parametrize(("name", "left"), [("Stone Guardian", None), ("Kappa", "Kappa")])
def test_a_walker_drowns_with_its_bridge(name, left):
    table = Table({"D2": name}, tiles=RIVER, effects={"C2": "Blast"}, changes={"Kappa.defence": 6}).end(2)
    assert (table.ground("D2"), table.name_on("D2")) == ("water", left)


def test_a_bridge_holds_under_a_summoner():
    table = Table(tiles=RIVER, effects={"C2": "Blast"})
    table.me.summoner.square = square("D2")
    assert table.end(2).ground("D2") == "wooden bridge" and table.me.summoner.defence == 10


# The board


def test_the_board_shows_counters_and_each_kind_of_range():
    table = Table({"D3": "Bloated Zombie"}, hand=["Blessing"], changes={"Blessing.ability_range": 1})
    table["D3"].boon, table["D3"].affliction = 2, 1
    view = View(table.game, 0)
    (shape,) = [each for each in view.board().shapes if isinstance(each, Landscape)]
    token = next(each for each in shape.units if each.face.title == "Bloated Zombie")
    assert [(each.label, each.count) for each in token.counters] == [("boon", 2), ("affliction", 1)]
    ranges = {
        reach.face.title: {each.kind: len(each.places) for each in reach.ranges} for reach in shape.reaches
    }
    assert ranges["Bloated Zombie"] == {"move": 12, "attack": 4, "ability": 12}
    assert ranges["Blessing"] == {"cast": 2} and ranges["Commander"]["attack"] == 2


def test_every_face_shows_its_ability_and_a_picture(design):
    game = start(design)
    for card in (*game.cards, *game.classes, *game.tokens, *game.effects):
        face = game.card_face(card)
        assert card.ability.text in face.text and face.picture.figures
