"""Small rulebook games for tests."""

from pathlib import Path

import workbench as wb
from workbench.testing import arrange

TEMPLATES = Path(__file__).parents[2] / "templates"

COMPONENTS = """\
Players: 2 to 4, usually 3
Columns: cost, attack, health, rank, kind (creature or spell), suit (words)
Deck: a shared pile, face down, with every card
Discard: a shared pile, face up
Market: a shared pile, face up
Trick: a shared pile, face up
Hand: a private pile for each player
Table: a face-up pile for each player, in play
Gold: a counter for each player, starting at 5
Life: a counter for each player, starting at 10
Pot: a shared counter
Tired: a counter on each card
Dealer: a marker
Trump: a suit
"""
CARDS = """\
name,count,cost,attack,health,rank,kind,suit,ability
Rat,8,1,1,1,1,creature,moss,
Wolf,8,2,3,2,2,creature,ash,
Bear,8,4,4,5,3,creature,moss,
Bolt,8,3,0,0,5,spell,ash,
"""


def design_in(folder, rules, cards=CARDS, components=COMPONENTS):
    folder.mkdir(exist_ok=True)
    (folder / "rulebook.txt").write_text(components + rules, encoding="utf-8")
    (folder / "cards.csv").write_text(cards, encoding="utf-8")
    return wb.load(folder)


def table_for(folder, steps, more="", cards=CARDS, **piles):
    """A game in which the action Go has `steps`. A pile is given as a list of names, or as one for each seat."""
    table = arrange(design_in(folder, f"Turn: take any number of actions\nAction Go: {steps}\n{more}", cards))
    for name, contents in piles.items():
        each = contents if isinstance(contents[0], list) else [contents]
        for player, names in zip(table.game.players, each, strict=False):
            for card in names:
                copy = next(copy for copy in table.game.pile("Deck") if copy.card.name == card)
                table.game.move_to(copy, name, player)
    return table


def names_in(table, pile, seat=0):
    return [copy.card.name for copy in table.game.pile(pile, table.game.players[seat])]


def counts_of(table, counter):
    return [table.game.counter(counter, player) for player in table.game.players]
