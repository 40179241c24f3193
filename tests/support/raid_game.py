"""A small designer's game with deck lists, maps, and plans that both seats make at once."""

from pathlib import Path

from PIL import Image

import workbench as wb

RULES = '''
from collections.abc import Sequence
from enum import Enum

from workbench.kit import *


class Side(Enum):
    RAIDERS = "raiders"
    GUARDS = "guards"


class Ground(Enum):
    GRASS = "grass"
    GOLD = "gold"
    CAMP = "camp"


class Fighter(Card):
    power: int = column("Its strength.", high=9)
    elite: bool = column("For guards only.", default=False)


class Band(Deck):
    side: Side = column("Who may bring it.")
    cards: Sequence[Fighter]

    def limits(self, settings):
        yield Limit("cards", len(self.cards), 3, settings.largest_band)

    def most_copies(self, card, settings):
        return 0 if card.elite and self.side is Side.RAIDERS else 3


class Land(Map):
    tiles: Sequence[Ground]
    palette = {
        Ground.GRASS: Paint(".", "#40a040"),
        Ground.GOLD: Paint("$", "#ffd700"),
        Ground.CAMP: Paint("C", "#ff0000"),
    }
    largest = 8

    def problems(self):
        if Ground.CAMP not in self.tiles:
            yield "It has no camp. Paint one."


class RaidSettings(Settings):
    raiders: Band = setting("Wolves", "The first seat's band.", among=("side", "raiders"), seat=0)
    guards: Band = setting("Watch", "The second seat's band.", among=("side", "guards"), seat=1)
    land: Land = setting("Vale", "Where they meet.")
    largest_band: int = setting(6, "The most cards in a band.", low=3, high=20)


class Copy(Piece):
    card: Fighter


class Chief(Player):
    hand: Private[Pile[Copy]]
    plan: Secret[list[Copy]]
    points: int


class Raid(Game):
    """Send up to two fighters in secret."""

    settings: RaidSettings
    bands: Sheet[Band]
    maps: Sheet[Land]
    cards: Sheet[Fighter]
    players: list[Chief]
    table: Pile[Copy]

    def setup(self):
        for chief, band in zip(self.players, (self.settings.raiders, self.settings.guards)):
            chief.hand = [Copy(card) for card in band.cards]
            self.shuffle(chief.hand)
        land = self.settings.land
        self.players[0].points = land.tiles.count(Ground.GOLD) + land.width - land.height
        self.begin_round()
        self.begin_planning()

    def legal_moves(self):
        for copy in self.player.hand if len(self.player.plan) < 2 else []:
            if copy not in self.player.plan:
                yield Move(self.send, copy)
        yield Move(self.lock_in)

    def take_backs(self):
        return [Move(self.recall, copy) for copy in self.player.plan]

    @move("Send {copy}", secret=True)
    def send(self, copy):
        self.player.plan.append(copy)

    @move("Recall {copy}", secret=True)
    def recall(self, copy):
        self.player.plan.remove(copy)

    def lock_in(self):
        if self.lock_plan():
            for chief in self.players:
                while chief.plan:
                    self.table.append(chief.plan.pop())
                    chief.hand.remove(self.table[-1])
                    chief.points += self.table[-1].card.power
                    self.announce(PLAYED, chief, self.table[-1])
            if self.round == 2:
                self.finish()
            self.begin_round()
            self.begin_planning()

    def payoff(self, player):
        return player.points - self.after(player).points
'''
CARDS = "name,power,elite\nScout,1,\nBrute,3,\n2 Headed Dog,2,\nCaptain,5,yes\n"
BANDS = (
    "name,side,cards\n"
    'Wolves,raiders,"2 Scout\n2 Brute"\n'
    "Hounds,raiders,3x 2 Headed Dog; scout\n"
    'Watch,guards,"Captain, Scout x3"\n'
)
COLOURS = {".": (64, 160, 64), "$": (255, 215, 0), "C": (255, 0, 0)}


def picture(*rows):
    image = Image.new("RGB", (len(rows[0]), len(rows)))
    image.putdata([COLOURS[letter] for row in rows for letter in row])
    return image


def write_raid(folder):
    folder = Path(folder)
    (folder / "maps").mkdir(parents=True, exist_ok=True)
    for name, text in {"rules.py": RULES, "cards.csv": CARDS, "bands.csv": BANDS}.items():
        (folder / name).write_text(text, encoding="utf-8")
    picture("C..", ".$.").save(folder / "maps/Vale.png")
    picture("C$", "$$").save(folder / "maps/Mine.png")
    return folder


def raid():
    return wb.load(write_raid("raid"))
