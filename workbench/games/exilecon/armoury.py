"""The designer's panel: any items against any monster."""

from workbench.games.exilecon.cards import ItemCard, MonsterCard, Slot
from workbench.games.exilecon.faces import monster_face
from workbench.games.exilecon.pieces import new_item
from workbench.games.exilecon.rules import Rules
from workbench.games.exilecon.view import forecast, slots
from workbench.kit import layout
from workbench.kit.shapes import Notice, Shape, Spread, Tile
from workbench.kit.tools import CardMenu, CardSet, tool


def _menu(slot: Slot, filled: bool = True) -> CardMenu:
    return CardMenu(
        "items",
        where=lambda card: card.slot is slot,
        first=lambda card: filled and card.starting > 0,
        optional=True,
    )


@tool(
    "Armoury",
    monster=CardMenu("monsters"),
    weapon=_menu(Slot.WEAPON),
    shield=_menu(Slot.SHIELD),
    body=_menu(Slot.BODY),
    amulet=_menu(Slot.AMULET),
    left_ring=_menu(Slot.RING),
    right_ring=_menu(Slot.RING, filled=False),
    pack=CardSet("items", most=24),
)
def armoury(game: Rules, monster: MonsterCard, pack: list[ItemCard], **worn: ItemCard | None) -> Shape:
    """Equip items against any monster. The best loadout is drawn from those and the pack."""
    loadout = [new_item(card) for card in worn.values() if card is not None]
    game.player.inventory = [*loadout, *map(new_item, pack)]
    clash = next(((one, other) for one in loadout for other in loadout if game.rules_out(one, other)), None)
    notices = []
    if clash is not None:
        loadout.remove(clash[1])
        notices.append(Notice(f"{clash[0]} takes both hands", f"{clash[1]} stays in the pack."))
    best = game.best_loadout(monster)
    return layout.stack(
        layout.row(
            Spread("Monster", (Tile(monster_face(monster)),), "huge", False),
            layout.stack(*notices, forecast(game, monster, loadout)),
        ),
        slots(game, "Equipped", loadout),
        slots(game, "The closest loadout" if best.missing else "The best loadout", best.items),
        forecast(game, monster, best.items),
    )
