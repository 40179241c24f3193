"""The settings, and the columns of the three sheets: items, monsters and currency."""

from __future__ import annotations

from enum import Enum, IntEnum
from typing import Any

from workbench.games.exilecon.combat import Demands, Symbol, Symbols
from workbench.kit import Ability, Card, Settings, column, setting

TIERS = 5


class Slot(IntEnum):
    WEAPON = 0
    SHIELD = 1
    BODY = 2
    AMULET = 3
    RING = 4


class Rarity(IntEnum):
    NORMAL = 0
    MAGIC = 1
    RARE = 2
    UNIQUE = 3


class Pattern(Enum):
    EVERY = "every item, N times"
    DIFFERENT = "N different items"
    HITS = "N hits, finishing one item before the next"


class Priority(Enum):
    NONE = ""
    MOST_RARE = "most rare"
    LEAST_RARE = "least rare"
    MOST_DAMAGED = "most damaged"
    LEAST_DAMAGED = "least damaged"
    WEAPON = "weapon"
    SHIELD = "shield"
    BODY = "body"
    AMULET = "amulet"
    RING = "ring"
    JEWELLERY = "jewellery"


class Craft(Enum):
    SHARPEN = "+1 physical on a weapon, once."
    REINFORCE = "+1 block on body armour or a shield, once."
    MAKE_MAGIC = "A normal item turns magic: 1 or 2 more symbols."
    MAKE_RARE = "A normal item turns rare: 3 or 4 more symbols."
    REROLL_MAGIC = "Roll a magic item's extra symbols again."
    REROLL_RARE = "Roll a rare item's extra symbols again."
    STRIP = "A magic or rare item turns normal."


class RunSettings(Settings):
    durability: int = setting(2, "The points of wear that ruin an item.", low=1, high=20, slider=6)
    split_jewellery: bool = setting(True, "One ring or amulet may give symbols to both sides.")
    wear_on_loss: bool = setting(True, "A battle that you lose wears your items too.")
    monsters_offered: int = setting(3, "How many monsters you choose among.", low=1, high=12, slider=6)
    wins_per_tier: int = setting(3, "The wins that open the next tier.", low=1, high=50, slider=6)


def _symbols(help: str) -> Any:
    return column(help, default=0, high=50, slider=10)


class LootCard(Card):
    count: int = column("How many copies can be found as loot.", default=1, high=100, slider=6)


class ItemCard(LootCard):
    slot: Slot = column("Where it is worn.")
    rarity: Rarity = column("Monsters may pick what to damage by this.", default=Rarity.NORMAL)
    tier: int = column("The tier whose monsters drop it.", default=1, low=1, high=TIERS)
    starting: int = column("How many copies you begin with.", default=0, high=6)
    two_handed: bool = column("A weapon that leaves no hand for a shield.", default=False)
    physical: int = _symbols("Physical symbols. On jewellery they only attack.")
    fire: int = _symbols("Fire symbols.")
    cold: int = _symbols("Cold symbols.")
    lightning: int = _symbols("Lightning symbols.")
    chaos: int = _symbols("Chaos symbols.")
    life: int = _symbols("Life symbols.")
    block: int = _symbols("Block symbols. On jewellery they only defend.")
    wild: int = _symbols("Each stands in for any one symbol. Never on body armour.")
    guard: int = _symbols("How many defending symbols a weapon carries besides.")
    guard_symbol: Symbol = column("The kind of those defending symbols.", default=Symbol.BLOCK)
    base: ItemCard | None = column("The normal item that a magic or rare one is made from.")
    ability: Ability = column("How it bends the rules.")

    @property
    def symbols(self) -> Symbols:
        return [
            self.physical,
            self.fire,
            self.cold,
            self.lightning,
            self.chaos,
            self.life,
            self.block,
            self.wild,
        ]


class CurrencyCard(LootCard):
    craft: Craft = column("What it does to an item.")
    tier: int = column("The first tier whose monsters drop it.", default=1, low=1, high=TIERS)


class MonsterCard(Card):
    count: int = column("How many of it a run can meet.", default=1, high=100, slider=4)
    tier: int = column("When in a run it is met.", low=1, high=TIERS)
    boss: bool = column("It waits after the last tier, and beating it wins the run.", default=False)
    attack_fire: int = _symbols("Fire that your defence needs.")
    attack_cold: int = _symbols("Cold that your defence needs.")
    attack_lightning: int = _symbols("Lightning that your defence needs.")
    attack_chaos: int = _symbols("Chaos that your defence needs.")
    attack_life: int = _symbols("Life that your defence needs.")
    attack_block: int = _symbols("Block that your defence needs.")
    attack_any: int = _symbols("Further symbols, of any kind, that your defence needs.")
    defence_physical: int = _symbols("Physical that your attack needs.")
    defence_fire: int = _symbols("Fire that your attack needs.")
    defence_cold: int = _symbols("Cold that your attack needs.")
    defence_lightning: int = _symbols("Lightning that your attack needs.")
    defence_chaos: int = _symbols("Chaos that your attack needs.")
    defence_life: int = _symbols("Life that your attack needs.")
    defence_any: int = _symbols("Further symbols, of any kind, that your attack needs.")
    wear_pattern: Pattern = column(
        "It damages every item N times, N different items, or with N hits one item after another.",
        default=Pattern.DIFFERENT,
    )
    wear: int = column("The N of its pattern.", default=1, high=50, slider=6)
    priority_1: Priority = column("Which items it damages first.", default=Priority.NONE)
    priority_2: Priority = column("What breaks the ties of the first priority.", default=Priority.NONE)
    priority_3: Priority = column("What breaks the ties of the second.", default=Priority.NONE)
    draw: int = column("The rewards that you draw for beating it.", default=2, high=12, slider=6)
    keep: int = column("How many of those you keep.", default=1, high=12, slider=6)

    @property
    def attack(self) -> Symbols:
        elements = [self.attack_fire, self.attack_cold, self.attack_lightning, self.attack_chaos]
        return [0, *elements, self.attack_life, self.attack_block, self.attack_any]

    @property
    def defence(self) -> Symbols:
        elements = [self.defence_fire, self.defence_cold, self.defence_lightning, self.defence_chaos]
        return [self.defence_physical, *elements, self.defence_life, 0, self.defence_any]

    @property
    def demands(self) -> Demands:
        return Demands(self.defence, self.attack)
