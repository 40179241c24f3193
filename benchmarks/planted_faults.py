"""Edits whose harm is known, and edits that do none."""

from typing import NamedTuple

from workbench.kit.declarations import Value

Changes = dict[str, Value]


class Planted(NamedTuple):
    game: str
    fault: str
    changes: Changes
    partner: str = ""
    """A card that is to blame too, though it is not edited."""


HARMLESS: dict[str, list[Changes]] = {
    "auto_battler": [
        {"starting_health": 21},
        {"starting_health": 19},
        {"round_limit": 110},
        {"G.health": 6},
        {"F.count": 4},
    ],
    "summon": [
        {"Kappa.attack": 4},
        {"Rally.ability_range": 5},
        {"fatigue": 3},
        {"most_mana": 9},
        {"Wither.ability_range": 3},
    ],
    "siege": [
        {"Moat.cost": 3},
        {"round_limit": 70},
        {"Warlord.health": 8},
        {"Surgeon.health": 3},
        {"most_copies": 4},
    ],
    "battle_kittens": [{"Bean.chonk": 3}, {"Alibi.pep": 4}, {"die_sides": 8}, {"Bandit.homie_bonus": 3}],
    "exilecon": [{"round_limit": 90}, {"Shore Crab.draw": 3}, {"Boarding Axe.physical": 5}],
    "pig": [{"target": 105}, {"round_limit": 400}, {"target": 95}],
    "draft": [{"Dune Lancer.health": 4}, {"Vale Slinger.health": 2}, {"most_troops": 6}, {"most_gold": 9}],
    "market": [{"Diva.cost": 8}, {"goal": 41}, {"Heckler.count": 2}, {"Toll Bridge.cost": 7}],
    "tricks": [{"sunk_points": 4}, {"round_limit": 50}, {"7 of Shells.gold": 1}],
    "orchard": [
        {"paint": 3},
        {"goal": 38},
        {"purse": 7},
        {"Hazel.years": 5},
        {"Berry.count": 4},
        {"Fig.pollen": 1},
    ],
}
"""Each fault comes with the first two of its game that touch something else, so that its cause has to be found."""

FAULTS = [
    Planted("auto_battler", "undercosted", {"G.cost": 1}),
    Planted("auto_battler", "undercosted", {"A.attack": 5, "A.health": 5}),
    Planted("auto_battler", "undercosted", {"E.cost": 0}),
    Planted("auto_battler", "dead", {"C.cost": 30}),
    Planted("auto_battler", "dead", {"D.cost": 12}),
    Planted("auto_battler", "stall", {"cards_drawn": 0}),
    Planted("summon", "undercosted", {"Soldier.attack": 7, "Soldier.defence": 8}),
    Planted("summon", "undercosted", {"Volley.cost": 0, "Volley.ability.1": 6}),
    Planted("summon", "undercosted", {"Zombie.cost": 0, "Zombie.attack": 6}),
    Planted("summon", "dead", {"Archer.cost": 12}),
    Planted("summon", "dead", {"Skeleton.cost": 11}),
    Planted("summon", "seat", {"Commander.defence": 30}),
    Planted("summon", "stall", {"round_limit": 8}),
    Planted("siege", "undercosted", {"Siege Tower.cost": 0, "Siege Tower.timer": 0}),
    Planted("siege", "undercosted", {"Militia.attack": 6, "Militia.health": 9}),
    Planted("siege", "undercosted", {"Skirmisher.attack": 8}),
    Planted("siege", "dead", {"Raider.cost": 20}),
    Planted("siege", "dead", {"Pikeman.cost": 20}),
    Planted("siege", "seat", {"defender_income": 2}),
    Planted("siege", "seat", {"attacker_income": 1}),
    Planted("siege", "stall", {"points_to_win": 9}),
    Planted(
        "battle_kittens",
        "undercosted",
        {f"Abacus.{stat}": 20 for stat in ("pep", "chonk", "zoomies", "mischief", "wisdoms")},
    ),
    Planted("battle_kittens", "length", {"round_limit": 60}),
    Planted("exilecon", "undercosted", {"Driftwood Club.physical": 9, "Driftwood Club.wild": 5}),
    Planted("exilecon", "difficulty", {"durability": 1}),
    Planted("pig", "length", {"target": 1000}),
    Planted("pig", "seat", {"target": 6}),
    Planted("draft", "undercosted", {"Cinder Lancer.cost": 0}),
    Planted("draft", "undercosted", {"Wold Slinger.attack": 6, "Wold Slinger.health": 7}),
    Planted("draft", "dead", {"Fen Lancer.cost": 12}),
    Planted("market", "undercosted", {"Chorus.cost": 1}),
    Planted("market", "undercosted", {"Juggler.ability.1": 7}),
    Planted("market", "dead", {"Tinker.cost": 20}),
    Planted("market", "seat", {"head_start": 8}),
    Planted("market", "stall", {"hand_size": 1}),
    Planted("tricks", "undercosted", {"3 of Shells.rank": 20, "3 of Shells.gold": 9}),
    Planted("tricks", "length", {"hands": 12}),
    Planted("orchard", "undercosted", {"Damson.cost": 0}),
    Planted("orchard", "undercosted", {"Apple.fruit": 5}),
    Planted("orchard", "dead", {"Cherry.cost": 7}),
    Planted("orchard", "pair", {"Grape.blossom": 14}, "Elder"),
    Planted("orchard", "pair", {"Berry.blossom": 7}, "Elder"),
    Planted("orchard", "pair", {"Apple.blossom": 2, "Elder.pollen": 4}),
    Planted("orchard", "stall", {"rot": 3}),
    Planted("orchard", "seat", {"head_start": 5}),
    Planted("orchard", "runaway", {"prize": 1}),
    Planted("orchard", "runaway", {"prize": 2}),
]
