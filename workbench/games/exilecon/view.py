"""The board: the monsters on offer, how the coming battle would go, and the inventory."""

from msgspec.structs import replace

from workbench.games.exilecon.cards import TIERS, MonsterCard
from workbench.games.exilecon.combat import Symbols, lacking, together
from workbench.games.exilecon.faces import currency_face, in_words, item_face, listed, monster_face, pips
from workbench.games.exilecon.loadouts import PLACES
from workbench.games.exilecon.pieces import Currency, Exile, Item, Monster
from workbench.games.exilecon.rules import Rules
from workbench.kit import AbilityGame, layout
from workbench.kit.shapes import Meter, Notice, Shape, Spread, Strip, Tag, Tile


def board(game: Rules, viewer: Exile | None) -> Shape:
    exile = game.player
    monsters = Spread(
        "Monsters", tuple(_monster_tile(game, monster) for monster in game.offer), "huge", False
    )
    parts: list[Shape] = [layout.row(_progress(game), monsters)]
    if game.over:
        parts.append(_ending(game))
    elif game.rewards:
        rewards = tuple(loot_tile(game, reward) for reward in game.rewards)
        parts.append(Spread(f"Rewards: keep {min(game.keeps, len(rewards))}", rewards, "huge", False))
    elif game.foe is not None and game.phase == "Prepare":
        parts.append(forecast(game, game.foe.card, exile.equipped))
    spare = sorted(
        (item for item in exile.inventory if item not in exile.equipped), key=lambda item: item.card.slot
    )
    pack: list[Item | Currency] = [*spare, *exile.purse]
    parts.append(slots(game, "Equipped", exile.equipped))
    parts.append(Spread("Pack", tuple(loot_tile(game, thing) for thing in pack), "large"))
    return layout.stack(*parts)


def prompt(game: Rules) -> str:
    if game.choosing:
        return AbilityGame.prompt(game)
    if game.rewards:
        return "Click a reward to keep it."
    if game.stuck:
        return "Nothing here can be beaten. Click a currency card and then an item, or give up."
    return "Click a monster to face it and items to equip them, then fight."


def loot_tile(game: Rules, thing: Item | Currency) -> Tile:
    face = item_face(game, thing) if isinstance(thing, Item) else currency_face(thing.card)
    return Tile(face, key=layout.key_of(thing))


def slots(game: Rules, label: str, loadout: list[Item]) -> Spread:
    left, tiles = list(loadout), []
    for slot in PLACES:
        item = next((item for item in left if item.card.slot is slot), None)
        if item is None:
            tiles.append(Tile(text=slot.name.capitalize()))
        else:
            left.remove(item)
            tiles.append(loot_tile(game, item))
    return Spread(label, tuple(tiles), "large", False)


def forecast(game: Rules, monster: MonsterCard, loadout: list[Item]) -> Notice:
    """The winning split of the jewellery or what is missing, and the wear that would follow."""
    battle, gear = game.battle(loadout, monster), together([game.gear_of(item) for item in loadout])
    sides = (
        ("attack", battle.attack, gear.attack, "defence", monster.defence),
        ("defence", battle.defence, gear.defence, "attack", monster.attack),
    )
    strips: list[Strip] = []
    gaps, shares = [], []
    for side, have, fixed, its_side, demand in sides:
        missing = lacking(have, demand)
        strips.append(Strip(f"Your {side}", pips(have), "bad" if any(missing) else "good"))
        strips.append(Strip(f"must cover its {its_side}", pips(demand, True)))
        if any(missing):
            gaps.append(f"Your {side} lacks {in_words(missing, True)}.")
        if have != fixed:
            shares.append(f"{in_words(_less(have, fixed))} to {side}")
    lines = [" ".join(gaps), f"Jewellery gives {'; '.join(shares)}." if shares else ""]
    if not battle.missing or game.settings.wear_on_loss:
        worn = [
            f"{item} {points}{' (worn out)' * (points == game.durability(item))}"
            for item, points in game.wear_from(monster, loadout)
        ]
        lines.append(f"Wear: {listed(worn)}." if worn else "")
    short = f"{battle.missing} {'symbol' if battle.missing == 1 else 'symbols'} short against {monster}"
    title = short if battle.missing else f"This beats {monster}"
    return Notice(title, "\n".join(filter(None, lines)), tuple(strips), "bad" if battle.missing else "good")


def _less(symbols: Symbols, others: Symbols) -> Symbols:
    return [mine - theirs for mine, theirs in zip(symbols, others, strict=True)]


def _monster_tile(game: Rules, monster: Monster) -> Tile:
    face = monster_face(monster.card)
    if monster is game.foe and game.phase == "Loot":
        face = replace(face, tags=(Tag("Slain", "good"),))
    elif not monster.beatable:
        face = replace(face, tags=(Tag("Too strong", "bad"),))
    return Tile(face, key=layout.key_of(monster), seat=0 if monster is game.foe else None)


def _progress(game: Rules) -> Shape:
    exile = game.player
    meters = [
        Meter("Tier", min(game.tier, TIERS), TIERS),
        Meter("Wins in tier", game.wins, 1 if game.at_boss else game.settings.wins_per_tier),
        Meter("Slain", exile.slain),
        Meter("Worn out", len(game.worn_out)),
    ]
    return layout.panel(game, exile, *meters, tags=[Tag("Last boss", "bad")] if game.at_boss else [])


def _ending(game: Rules) -> Notice:
    tally = f"Monsters slain: {game.player.slain}. Items worn out: {len(game.worn_out)}."
    if game.winner is game.player:
        return Notice("Victory: the last boss is slain", tally, tone="good")
    if game.unfinished:
        return Notice("The run is out of rounds", tally)
    return Notice("Defeat: nothing on offer can be beaten", tally, tone="bad")
