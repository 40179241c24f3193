"""The rules of a run: choose a monster, equip, fight, wear, loot."""

from workbench.games.exilecon import events, uniques, wear
from workbench.games.exilecon.cards import (
    TIERS,
    CurrencyCard,
    ItemCard,
    MonsterCard,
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
from workbench.games.exilecon.crafting import apply_craft, can_craft
from workbench.games.exilecon.loadouts import PLACES, Loadout, Option, best_loadout, option_of
from workbench.games.exilecon.pieces import Currency, Exile, Item, Monster, new_item
from workbench.kit import Move, Moves, Pile, Sheet, move


class Rules(uniques.Uniques):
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
    prepared: bool  # whether a move has been made towards this round's battle
    losses: int
    item_deck: list[ItemCard]
    currency_deck: list[CurrencyCard]
    rewards: Pile[Item | Currency]
    wear_taken: int  # in the last battle
    durability_gained: int
    worn_out: Pile[Item]

    def setup(self) -> None:
        self.player.inventory = [new_item(card) for card in self.items for _ in range(card.starting)]
        self.item_deck = [card for card in self.items for _ in range(card.count)]
        self.currency_deck = [card for card in self.currency for _ in range(card.count)]
        self.next_tier()
        self.new_round()

    # The run

    @property
    def at_boss(self) -> bool:
        return self.tier > TIERS

    @property
    def stuck(self) -> bool:
        return not any(monster.beatable for monster in self.offer)

    def next_tier(self) -> None:
        self.tier += 1
        self.wins = 0
        self.offer.clear()
        cards = [card for card in self.monsters if (TIERS + 1 if card.boss else card.tier) == self.tier]
        self.unmet = [card for card in cards for _ in range(card.count)]

    def new_round(self) -> None:
        self.begin_round()
        self.begin_phase("Prepare")
        self.prepared = False
        self.drop_worn_out()
        options = self.options()
        for monster in self.offer:
            self.size_up(monster, options)
        while self.unmet and len(self.offer) < self.settings.monsters_offered:
            monster = Monster(self.unmet.pop(self.roll(len(self.unmet)) - 1))
            self.offer.append(monster)
            self.size_up(monster, options)
            if monster.beatable:
                self.announce(events.WITHIN_REACH, monster)
            else:
                self.announce(events.TOO_STRONG, monster)
        if self.foe is None:
            self.foe = self.offer[0]
        self.end_if_hopeless()

    def size_up(self, monster: Monster, options: list[Option]) -> None:
        best = best_loadout(options, monster.card.demands, self.settings.split_jewellery, wins_only=True)
        monster.beatable, monster.answer = best.missing == 0, best.items

    def end_if_hopeless(self) -> None:
        if self.stuck and not list(self.crafts()):
            self.give_up()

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
            return [*self.crafts(), Move(self.give_up)]
        moves = [Move(self.equip_best)]
        moves += [Move(self.face, monster) for monster in self.offer if monster is not self.foe]
        for item in self.player.inventory:
            if item in self.player.equipped:
                moves.append(Move(self.take_off, item))
            else:
                moves.append(Move(self.equip, item))
        return [*moves, *self.crafts(), Move(self.fight)]

    # Gear

    def durability(self, item: Item) -> int:
        """The wear that it can still take."""
        return max(self.settings.durability + self.bonus(uniques.EXTRA_DURABILITY, item) - item.wear, 0)

    def takes_both_hands(self, item: Item) -> bool:
        return item.card.two_handed and not self.bonus(uniques.ONE_HANDED, item)

    def symbols_of(self, item: Item) -> Symbols:
        symbols = item.symbols
        for symbol in Symbol:
            symbols[symbol.value] = max(
                symbols[symbol.value] + self.bonus(uniques.EXTRA_SYMBOLS, item, symbol), 0
            )
        if item.card.slot is Slot.BODY:
            symbols[WILD] = 0
        return symbols

    def gear_of(self, item: Item) -> Gear:
        gear = item.gear(self.symbols_of(item))
        return on_both_sides(gear) if self.bonus(uniques.BOTH_SIDES, item) else gear

    def clash(self, item: Item, other: Item) -> bool:
        """Whether `item` is a weapon that leaves no hand for `other`."""
        return other.card.slot is Slot.SHIELD and self.takes_both_hands(item)

    @move("Face {monster}")
    def face(self, monster: Monster) -> None:
        self.foe = monster
        self.prepared = True
        self.announce("You face {card}", monster)

    @move("Equip {item}")
    def equip(self, item: Item) -> None:
        """It takes the place of whatever is in its way."""
        equipped = [
            other
            for other in self.player.equipped
            if not (self.clash(item, other) or self.clash(other, item))
        ]
        rivals = [other for other in equipped if other.card.slot is item.card.slot]
        if len(rivals) == PLACES.count(item.card.slot):
            equipped.remove(rivals[0])
        self.player.equipped = [*equipped, item]
        self.prepared = True
        self.announce("You equip {card}", item)

    @move("Take off {item}")
    def take_off(self, item: Item) -> None:
        self.player.equipped.remove(item)
        self.prepared = True
        self.announce("You take off {card}", item)

    @move("Equip the best loadout")
    def equip_best(self) -> None:
        assert self.foe is not None
        best = self.best_against(self.foe.card)
        self.player.equipped = best.items
        self.foe.beatable, self.foe.answer = best.missing == 0, best.items.copy()
        self.prepared = True
        self.announce("You equip your best loadout against {card}", self.foe)

    def best_against(self, monster: MonsterCard) -> Loadout:
        """The smallest loadout that wins, or else the one that comes closest."""
        options, split = self.options(), self.settings.split_jewellery
        winner = best_loadout(options, monster.demands, split, wins_only=True)
        return best_loadout(options, monster.demands, split, wins_only=False) if winner.missing else winner

    def options(self) -> list[Option]:
        return [
            option_of(item, self.gear_of(item), self.takes_both_hands(item)) for item in self.player.inventory
        ]

    # Currency

    def crafts(self) -> Moves:
        for currency in self.player.purse:
            for item in self.player.inventory:
                if can_craft(currency.card.craft, item):
                    yield Move(self.craft, currency, item)

    @move("Use {currency} on {item}")
    def craft(self, currency: Currency, item: Item) -> None:
        apply_craft(self, currency.card.craft, item)
        self.announce(events.CRAFTED, currency, item)
        self.player.purse.remove(currency)
        self.drop_worn_out()
        self.prepared = True
        options = self.options()
        for monster in self.offer:
            self.size_up(monster, options)
        self.end_if_hopeless()

    # Combat

    def battle(self, loadout: list[Item], monster: MonsterCard) -> Battle:
        gear = together([self.gear_of(item) for item in loadout])
        return solve(gear, monster.demands, self.settings.split_jewellery)

    @move("Fight")
    def fight(self) -> None:
        monster = self.foe
        assert monster is not None
        self.begin_phase("Battle")
        self.prepared = False
        for item in self.player.equipped:
            self.announce(events.CARRIED, item)
        if self.battle(self.player.equipped, monster.card).missing == 0:
            self.win(monster)
        else:
            self.lose(monster)

    def lose(self, monster: Monster) -> None:
        self.losses += 1
        self.announce(events.LOST, monster)
        if self.settings.wear_on_loss:
            self.wear_down(monster.card)
        self.resolve(self.new_round)

    def win(self, monster: Monster) -> None:
        self.player.slain += 1
        self.wins += 1
        self.announce(events.SLAIN, monster)
        self.draws, self.keeps = monster.card.draw, monster.card.keep
        for item in self.player.equipped:
            self.trigger(uniques.ON_WIN, item)
        self.wear_down(monster.card)
        if monster.card.boss:
            self.finish(self.player)
        self.resolve(self.draw_rewards)

    # Wear

    def wear_from(self, monster: MonsterCard, loadout: list[Item]) -> list[tuple[Item, int]]:
        """The items that a battle would damage, each with its points of wear."""
        exposed = [item for item in loadout if not self.bonus(uniques.WEAR_PROOF, item)]
        targets = wear.in_order(exposed, monster)
        targets.sort(key=lambda item: -self.bonus(uniques.WORN_FIRST, item))
        points = wear.points_of_wear([self.durability(item) for item in targets], monster)
        return [(item, points[at]) for at, item in enumerate(targets) if points[at]]

    def wear_down(self, monster: MonsterCard) -> None:
        self.wear_taken = 0
        for item, points in self.wear_from(monster, self.player.equipped):
            item.wear += points
            self.wear_taken += points
            self.announce(events.WORN, item, points)
        self.drop_worn_out()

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
        self.player.equipped = [item for item in held if not any(self.clash(other, item) for other in held)]

    # Loot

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
        self.end_loot_if_done()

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
        self.end_loot_if_done()

    def end_loot_if_done(self) -> None:
        if self.keeps > 0 and self.rewards:
            return
        while self.rewards:
            self.announce(events.LEFT, self.rewards[0])
            if isinstance(left := self.rewards.pop(0), Item):
                self.destroy(left)
        monster = self.foe
        assert monster is not None
        self.announce(events.GAINED, monster, self.durability_gained)
        if self.durability_gained >= self.wear_taken:
            self.announce(events.KEPT_UP, monster)
        else:
            self.announce(events.FELL_BEHIND, monster)

        # A slain monster never comes back, so none can be farmed.
        self.offer.remove(monster)
        self.foe = None
        if self.wins >= self.settings.wins_per_tier or not (self.offer or self.unmet):
            self.next_tier()
        self.new_round()

    # For bots

    def mid_action(self) -> bool:
        return False  # every step towards a battle shows in the score at once

    def score(self, player: Exile) -> float:
        """A win outweighs any wear, and a lost battle is worse than any step of getting ready."""
        gear = sum(sum(item.symbols) * (2 + self.durability(item)) for item in player.inventory)
        worth = 60 * player.slain - 30 * self.losses + gear / 8 + len(player.purse) / 4
        if self.prepared and self.foe is not None:
            missing = self.battle(player.equipped, self.foe.card).missing
            worth -= 8 * missing / (missing + 1) + (0 if self.foe.beatable else 16)
        return worth
