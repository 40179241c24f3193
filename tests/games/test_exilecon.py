"""One scenario for each rule in docs/games/exilecon.md. The solver has tests of its own."""

from collections import Counter

import pytest

import workbench as wb
from workbench.drawing.faces import card_svg
from workbench.engine import referee
from workbench.engine.views import View
from workbench.games.exilecon import faces, view
from workbench.games.exilecon.cards import Rarity
from workbench.games.exilecon.combat import Symbol
from workbench.games.exilecon.pieces import Currency, Monster, new_item
from workbench.kit import Move

SHIPPED = wb.load("exilecon", original=True)
PLAIN = ["Driftwood Club", "Plank Shield", "Sailcloth Tunic", "Shell Pendant", "Copper Band", "Wire Loop"]
CLUB, PLANK, TUNIC, PENDANT, BAND, LOOP = PLAIN


class Run:
    """Round 1 with `items` equipped, against a Dummy that demands nothing but what `foe` says."""

    def __init__(self, items=PLAIN, pack=(), purse=(), foe=None, seed=0, changes=None, **settings):
        design = SHIPPED.change(settings | (changes or {}))
        design.add_card("Dummy", {"tier": 1, "count": 0, "wear": 0} | (foe or {}), sheet="monsters")
        self.game = game = referee.new_game(design._snapshot, seed)
        game.setup()
        self.cards = {card.name: card for card in design._snapshot.cards}
        self.exile = exile = game.player
        exile.equipped = [new_item(self.cards[name]) for name in items]
        exile.inventory = [*exile.equipped, *(new_item(self.cards[name]) for name in pack)]
        exile.purse = [Currency(self.cards[name]) for name in purse]
        self.items = {str(item): item for item in exile.inventory}
        self.offer("Dummy", "Dummy")

    def offer(self, *names):
        game = self.game
        game.offer = [Monster(self.cards[name]) for name in names]
        game.foe = game.offer[0]
        for monster in game.offer:
            game._size_up(monster, game._options())
        return self

    @property
    def moves(self):
        return {View(self.game, None).label(move): move for move in referee.legal_moves(self.game)}

    def do(self, *labels):
        for label in labels:
            referee.apply(self.game, self.moves[label])
        return self

    def win(self):
        self.do("Fight")
        while self.game.rewards:
            self.do(next(iter(self.moves)))
        return self

    @property
    def equipped(self):
        return set(map(str, self.exile.equipped))

    @property
    def wear(self):
        return {name: item.wear for name, item in self.items.items() if item.wear}

    @property
    def missing(self):
        return self.game.battle(self.exile.equipped, self.game.foe.card).missing


# Gear and combat


def test_a_run_begins_with_six_plain_items_and_three_monsters_of_tier_one():
    match = SHIPPED.play(3, "human")
    match.finish()
    game = match.state
    assert [(str(item), item.rarity) for item in game.player.inventory] == [(name, 0) for name in PLAIN]
    assert [monster.card.tier for monster in game.offer] == [1, 1, 1]


def test_each_slot_holds_one_item_but_for_two_rings():
    run = Run(pack=["Boarding Axe", "Pearl Ring", "Quilted Vest", "Amber Charm", "Hide Buckler"])
    run.do(
        "Equip Boarding Axe",
        "Equip Pearl Ring",
        "Equip Quilted Vest",
        "Equip Amber Charm",
        "Equip Hide Buckler",
    )
    assert run.equipped == {"Boarding Axe", "Hide Buckler", "Quilted Vest", "Amber Charm", LOOP, "Pearl Ring"}


def test_a_two_handed_weapon_and_a_shield_displace_each_other():
    run = Run([CLUB, PLANK], ["Quarry Maul"])
    assert run.do("Equip Quarry Maul").equipped == {"Quarry Maul"}
    assert run.do(f"Equip {PLANK}").equipped == {PLANK}


def test_slots_may_stay_empty():
    assert Run([CLUB]).do(f"Take off {CLUB}", "Fight").exile.slain == 1


def test_weapons_attack_and_armour_and_shields_defend():
    assert Run([CLUB, PLANK, TUNIC], foe={"defence_any": 2, "attack_any": 3}).missing == 0
    assert Run([PLANK, TUNIC], foe={"defence_any": 1}).missing == 1
    assert Run([CLUB], foe={"attack_any": 1}).missing == 1


def test_some_weapons_defend_too():
    assert Run(["Duelling Sabre"], foe={"attack_block": 2, "defence_physical": 5}).missing == 1


def test_jewellery_splits_unless_the_setting_is_off():
    foe = {"attack_fire": 1, "defence_fire": 1}
    assert [Run(["Garnet Ring"], foe=foe, split_jewellery=split).missing for split in (True, False)] == [0, 1]


@pytest.mark.parametrize(("held", "slain"), [([CLUB], 0), ([TUNIC], 0), ([CLUB, TUNIC], 1)])
def test_a_win_needs_both_sides_covered(held, slain):
    spare = [name for name in (CLUB, TUNIC) if name not in held]
    assert Run(held, spare, foe={"attack_life": 1, "defence_physical": 1}).do("Fight").exile.slain == slain


def test_the_best_loadout_is_the_smallest_that_wins():
    run = Run([], [*PLAIN, "Boarding Axe"], foe={"defence_physical": 2, "attack_cold": 1})
    assert run.do("Equip the best loadout").equipped == {CLUB, PENDANT}


def test_only_as_many_copies_of_an_item_are_searched_as_could_be_worn():
    run = Run([], PLAIN * 50, foe={"defence_physical": 2, "defence_fire": 2})
    assert len(run.game._options()) == 8
    assert sorted(map(str, run.do("Equip the best loadout").exile.equipped)) == [BAND, BAND, CLUB]


def test_the_board_shows_the_split_or_what_is_missing():
    run = Run(["Garnet Ring"], foe={"attack_fire": 1, "defence_fire": 1, "wear": 1})
    won = view.forecast(run.game, run.cards["Dummy"], run.exile.equipped)
    assert won.tone == "good" and "1 physical and 1 fire to attack; 1 fire to defence" in won.text
    lost = view.forecast(run.game, run.cards["Bloated Sailor"], run.exile.equipped)
    assert lost.title == "1 symbol short against Bloated Sailor" and "defence lacks 1 life." in lost.text


# Wear


@pytest.mark.parametrize(
    ("pattern", "number", "wear"),
    [
        ("every", 2, {CLUB: 2, PLANK: 2, TUNIC: 2}),
        ("different", 2, {CLUB: 1, PLANK: 1}),
        ("different", 9, {CLUB: 1, PLANK: 1, TUNIC: 1}),
        ("hits", 4, {CLUB: 3, PLANK: 1}),
    ],
)
def test_wear_patterns_damage_only_the_items_used(pattern, number, wear):
    run = Run([TUNIC, PLANK, CLUB], [BAND], foe={"wear_pattern": pattern, "wear": number}, durability=3)
    assert run.do("Fight").wear == wear


@pytest.mark.parametrize(
    ("chain", "picked"),
    [
        (["most_rare"], "Gloom Heart"),
        (["least_rare"], PLANK),
        (["most_damaged"], "Rimed Axe"),
        (["least_damaged"], PLANK),
        (["weapon"], "Rimed Axe"),
        (["shield"], PLANK),
        (["body"], TUNIC),
        (["amulet"], "Gloom Heart"),
        (["ring"], BAND),
        (["jewellery"], "Gloom Heart"),
        (["jewellery", "least_rare"], BAND),
        (["least_rare", "most_damaged"], TUNIC),
        (["least_damaged", "ring", "most_rare"], "Sparking Band"),
    ],
)
def test_each_priority_breaks_the_ties_of_the_one_before(chain, picked):
    foe = {"wear": 1} | {f"priority_{at}": priority for at, priority in enumerate(chain, 1)}
    run = Run(["Rimed Axe", PLANK, TUNIC, "Gloom Heart", BAND, "Sparking Band"], foe=foe, durability=5)
    run.items["Rimed Axe"].wear = run.items[TUNIC].wear = 1
    before = Counter(run.wear)
    assert Counter(run.do("Fight").wear) - before == {picked: 1}


def test_a_worn_out_item_cannot_be_used():
    run = Run([CLUB], [BAND], foe={"wear_pattern": "hits", "wear": 2}).win()
    assert run.equipped == set() and f"Equip {CLUB}" not in run.moves and f"Equip {BAND}" in run.moves


@pytest.mark.parametrize(("wear_on_loss", "wear"), [(True, {CLUB: 1}), (False, {})])
def test_a_loss_gives_no_loot_and_wears_by_the_setting(wear_on_loss, wear):
    run = Run([CLUB], [TUNIC], foe={"attack_life": 1, "wear": 1}, wear_on_loss=wear_on_loss)
    foe = run.game.foe
    assert run.do("Fight").wear == wear
    assert (run.game.rewards, run.game.round, foe in run.game.offer) == ([], 2, True)


def test_a_face_shows_rarity_slot_symbols_and_a_hole_for_each_point_of_wear():
    run = Run(["Rimed Axe"], foe={"wear": 1}, durability=3).do("Fight")
    drawn = card_svg(faces.item_face(run.game, run.items["Rimed Axe"]))
    assert "Rimed Axe, Magic weapon, atk 4 physical + 2 cold, 1 of 3 holes punched" in drawn


# A run


def test_a_win_draws_two_rewards_of_its_tier_and_keeps_one():
    run = Run().do("Fight")
    first, second = run.game.rewards
    assert set(run.moves) == {f"Keep {first}", f"Keep {second}"} and first.card.tier == second.card.tier == 1
    run.do(f"Keep {first}")
    held = [*run.exile.inventory, *run.exile.purse]
    assert first in held and second not in held and run.game.round == 2


def test_a_monster_may_give_more_but_no_card_is_found_twice():
    run = Run(foe={"draw": 12, "keep": 12}).win().offer("Dummy").win()
    found = Counter(thing.card for thing in [*run.exile.inventory[6:], *run.exile.purse])
    loot = [*run.game.items, *run.game.currency]
    assert found == {card: card.count for card in loot if card.tier == 1 and card.count}


def test_no_monster_can_be_farmed_and_tiers_come_in_order():
    match = SHIPPED.change({"durability": 20}).play(1)
    match.finish()
    slain = [line.removeprefix("You slay ") for line in match.log if line.startswith("You slay")]
    assert len(set(slain)) == len(slain) and slain[-1] == "The Hollow Crown"
    assert [SHIPPED[f"{name}.tier"] for name in slain[:-1]] == sorted([1, 2, 3, 4, 5] * 3)
    assert match.log[-1] == "The exile wins"


def test_a_tier_that_runs_out_of_monsters_ends_early():
    run = Run(pack=["Dawn Reaver", "Sun Carapace"]).offer("Dummy")
    run.game.unmet.clear()
    assert run.win().game.tier == 2


def test_the_run_is_lost_when_nothing_on_offer_can_be_beaten():
    run = Run([CLUB], foe={"defence_any": 9, "wear_pattern": "hits", "wear": 2}, monsters_offered=2)
    run.exile.slain = 4
    game = run.offer("Dummy", "Dummy").game
    referee.apply(game, Move(game.new_round))
    assert game.over and referee.outcome(game) == referee.DRAW and referee.payoff(game, run.exile) == 4


def test_currency_may_still_save_a_stuck_run():
    run = Run([CLUB], purse=["Whetstone"], foe={"defence_physical": 3})
    assert set(run.moves) == {f"Use Whetstone on {CLUB}", "Give up"}
    assert run.do(f"Use Whetstone on {CLUB}", "Fight").exile.slain == 1


# Currency


def targets(run, currency):
    return {label.partition(" on ")[2] for label in run.moves if label.startswith(f"Use {currency} ")}


def test_a_whetstone_and_a_scrap_each_improve_an_item_once():
    run = Run(purse=["Whetstone", "Whetstone", "Armour Scrap", "Armour Scrap"])
    assert (targets(run, "Whetstone"), targets(run, "Armour Scrap")) == ({CLUB}, {PLANK, TUNIC})
    run.do(f"Use Whetstone on {CLUB}", f"Use Armour Scrap on {TUNIC}")
    assert (run.items[CLUB].symbols[Symbol.PHYSICAL], run.items[TUNIC].symbols[Symbol.BLOCK]) == (3, 1)
    assert (targets(run, "Whetstone"), targets(run, "Armour Scrap")) == (set(), {PLANK})
    assert len(run.exile.purse) == 2


def test_each_orb_suits_its_own_rarities_and_none_a_unique():
    orbs = [f"Orb of {name}" for name in ("Kindling", "Splendour", "Whim", "Upheaval", "Ashes")]
    run = Run([], [CLUB, "Rimed Axe", "Gloom Heart", "Old Faithful"], orbs)
    suited = [{CLUB}, {CLUB}, {"Rimed Axe"}, {"Gloom Heart"}, {"Rimed Axe", "Gloom Heart"}]
    assert [targets(run, orb) for orb in orbs] == suited


@pytest.mark.parametrize(
    ("orb", "name", "base", "rarity", "added"),
    [
        ("Kindling", TUNIC, TUNIC, Rarity.MAGIC, {1, 2}),
        ("Splendour", TUNIC, TUNIC, Rarity.RARE, {3, 4}),
        ("Whim", "Rimed Axe", "Boarding Axe", Rarity.MAGIC, {1, 2}),
        ("Upheaval", "Winter Shell", "Ring Mail", Rarity.RARE, {3, 4}),
        ("Ashes", "Winter Shell", "Ring Mail", Rarity.NORMAL, {0}),
    ],
)
def test_orbs_add_symbols_to_the_base_item_and_leave_its_wear(orb, name, base, rarity, added):
    run, seen = Run(), set()
    for _ in range(30):
        item = new_item(run.cards[name])
        item.wear = 1
        run.exile.inventory, run.exile.purse = [item], [Currency(run.cards[f"Orb of {orb}"])]
        run.do(f"Use Orb of {orb} on {name}")
        assert (str(item), item.rarity, item.wear) == (base, rarity, 1)
        assert name == "Rimed Axe" or item.symbols[Symbol.WILD] == 0
        seen.add(sum(item.symbols) - sum(run.cards[base].symbols))
    assert seen == added


# Uniques


def test_old_faithful_ignores_wear_which_falls_on_the_next_item():
    assert Run(["Old Faithful", BAND], foe={"wear": 1, "priority_1": "weapon"}).do("Fight").wear == {BAND: 1}


def test_martyrs_door_takes_wear_first_and_lasts_longer():
    run = Run([CLUB, "Martyr's Door"], foe={"wear_pattern": "hits", "wear": 5, "priority_1": "weapon"})
    assert run.do("Fight").wear == {"Martyr's Door": 4, CLUB: 1}


def test_magpies_eye_draws_more_only_when_carried():
    assert len(Run(["Magpie's Eye"]).do("Fight").game.rewards) == 4
    assert len(Run([], ["Magpie's Eye"]).do("Fight").game.rewards) == 2


def test_misers_chain_keeps_more_even_as_it_wears_out():
    run = Run(["Miser's Chain"], foe={"wear_pattern": "hits", "wear": 2}).win()
    assert len(run.exile.inventory) + len(run.exile.purse) == 2 and run.wear == {"Miser's Chain": 2}


def test_tinkers_thimble_repairs_the_item_that_you_choose():
    run = Run([CLUB, PLANK, "Tinker's Thimble"], foe={"wear": 2}).do("Fight")
    assert set(run.moves) == {f"Choose {CLUB}", f"Choose {PLANK}"}
    assert run.do(f"Choose {PLANK}").wear == {CLUB: 1} and run.game.rewards


def test_giants_toothpick_leaves_a_hand_for_a_shield():
    assert len(Run([PLANK], ["Giant's Toothpick"]).do("Equip Giant's Toothpick").equipped) == 2


def test_the_grudge_grows_once_damaged():
    run = Run(["The Grudge"], foe={"attack_chaos": 4})
    before, run.items["The Grudge"].wear = run.missing, 1
    assert (before, run.missing) == (4, 0)


def test_the_two_faced_signet_counts_on_both_sides():
    assert Run(["Two-Faced Signet"], foe={"attack_any": 4, "defence_any": 5}).missing == 1


def test_an_ability_goes_with_its_item():
    changes = {f"{BAND}.ability": "each weapon item needs only one hand; on wearing out: draw 1 more reward"}
    foe = {"wear_pattern": "hits", "wear": 2, "priority_1": "ring"}
    run = Run(["Quarry Maul", PLANK, BAND], foe=foe, changes=changes).do("Fight")
    assert run.equipped == {"Quarry Maul"} and len(run.game.rewards) == 3


@pytest.mark.parametrize("cause", ["an orb", "an effect", "a bonus that lapses"])
def test_an_item_that_wears_out_away_from_a_battle_goes_at_once_with_its_parting_ability(cause):
    parting = "on wearing out: repair each weapon item by 1"
    other = {
        "an orb": "each ring item gets +1 durability",
        "an effect": "on win: each ring item gets -1 durability",
        "a bonus that lapses": "on win: each ring item gets +1 durability this round",
    }[cause]
    changes = {f"{BAND}.ability": parting, "Gloom Heart.ability": other}
    run = Run([CLUB, "Gloom Heart"], [BAND], ["Orb of Ashes"], changes=changes)
    run.items[CLUB].wear, run.items[BAND].wear = 1, 2 if cause == "an orb" else 1
    run.do("Use Orb of Ashes on Gloom Heart" if cause == "an orb" else "Fight")
    if cause == "a bonus that lapses":
        run.items[BAND].wear = 2
        run.do(next(iter(run.moves)))
    assert run.game.worn_out == [run.items[BAND]] and CLUB not in run.wear


# The design


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({f"{TUNIC}.wild": 1}, r"items.csv, row 4 \(Sailcloth Tunic\): body armour never carries a wild"),
        ({f"{BAND}.two_handed": True}, r"row 6 \(Copper Band\): only a weapon"),
        ({f"{PLANK}.guard": 1}, r"row 3 \(Plank Shield\): guard is for weapons"),
        ({"Rimed Axe.base": PLANK}, r"\(Rimed Axe\).*a normal item whose slot is weapon"),
        ({"Shore Crab.keep": 3}, r"monsters.csv, row 2 \(Shore Crab\): it keeps 3 rewards of 2"),
        ({"The Hollow Crown.count": 0}, "no last boss"),
        ({f"{name}.starting": 0 for name in PLAIN}, "begins with no items"),
        ({f"{name}.starting": 1 for name in SHIPPED.cards.index[:25]}, "25 different items.*all but 24 rows"),
        ({f"{name}.tier": 1 for name in SHIPPED.sheet("monsters").query("tier == 2").index}, "Tier 2 has no"),
    ],
)
def test_illegal_designs_are_refused(changes, complaint):
    with pytest.raises(wb.InputError, match=complaint):
        SHIPPED.change(changes).play(0)


def test_shipped_runs_are_neither_hopeless_nor_trivial_and_the_reports_find_a_wall():
    results = SHIPPED.simulate(100, engine="compiled", workers=1, progress=False)
    assert 0.3 < results.summary.loc["Victories", "value"] < 0.7
    assert results.events.loc["gained", "total_per_game"] > 10 < results.events.loc["worn", "total_per_game"]
    assert "lost" not in results.events.index
    walled = SHIPPED.change({"Bog Hound.attack_any": 40}).simulate(
        30, engine="compiled", workers=1, progress=False
    )
    assert walled.cards.loc["Bog Hound", "too_strong_when_met"] == 1
    assert results.cards.loc["Bog Hound", "too_strong_when_met"] < 0.5


def test_greedy_gets_further_than_random():
    greedy, random = (
        SHIPPED.simulate(6, bots=bot, engine="compiled", workers=1).to_dict() for bot in ("greedy", "random")
    )
    assert greedy["unfinished"] == 0 and greedy["mean_payoffs"][0] > random["mean_payoffs"][0] + 3
