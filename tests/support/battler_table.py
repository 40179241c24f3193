"""Arranged positions of the auto battler."""

import workbench as wb
from workbench.engine import referee
from workbench.engine.views import View
from workbench.games.auto_battler.bots import steady
from workbench.games.auto_battler.rules import Column, Minion


class Table:
    """A position in round 1's Buy phase. Each letter is a card; on the board, "." is an empty place."""

    def __init__(self, hands=("", ""), board=("", ""), deck="", discards="", changes=None, **settings):
        snapshot = wb.load("auto_battler").change(settings | (changes or {}))._snapshot
        self.game = game = referee.new_game(snapshot, 0)
        game.setup()
        cards = {card.name: card for card in game.cards}

        def minions(letters):
            return [None if letter == "." else Minion(cards[letter]) for letter in letters]

        for side, hand in zip(game.players, hands, strict=True):
            side.hand = minions(hand)
        game.columns = [Column(list(places)) for places in zip(*map(minions, board), strict=True)]
        game.deck, game.discards = minions(deck[::-1]), minions(discards)

    def label(self, move):
        return View(self.game, None).label(move)

    @property
    def moves(self):
        return {self.label(move) for move in referee.legal_moves(self.game)}

    def do(self, *labels):
        for label in labels:
            move = next(move for move in referee.legal_moves(self.game) if self.label(move) == label)
            referee.apply(self.game, move)
        return self

    def fight(self):
        return self.do("Pass", "Pass")

    def steady_turn(self):
        made, player = [], self.game.player
        while self.game.player is player:
            move = steady(self.game, referee.legal_moves(self.game))
            made.append(self.label(move))
            move.action(*move.args)
        return made

    def hand(self, seat):
        return letters(self.game.players[seat].hand)

    @property
    def board(self):
        rows = len(self.game.players) * self.game.settings.rows
        return tuple(letters(column.places[seat] for column in self.game.columns) for seat in range(rows))

    @property
    def health(self):
        return [side.health for side in self.game.players]

    def at(self, column, seat):
        return self.game.columns[column].places[seat]


def letters(minions):
    return "".join("." if m is None else m.card.name.lower() if m.merged else m.card.name for m in minions)


def upgrade(name, copies=3):
    return [f"Upgrade {name}", *[f"Merge in {name}"] * (copies - 1)]
