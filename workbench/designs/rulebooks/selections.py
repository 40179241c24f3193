"""Words for cards and players, such as "a creature on your Field", and what they stand for."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from workbench.designs.rulebooks.names import USUAL, Family, place_of
from workbench.designs.rulebooks.scope import Scope
from workbench.kit.rulebook import groups
from workbench.kit.rulebook.card_steps import Place, Replenish
from workbench.kit.rulebook.decisions import Pick
from workbench.kit.rulebook.flow_steps import Remember
from workbench.kit.rulebook.groups import Remembered
from workbench.kit.rulebook.program import NOBODY, Facing, Group, Held, Literal, Number, Test
from workbench.kit.rulebook.values import AtLeast, Both, Exists, HeldNumber, HeldWord, Not, PlaceOfWord, Size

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
    ANYWHERE = 3


@dataclass(frozen=True)
class Piles:
    """One kind of pile, and whose. With no holders, it is the actor's."""

    kind: int
    holders: "Selection | None" = None
    family: Family | None = None
    which: Number | How | None = None
    """In a family: one by its number, each, a chosen one, or with None whichever is meant by its bare name."""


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


class Found(NamedTuple):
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
        families = list(scope.names.families.values())
        if (at := place_of(usual, [family.name for family in families])) != NOBODY:
            return Piles(families[at].first, None, families[at])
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
        return (*[Piles(hand)] * (hand != NOBODY), *in_play(scope, None)) or _all_piles(
            scope, None, Facing.UP
        )
    anyone = Selection(How.EACH, everyone(scope, True), are_players=True)
    if where is Where.ANYWHERE:
        return _all_piles(scope, anyone, Facing.DOWN)
    return in_play(scope, anyone) or _all_piles(scope, anyone, Facing.UP)


def _all_piles(scope: Scope, holders: Selection | None, least: Facing) -> tuple[Piles, ...]:
    return tuple(
        Piles(kind, holders) for kind, pile in enumerate(scope.names.piles[:-1]) if pile.facing >= least
    )


def members(scope: Scope, piles: Piles) -> list[Piles]:
    """As a place to look, a family of piles is all of them, unless one is meant."""
    if piles.family is None or isinstance(piles.which, Number):
        return [piles]
    return [Piles(piles.kind + at, piles.holders) for at in range(piles.family.size)]


def _in_piles(scope: Scope, piles: Piles, is_chosen_now: bool) -> Found:
    kind, holders = scope.names.piles[piles.kind], piles.holders or one_player(scope.now.actor)
    if is_chosen_now and not kind.is_shared and holders.how in (How.CHOSEN, How.RANDOM):
        holders = one_player(_one_of(scope, holders))
    if is_chosen_now and piles.family and piles.which is How.CHOSEN:
        piles = replace(piles, which=choose_pile(scope, piles.family))
    players = None if kind.is_shared else group_of(scope, holders)
    parts = [
        (each.kind, each.which if isinstance(each.which, Number) else None) for each in members(scope, piles)
    ]
    is_one = players is None or holders.how is How.ONE
    group = together(
        [
            groups.InPile(at, players, which) if is_one or not players else groups.InPiles(at, players, which)
            for at, which in parts
        ]
    )
    is_private, is_own = kind.facing is Facing.PRIVATE, players is scope.now.actor
    return Found(
        group,
        is_private,
        kind.facing is Facing.DOWN or (is_private and not is_own) or (kind.is_blind and is_own),
    )


def _one_of(scope: Scope, players: Selection) -> Group:
    """Chosen, or at random."""
    group, slot = group_of(scope, players), scope.slot()
    if players.how is How.RANDOM:
        scope.emit(Remember(slot, group, Literal(1)))
    else:
        scope.pick(Pick(slot, group, None, None, NOBODY, None))
    scope.mean(they=(one := Remembered(slot) if players.how is How.RANDOM else Held(slot)))
    return one


def choose_pile(scope: Scope, family: Family) -> Number:
    slot = scope.slot()
    which: Number
    if family.words:
        word = HeldWord(slot)
        which = PlaceOfWord(word, family.words)
        scope.pick(Pick(slot, None, None, None, family.column, AtLeast(which, Literal(1))))
        scope.mean(words={**scope.now.words, family.column: word})
    else:
        which = HeldNumber(slot)
        scope.pick(Pick(slot, None, Literal(1), Literal(family.size), NOBODY, None))
    if scope.draft is not None and not scope.draft.is_offered:
        scope.draft.verb = f"Choose {family.name}"
    scope.mean(which={**scope.now.which, family.name: which})
    return which


def that_pile(scope: Scope, family: Family) -> Number:
    if family.name not in scope.now.which and family.column in scope.now.words:
        return PlaceOfWord(scope.now.words[family.column], family.words)
    if family.name not in scope.now.which:
        raise scope.error(f"Say which {family.name} is meant, or choose one first.")
    return scope.now.which[family.name]


def find(scope: Scope, selection: Selection, where: Where, is_acting: bool = False) -> Found:
    """When acting on all of "an opponent's Hand", or on it at random, the opponent is chosen first."""
    kind = selection.source
    if not isinstance(kind, Kind):
        return Found(kind)
    piles = _piles_of(scope, kind, where)
    is_whole = is_acting and (
        selection.how is How.RANDOM or (selection.how is not How.CHOSEN and not kind.traits)
    )
    parts = [_in_piles(scope, each, is_whole) for each in piles] or [Found(kind.among or groups.Together(()))]
    group = together([part.group for part in parts])
    if selection.is_top:
        if (
            is_acting
            and isinstance(group, groups.InPile)
            and scope.names.piles[group.kind].refills_from != NOBODY
        ):
            scope.emit(Replenish(Place(group.kind, group.holder, group.which), selection.count or Literal(1)))
        return Found(groups.Top(group) if selection.count is None else groups.Tops(group, selection.count))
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
    return Found(group, any(part.is_private for part in parts), any(part.is_unseen for part in parts))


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
    group = find(scope, selection, where).group
    return groups.FirstOf(group) if selection.how is How.ONE and isinstance(selection.source, Kind) else group


def quantified(
    scope: Scope, selection: Selection, test: Callable[[Group], Test], where: Where = Where.IN_PLAY
) -> Test:
    """Whether it holds for the one, for some, for each or for none."""
    group = group_of(scope, selection, where)
    if selection.how is How.ONE:
        built = test(group)
        if not (selection.are_players and group is scope.now.you):
            _note_found(scope, selection, group)
        return built
    found = scope.held()
    built = test(found)
    if selection.how is How.EACH:
        return Not(Exists(group, found.slot, Not(built)))
    if selection.count is not None:
        return AtLeast(Size(groups.Matching(group, found.slot, built)), selection.count)
    if selection.how is How.NONE:
        return Not(Exists(group, found.slot, built))
    _note_found(scope, selection, found)
    return Exists(group, found.slot, built)


def _note_found(scope: Scope, selection: Selection, found: Group) -> None:
    """It is now `that card` or `that player`, and also `it` or `they` if no other has been named."""
    pronoun, that = ("they", "found_player") if selection.are_players else ("it", "found_card")
    named = getattr(scope.now, pronoun)
    is_free = named is None or named is scope.now.you or named in scope.now.given_things
    scope.mean(**{pronoun if is_free else that: found})
