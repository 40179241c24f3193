"""Swapping some cards for blanks while one team holds them, to measure what they are worth."""

from typing import Any

from workbench.engine.checkpoints import Scratch, by_class
from workbench.engine.field_types import field_type_of
from workbench.kit import Card, Game, Piece, Record
from workbench.kit.game import team_count
from workbench.kit.state import fields_of


class Ablation(Scratch):
    game_number: int
    """The tested team changes from game to game."""
    originals: list[Card]
    blanks: list[Card]

    def swap_cards(self, game: Game) -> None:
        """The cards are blanks while one team holds them, and themselves again with any other."""
        if self.blanks:
            for player in game.players:
                tested = game.team_of(player) == self.game_number % team_count(game)
                _swap_in_piles(
                    player,
                    self.originals if tested else self.blanks,
                    self.blanks if tested else self.originals,
                )


@by_class
def _swap_in_piles(player: Record, old: list[Card], new: list[Card]) -> None:
    for field in fields_of(type(player)):
        if field.is_pile:
            _swap_in(getattr(player, field.name), old, new)


def _swap_in(value: Any, old: list[Card], new: list[Card]) -> None:
    if isinstance(value, list):
        for item in value:
            _swap_in(item, old, new)
    elif isinstance(value, Piece):
        _swap_card(value, old, new)


@by_class
def _swap_card(piece: Record, old: list[Card], new: list[Card]) -> None:
    for field in fields_of(type(piece)):
        if field.name == "card" and field_type_of(type(piece), field.name).is_card:
            for at, card in enumerate(old):
                if getattr(piece, field.name) is card:
                    twin = new[at]
                    assert isinstance(twin, field_type_of(type(piece), field.name).classes)
                    setattr(piece, field.name, twin)
