"""What a seat may choose before a game."""

from itertools import islice, product

from workbench.designs import decks_and_maps
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import legality

_MOST_COMPANIONS = 50


def legal_way(snapshot: DesignSnapshot, setting: str, name: str) -> dict[str, str] | None:
    """The choice, with whatever else its seat must choose to go with it, as a deck needs its class."""
    specs, offered = snapshot.schema.choices, decks_and_maps.choices_of(snapshot)
    others = [other for other, spec in specs.items() if spec.seat == specs[setting].seat and other != setting]
    options = [dict.fromkeys([str(snapshot.settings[other]), *offered[other]]) for other in others]
    for companions in islice(product(*options), _MOST_COMPANIONS):
        way = {setting: name, **dict(zip(others, companions, strict=True))}
        if not legality.problems_of(decks_and_maps.with_choices(snapshot, way)):
            return way
    return None
