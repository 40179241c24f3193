"""Everything a rules file needs. Boards and faces are described with `layout` and `shapes`."""

from workbench.kit import layout, shapes
from workbench.kit.abilities import AbilityGame, Use
from workbench.kit.clauses import Ability
from workbench.kit.decks import Deck, Limit
from workbench.kit.declarations import Card, Image, Settings, column, setting
from workbench.kit.events import DRAWN, PLAYED, Event, Rate
from workbench.kit.game import Game, copies
from workbench.kit.grids import BLOCKED, FAR, Area, Square
from workbench.kit.maps import Map, Paint
from workbench.kit.moves import Move, Moves, move
from workbench.kit.state import FaceDown, Hidden, Piece, Pile, Player, Private, Record, Secret, Sheet
from workbench.kit.vocabulary import Stat, Trigger, condition, effect, target

__all__ = [
    "BLOCKED",
    "DRAWN",
    "FAR",
    "PLAYED",
    "Ability",
    "AbilityGame",
    "Area",
    "Card",
    "Deck",
    "Event",
    "FaceDown",
    "Game",
    "Hidden",
    "Image",
    "Limit",
    "Map",
    "Move",
    "Moves",
    "Paint",
    "Piece",
    "Pile",
    "Player",
    "Private",
    "Rate",
    "Record",
    "Secret",
    "Settings",
    "Sheet",
    "Square",
    "Stat",
    "Trigger",
    "Use",
    "column",
    "condition",
    "copies",
    "effect",
    "layout",
    "move",
    "setting",
    "shapes",
    "target",
]
