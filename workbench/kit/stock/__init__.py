"""A game class with the usual piles, turns and card phrases ready made. Extend it in place of `Game`."""

from workbench.kit.stock.game import StockGame
from workbench.kit.stock.table import IN_RESPONSE, ON_ATTACK, ON_DEATH, ON_PLAY, ON_TURN, Copy, StockPlayer

__all__ = ["IN_RESPONSE", "ON_ATTACK", "ON_DEATH", "ON_PLAY", "ON_TURN", "Copy", "StockGame", "StockPlayer"]
