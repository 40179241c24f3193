"""River Market, a deck-building game. rules.md is its rule book."""

from collections.abc import Iterator
from enum import Enum

from workbench.kit import (
    PLAYED,
    Ability,
    AbilityGame,
    Card,
    Event,
    Hidden,
    Move,
    Moves,
    Piece,
    Pile,
    Player,
    Private,
    Settings,
    Sheet,
    Trigger,
    Use,
    column,
    condition,
    copies,
    effect,
    layout,
    mechanics,
    move,
    setting,
    shapes,
    target,
)

ON_PLAY = Trigger("on play", quiet=True)
ON_TURN = Trigger("on your turn")
ON_PURCHASE = Trigger("on your purchase")

TRASHED = Event("trashed", "{player} trashes {card}")
TAKEN_BACK = Event("taken_back", "{player} takes back {card}")
HECKLED = Event("heckled", "{player}'s {card} heckles {target}")
RENOWN = Event("renown", "{player}'s {card} earns {amount} renown", total="amount")
RESHUFFLED = Event("reshuffled", "{player} shuffles a new deck")


class Kind(Enum):
    ERRAND = "errand"
    STALL = "stall"


class Guild(Enum):
    NONE = ""
    BOAT = "boat"
    CRAFT = "craft"
    STAGE = "stage"


GUILD_COLOURS = {Guild.NONE: "#77736b", Guild.BOAT: "#2b6fa8", Guild.CRAFT: "#a8641f", Guild.STAGE: "#9c2f7f"}


class MarketSettings(Settings):
    seats: int = setting(2, "How many traders play.", low=2, high=4)
    goal: int = setting(40, "The renown that makes a round the last.", low=1, high=999, slider=80)
    hand_size: int = setting(5, "Cards drawn for each turn.", low=1, high=10)
    market_size: int = setting(5, "Cards on sale.", low=1, high=8)
    head_start: int = setting(0, "Starting renown for each seat before your own.", high=20, slider=5)


class Ware(Card):
    dealt: int = column(
        "Copies in each starting deck. Such a card is never on sale.", high=20, printed="nowhere"
    )
    guild: Guild = column(
        "Some cards reward another of their guild.", printed="caption", colours=GUILD_COLOURS
    )
    kind: Kind = column("An errand is discarded after the turn. A stall stays.", printed="caption")
    cost: int = column("The coins that buy it.", high=20, slider=9, worst=0)
    ability: Ability = column("What it does.")


class Copy(Piece):
    card: Ware


class Trader(Player):
    renown: int
    coins: int
    heckles: int
    deck: Hidden[Pile[Copy]]
    hand: Private[Pile[Copy]]
    errands: Pile[Copy]
    stalls: Pile[Copy]
    discards: Pile[Copy]


def shopper(game: "RiverMarket", moves: list[Move]) -> Move:
    """Plays its whole hand, buys the dearest card that it can, parts with its cheapest, and picks an "or" by lot."""
    return max(moves, key=game.appeal)


class RiverMarket(AbilityGame):
    """Build a deck from a shared market, and win the most renown."""

    title = "River Market"
    triggers = (ON_PLAY, ON_TURN, ON_PURCHASE)
    bots = (shopper,)

    settings: MarketSettings
    cards: Sheet[Ware]
    players: list[Trader]
    supply: Hidden[Pile[Copy]]
    market: Pile[Copy]
    trash: Pile[Copy]

    # Setting up

    def problems(self) -> Iterator[tuple[Ware, str]]:
        for card in self.cards:
            if card.count < (needed := card.dealt * self.settings.seats):
                yield card, f"The starting decks need {needed} copies. Raise its count, or deal fewer."

    def setup(self) -> None:
        for trader in self.players:
            trader.renown = self.settings.head_start * trader.seat
            trader.deck = [Copy(card) for card in self.cards for _ in range(card.dealt)]
            self.shuffle(trader.deck)
            self.draw(trader, self.settings.hand_size)
        self.supply = [Copy(card) for card in copies(self.cards) if not card.dealt]
        self.shuffle(self.supply)
        mechanics.restock(self, self.market, self.supply, self.settings.market_size)
        self.begin_round()

    # Your turn

    def legal_moves(self) -> Moves:
        trader = self.player
        if trader.heckles and trader.hand:
            for copy in trader.hand:
                yield Move(self.answer_heckle, copy)
            return
        for copy in trader.hand:
            yield Move(self.play, copy)
        for copy in self.market:
            if copy.card.cost <= trader.coins:
                yield Move(self.buy, copy)
        yield Move(self.end_turn)

    @move("Discard {copy}")
    def answer_heckle(self, copy: Copy) -> None:
        self.player.heckles -= 1
        self.discard(self.player, copy)

    @move("Play {copy}")
    def play(self, copy: Copy) -> None:
        trader = self.player
        mechanics.transfer(
            copy, trader.hand, trader.stalls if copy.card.kind is Kind.STALL else trader.errands
        )
        self.announce(PLAYED, trader, copy)
        self.trigger(ON_PLAY, copy)
        self.resolve()

    @move("Buy {copy}")
    def buy(self, copy: Copy) -> None:
        self.player.coins -= copy.card.cost
        self.gain(self.player, copy)
        self.run_stalls(ON_PURCHASE)

    @move("End the turn")
    def end_turn(self) -> None:
        trader = self.player
        trader.coins = trader.heckles = 0
        trader.discards += trader.hand + trader.errands
        trader.hand, trader.errands = [], []
        self.draw(trader, self.settings.hand_size)
        self.player = self.after(trader)
        if self.player.seat == 0:
            if any(each.renown >= self.settings.goal for each in self.players):
                self.finish()
            self.begin_round()
        self.run_stalls(ON_TURN)

    def run_stalls(self, moment: Trigger) -> None:
        for stall in self.player.stalls:
            self.trigger(moment, stall)
        self.resolve()

    def payoff(self, player: Trader) -> float:
        return player.renown - max(rival.renown for rival in self.players if rival is not player)

    # Moving cards

    def draw(self, trader: Trader, count: int) -> None:
        for _ in range(count):
            if not trader.deck and trader.discards:
                trader.deck, trader.discards = trader.discards, []
                self.shuffle(trader.deck)
                self.announce(RESHUFFLED, trader)
            mechanics.draw(self, trader, trader.deck, trader.hand)

    def discard(self, trader: Trader, copy: Copy) -> None:
        mechanics.transfer(copy, trader.hand, trader.discards)
        self.announce(mechanics.DISCARDED, trader, copy)

    def gain(self, trader: Trader, copy: Copy) -> None:
        gap = self.market.index(copy)
        trader.discards.append(self.market.pop(gap))
        if self.supply:
            self.market.insert(gap, self.supply.pop())
        self.announce(mechanics.GAINED, trader, copy)

    # Words on the cards

    @target("card in hand")
    def cards_in_hand(self, use: Use) -> list[Copy]:
        return self.player.hand

    @target("discarded card")
    def discarded_cards(self, use: Use) -> list[Copy]:
        return self.player.discards

    @target("market card costing up to {cost}")
    def market_cards(self, use: Use, cost: int) -> list[Copy]:
        return [copy for copy in self.market if copy.card.cost <= cost]

    @target("rival")
    def rivals(self, use: Use) -> list[Trader]:
        return [trader for trader in self.players if trader is not self.player]

    @condition("you have another {guild} card")
    def has_another(self, use: Use, guild: Guild) -> bool:
        in_play = self.player.errands + self.player.stalls
        return any(copy.card.guild is guild and copy is not use.source for copy in in_play)

    @effect("gain {amount} coin(s)")
    def gain_coins(self, use: Use, amount: int) -> None:
        self.player.coins += amount

    @effect("gain {amount} renown")
    def gain_renown(self, use: Use, amount: int) -> None:
        self.player.renown += amount
        self.announce(RENOWN, self.player, use.source, amount)

    @effect("draw {count} card(s)")
    def draw_cards(self, use: Use, count: int) -> None:
        self.draw(self.player, count)

    @effect("discard {target}")
    def discard_card(self, use: Use, target: Copy) -> None:
        if target in self.player.hand:
            self.discard(self.player, target)

    @effect("trash {target}")
    def trash_card(self, use: Use, target: Copy) -> None:
        trader = self.player
        for pile in (trader.hand, trader.errands, trader.stalls, trader.discards):
            if target in pile:
                mechanics.transfer(target, pile, self.trash)
                self.announce(TRASHED, trader, target)

    @effect("take {target}")
    def take_card(self, use: Use, target: Copy) -> None:
        if target in self.market:
            self.gain(self.player, target)

    @effect("take back {target}")
    def take_card_back(self, use: Use, target: Copy) -> None:
        if target in self.player.discards:
            mechanics.transfer(target, self.player.discards, self.player.hand)
            self.announce(TAKEN_BACK, self.player, target)

    @effect("heckle {target}")
    def heckle(self, use: Use, target: Trader) -> None:
        target.heckles += 1
        self.announce(HECKLED, self.player, use.source, target)

    # For bots

    def score(self, player: Trader) -> float:
        """Renown, and a deck that will earn more of it."""
        owned = player.deck + player.hand + player.errands + player.stalls + player.discards
        quality = sum(copy.card.cost for copy in owned) / max(1, len(owned))
        return player.renown + 10 * quality + player.coins / 2

    def mid_action(self) -> bool:
        return self.choosing

    def playout_move(self, moves: list[Move]) -> Move:
        return shopper(self, moves)

    def appeal(self, option: Move) -> float:
        copy = option.args[0] if option.args else None
        if option.action == self.choose_effect:
            return self.roll(2)
        if not isinstance(copy, Copy):
            return 0
        cost = copy.card.cost
        if option.action == self.play:
            return 100 + cost
        return 0.5 - cost if copy in self.player.hand else cost

    # The table

    def prompt(self) -> str:
        if not self.choosing and self.player.heckles and self.player.hand:
            return "You have been heckled. Discard a card."
        return super().prompt()

    def board(self, viewer: Trader | None) -> shapes.Shape:
        near = viewer or self.player
        shared = layout.row(
            layout.heap("Supply", self.supply),
            layout.spread("Market", self.market, size="large"),
            layout.heap("Trash", self.trash),
        )
        rivals = [self.place_of(trader) for trader in self.players if trader is not near]
        return layout.stack(
            *rivals, shared, self.place_of(near), layout.spread("Hand", near.hand, size="large")
        )

    def place_of(self, trader: Trader) -> shapes.Shape:
        renown = shapes.Meter("Renown", trader.renown, most=self.settings.goal)
        return layout.row(
            layout.panel(self, trader, renown, shapes.Meter("Coins", trader.coins, icon="coin")),
            layout.heap("Deck", trader.deck),
            layout.heap("Discards", trader.discards),
            layout.spread("In play", trader.stalls + trader.errands),
        )
