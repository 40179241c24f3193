"""Siege: its rules, joined to its ability phrases, its bot and its view."""

from workbench.games.siege import events, faces, heuristic, view
from workbench.games.siege.bots import marshal
from workbench.games.siege.phrases import Phrases
from workbench.games.siege.rules import Rules


class Siege(Rules, Phrases):
    """One side razes buildings while the other upgrades them, and both plan each turn in secret."""

    title = "Siege"
    seat_names = ("Attacker", "Defender")
    bots = (marshal,)
    triggers_for = staticmethod(events.triggers_for)
    score = heuristic.score
    imagine = heuristic.imagine
    board = view.board
    prompt = view.prompt
    card_face = staticmethod(faces.card_face)
