"""A game of deck lists whose best decks are known."""

from collections.abc import Sequence
from pathlib import Path

import workbench as wb
from workbench.kit import (
    PLAYED,
    Card,
    Deck,
    Game,
    Hidden,
    Limit,
    Move,
    Piece,
    Pile,
    Player,
    Settings,
    Sheet,
    column,
    setting,
)

TRIBES = ("Rock", "Paper", "Scissors")


class Clasher(Card):
    power: int = column("Its points.", high=99)
    tribe: int = column("Each beats the one before it, and 1 beats 3. 0 is none.", high=3)
    left: int = column("All that a seat has of this is multiplied by all that it has of `right`.", high=9)
    right: int = column("", high=9)
    rare: bool = column("A deck holds only a few.")


class Team(Deck):
    cards: Sequence[Clasher]

    def limits(self, settings):
        yield Limit("cards", len(self.cards), 12, 12)
        yield Limit("rare cards", sum(card.rare for card in self.cards), 0, 2)

    def most_copies(self, card, settings):
        return 3


class Rules(Settings):
    unity: int = setting(0, "Points for each two cards of one tribe.", high=9)
    edge: int = setting(0, "Points for the seat whose largest tribe beats the other's.", high=99)


class ClashSettings(Rules):
    deck_0: Team = setting("Starter", "", seat=0)
    deck_1: Team = setting("Starter", "", seat=1)


class Copy(Piece):
    card: Clasher


class Captain(Player):
    deck: Hidden[Pile[Copy]]
    shown: Pile[Copy]
    points: int


class Fixed(Game):
    """Each seat turns up four cards, and adds a die. Seat i has the list in row i."""

    settings: Rules
    cards: Sheet[Clasher]
    decks: Sheet[Team]
    players: list[Captain]

    def deck_of(self, player):
        return self.decks[player.seat]

    def setup(self):
        self.begin_round()
        for player in self.players:
            player.deck, player.points = [Copy(card) for card in self.deck_of(player).cards], self.roll(20)
            self.shuffle(player.deck)

    def legal_moves(self):
        return [Move(self.turn_up, bonus) for bonus in range(2)]

    def turn_up(self, bonus):
        self.player.shown.append(self.player.deck.pop())
        self.player.points += bonus
        self.announce(PLAYED, self.player, self.player.shown[-1])
        self.player = self.after(self.player)
        if len(self.player.shown) == 4:
            self.finish()

    def sizes(self, player):
        return [sum(copy.card.tribe == tribe for copy in player.shown) for tribe in (1, 2, 3)]

    def total(self, player):
        cards, sizes, others = (
            [copy.card for copy in player.shown],
            self.sizes(player),
            self.sizes(self.after(player)),
        )
        points = player.points + sum(card.power for card in cards)
        points += sum(card.left for card in cards) * sum(card.right for card in cards)
        points += self.settings.unity * sum(size * (size - 1) // 2 for size in sizes)
        beats = max(sizes) > 0 and sizes.index(max(sizes)) == (others.index(max(others)) + 1) % 3
        return points + self.settings.edge * beats

    def payoff(self, player):
        return self.total(player) - self.total(self.after(player))


class Clash(Fixed):
    settings: ClashSettings

    def deck_of(self, player):
        return self.settings.deck_1 if player.seat else self.settings.deck_0


def _write(cards):
    plain = [f"Plain {at},3,0,0,0,no" for at in range(8)]
    lines = ["name,power,tribe,left,right,rare", *plain, *cards]
    Path("cards.csv").write_text("\n".join(lines), encoding="utf-8")
    lists = [
        f"{name},{'; '.join(f'3 Plain {at}' for at in range(first, first + 4))}"
        for name, first in (("Starter", 0), ("Spare", 4))
    ]
    Path("decks.csv").write_text("\n".join(["name,cards", *lists]), encoding="utf-8")


def with_a_combination(rules=Clash):
    """Sparks and Tinders are worthless apart, and together beat any deck. Only two Giants are allowed."""
    pieces = [
        f"{name} {at},0,0,{parts},no"
        for name, parts in (("Spark", "3,0"), ("Tinder", "0,3"))
        for at in range(2)
    ]
    _write([*pieces, "Giant,5,0,0,0,yes"])
    return wb.load(rules)


def with_three_tribes():
    _write([f"{tribe} {at},2,{number},0,0,no" for number, tribe in enumerate(TRIBES, 1) for at in range(4)])
    return wb.load(Clash).change({"unity": 3, "edge": 8})
