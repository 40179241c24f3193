"""The rules of a run: face a monster, equip, fight, wear, loot."""

from workbench.games.exilecon import events, loadouts, uniques
from workbench.games.exilecon.cards import (
    TIERS,
    CurrencyCard,
    ItemCard,
    MonsterCard,
    Pattern,
    RunSettings,
    Slot,
)
from workbench.games.exilecon.combat import (
    WILD,
    Battle,
    Gear,
    Symbol,
    Symbols,
    on_both_sides,
    solve,
    together,
)
from workbench.games.exilecon.crafting import Crafting
from workbench.games.exilecon.loadouts import PLACES, Loadout, Option
from workbench.games.exilecon.pieces import Currency, Exile, Item, Monster, new_item
from workbench.kit import Move, Moves, Pile, Sheet, Use, copies, move


class Rules(Crafting):
    seats = 1

    settings: RunSettings
    items: Sheet[ItemCard]
    monsters: Sheet[MonsterCard]
    currency: Sheet[CurrencyCard]

    tier: int  # one past the last at the boss
    wins: int  # in this tier
    unmet: list[MonsterCard]  # in this tier
    offer: list[Monster]
    foe: Monster | None
    item_deck: list[ItemCard]
    currency_deck: list[CurrencyCard]
    rewards: Pile[Item | Currency]
    worn_out: Pile[Item]
    wear_taken: int  # in the last battle
    durability_gained: int  # from its loot

    # A run

    def setup(self) -> None:
        self.player.inventory = [new_item(card) for card in self.items for _ in range(card.starting)]
        self.item_deck, self.currency_deck = copies(self.items), copies(self.currency)
        self.next_tier()
        self.new_round()

    @property
    def at_boss(self) -> bool:
        return self.tier > TIERS

    def next_tier(self) -> None:
        self.tier += 1
        self.wins = 0
        self.offer.clear()
        self.unmet = [
            card for card in copies(self.monsters) if (TIERS + 1 if card.boss else card.tier) == self.tier
        ]

    def new_round(self) -> None:
        self.begin_round()
        self.begin_phase("Prepare")
        self.drop_worn_out()  # durability that lasted a round has gone
        self.resolve(self.offer_monsters)

    def offer_monsters(self) -> None:
        """Fill the offer up from this tier. The run is lost if nothing can beat any of them."""
        options = self._options()
        for monster in self.offer:
            self._size_up(monster, options)
        while self.unmet and len(self.offer) < self.settings.monsters_offered:
            monster = Monster(self.unmet.pop(self.roll(len(self.unmet)) - 1))
            self.offer.append(monster)
            self._size_up(monster, options)
            if monster.beatable:
                self.announce(events.WITHIN_REACH, monster)
            else:
                self.announce(events.TOO_STRONG, monster)
        if self.foe is None:
            self.foe = self.offer[0]
        if self.stuck and not list(self._crafts()):
            self.give_up()

    @property
    def stuck(self) -> bool:
        return not any(monster.beatable for monster in self.offer)

    @move("Give up")
    def give_up(self) -> None:
        for monster in self.offer:
            self.announce(events.BARRED, monster)
        self.finish()

    def payoff(self, player: Exile) -> float:
        return player.slain

    def legal_moves(self) -> Moves:
        if self.rewards:
            return [Move(self.keep, reward) for reward in self.rewards]
        if self.stuck:
            return [*self._crafts(), Move(self.give_up)]
        moves = [Move(self.equip_best)]
        moves += [Move(self.face, monster) for monster in self.offer if monster is not self.foe]
        for item in self.player.inventory:
            if item in self.player.equipped:
                moves.append(Move(self.take_off, item))
            else:
                moves.append(Move(self.equip, item))
        return [*moves, *self._crafts(), Move(self.fight)]

    # 1. Face a monster

    @move("Face {monster}")
    def face(self, monster: Monster) -> None:
        self.foe = monster
        self.announce("You face {card}", monster)

    # 2. Equip

    @move("Equip {item}")
    def equip(self, item: Item) -> None:
        """It takes the place of whatever is in its way."""
        equipped = [
            other
            for other in self.player.equipped
            if not (self.rules_out(item, other) or self.rules_out(other, item))
        ]
        rivals = [other for other in equipped if other.card.slot is item.card.slot]
        if len(rivals) == PLACES.count(item.card.slot):
            equipped.remove(rivals[0])
        self.player.equipped = [*equipped, item]
        self.announce("You equip {card}", item)

    def rules_out(self, item: Item, other: Item) -> bool:
        """A weapon that takes both hands rules a shield out."""
        return other.card.slot is Slot.SHIELD and self.takes_both_hands(item)

    def takes_both_hands(self, item: Item) -> bool:
        return item.card.two_handed and not self.bonus(uniques.ONE_HANDED, item)

    @move("Take off {item}")
    def take_off(self, item: Item) -> None:
        self.player.equipped.remove(item)
        self.announce("You take off {card}", item)

    @move("Equip the best loadout")
    def equip_best(self) -> None:
        assert self.foe is not None
        self.player.equipped = self.best_loadout(self.foe.card).items
        self.announce("You equip your best loadout against {card}", self.foe)

    def best_loadout(self, monster: MonsterCard) -> Loadout:
        """The smallest loadout that wins, or else the one that comes closest."""
        options, split = self._options(), self.settings.split_jewellery
        winner = loadouts.find_best(options, monster.demands, split, wins_only=True)
        return (
            loadouts.find_best(options, monster.demands, split, wins_only=False) if winner.missing else winner
        )

    def _size_up(self, monster: Monster, options: list[Option]) -> None:
        best = loadouts.find_best(
            options, monster.card.demands, self.settings.split_jewellery, wins_only=True
        )
        monster.beatable, monster.answer = best.missing == 0, best.items

    def _options(self) -> list[Option]:
        options = [
            loadouts.option_of(item, self.gear_of(item), self.takes_both_hands(item))
            for item in self.player.inventory
        ]
        return loadouts.without_spares(options)

    # 3. Fight

    @move("Fight")
    def fight(self) -> None:
        monster = self.foe
        assert monster is not None
        self.begin_phase("Battle")
        for item in self.player.equipped:
            self.announce(events.CARRIED, item)
        if self.battle(self.player.equipped, monster.card).missing == 0:
            self.win(monster)
        else:
            self.lose(monster)

    def battle(self, loadout: list[Item], monster: MonsterCard) -> Battle:
        """Your attack must cover its defence, and your defence its attack."""
        gear = together([self.gear_of(item) for item in loadout])
        return solve(gear, monster.demands, self.settings.split_jewellery)

    def gear_of(self, item: Item) -> Gear:
        """Its symbols, on the sides that they count towards."""
        gear = item.gear(self.symbols_of(item))
        return on_both_sides(gear) if self.bonus(uniques.BOTH_SIDES, item) else gear

    def symbols_of(self, item: Item) -> Symbols:
        symbols = item.symbols
        for symbol in Symbol:
            extra = self.bonus(uniques.EXTRA_SYMBOLS, item, symbol)
            symbols[symbol.value] = max(symbols[symbol.value] + extra, 0)
        if item.card.slot is Slot.BODY:
            symbols[WILD] = 0
        return symbols

    def win(self, monster: Monster) -> None:
        self.player.slain += 1
        self.wins += 1
        self.announce(events.SLAIN, monster)
        self.draws, self.keeps = monster.card.draw, monster.card.keep
        for item in self.player.equipped:
            self.trigger(uniques.ON_WIN, item)
        self.take_wear(monster.card)
        if monster.card.boss:
            self.finish(self.player)
        self.resolve(self.draw_rewards)

    def lose(self, monster: Monster) -> None:
        self.announce(events.LOST, monster)
        if self.settings.wear_on_loss:
            self.take_wear(monster.card)
        self.resolve(self.new_round)

    # 4. Wear

    def take_wear(self, monster: MonsterCard) -> None:
        self.wear_taken = 0
        for item, points in self.wear_from(monster, self.player.equipped):
            item.wear += points
            self.wear_taken += points
            self.announce(events.WORN, item, points)
        self.drop_worn_out()

    def wear_from(self, monster: MonsterCard, loadout: list[Item]) -> list[tuple[Item, int]]:
        """The items that the monster's pattern would damage, each with its points of wear."""
        worn, dealt = [], 0
        for item in self.wear_order(monster, loadout):
            if monster.wear_pattern is Pattern.EVERY:
                points = min(monster.wear, self.durability(item))
            elif monster.wear_pattern is Pattern.DIFFERENT:
                points = min(monster.wear - dealt, 1)
            else:
                points = min(monster.wear - dealt, self.durability(item))
            if points:
                worn.append((item, points))
                dealt += points
        return worn

    def wear_order(self, monster: MonsterCard, loadout: list[Item]) -> list[Item]:
        """Each priority breaks the ties of the one before. Any that remain go by slot, the weapon first."""
        return sorted(
            [item for item in loadout if not self.bonus(uniques.WEAR_PROOF, item)],
            key=lambda item: (
                -self.bonus(uniques.WORN_FIRST, item),
                -item.rank(monster.priority_1),
                -item.rank(monster.priority_2),
                -item.rank(monster.priority_3),
                item.card.slot.value,
            ),
        )

    def durability(self, item: Item) -> int:
        """The wear that it can still take."""
        return max(self.settings.durability + self.bonus(uniques.EXTRA_DURABILITY, item) - item.wear, 0)

    def drop_worn_out(self) -> None:
        """An ability goes with its item, which may ruin another or take the hand that held a shield."""
        while ruined := [item for item in self.player.inventory if not self.durability(item)]:
            item = ruined[0]
            self.announce(events.WORN_OUT, item)
            self.trigger(uniques.ON_WEARING_OUT, item)
            self.player.inventory.remove(item)
            if item in self.player.equipped:
                self.player.equipped.remove(item)
            self.worn_out.append(item)
        held = self.player.equipped
        self.player.equipped = [
            item for item in held if not any(self.rules_out(other, item) for other in held)
        ]

    def after_effect(self, use: Use) -> None:
        self.drop_worn_out()

    # 5. Loot

    def draw_rewards(self) -> None:
        """From this tier's items and the currency of the tiers so far, shuffled together."""
        self.begin_phase("Loot")
        self.durability_gained = 0
        items = [card for card in self.item_deck if card.tier == self.tier]
        currency = [card for card in self.currency_deck if card.tier <= self.tier]
        for _ in range(min(self.draws, len(items) + len(currency))):
            drawn = self.roll(len(items) + len(currency)) - 1
            if drawn < len(items):
                self.item_deck.remove(items[drawn])
                self.rewards.append(new_item(items.pop(drawn)))
            else:
                self.currency_deck.remove(currency[drawn - len(items)])
                self.rewards.append(Currency(currency.pop(drawn - len(items))))
        if not (self.keeps > 0 and self.rewards):
            self.end_loot()

    @move("Keep {reward}")
    def keep(self, reward: Item | Currency) -> None:
        self.rewards.remove(reward)
        self.keeps -= 1
        if isinstance(reward, Item):
            self.player.inventory.append(reward)
            self.durability_gained += self.durability(reward)
        else:
            self.player.purse.append(reward)
        self.announce(events.KEPT, reward)
        if not (self.keeps > 0 and self.rewards):
            self.end_loot()

    def end_loot(self) -> None:
        """The other rewards are left behind. A slain monster never comes back, so none can be farmed."""
        while self.rewards:
            self.announce(events.LEFT, self.rewards[0])
            if isinstance(left := self.rewards.pop(0), Item):
                self.destroy(left)
        assert self.foe is not None
        self._weigh_loot_against_wear(self.foe)
        self.offer.remove(self.foe)
        self.foe = None
        if self.wins >= self.settings.wins_per_tier or not (self.offer or self.unmet):
            self.next_tier()
        self.new_round()

    def _weigh_loot_against_wear(self, monster: Monster) -> None:
        self.announce(events.GAINED, monster, self.durability_gained)
        if self.durability_gained >= self.wear_taken:
            self.announce(events.KEPT_UP, monster)
        else:
            self.announce(events.FELL_BEHIND, monster)

    # Currency. What each card does is in crafting.py.

    def _crafts(self) -> Moves:
        for currency in self.player.purse:
            for item in self.player.inventory:
                if self.can_craft(currency.card.craft, item):
                    yield Move(self.use_currency, currency, item)

    @move("Use {currency} on {item}")
    def use_currency(self, currency: Currency, item: Item) -> None:
        self.craft(currency.card.craft, item)
        self.announce(events.CRAFTED, currency, item)
        self.player.purse.remove(currency)
        self.drop_worn_out()  # a stripped item loses its ability
        self.resolve(self.offer_monsters)
