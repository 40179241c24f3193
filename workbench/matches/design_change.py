"""Giving a game in progress the cards and settings of an edited design."""

from workbench.designs.differences import paired_rows
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import referee
from workbench.engine.visibility import visibility_in
from workbench.kit import Card, Game


def swap_design(game: Game, old: DesignSnapshot, snapshot: DesignSnapshot) -> None:
    """Pieces get the new version of their card, renamed or not. One that was removed stays as it was."""
    cards = {card.name: card for card in snapshot.cards}
    renewed = {
        was["name"]: cards[str(now["name"])]
        for was, now in paired_rows(old, snapshot)
        if was and now and now["name"] in cards
    }
    for record in [seen.record for seen in visibility_in(game).all]:
        for name, value in list(vars(record).items()):
            if isinstance(value, Card):
                setattr(record, name, renewed.get(value.name, value))
            elif isinstance(value, list):
                value[:] = [
                    renewed.get(item.name, item) if isinstance(item, Card) else item for item in value
                ]
    referee.use_design(game, snapshot)
