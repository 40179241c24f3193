"""Arranged positions of Summon."""

import workbench as wb
from workbench.engine import referee
from workbench.engine.views import View
from workbench.games.summon.pieces import Copy, Effect
from workbench.kit import Square
from workbench.kit.layout import words

PLAIN = "A......\n.......\n.......\n.......\n......B"


def square(name):
    return Square(ord(name[0]) - 65, int(name[1:]) - 1)


class Table:
    """The first seat's first turn, with empty hands and full mana. `mine` and `theirs` are units by square."""

    def __init__(self, mine=None, theirs=None, hand=(), tiles=PLAIN, effects=None, changes=None, **settings):
        design = wb.load("summon").change({"River.tiles": tiles} | settings | (changes or {}))
        self.cards = {card.name: card for card in design._snapshot.cards}
        self.events = []
        self.game = game = referee.new_game(design._snapshot, 0, self._hear)
        game.setup()
        self.me, self.foe = game.players
        for side, units in zip(game.players, (mine, theirs), strict=True):
            side.hand, side.mana = [], 10
            for name, card in (units or {}).items():
                unit = game.new_unit(side, self.cards[card], square(name))
                unit.may_move = unit.may_act = True
                unit.copy = Copy(unit.card) if unit.card in game.cards else None
        for name, card in (effects or {}).items():
            game.placed.append(Effect(self.cards[card], self.me, square(name), self.cards[card].turns))
        self.give(*hand)

    def _hear(self, event, values, audience):
        self.events.append((getattr(event, "name", ""), *map(words, values)))

    def give(self, *names):
        self.game.player.hand += [Copy(self.cards[name]) for name in names]
        return self

    def _labelled(self):
        view = View(self.game, None)
        return {view.label(move): move for move in referee.legal_moves(self.game)}

    @property
    def moves(self):
        return set(self._labelled())

    def endings(self, start):
        """What follows `start` in the labels that begin with it."""
        return {label.removeprefix(start).strip() for label in self.moves if label.startswith(start)}

    def do(self, *labels):
        for label in labels:
            referee.apply(self.game, self._labelled()[label])
        return self

    def end(self, turns=1):
        return self.do(*["End the turn"] * turns)

    def __getitem__(self, name):
        return self.game.unit_on(square(name))

    def name_on(self, name):
        return self[name] and self[name].card.name

    def ground(self, name):
        return self.game.ground(square(name)).value

    @property
    def effects(self):
        return {str(effect.square): effect.card.name for effect in self.game.placed}
