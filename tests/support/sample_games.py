"""A small designer's game with every kind of secret, and ways to break it."""

import os
import time
from itertools import count
from pathlib import Path

import workbench as wb

RULES = '''
from __future__ import annotations

from workbench.kit import *


class Row(Card):
    power: int = column("Its strength.", high=9)
    suit: str = column("Printed on the back.", on_back=True)


class Token(Piece):
    card: Row


class Duelist(Player):
    hand: Private[Pile[Token]]
    plan: Secret[Pile[Token]]
    lucky: Private[int]
    points: int


class Duel(Game):
    """Plan in secret, then compare."""

    cards: Sheet[Row]
    players: list[Duelist]
    deck: Hidden[Pile[Token]]
    table: Pile[Token]

    def setup(self):
        self.deck = [Token(card) for card in copies(self.cards)]
        self.shuffle(self.deck)
        self.begin_round()
        for player in self.players:
            player.lucky = 1000 + self.roll(900)
            self.tell(player, "Your lucky number is {number}", player.lucky)
            for _ in range(3):
                player.hand.append(self.deck.pop())
                self.announce(DRAWN, player, player.hand[-1])

    def legal_moves(self):
        for token in self.player.hand:
            yield Move(self.plan, token)
        yield Move(self.lock_in)

    @move("Plan {token}", secret=True)
    def plan(self, token):
        self.player.hand.remove(token)
        self.player.plan.append(token)

    def lock_in(self):
        self.player = self.after(self.player)
        if self.player.seat == 0:
            for player in self.players:
                while player.plan:
                    self.table.append(player.plan.pop())
                    player.points += self.table[-1].card.power
                    self.announce(PLAYED, player, self.table[-1])
            self.finish()

    def payoff(self, player):
        return player.points - self.after(player).points
'''
CARDS = "name,power,suit\n" + "".join(f"Card{n},{n},{'sun' if n % 2 else 'moon'}\n" for n in range(1, 10))


def write_duel(folder, old="", new=""):
    """Write the game, with one piece of its rules replaced."""
    assert old in RULES
    folder = Path(folder)
    folder.mkdir(exist_ok=True)
    (folder / "rules.py").write_text(RULES.replace(old, new) if old else RULES, encoding="utf-8")
    (folder / "cards.csv").write_text(CARDS, encoding="utf-8")
    return folder


def duel(old="", new="", *more):
    """`more` has further pairs of old and new."""
    rules = write_duel("duel", old, new) / "rules.py"
    for before, after in zip(more[::2], more[1::2], strict=True):
        text = rules.read_text(encoding="utf-8")
        assert before in text
        rules.write_text(text.replace(before, after), encoding="utf-8")
    return wb.load(rules.parent)


def eventually(condition, seconds=60):
    """Wait for background work. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result


CLOCK = count(10**9)


def rewrite(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
    os.utime(path, (next(CLOCK),) * 2)  # a test writes faster than some disks keep time


def hand_size(design):
    match = design.play(0, "human")
    match.finish()
    return len(match.state.players[0].hand)
