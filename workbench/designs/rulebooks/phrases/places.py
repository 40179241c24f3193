"""Words for piles."""

from workbench.designs.rulebooks.names import Family
from workbench.designs.rulebooks.phrases.common import (
    STOCK,
    known,
    phrase,
)
from workbench.designs.rulebooks.scope import Scope
from workbench.designs.rulebooks.selections import (
    How,
    Piles,
    Selection,
    everyone,
    group_of,
    one_player,
    that_pile,
)
from workbench.kit.rulebook import groups, values
from workbench.kit.rulebook.program import Number, Word


@phrase("place", "[the] {pile} [pile]", "{whose} [own] {pile} [pile]")
def _place(_: Scope, pile: int, whose: Selection | None = None) -> Piles:
    return Piles(pile, whose)


@phrase("place", "(each|every|all|all the|any|a) {pile} [pile]")
def _every_place(scope: Scope, pile: int) -> Piles:
    return Piles(pile, Selection(How.EACH, everyone(scope, True), are_players=True))


@phrase(
    "place",
    "[(the|{whose})] {family}",
    "{which:some_piles} {family}",
    "{which:some_piles} of {whose} {family}",
)
def _family(scope: Scope, family: Family, whose: Selection | None = None, which: How | None = None) -> Piles:
    if which is How.EACH and whose is None:
        whose = Selection(How.EACH, everyone(scope, True), are_players=True)
    is_plural = scope.tree.part.tokens[-1].text.casefold() != family.name.casefold().split()[-1]
    return Piles(family.first, whose, family, which or (How.EACH if is_plural else None))


STOCK.constants("some_piles", {"(each|every|all|all the)": How.EACH, "(a|any|one)": How.CHOSEN})


@phrase("place", "that {family}", "the chosen {family}", "{whose} {family} of that (kind|number)")
def _that_pile(scope: Scope, family: Family, whose: Selection | None = None) -> Piles:
    return Piles(family.first, whose, family, that_pile(scope, family))


@phrase("place", "[(the|{whose})] {family} (of|for) {text}", "[(the|{whose})] {family} number {amount}")
def _pile_by(
    scope: Scope,
    family: Family,
    whose: Selection | None = None,
    text: Word | None = None,
    amount: Number | None = None,
) -> Piles:
    if text is not None and not family.words:
        raise scope.error(f"Each {family.name} has a number. Say `{family.name} number` and then which.")
    return Piles(
        family.first, whose, family, amount or values.PlaceOfWord(known(scope, text, "word"), family.words)
    )


@phrase("place", "{card:whose_card} {family}", "the {family} (of|with) {card}")
def _pile_of_card(scope: Scope, card: Selection, family: Family) -> Piles:
    group = group_of(scope, card)
    return Piles(
        family.first, one_player(groups.Owner(group)), family, values.PlaceInFamily(family.first, group)
    )


@phrase("places", "{place}", "{places} (or|and|,) {place}")
def _places(_: Scope, place: Piles, places: tuple[Piles, ...] = ()) -> tuple[Piles, ...]:
    return (*places, place)
