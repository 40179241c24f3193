"""Weigh a sampled game by how likely the other seats' last moves were with what it gives them. Both lanes run this.

Each of a seat's secrets and each of its recent lines count separately, as in a naive Bayes classifier.
"""

from bisect import bisect_left
from typing import Any

from workbench.engine import recent_lines
from workbench.engine.checkpoints import Scratch, by_class, text_code
from workbench.engine.field_types import field_type_of
from workbench.engine.hashing import code_of, face_code
from workbench.kit import Game, Piece, Record, internals
from workbench.kit.dice import blend
from workbench.kit.state import Visibility, fields_of


class Likelihoods(Scratch):
    keys: list[int]
    """Sorted. Each is a hash of a `line_key` and a secret."""
    ratios: list[float]
    """How much likelier that secret is after that line than after any other in its place."""


def context_key(game: Game, seat: int, age: int) -> int:
    """A hash of the line that the seat's own line answered."""
    before = recent_lines.public_line(game, (seat - 1) % len(game.players), age)
    return blend(blend(before.code, before.card), age)


def line_key(game: Game, seat: int, age: int) -> int:
    """0 if the seat has no such line."""
    line = recent_lines.public_line(game, seat, age)
    return blend(blend(context_key(game, seat, age), line.code), line.card) if line.code else 0


@by_class
def secrets_of(player: Record) -> list[int]:
    """A hash of each piece and plain value that only this player sees."""
    secrets: list[int] = []
    for field in fields_of(type(player)):
        if field.visibility is Visibility.PRIVATE or field.visibility is Visibility.SECRET:  # noqa: SIM102
            if field.is_pile or field_type_of(type(player), field.name).holds_plain_values:
                _add_secrets(getattr(player, field.name), text_code(field.name), secrets)
    return secrets


def _add_secrets(value: Any, key: int, secrets: list[int]) -> None:
    if isinstance(value, list):
        for item in value:
            _add_secrets(item, key, secrets)
    else:
        secrets.append(blend(key, face_code(value) if isinstance(value, Piece) else code_of(value)))


def weight_of(world: Game, observer: int) -> float:
    table, weight = internals.likelihoods_of(world), 1.0
    for player in world.players:
        secrets = secrets_of(player) if player.seat != observer else []
        for age in range(recent_lines.KEPT):
            line = line_key(world, player.seat, age)
            for secret in secrets:
                at = bisect_left(table.keys, blend(line, secret))
                if at < len(table.keys) and table.keys[at] == blend(line, secret):
                    weight *= table.ratios[at]
    return weight
