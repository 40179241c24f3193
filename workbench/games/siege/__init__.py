"""Siege: its rules, with their bot and their looks."""

from workbench.games.siege import events, faces, heuristic, view
from workbench.games.siege.bots import marshal
from workbench.games.siege.phrases import Phrases


class Siege(Phrases):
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
