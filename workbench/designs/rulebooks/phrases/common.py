"""The grammar that the phrases are added to, and what several kinds of them need."""

from typing import Any, TypeVar

from workbench.designs.rulebooks.matching import Grammar, Tree
from workbench.designs.rulebooks.names import USUAL, place_of
from workbench.designs.rulebooks.scope import Scope
from workbench.designs.rulebooks.tokens import Token
from workbench.kit.rulebook.program import NOBODY, Group, Literal, Number

T = TypeVar("T")

STOCK = Grammar()
phrase = STOCK.phrase


def same(_: Scope, **holes: Any) -> Any:
    """For a phrase that means what its one hole does."""
    return next(iter(holes.values()))


def known(scope: Scope, meaning: T | None, what: str) -> T:
    if meaning is None:
        raise scope.error(f"No {what} has been named before this. Say which is meant.")
    return meaning


def candidate(scope: Scope) -> Group:
    return known(scope, scope.now.candidate, "card")


def usual_column(scope: Scope, usual: str) -> int:
    names = scope.names.word_columns if usual == "suit" else scope.names.columns
    if (place := place_of(usual, names)) == NOBODY:
        raise scope.error(
            f"This needs a column called {' or '.join(USUAL[usual][:2])}. Add one to `Columns`."
        )
    return place


def as_count(number: Number) -> Number | None:
    """As a selection has it."""
    return None if isinstance(number, Literal) and number.number == 1 else number


def for_player(scope: Scope, tree: Tree, player: Group) -> Any:
    """Words about a player, in which a bare counter or pile is theirs."""
    with scope.apart(actor=player, they=player):
        return scope.build(tree)


def card_name(scope: Scope, quoted: Token) -> str:
    name = " ".join(quoted.text[1:-1].split())
    scope.card_names.setdefault(name, (scope.tree, quoted))
    return name.casefold()


STOCK.constants("extreme", {"(highest|most|greatest|largest|best)": 1, "(lowest|fewest|least|smallest)": -1})
