"""Words for cards and players, such as "a creature on your Field", and the steps that find or choose them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from workbench.designs.rulebooks.names import USUAL
from workbench.designs.rulebooks.scope import Label, Scope
from workbench.kit.rulebook import groups
from workbench.kit.rulebook.card_steps import Place, Replenish, Show, Showing
from workbench.kit.rulebook.decisions import Pick
from workbench.kit.rulebook.flow_steps import Collect, CountDown, Hold, HoldNumber, Next, Remember
from workbench.kit.rulebook.groups import Held, Remembered
from workbench.kit.rulebook.program import NOBODY, Facing, Group, Number, Test
from workbench.kit.rulebook.values import Among, AtLeast, Both, Exists, Literal, Not, Size

Trait = Callable[[Scope], Test]
"""A test of `scope.now.candidate`."""
MANY = Literal(1000)


class How(Enum):
    ONE = "the"
    EACH = "each"
    CHOSEN = "a"
    RANDOM = "a random"
    NONE = "no"


class Where(Enum):
    """Where cards are looked for when the words do not say."""

    HAND = 0
    IN_PLAY = 1
    OWN = 2
    """The actor's hand, and their cards in play."""


@dataclass(frozen=True)
class Piles:
    """One kind of pile, and whose. With no holders, it is the actor's."""

    kind: int
    holders: "Selection | None" = None


@dataclass(frozen=True)
class Kind:
    piles: tuple[Piles, ...] = ()
    traits: tuple[Trait, ...] = ()
    among: Group | None = None
    """In place of piles."""
    narrowed: Callable[[Group], Group] | None = None

    def __add__(self, other: "Kind") -> "Kind":
        return Kind(
            other.piles or self.piles,
            self.traits + other.traits,
            other.among or self.among,
            other.narrowed or self.narrowed,
        )

    @property
    def is_filtered(self) -> bool:
        return bool(self.traits or self.narrowed)


@dataclass(frozen=True)
class Selection:
    how: How
    source: Kind | Group
    count: Number | None = None
    """None is one."""
    is_optional: bool = False
    are_players: bool = False
    is_top: bool = False


class _Found(NamedTuple):
    group: Group
    is_private: bool = False
    is_unseen: bool = False
    """By the actor."""


def one_card(group: Group) -> Selection:
    return Selection(How.ONE, group)


def one_player(group: Group) -> Selection:
    return Selection(How.ONE, group, are_players=True)


def usual_pile(scope: Scope, usual: str) -> Piles:
    kind = scope.names.pile_like(usual)
    if kind == NOBODY:
        raise scope.error(f"Say which pile is meant, or call one {USUAL[usual][0].title()}.")
    return Piles(kind)


def everyone(scope: Scope, even_if_out: bool = False) -> Group:
    return groups.Seats(scope.now.you, even_if_out)


def in_play(scope: Scope, holders: Selection | None) -> tuple[Piles, ...]:
    return tuple(Piles(kind, holders) for kind, pile in enumerate(scope.names.piles) if pile.is_in_play)


def _piles_of(scope: Scope, kind: Kind, where: Where) -> tuple[Piles, ...]:
    if kind.piles or kind.among:
        return kind.piles
    if where is Where.HAND or (where is Where.OWN and not kind.traits):
        return (usual_pile(scope, "Hand"),)
    if where is Where.OWN:
        hand = scope.names.pile_like("Hand")
        found = (*[Piles(hand)] * (hand != NOBODY), *in_play(scope, None))
    else:
        found = in_play(scope, Selection(How.EACH, everyone(scope, True), are_players=True))
    if not found:
        raise scope.error(
            "Say where these cards are, as with `in your Hand`, or declare a pile to be `in play`."
        )
    return found


def _in_piles(scope: Scope, piles: Piles, is_chosen_now: bool) -> _Found:
    kind, holders = scope.names.piles[piles.kind], piles.holders or one_player(scope.now.actor)
    if kind.is_shared:
        return _Found(groups.InPile(piles.kind, None), False, kind.facing is Facing.DOWN)
    if is_chosen_now and holders.how in (How.CHOSEN, How.RANDOM):
        holders = one_player(single(scope, holders))
    players = group_of(scope, holders)
    group = (
        groups.InPile(piles.kind, players) if holders.how is How.ONE else groups.InPiles(piles.kind, players)
    )
    is_private = kind.facing is Facing.PRIVATE
    return _Found(
        group, is_private, kind.facing is Facing.DOWN or (is_private and players is not scope.now.actor)
    )


def _find(scope: Scope, selection: Selection, where: Where, is_acting: bool = False) -> _Found:
    """When acting on all of "an opponent's Hand", or on it at random, the opponent is chosen first."""
    kind = selection.source
    if not isinstance(kind, Kind):
        return _Found(kind)
    piles = _piles_of(scope, kind, where)
    is_whole = is_acting and (
        selection.how is How.RANDOM or (selection.how is not How.CHOSEN and not kind.traits)
    )
    parts = [_in_piles(scope, each, is_whole) for each in piles] or [
        _Found(kind.among or groups.Together(()))
    ]
    group = together([part.group for part in parts])
    if selection.is_top:
        if (
            is_acting
            and isinstance(group, groups.InPile)
            and scope.names.piles[group.kind].refills_from != NOBODY
        ):
            scope.emit(Replenish(Place(group.kind, group.holder), selection.count or Literal(1)))
        return _Found(groups.Top(group) if selection.count is None else groups.Tops(group, selection.count))
    if (
        is_acting
        and selection.how is How.CHOSEN
        and piles
        and all(scope.names.piles[each.kind].is_stacked for each in piles)
    ):
        group = groups.Different(group)
    if kind.traits:
        candidate = scope.held()
        group = groups.Matching(group, candidate.slot, test_of(scope, kind, candidate))
    if kind.narrowed:
        group = kind.narrowed(group)
    return _Found(group, any(part.is_private for part in parts), any(part.is_unseen for part in parts))


def together(parts: list[Group]) -> Group:
    return parts[0] if len(parts) == 1 else groups.Together(tuple(parts))


def test_of(scope: Scope, kind: Kind, card: Group) -> Test:
    """Whether a card has a kind's traits, wherever it is."""
    with scope.apart(candidate=card):
        tests = [trait(scope) for trait in kind.traits] or [Exists(card, scope.slot(), None)]
    while len(tests) > 1:
        tests[-2:] = [Both(*tests[-2:])]
    return tests[0]


def group_of(scope: Scope, selection: Selection, where: Where = Where.IN_PLAY) -> Group:
    """All that the words could mean, with nothing chosen."""
    group = _find(scope, selection, where).group
    return groups.FirstOf(group) if selection.how is How.ONE and isinstance(selection.source, Kind) else group


def quantified(
    scope: Scope, selection: Selection, test: Callable[[Group], Test], where: Where = Where.IN_PLAY
) -> Test:
    """Whether it holds for the one, for some, for each or for none. The one found becomes `it` or `they`."""
    group, pronoun = group_of(scope, selection, where), "they" if selection.are_players else "it"
    if selection.how is How.ONE:
        built = test(group)
        if not (selection.are_players and group is scope.now.you):
            scope.mean(**{pronoun: group})
        return built
    found = scope.held()
    built = test(found)
    if selection.how is How.EACH:
        return Not(Exists(group, found.slot, Not(built)))
    if selection.count is not None:
        return AtLeast(Size(groups.Matching(group, found.slot, built)), selection.count)
    if selection.how is How.NONE:
        return Not(Exists(group, found.slot, built))
    scope.mean(**{pronoun: found})
    return Exists(group, found.slot, built)


# Acting on them


@contextmanager
def all_at_once(scope: Scope, selection: Selection, where: Where = Where.IN_PLAY) -> Iterator[Group]:
    """The steps inside get them as one group. Several that are chosen come one at a time."""
    if selection.how is How.NONE:
        raise scope.error("`no` can only be used in a condition. Leave this step out.")
    kind = selection.source
    if (
        selection.how is How.CHOSEN
        and isinstance(kind, Kind)
        and not (kind.is_filtered or selection.is_optional)
    ):
        facings = [scope.names.piles[each.kind].facing for each in kind.piles]
        if facings == [Facing.DOWN]:
            selection = replace(selection, how=How.ONE if selection.count is None else How.EACH, is_top=True)
    found = _find(scope, selection, where, True)
    group, slot = found.group, scope.slot()
    if selection.how is How.CHOSEN:
        is_filtered = isinstance(kind, Kind) and kind.is_filtered
        if found.is_unseen and is_filtered:
            scope.emit(Show(scope.now.actor, group, Showing.SEARCH))
        if selection.count is not None or selection.is_optional:
            with _several(scope, selection, group, found.is_private and is_filtered) as each:
                yield each
            return
        scope.pick(Pick(slot, group, None, None, NOBODY, None), found.is_private and is_filtered)
        group = Held(slot)
        if not selection.are_players:
            scope.mean(chosen=(*scope.now.chosen, group))
    elif selection.how is How.RANDOM:
        scope.emit(Remember(slot, group, selection.count or Literal(1)))
        group = Remembered(slot)
    elif not (isinstance(group, Held | Remembered) or group is scope.now.you or group is scope.now.actor):
        is_one = selection.how is How.ONE
        scope.emit(Hold(slot, group) if is_one else Remember(slot, group, None))
        group = Held(slot) if is_one else Remembered(slot)
    _name(scope, selection, group)
    yield group


def _name(scope: Scope, selection: Selection, group: Group) -> None:
    if not selection.are_players:
        scope.mean(it=group, **({"number": Size(group)} if selection.how is How.EACH else {}))
    elif group is not scope.now.you:
        scope.mean(they=group)


@contextmanager
def _several(scope: Scope, selection: Selection, group: Group, is_hidden: bool) -> Iterator[Group]:
    count, picked, each, done = selection.count or Literal(1), scope.slot(), scope.held(), Label()
    if scope.draft is not None and scope.draft.is_offered and scope.draft.can_pick:
        scope.require(AtLeast(Size(group), Literal(1) if selection.is_optional else count))
    scope.emit(Remember(picked, groups.Together(()), None))
    scope.emit(HoldNumber(picked, count))
    again = scope.place(Label())
    scope.emit(lambda: CountDown(picked, done.at))
    fresh = Not(Among(each, Remembered(picked)))
    scope.pick(Pick(each.slot, group, None, None, NOBODY, fresh), is_hidden, done, selection.is_optional)
    scope.emit(Collect(picked, each), costs_may_follow=True)
    with scope.apart(skip=done):
        _name(scope, selection, each)
        yield each
    scope.jump(again)
    scope.place(done)
    _name(scope, replace(selection, how=How.EACH), Remembered(picked))


@contextmanager
def one_by_one(scope: Scope, selection: Selection, where: Where = Where.IN_PLAY) -> Iterator[Group]:
    """The steps inside get each by itself."""
    with all_at_once(scope, selection, where) as group:
        if (selection.how is How.CHOSEN and isinstance(group, Held)) or (
            selection.how in (How.ONE, How.RANDOM) and selection.count is None
        ):
            yield group
        else:
            each, done, again = scope.held(), Label(), Label()
            scope.emit(Remember(each.slot, group, None))
            scope.place(again)
            scope.emit(lambda: Next(each.slot, done.at))
            with scope.apart(skip=again):
                _name(scope, replace(selection, how=How.ONE), each)
                yield each
            scope.jump(again)
            scope.place(done)


def single(scope: Scope, selection: Selection, where: Where = Where.IN_PLAY) -> Group:
    if selection.how in (How.EACH, How.NONE) or selection.count is not None or selection.is_optional:
        raise scope.error(
            f"This needs one {'player' if selection.are_players else 'card'}. Use `for each` for several."
        )
    with all_at_once(scope, selection, where) as group:
        return group


@contextmanager
def each_place(scope: Scope, piles: Piles) -> Iterator[Place]:
    if scope.names.piles[piles.kind].is_shared or piles.holders is None:
        yield Place(piles.kind, None if scope.names.piles[piles.kind].is_shared else scope.now.actor)
    elif piles.holders.how is How.ONE:
        yield Place(piles.kind, group_of(scope, piles.holders))
    else:
        with one_by_one(scope, piles.holders) as holder:
            yield Place(piles.kind, holder)
