"""A game's phrases as menus, from which the editor puts a clause together."""

from enum import Enum
from itertools import product
from typing import Any

from workbench.designs.abilities.grammar import member_name, pieces_of
from workbench.kit import Card
from workbench.kit.clauses import Pick
from workbench.kit.vocabulary import Hole, Word, vocabulary_of


def menus_of(rules: type) -> dict[str, Any]:
    """Numbers start at 1. `{target}` and `{card}` are left for other menus to fill."""
    vocabulary = vocabulary_of(rules)
    return {
        "triggers": list(triggers_of(rules)),
        "conditions": [text for word in vocabulary["condition"] for text in _spellings(word)],
        "effects": [
            {"text": text, "is_stat": word.is_stat, "targets": _targets(vocabulary["target"], word)}
            for word in vocabulary["effect"]
            for text in _spellings(word)
        ],
    }


def triggers_of(rules: type) -> dict[str, str]:
    """Each trigger's wording, by its text in the menu."""
    return {text: word.wording for word in vocabulary_of(rules)["trigger"] for text in _spellings(word)}


def card_kinds_of(rules: type) -> dict[str, type]:
    """The class of card that each phrase with a `{card}` takes, by its text in the menus."""
    return {
        text: hole.cls
        for words in vocabulary_of(rules).values()
        for word in words
        for hole in word.holes
        if issubclass(hole.cls, Card)
        for text in _spellings(word)
    }


def _targets(targets: tuple[Word, ...], effect: Word) -> list[str]:
    picks = [f"{pick.value} " for pick in (Pick.CHOSEN, Pick.EACH, Pick.RANDOM)]
    return [
        pick + text
        for word in targets
        if word.can_give(effect)
        for text in _spellings(word)
        for pick in ([""] if word.stands_alone else picks)
    ]


def _spellings(word: Word) -> list[str]:
    def forms(piece: str | Hole, before: str | Hole) -> list[str]:
        if isinstance(piece, str):
            return [piece.replace("(s)", "" if isinstance(before, Hole) and before.cls is int else "s")]
        if issubclass(piece.cls, Enum):
            return list(map(member_name, piece.members))
        return (
            ["+1" if piece.signed else "1"]
            if piece.cls is int
            else ["{target}" if piece.name == "target" else "{card}"]
        )

    pieces = pieces_of(word)
    return [" ".join(parts) for parts in product(*map(forms, pieces, ["", *pieces]))]
