"""Designs, values and decks against each other."""
