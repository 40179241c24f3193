"""The faces of items, monsters and currency."""

from msgspec.structs import replace

from workbench.games.exilecon import art
from workbench.games.exilecon.cards import CurrencyCard, ItemCard, MonsterCard, Pattern, Rarity, Slot
from workbench.games.exilecon.combat import ANY, Gear, Symbol, Symbols
from workbench.games.exilecon.pieces import Item, new_item
from workbench.games.exilecon.rules import Rules
from workbench.kit.shapes import Face, Pip, Strip

_FRAMES = {
    Rarity.NORMAL: ("#5f6673", "#e7e5e0"),
    Rarity.MAGIC: ("#3b5bc4", "#d9e1fb"),
    Rarity.RARE: ("#9a7a0a", "#fbf0bd"),
    Rarity.UNIQUE: ("#b4531a", "#fbdcc3"),
}
_TIER_COLOURS = ("#41704f", "#2f6a78", "#5b4f96", "#84397a", "#962f35")


def pips(symbols: Symbols, demand: bool = False) -> tuple[Pip, ...]:
    found = []
    for symbol in Symbol:
        is_any = demand and symbol == ANY
        colour, path = art.ANY_SIGN if is_any else art.SIGNS[symbol]
        if symbols[symbol]:
            found.append(Pip("any" if is_any else symbol.name.lower(), symbols[symbol], path, colour))
    return tuple(found)


def in_words(symbols: Symbols, demand: bool = False) -> str:
    """Such as "1 cold and any 2"."""
    parts = [
        f"any {pip.count}" if pip.name == "any" else f"{pip.count} {pip.name}"
        for pip in pips(symbols, demand)
    ]
    return listed(parts)


def listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]])) or "nothing"


def card_face(card: ItemCard | MonsterCard | CurrencyCard) -> Face:
    if isinstance(card, MonsterCard):
        return monster_face(card)
    if isinstance(card, CurrencyCard):
        return currency_face(card)
    item = new_item(card)
    return _item_face(item, item.gear(item.symbols))


def item_face(game: Rules, item: Item) -> Face:
    """As it is now, with its crafted symbols and a punched hole for each point of wear."""
    holes = (True,) * item.wear + (False,) * game.durability(item)
    return replace(_item_face(item, game.gear_of(item)), holes=holes)


def _item_face(item: Item, gear: Gear) -> Face:
    card, (frame, background) = item.card, _FRAMES[item.rarity]
    sides = [("ATK", gear.attack), ("DEF", gear.defence), *(("A/D", piece) for piece in gear.jewellery)]
    strips = tuple(Strip(side, pips(symbols)) for side, symbols in sides if any(symbols))
    slot = (
        "body armour"
        if card.slot is Slot.BODY
        else "2-hand weapon"
        if card.two_handed
        else card.slot.name.lower()
    )
    notes = [card.ability.text]
    if item.improved:
        notes.append("Sharpened." if card.slot is Slot.WEAPON else "Reinforced.")
    return Face(
        card.name,
        text=" ".join(filter(None, notes)),
        picture=art.item_picture(card.name, card.slot, card.two_handed, _commonest(item.symbols), background),
        colour=frame,
        gilded=item.rarity is Rarity.UNIQUE,
        caption=f"{item.rarity.name.capitalize()} {slot}",
        strips=strips,
    )


def currency_face(card: CurrencyCard) -> Face:
    picture = art.currency_picture(card.name, card.craft)
    return Face(card.name, text=card.craft.value, picture=picture, colour="#7a6646", caption="Currency")


def monster_face(card: MonsterCard) -> Face:
    rewards = f"Tier {card.tier} · draw {card.draw}, keep {card.keep}"
    return Face(
        card.name,
        text=wear_in_words(card),
        picture=art.monster_picture(card.name, card.tier, card.boss, _commonest([*card.attack[:ANY], 0])),
        colour="#2a2233" if card.boss else _TIER_COLOURS[card.tier - 1],
        gilded=card.boss,
        caption="Last boss" if card.boss else rewards,
        strips=(Strip("ATK", pips(card.attack, True)), Strip("DEF", pips(card.defence, True))),
    )


def wear_in_words(card: MonsterCard) -> str:
    if not card.wear:
        return "No wear."
    if card.wear_pattern is Pattern.EVERY:
        return f"{card.wear} wear on every item."
    if card.wear == 1:
        pattern = "Wears 1 item"
    else:
        pattern = (
            f"Wears {card.wear} items"
            if card.wear_pattern is Pattern.DIFFERENT
            else f"{card.wear} hits, item by item"
        )
    chain = [
        priority.value for priority in (card.priority_1, card.priority_2, card.priority_3) if priority.value
    ]
    return f"{pattern}: {', then '.join(chain)}." if chain else f"{pattern}."


def _commonest(symbols: Symbols) -> Symbol:
    return max(reversed(Symbol), key=lambda symbol: symbols[symbol]) if any(symbols) else Symbol.FIRE
