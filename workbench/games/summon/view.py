"""How Summon's cards and board look."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from workbench.games.summon.art import picture
from workbench.games.summon.cards import Class, Creature, DeckCard, EffectCard, Printed, Type
from workbench.games.summon.phrases import Phrases
from workbench.games.summon.pieces import Copy, Effect, Side, Unit
from workbench.games.summon.terrain import LOOKS, Travel
from workbench.kit import Area, Square, layout
from workbench.kit.shapes import (
    Badge,
    Counter,
    Face,
    Landscape,
    Meter,
    Range,
    RangeKind,
    Reach,
    Shape,
    Token,
    Tone,
)

_BOON, _AFFLICTION = "#ffdc3c", "#4fd66b"
_UNIT, _SUMMONER, _SPELL, _EFFECT = "#4b6584", "#8a5a1e", "#6b46a8", "#a8483c"
_GOING = {Travel.WALKS: "Move", Travel.SWIMS: "Swim", Travel.FLIES: "Fly"}

Stats = tuple[int, int, int, int, int]


def _stats(thing: Creature | Unit) -> Stats:
    return thing.attack, max(thing.defence, 0), thing.movement, thing.attack_range, thing.ability_range


@lru_cache(maxsize=1024)
def card_face(card: Printed) -> Face:
    face = Face(card.name, (), card.ability.text, picture(card.art, card.name))
    reach = [f"Range {card.ability_range}"] if card.ability_range else []
    if isinstance(card, EffectCard):
        drag = f" Entering takes {card.drag} more movement." if card.drag else ""
        caption = " · ".join([f"{card.turns} turn{'s' * (card.turns > 1)}", *reach])
        return replace(face, text=(face.text + drag).strip(), colour=_EFFECT, caption=caption)
    assert isinstance(card, Creature)
    if isinstance(card, Class):
        return replace(_with_stats(face, card, _stats(card)), colour=_SUMMONER, gilded=True)
    if isinstance(card, DeckCard):
        text = f"{face.text} {card.only} only.".strip() if card.only else face.text
        face = replace(face, badges=(Badge("Cost", str(card.cost), "coin", "top-left"),), text=text)
        if card.type is Type.SPELL:
            return replace(face, colour=_SPELL, caption=" · ".join(["Spell", *reach]))
    return replace(_with_stats(face, card, _stats(card)), colour=_UNIT)


def _with_stats(face: Face, card: Creature, now: Stats) -> Face:
    def tone(value: int, printed: int) -> Tone:
        return "good" if value > printed else "bad" if value < printed else ""

    attack, defence, movement, attack_range, ability_range = now
    ranges = [f"{_GOING[card.travel]} {movement}", f"Range {attack_range}"]
    ranges += [f"Ability {ability_range}"] if ability_range or card.ability_range else []
    badges = (
        Badge("Attack", str(attack), "sword", "bottom-left", tone(attack, card.attack)),
        Badge("Defence", str(defence), "heart", "bottom-right", tone(defence, card.defence)),
    )
    return replace(face, badges=(*face.badges, *badges), caption=" · ".join(ranges))


@lru_cache(maxsize=4096)
def _unit_face(card: Creature, now: Stats) -> Face:
    return _with_stats(replace(card_face(card), badges=()), card, now)


def _copy_face(copy: Copy) -> Face:
    return card_face(copy.card)


def board(game: Phrases, viewer: Side | None) -> Shape:
    if not all(side.units for side in game.players):  # before the set-up
        return game.settings.map.preview()
    near = viewer or game.players[0]
    far = game.after(near)
    hands = [side for side in (near, far) if viewer is None or side is viewer]
    units = game.sources()
    landscape = Landscape(
        layout.ground(game.terrain, game.area.width, LOOKS),
        tuple(_effect_token(game, effect) for effect in game.placed),
        tuple(_unit_token(game, unit) for unit in units),
        (
            *(_unit_reach(game, unit) for unit in units),
            *(_effect_reach(game, effect) for effect in game.placed),
            *(
                _card_reach(game, side, copy)
                for side in hands
                for copy in side.hand
                if isinstance(copy, Copy)
            ),
        ),
    )
    spreads = [layout.spread("Hand" if viewer else f"{side}'s hand", side.hand, _copy_face) for side in hands]
    return layout.stack(_panel(game, far), landscape, spreads[0], _panel(game, near), *spreads[1:])


def _panel(game: Phrases, side: Side) -> Shape:
    summoner = side.summoner
    panel = layout.panel(
        game,
        side,
        Meter("Defence", max(summoner.defence, 0), summoner.card.defence, "heart"),
        Meter("Mana", side.mana, icon="coin"),
        Meter("Units", len(side.units) - 1, game.settings.most_units),
        Meter("Hand", len(side.hand)),
        Meter("Deck", len(side.deck)),
    )
    return replace(panel, wide=True)


def _unit_token(game: Phrases, unit: Unit) -> Token:
    counters = (
        Counter("boon", unit.boon, _BOON),
        Counter("affliction", unit.affliction, _AFFLICTION, "diamond"),
    )
    return Token(
        game.area.place(unit.square),
        _unit_face(unit.card, _stats(unit)),
        layout.key_of(unit),
        unit.owner.seat,
        tuple(counter for counter in counters if counter.count),
        unit.owner is game.player and not (unit.may_move or unit.may_act),
    )


def _effect_token(game: Phrases, effect: Effect) -> Token:
    place, turns = game.area.place(effect.square), Counter("turns left", effect.turns, "#ffffff")
    return Token(place, card_face(effect.card), layout.key_of(effect), effect.owner.seat, (turns,))


def _range(game: Phrases, kind: RangeKind, squares: Iterable[Square]) -> Range:
    return Range(kind, tuple(map(game.area.place, squares)))


@lru_cache(maxsize=4096)
def _around(area: Area, kind: RangeKind, centre: Square, distance: int) -> Range:
    return Range(
        kind, tuple(area.place(square) for square in area.within(centre, distance) if square != centre)
    )


def _unit_reach(game: Phrases, unit: Unit) -> Reach:
    """What it has left this turn or, for the side that is waiting, all that it could do from where it stands."""
    waiting, ranges = unit.owner is not game.player, []
    if waiting or unit.may_move:
        ranges.append(_range(game, "move", game.destinations(unit)))
    if waiting or unit.may_act:
        ranges.append(_around(game.area, "attack", unit.square, unit.attack_range))
        ranges.append(_around(game.area, "ability", unit.square, unit.ability_range))
    return Reach(layout.key_of(unit), _unit_face(unit.card, _stats(unit)), tuple(ranges))


def _effect_reach(game: Phrases, effect: Effect) -> Reach:
    around = _around(game.area, "ability", effect.square, effect.card.ability_range)
    return Reach(layout.key_of(effect), card_face(effect.card), (around,))


def _card_reach(game: Phrases, side: Side, copy: Copy) -> Reach:
    if copy.card.type is Type.UNIT:
        squares = _range(game, "cast", game.summoning_squares(side, copy.card))
    else:
        squares = _around(game.area, "cast", side.summoner.square, copy.card.ability_range)
    return Reach(layout.key_of(copy), card_face(copy.card), (squares,))


def prompt(game: Phrases) -> str:
    return Phrases.prompt(game) or "Pick a unit or a card, then its target."
