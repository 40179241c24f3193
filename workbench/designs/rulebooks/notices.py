"""What a designer should know of how their sheet and their rulebook fit."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from workbench.designs.rulebooks import scripts, sliders
from workbench.designs.rulebooks.reading import Rulebook
from workbench.kit.declarations import Value
from workbench.kit.rulebook.program import words_in

_MOST_NAMED = 6


def notices(book: Rulebook, rows: Sequence[Mapping[str, Value]], headings: Collection[str]) -> Iterator[str]:
    for name in book.names.columns[1 : book.names.printed_columns]:
        key = sliders.key_of(name)
        if key not in headings and not any(row[key] for row in rows):
            yield f"The sheet has no {name} column, so every card's {name} is 0. Fill it in, or take it out of the rulebook."
    for name, listed in book.names.listed_words.items():
        others = {
            word: None
            for row in rows
            for word in words_in(str(row[sliders.key_of(name)]))
            if word not in listed
        }
        if listed and others:
            yield f"The rulebook lists no {name} called {_some([repr(word) for word in others])}, so no rule can name it."
    names = [str(row["name"]) for row in rows]
    if printed := [
        name
        for name, row in zip(names, rows, strict=True)
        if scripts.reading_of(book, str(row["ability"]), names).error
    ]:
        yield (
            f"The text of {len(printed):,} {'card is' if len(printed) == 1 else 'cards is'} only printed, and does nothing "
            f"in play: {_some(printed)}. The Rules tab helps to reword it."
        )


def _some(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + f" and {len(names) - _MOST_NAMED:,} more" * (
        len(names) > _MOST_NAMED
    )
