"""A game with as many cards as is wanted, each of a strength that is planted."""

from pathlib import Path

import numpy as np
from study_games import Adder, Held, Totals

import workbench as wb
from workbench.kit import DRAWN, Move, Pile, Private

HAND, DIE = 8, 20


class Dealt(Totals):
    """Each seat is dealt eight different cards, without a deck to shuffle, and plays them all."""

    players: list[Adder]

    def setup(self):
        self.begin_round()
        for player in self.players:
            player.points = self.roll(DIE)
            while len(player.hand) < HAND:
                card = self.cards[self.roll(len(self.cards)) - 1]
                if all(held.card is not card for held in player.hand):
                    player.hand.append(Held(card))
                    self.announce(DRAWN, player, player.hand[-1])


def choosy(game, moves):
    return max(moves, key=lambda move: move.args[0].card.power)


class Drafter(Adder):
    pack: Private[Pile[Held]]


class Drafted(Totals):
    """Each seat takes eight cards, each from a pack of four."""

    bots = (choosy,)
    players: list[Drafter]

    def setup(self):
        for player in self.players:
            player.points = self.roll(DIE)
        self.open_pack()

    def open_pack(self):
        self.player.pack = [Held(self.cards[self.roll(len(self.cards)) - 1]) for _ in range(4)]

    def legal_moves(self):
        return [Move(self.take, held) for held in self.player.pack]

    def take(self, held):
        self.player.pack = []
        self.player.played.append(held)
        self.player.points += held.card.power
        if len(self.players[1].played) == HAND:
            self.finish()
        self.player = self.after(self.player)
        self.open_pack()


class Discarding(Drafted):
    """The chosen card is the one that does not count."""

    def take(self, held):
        self.player.points += sum(each.card.power for each in self.player.pack) - 2 * held.card.power
        super().take(held)


def true_values(powers, blank_share):
    """In `Dealt` with no pair, by a model that shares no code with the workbench."""
    dice, strengths, games = np.random.default_rng(0), np.array(list(powers.values())), 400_000
    cards = dice.choice(strengths, (games, 2 * HAND - 1)) * (
        dice.random((games, 2 * HAND - 1)) >= blank_share
    )
    rolls = dice.integers(0, DIE, (2, games))
    lead = cards[:, HAND:].sum(axis=1) - cards[:, :HAND].sum(axis=1) + rolls[0] - rolls[1]
    gains = {power: (lead + power > 0).mean() - (lead > 0).mean() for power in set(powers.values())}
    return {name: 100 * HAND / len(powers) * gains[power] for name, power in powers.items()}


def planted(count, pair=True, rules=Dealt):
    """The design, and each card's power. With `pair`, cards 1 and 2 add 25 when they are together."""
    powers = np.random.default_rng(count).integers(0, 12, count)
    rows = [
        f"Card {at},{power},{5 * (pair and at == 1)},{5 * (pair and at == 2)}\n"
        for at, power in enumerate(powers)
    ]
    Path("planted.csv").write_text("name,power,left,right\n" + "".join(rows), encoding="utf-8")
    return wb.load(rules, cards="planted.csv"), {f"Card {at}": int(power) for at, power in enumerate(powers)}
