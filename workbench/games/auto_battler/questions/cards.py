"""One deck or one each, and under what limits? Open hands? Pay with tokens?"""

from collections.abc import Iterator

from workbench.games.auto_battler.questions.levers import AnyCard, Decks, Levers, Payment
from workbench.games.auto_battler.rules import Minion, Side
from workbench.kit import Card, Event

SPENT = Event("spent", "{player} pays {tokens} in tokens", total="tokens")


class Cards(Levers):
    # Decks

    def make_decks(self) -> None:
        if self.settings.decks is Decks.SHARED:
            super().make_decks()
            return
        for side in self.players:
            side.deck = [Minion(card) for card in self.cards for _ in range(self.copies_for(side, card))]
            self.shuffle(side.deck)

    def copies_for(self, side: Side, card: AnyCard) -> int:
        if self.settings.decks is not Decks.LISTS:
            return card.count
        return card.list_b if side.seat % 2 else card.list_a

    def piles_of(self, side: Side) -> tuple[list[Minion], list[Minion]]:
        if self.settings.decks is Decks.SHARED:
            return self.deck, self.discards
        return self.contender(side).deck, self.contender(side).discards

    def problems(self) -> Iterator[tuple[Card | None, str]]:
        settings, listed = self.settings, self.settings.decks is Decks.LISTS
        for side, column in zip(self.players, ("list_a", "list_b") if listed else ("count",), strict=False):
            size = sum(self.copies_for(side, card) for card in self.cards)
            if size < max(settings.smallest_deck, listed):
                yield (
                    None,
                    f"The {column} column adds up to {size} cards, short of {settings.smallest_deck or 1}. Add some.",
                )
            if size > settings.largest_deck > 0:
                yield (
                    None,
                    f"The {column} column adds up to {size} cards, and largest_deck is {settings.largest_deck}. Cut some.",
                )
            for card in self.cards:
                if (copies := self.copies_for(side, card)) > settings.most_copies > 0:
                    yield (
                        card,
                        f"{column} is {copies}, and most_copies is {settings.most_copies}. Lower one, or raise the other.",
                    )

    # Hands

    def take(self, side: Side, minion: Minion) -> None:
        if self.settings.open_hands:
            self.reveal(minion)
        super().take(side, minion)

    # Payment

    def begin_buying(self) -> None:
        if self.settings.payment is Payment.TOKENS:
            for side in self.standing():
                self.contender(side).tokens += self.settings.income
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
