"""Cards, buildings and factions, as printed and as they stand in play."""

from msgspec.structs import replace

from workbench.games.siege import art
from workbench.games.siege.cards import BuildingCard, Faction, SiegeCard, Type
from workbench.games.siege.pieces import Building, Post
from workbench.games.siege.table import Table
from workbench.kit.shapes import Badge, Face, Tag, Tone

_STONE = "#5d5850"


def card_face(card: SiegeCard | BuildingCard | Faction) -> Face:
    if isinstance(card, BuildingCard):
        return _building(card, card.hit_points, str(card.upgrades))
    if isinstance(card, Faction):
        picture = art.picture(card.emblem, None, art.FACTION)
        return Face(card.name, (), card.ability.text, picture, art.FACTION.deep, caption="With advantage")
    return _card(card, card.attack, card.health, card.timer)


def _card(card: SiegeCard, attack: int, health: int, timer: int, tones: tuple[Tone, Tone] = ("", "")) -> Face:
    badges = [Badge("Cost", str(card.cost), "coin", "top-left")]
    if card.type is Type.UNIT:
        badges += [
            Badge("Attack", str(attack), "sword", "bottom-left", tones[0]),
            Badge("Health", str(health), "heart", "bottom-right", tones[1]),
            *([Badge("Timer", str(timer), "hourglass", "top-right")] if timer else []),
        ]
    palette = art.PALETTES[card.side]
    picture = art.picture(card.emblem, card.type, palette)
    caption = "" if card.type is Type.UNIT else card.type.value.capitalize()
    return Face(card.name, tuple(badges), card.ability.text, picture, palette.deep, caption=caption)


def _building(card: BuildingCard, hit_points: int, upgrades: str) -> Face:
    badges = (
        Badge("Upgrades", upgrades, "star", "bottom-left"),
        Badge("Hit points", str(hit_points), "shield", "bottom-right", _tone(hit_points, card.hit_points)),
    )
    picture = art.building(card.roof, card.hit_points, card.upgrades)
    return Face(card.name, badges, card.ability.text, picture, _STONE)


def _tone(now: int, printed: int) -> Tone:
    return "good" if now > printed else "bad" if now < printed else ""


def unit_face(game: Table, post: Post) -> Face:
    """With the health and the wait that it has left."""
    unit, card = post.unit, post.unit.card
    attack, health = game.attack_of(unit), game.health_of(unit)
    tones = (_tone(attack, card.attack), "bad" if unit.damage else _tone(health, card.health))
    tags = [Tag(f"{unit.damage} damage", "bad")] if unit.damage else []
    if not post.active:
        tags.append(Tag("Face down" if post.face_down else "Waiting" if post.timer else "Ready"))
    return replace(_card(card, attack, max(health - unit.damage, 0), post.timer, tones), tags=tuple(tags))


def building_face(building: Building, marked: bool) -> Face:
    card = building.card
    face = _building(card, max(card.hit_points - building.damage, 0), f"{building.upgrades}/{card.upgrades}")
    return replace(face, tags=(Tag("Marked", "good"),) * marked, gilded=marked)
