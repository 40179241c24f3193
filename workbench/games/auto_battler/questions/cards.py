"""One deck or one each, and under what limits? Open hands? Pay with tokens?"""

from collections.abc import Iterator

from workbench.games.auto_battler.questions.levers import Levers, Payment
from workbench.games.auto_battler.rules import Minion, Side
from workbench.kit import Card, Event, copies

SPENT = Event("spent", "{player} pays {tokens} in tokens", total="tokens")


class Cards(Levers):
    own_decks: bool

    # Decks

    def setup(self) -> None:
        self.own_decks = not self.share_a_deck()
        super().setup()

    def make_decks(self) -> None:
        if not self.own_decks:
            super().make_decks()
            return
        for side in self.players:
            listed = self.settings.list_1 if side.seat % 2 else self.settings.list_0
            side.deck = [
                Minion(card) for card in (copies(self.cards) if listed is None else list(listed.cards))
            ]
            self.shuffle(side.deck)

    def piles_of(self, side: Side) -> tuple[list[Minion], list[Minion]]:
        if not self.own_decks:
            return self.deck, self.discards
        return self._contender(side).deck, self._contender(side).discards

    def problems(self) -> Iterator[tuple[Card | None, str]]:
        """The kit checks deck lists. The sheet's own deck keeps to the same limits."""
        settings, size = self.settings, sum(card.count for card in self.cards)
        if settings.list_0 is not None and settings.list_1 is not None:
            return
        if size < settings.smallest_deck:
            yield (
                None,
                f"The count column adds up to {size} cards, short of {settings.smallest_deck}. Add some.",
            )
        if size > settings.largest_deck > 0:
            most = settings.largest_deck
            yield None, f"The count column adds up to {size} cards, and largest_deck is {most}. Cut some."
        for card in self.cards:
            if card.count > (most := settings.most_copies) > 0:
                yield (
                    card,
                    f"count is {card.count}, and most_copies is {most}. Lower one, or raise the other.",
                )

    # Hands

    def take_into_hand(self, side: Side, minion: Minion) -> None:
        if self.settings.open_hands:
            self.reveal(minion)
        super().take_into_hand(side, minion)

    # Payment

    def begin_buying(self) -> None:
        if self.settings.payment is Payment.TOKENS:
            for side in self.standing():
                self._contender(side).tokens += self.settings.income
        super().begin_buying()

    def affordable(self) -> list[Minion]:
        if self.settings.payment is Payment.DISCARDS:
            return super().affordable()
        return [minion for minion in self.player.hand if minion.card.cost <= self.player.tokens]

    def charge(self, cost: int) -> None:
        if self.settings.payment is Payment.TOKENS:
            self.player.tokens -= cost
            self.announce(SPENT, self.player, cost)
        super().charge(cost if self.settings.payment is Payment.DISCARDS else 0)
