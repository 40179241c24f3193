"""The phrases in which an item's ability bends the rules."""

from workbench.games.exilecon.cards import Slot
from workbench.games.exilecon.combat import Symbol
from workbench.games.exilecon.events import REPAIRED
from workbench.games.exilecon.pieces import Exile, Item
from workbench.kit import AbilityGame, Stat, Trigger, Use, condition, effect, target

ON_WIN = Trigger("on win")
ON_WEARING_OUT = Trigger("on wearing out")

EXTRA_SYMBOLS = Stat("{target} get(s) {amount:+} {symbol}", Symbol)
EXTRA_DURABILITY = Stat("{target} get(s) {amount:+} durability")
WEAR_PROOF = Stat("{target} ignore(s) wear")
WORN_FIRST = Stat("{target} take(s) wear first")
ONE_HANDED = Stat("{target} need(s) only one hand")
BOTH_SIDES = Stat("{target} count(s) on both sides")


class Uniques(AbilityGame):
    triggers = (ON_WIN, ON_WEARING_OUT)
    stats = (EXTRA_SYMBOLS, EXTRA_DURABILITY, WEAR_PROOF, WORN_FIRST, ONE_HANDED, BOTH_SIDES)

    players: list[Exile]
    player: Exile
    draws: int  # rewards to draw for this win
    keeps: int  # rewards still to keep

    def sources(self) -> list[Item]:
        """A lasting ability holds from anywhere in the inventory, so no item's worth hangs on the loadout."""
        return [item for item in self.player.inventory if item.card.ability.clauses]

    @target("item")
    def every_item(self, use: Use) -> list[Item]:
        return self.player.inventory

    @target("other damaged item")
    def other_damaged_items(self, use: Use) -> list[Item]:
        return [item for item in self.player.inventory if item.wear and item is not use.source]

    @target("{slot} item")
    def items_of_slot(self, use: Use, slot: Slot) -> list[Item]:
        return [item for item in self.player.inventory if item.card.slot is slot]

    @condition("self is damaged")
    def is_damaged(self, use: Use) -> bool:
        return isinstance(use.source, Item) and use.source.wear > 0

    @effect("repair {target} by {amount}")
    def repair(self, use: Use, target: Item, amount: int) -> None:
        points = min(amount, target.wear)
        if points and target in self.player.inventory:
            target.wear -= points
            self.announce(REPAIRED, use.source, target, points)

    @effect("draw {amount} more reward(s)")
    def draw_more(self, use: Use, amount: int) -> None:
        self.draws += amount

    @effect("keep {amount} more reward(s)")
    def keep_more(self, use: Use, amount: int) -> None:
        self.keeps += amount
