"""What `greedy` and `search` need to know: how a position stands, and what a face-down unit may be."""

from workbench.games.siege.cards import Type
from workbench.games.siege.pieces import Commander, Copy, Lane, Post
from workbench.games.siege.table import Table

POINT = 30.0
_RESOURCE = 1.2
_MORALE = 0.6
_WAIT = 0.6


def score(game: Table, player: Commander) -> float:
    """On a scale where a unit is worth its attack and health."""
    lead = _strength(game, game.attacker) - _strength(game, game.defender) + _MORALE * game.morale
    for lane in game.lanes:
        lead += _race(game, lane)
    return lead if player is game.attacker else -lead


def _strength(game: Table, side: Commander) -> float:
    total = POINT * side.points + _RESOURCE * (side.resources + side.windfall) + (side is game.holder)
    for post in side.posts:
        unit = post.unit
        total += game.attack_of(unit) + game.health_of(unit) - 0.8 * unit.damage - _WAIT * post.timer
    if side.reserve is not None:
        total += 1.5 * side.reserve.cost
    for row in game.rows:
        total += sum(confine.card.cost for confine in row.confine if confine.owner is side)
    return total + 2 * len(side.lasting)


def _race(game: Table, lane: Lane) -> float:
    """The attacker's lead in a lane. Only one side will win its building, so each one's progress spoils the other's."""
    building = lane.building
    threat = sum(post.unit.card.attack for post in game.attacker.posts if post.lane is lane)
    guard = sum(post.unit.card.health - post.unit.damage for post in game.defender.posts if post.lane is lane)
    razed = min((building.damage + max(threat - 0.5 * guard, 0.0)) / building.card.hit_points, 1.0)
    scored = building.upgrades / building.card.upgrades
    return 0.85 * POINT * (razed * (1 - 0.5 * scored) - scored * (1 - 0.5 * razed))


def imagine(game: Table, player: Commander) -> None:
    """Unseen cards are dealt anywhere, but one that is face down in play must be a unit of the cost that was paid."""
    other = game.after(player)
    posts = [post for post in other.posts if post.face_down]
    if other.reserve is not None and other.reserve.face_down:
        posts.append(other.reserve)
    for at, post in enumerate(posts):
        if not _fits(post.unit, post):
            unseen = other.deck + ([] if other.spied_on else other.hand) + [each.unit for each in posts[at:]]
            fitting = [copy for copy in unseen if _fits(copy, post)]
            if fitting:
                copy = fitting[game.roll(len(fitting)) - 1]
                post.unit.card, copy.card = copy.card, post.unit.card


def _fits(copy: Copy, post: Post) -> bool:
    return copy.card.type is Type.UNIT and copy.card.cost == post.cost and copy.card.timer > 0
