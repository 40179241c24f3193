"""Arranged positions of Siege."""

from functools import cache

import workbench as wb
from workbench.engine import referee
from workbench.engine.views import View
from workbench.games.siege.pieces import Building, Copy, Post

A, D = 0, 1
PLAIN_UNITS = {
    "Dummy": (0, 0, 9, 0),
    "Brute": (2, 3, 9, 0),
    "Weakling": (1, 1, 1, 0),
    "Sleeper": (3, 2, 2, 2),
}
"""Cost, attack, health and timer."""


@cache
def arranged_design():
    """The shipped design, with some plain things that keep a test to its one rule."""
    design = wb.load("siege", original=True)
    for name, stats in PLAIN_UNITS.items():
        design.add_card(name, dict(zip(("cost", "attack", "health", "timer"), stats, strict=True)))
    design.add_card("Trick", {"type": "tactic", "cost": 0})
    design.add_card("Hut", {"hit_points": 20, "upgrades": 9}, sheet="buildings")
    design.add_card("Nobody", {}, sheet="factions")
    return design.change({"attacker_faction": "Nobody", "defender_faction": "Nobody"})


class Table:
    """Turn 1's Deployment, with empty hands and rows, decks of Dummies, and Huts. Lanes count from 1.

    Presence gives no morale unless a test asks for it.
    """

    def __init__(self, changes=None, **settings):
        snapshot = arranged_design().change({"presence_morale": 0} | settings | (changes or {}))._snapshot
        self.cards = snapshot.by_name
        self.game = game = referee.new_game(snapshot, 0)
        game.setup()
        self.attacker, self.defender = game.players
        for side in game.players:
            side.hand, side.deck = [], [Copy(self.cards["Dummy"], side) for _ in range(30)]
        game.building_deck = [Building(self.cards["Hut"], self.defender) for _ in range(5)]
        for lane in game.lanes:
            self.build("Hut", lane.number)
        self.heard = []
        game._listener = self._hear

    def _hear(self, event, values, audience):
        if not isinstance(event, str) and event.name:
            self.heard.append((event.name, View(self.game, None).say(event.text, event.holes, values)))

    def said(self, *names):
        return [text for name, text in self.heard if name in names]

    def build(self, name, lane=1, **state):
        self.game.lanes[lane - 1].site = [Building(self.cards[name], self.defender, **state)]
        return self.building(lane)

    def building(self, lane=1):
        return self.game.lanes[lane - 1].building

    def give(self, seat, *names):
        side = self.game.players[seat]
        side.hand += [Copy(self.cards[name], side) for name in names]
        return side.hand[-1]

    def put(self, seat, name, lane=1, damage=0, timer=0):
        side = self.game.players[seat]
        unit = Copy(self.cards[name], side, damage)
        side.posts.append(Post([unit], self.game.lanes[lane - 1], unit.card.cost, timer, False, not timer))
        self.game._after_change()
        return unit

    def offered(self, seat):
        self.game.player = self.game.players[seat]
        view = View(self.game, seat)
        return {view.label(move): move for move in reversed(referee.moves_for_people(self.game))}

    def moves(self, seat):
        return set(self.offered(seat))

    def plan(self, seat, *labels):
        for label in labels:
            referee.apply(self.game, self.offered(seat)[label])
        return self

    def play(self, seat, name, where=""):
        """Plan a card that is given for the purpose."""
        copy = self.give(seat, name)
        self.plan(seat, f"Play {name} {where}".strip())
        return copy

    def bid(self, seat, name):
        self.give(seat, name)
        return self.plan(seat, f"Bid {name}")

    def turn(self, times=1):
        """Lock both plans in, which plays on to the next Deployment."""
        for _ in range(times):
            self.plan(A, "Lock in").plan(D, "Lock in")
        return self

    def units(self, seat):
        return [str(post.unit) for post in self.game.players[seat].posts]

    def stats(self, unit):
        return self.game.attack_of(unit), self.game.health_of(unit)

    def timer(self, unit):
        return self.game.post_of(unit).timer

    def seen_by(self, seat):
        return View(self.game, seat).game


def names(pile):
    return [str(piece) for piece in pile]
