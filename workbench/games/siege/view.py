"""Siege's board. Each lane runs across it: attackers from the left, then defenders, then the building."""

from msgspec.structs import replace

from workbench.games.siege.faces import building_face, card_face, unit_face
from workbench.games.siege.pieces import Commander, Copy, Lane, Level, Play, Post, Row, Spot
from workbench.games.siege.table import Table
from workbench.kit import FaceDown, layout
from workbench.kit.shapes import Face, Meter, Shape, Spread, Tag, Tile


def board(game: Table, viewer: Commander | None) -> Shape:
    if not game.lanes:  # before the set-up
        return layout.row(*(layout.panel(game, side) for side in game.players))
    near = viewer or (game.player if _is_deployment(game) else game.attacker)
    far = game.after(near)
    lanes = layout.grid(_lane(game, lane, near) for lane in game.lanes)
    return layout.stack(
        layout.row(*_piles(far), Spread(f"{far}'s hand", _hand(far))),
        *([_plan(game, far, False)] if viewer is None or not _is_deployment(game) else []),
        layout.row(_seat(game, game.attacker, near), lanes, _seat(game, game.defender, near)),
        layout.row(*_piles(near), Spread(f"{near}'s hand", _hand(near), "large")),
        _plan(game, near, game.is_planning(near)),
    )


def _is_deployment(game: Table) -> bool:
    return any(game.is_planning(side) for side in game.players)


def _face(copy: Copy) -> Face:
    return card_face(copy.card)


def _tagged(tile: Tile, *texts: str) -> Tile:
    if tile.face is None:
        return tile
    return replace(tile, face=replace(tile.face, tags=(*tile.face.tags, *map(Tag, texts))))


def _piles(side: Commander) -> list[Shape]:
    return [layout.heap("Deck", side.deck, _face), layout.heap("Discards", side.discards, _face)]


def _hand(side: Commander) -> tuple[Tile, ...]:
    """Another seat's plan is not in the view, so its cards get no tags."""
    planned = {play.copy: "Planned" for play in side.plays} | ({side.bid: "Bid"} if side.bid else {})
    return tuple(
        _tagged(layout.tile(copy, _face), *([planned[copy]] if copy in planned else [])) for copy in side.hand
    )


def _plan(game: Table, side: Commander, is_open: bool) -> Shape:
    """While planning, the plays in order and the bid. Then what has yet to resolve, and the turn's tactics."""
    if not _is_deployment(game):
        tiles = [_tagged(layout.tile(tactic, _face, player=side), "Played") for tactic in side.tactics]
        tiles += [_tagged(layout.tile(copy, _face), "To come") for copy in side.committed]
        return Spread(f"{side}'s plays", tuple(tiles), counted=False)
    tiles = [_planned(play, number) for number, play in enumerate(side.plays, 1)]
    tiles += [layout.place(Spot.PLAN, "Play a tactic")] * is_open
    if side.bid is None:
        tiles.append(layout.place(Spot.BID if is_open else None, "Bid" + " a card" * is_open))
    else:
        tiles.append(_tagged(layout.tile(side.bid, _face), "Bid"))
    return Spread(f"{side}'s plan, with {game.unspent(side)} left to spend", tuple(tiles), counted=False)


def _planned(play: Play, number: int) -> Tile:
    if isinstance(play.target, Row):
        where = "Defender" if play.target.seat else "Attacker"
    else:
        where = "wildcard" if play.wildcard and play.target is None else str(play.target or "play")
    return _tagged(Tile(_face(play.copy), key=layout.key_of(play)), f"{number}. {where}")


def _seat(game: Table, side: Commander, near: Commander) -> Shape:
    settings, row, level = game.settings, game.rows[side.seat], game.morale_level(side)
    tags = [Tag("Advantage", "good")] if side is game.holder else []
    tags.append(
        Tag(
            f"{level.value.capitalize()} morale",
            "good" if level is Level.HIGH else "bad" if level is Level.LOW else "",
        )
    )
    if _is_deployment(game) and not game.is_planning(side):
        tags.append(Tag("Locked in"))
    meters = (
        Meter("Points", side.points, settings.points_to_win, "star"),
        Meter("Resources", side.resources, icon="coin"),
        Meter("Presence", game.presence(side)),
        Meter("Morale", game.morale_of(side), settings.full_morale, least=-settings.full_morale),
    )
    faction = replace(card_face(side.banner.card), gilded=side is game.holder)
    slots = [
        _tagged(Tile(faction, key=layout.key_of(side.banner)), *([] if side is game.holder else ["Off"])),
        layout.place(row, f"Confine on {side}"),
    ]
    for confine in row.confine:
        slots[1] = replace(layout.tile(confine, _face, player=confine.owner), key=layout.key_of(row))
    wildcard = [_wildcard(game, side, near)] if settings.wildcard_slot or side.lasting or side.reserve else []
    return layout.stack(layout.panel(game, side, *meters, tags=tags), layout.row(*slots), *wildcard)


def _wildcard(game: Table, side: Commander, near: Commander) -> Tile:
    if side.reserve is not None:
        return _unit(game, side, side.reserve)
    slot = layout.place(Spot.WILDCARD if side is near else None, "Wildcard slot")
    return replace(layout.tile(side.lasting[0], _face, player=side), key=slot.key) if side.lasting else slot


def _lane(game: Table, lane: Lane, near: Commander) -> list[Tile]:
    attackers, defenders = (_places(game, side, lane, side is near) for side in game.players)
    building = lane.building
    marked = building.marked or building in game.defender.marks
    return [
        *reversed(attackers),
        *defenders,
        Tile(building_face(building, marked), key=layout.key_of(building)),
    ]


def _places(game: Table, side: Commander, lane: Lane, is_near: bool) -> list[Tile]:
    """The foremost first. A planned unit holds its place, and is taken back by clicking it."""
    tiles = [_unit(game, side, post) for post in side.posts if post.lane is lane]
    if _is_deployment(game):
        planned = [play for play in side.plays if play.target is lane]
        tiles += [layout.place(play, f"{play} (planned)") for play in planned]
    empty = layout.place(lane, f"Lane {lane.number}") if is_near else layout.place()
    return tiles + [empty] * (game.settings.units_per_lane - len(tiles))


def _unit(game: Table, side: Commander, post: Post) -> Tile:
    if isinstance(post.unit, FaceDown):
        return Tile(None, True, f"Cost {post.cost}, waits {post.timer}", layout.key_of(post.unit), side.seat)
    return Tile(unit_face(game, post), key=layout.key_of(post.unit), seat=side.seat)


def prompt(game: Table) -> str:
    marks = " Click a building to mark it." if game.player is game.defender else ""
    undo = " Click a part of your plan to take it back." if game.player.plays or game.player.bid else ""
    return f"Click a card, then where it goes.{marks}{undo} Lock in when you are ready."
