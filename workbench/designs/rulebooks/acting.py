"""The steps that choose, fix and go through the cards, players and piles that a deed acts on."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from workbench.designs.rulebooks.names import Family
from workbench.designs.rulebooks.scope import Label, Scope
from workbench.designs.rulebooks.selections import (
    How,
    Kind,
    Piles,
    Selection,
    Where,
    choose_pile,
    find,
    group_of,
    members,
    one_player,
    that_pile,
)
from workbench.kit.rulebook import groups
from workbench.kit.rulebook.card_steps import Place, Show, Showing
from workbench.kit.rulebook.decisions import Pick
from workbench.kit.rulebook.flow_steps import Collect, CountDown, Hold, HoldNumber, Next, Remember
from workbench.kit.rulebook.groups import Remembered
from workbench.kit.rulebook.program import NOBODY, Facing, Group, Held, Literal, Number
from workbench.kit.rulebook.values import (
    Among,
    AtLeast,
    Exists,
    HeldNumber,
    Not,
    PlaceOfWord,
    Sign,
    Size,
    Sum,
    WordOn,
)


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
        facings = [
            scope.names.piles[each.kind].facing for piles in kind.piles for each in members(scope, piles)
        ]
        if facings == [Facing.DOWN]:
            selection = replace(selection, how=How.ONE if selection.count is None else How.EACH, is_top=True)
    found = find(scope, selection, where, True)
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
        if (
            is_one
            and isinstance(kind, Kind)
            and scope.draft
            and scope.draft.is_offered
            and scope.draft.can_pick
        ):
            scope.require(Exists(group, slot, None))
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
            if (
                selection.how is How.EACH
                and isinstance(group, Remembered)
                and scope.is_last_step(Remember, group.slot)
            ):
                each = Held(group.slot)
            else:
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
def each_place(scope: Scope, piles: Piles, card: Group | None = None) -> Iterator[Place]:
    """`card` is what is going there. It finds its own pile in a family that has one for each word."""
    family, which = piles.family, piles.which
    with ExitStack() as stack:
        holder = None
        if not scope.names.piles[piles.kind].is_shared:
            holders = piles.holders or one_player(scope.now.actor)
            holder = (
                group_of(scope, holders)
                if holders.how is How.ONE
                else stack.enter_context(one_by_one(scope, holders))
            )
        if family and family.words and card and which is not How.EACH and not isinstance(which, Number):
            which = PlaceOfWord(WordOn(family.column, card), family.words)
        elif family and not isinstance(which, Number):
            if which is How.EACH:
                which = stack.enter_context(each_of(scope, family))
            else:
                which = choose_pile(scope, family) if which is How.CHOSEN else that_pile(scope, family)
        yield Place(piles.kind, holder, which if isinstance(which, Number) else None)


@contextmanager
def each_of(scope: Scope, family: Family) -> Iterator[Number]:
    """The steps inside are done for each pile of a family."""
    slot, done = scope.slot(), Label()
    scope.emit(HoldNumber(slot, Literal(family.size)))
    again = scope.place(Label())
    scope.emit(lambda: CountDown(slot, done.at))
    which = Sum(Sign.MINUS, Literal(family.size), HeldNumber(slot))
    with scope.meaning(which={**scope.now.which, family.name: which}):
        yield which
    scope.jump(again)
    scope.place(done)
