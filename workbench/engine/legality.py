"""Whether a design can be played: the rules' own checks, and those of its decks and maps."""

from workbench.designs import decks
from workbench.designs.errors import RuleError
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.referee import new_game
from workbench.kit import Card, Map
from workbench.kit.errors import InputError, listing
from workbench.kit.game import team_count


def problems_of(snapshot: DesignSnapshot) -> list[tuple[Card | None, str]]:
    """What makes a design illegal, with the row at fault. Deck lists and maps count only while in use."""
    try:
        game = new_game(snapshot, 0)
        found = list(game.problems())
        if isinstance(game.team_names, str):
            found.append((None, 'team_names is one text. Give a name for each, as in ("Us", "Them").'))
        elif snapshot.seats % (teams := team_count(game)):
            found.append((None, f"{snapshot.seats} seats do not make {teams} equal teams. Change either."))
        for deck in dict.fromkeys(game.decks_in_use()):
            found += [
                (deck, text) for text in decks.problems_of(deck, snapshot.deck_list(deck.name), game.settings)
            ]
        for chosen in (getattr(game.settings, name) for name in snapshot.schema.choices):
            found += [(chosen, text) for text in chosen.problems()] if isinstance(chosen, Map) else []
    except Exception as error:
        raise RuleError.caused_by(error) from error
    return found


def rows_in_use(snapshot: DesignSnapshot) -> list[str]:
    """The deck lists and maps that a game would be played with, and any cards that the settings name."""
    try:
        decks_used = [deck.name for deck in new_game(snapshot, 0).decks_in_use()]
    except Exception as error:
        raise RuleError.caused_by(error) from error
    named = [str(snapshot.settings[name]) for name in snapshot.schema.choices]
    return [name for name in dict.fromkeys([*decks_used, *named]) if name]


def check_design(snapshot: DesignSnapshot) -> None:
    """An editor may pass through illegal designs, but none is played."""
    found = problems_of(snapshot)
    if problems := [
        text if card is None else f"{snapshot.row_of(card.name)}: {text}" for card, text in found
    ]:
        raise InputError(listing(problems, "problems with the design"))
