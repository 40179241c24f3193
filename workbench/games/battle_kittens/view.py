"""How Battle Kittens' cards and board look."""

from msgspec.structs import replace

from workbench.games.battle_kittens.emblems import STATS, symbol_mark
from workbench.games.battle_kittens.portraits import portrait
from workbench.games.battle_kittens.rules import Copy, Kitten, Rules, Side, Stat
from workbench.kit import FaceDown, layout
from workbench.kit.layout import colour_of
from workbench.kit.shapes import Badge, Face, Meter, Panel, Picture, Shape, Tag, Tile


def card_face(card: Kitten) -> Face:
    lines = [card.text, *(tag.text for tag in _homie_and_opp(card))]
    return replace(_stats_face(card), text="\n".join(filter(None, lines)))


def _stats_face(card: Kitten) -> Face:
    stats = tuple(Badge(stat.value.capitalize(), str(card.stat(stat))) for stat in Stat)
    # Above five stats the picture is a wide strip, so the symbol fits outside the kitten's square.
    return Face(card.name, stats, picture=_picture(card, -22, 50, 20), colour=colour_of(card.name))


def _picture(card: Kitten, x: float, y: float, radius: float) -> Picture:
    picture = portrait(card)
    return replace(picture, figures=picture.figures + symbol_mark(card.symbol, x, y, radius))


def _homie_and_opp(card: Kitten) -> list[Tag]:
    homie = [Tag(f"Homie {card.homie} +{card.homie_bonus}", "good")] if card.homie else []
    return homie + ([Tag(f"Opp {card.opp} −{card.opp_penalty}", "bad")] if card.opp else [])


def _close_up(copy: Copy) -> Face:
    """A current card is all portrait, since its stats lie beside it."""
    card = copy.card
    return Face(card.name, text=card.text, picture=_picture(card, 2, 12, 10), colour=colour_of(card.name))


def board(game: Rules, viewer: Side | None) -> Shape:
    near = viewer or game.players[0]
    far = game.after(near)
    lines = layout.grid([_line(game, far), _line(game, near)])
    return layout.stack(_seat(game, far), layout.row(_showdown(game, far, near), lines), _seat(game, near))


def _seen(side: Side) -> Kitten | None:
    """The side's current kitten, if it has one that the viewer can see."""
    return side.current.card if side.turned_up and not isinstance(side.current, FaceDown) else None


def _seat(game: Rules, side: Side) -> Shape:
    cards = Meter("Cards", side.owned, sum(each.owned for each in game.players))
    kitten = _seen(side)
    return layout.row(
        layout.panel(game, side, cards, tags=_homie_and_opp(kitten) if kitten else []),
        layout.heap("Pile", side.pile),
        layout.spread("Set aside", side.set_aside, lambda copy: _stats_face(copy.card)),
    )


def _line(game: Rules, side: Side) -> list[Tile]:
    """A side's current card, then what it has in each stat."""
    current = layout.tile(side.current if side.turned_up else None, _close_up, player=side)
    if _seen(side) is None:
        return [current, *(layout.place(text="?" if side.turned_up else "") for _ in Stat)]
    return [current, *(_stat_tile(game, side, stat) for stat in Stat)]


def _stat_tile(game: Rules, side: Side, stat: Stat) -> Tile:
    showdown = game.phase == "Showdown"
    if showdown and stat is not game.stat:
        return layout.place(text=str(game.count(side, stat)))
    tags = []
    if showdown and (change := side.value - side.die - game.count(side, stat)):
        tags.append(Tag(f"Bonus +{change}", "good") if change > 0 else Tag(f"Penalty −{-change}", "bad"))
    if showdown and side.die:
        tags.append(Tag(f"Die +{side.die}"))
    face = Face(
        stat.value.capitalize(),
        (Badge("Value", str(side.value if showdown else game.count(side, stat)), "coin", "bottom-right"),),
        picture=STATS[stat].picture,
        colour=STATS[stat].colour,
        tags=tuple(tags),
        gilded=showdown,
    )
    return Tile(face, key=layout.key_of(stat) if side is game.player else "")


def _showdown(game: Rules, *sides: Side) -> Panel:
    """The latest comparison, so that it can still be read once its cards are gone."""
    if game.stat is None:
        return Panel("First round")
    title = "Showdown" if game.phase == "Showdown" else "Last round"
    values = (Meter(str(side.shown), side.value) for side in sides)
    return Panel(title, (Meter("Stat", game.stat.value), *values))


def prompt(game: Rules) -> str:
    stake = sum(len(side.turned_up) + len(side.set_aside) for side in game.players)
    return f"Pick a stat for {game.player.current}. The higher value takes {stake} cards."
