"""How many of each card a table needs."""

import re
from collections import Counter
from contextlib import suppress

from workbench.designs import decks_and_maps
from workbench.designs.errors import Stuck
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import referee
from workbench.engine.visibility import visibility_in
from workbench.engine.watchdog import watching_python
from workbench.kit import Card, Deck, Game, Piece
from workbench.kit.dice import Dice
from workbench.kit.errors import pick

_GAMES, _MOST_MOVES, _MOVES_BETWEEN_COUNTS = 6, 200, 5
_FEWEST_TOKENS, _MOST_TOKENS = 2, 12


def lists_in_use(snapshot: DesignSnapshot) -> list[Counter[str]]:
    """The copies of each card in each deck that is on the table. Two seats with one list need it twice."""
    return [Counter(snapshot.deck_list(deck.name)) for deck in referee.new_game(snapshot, 0).decks_in_use()]


def counted(snapshot: DesignSnapshot) -> Counter[str]:
    """Enough for all the lists in use, and the count of each other card."""
    listed = sum(lists_in_use(snapshot), Counter[str]())
    return Counter({card.name: listed[card.name] or card.count for card in snapshot.cards})


def needed(snapshot: DesignSnapshot, deck: str | None) -> Counter[str]:
    """Those of one deck list; or those counted, with all that the rules deal beyond that, and the tokens that they make."""
    if deck is not None:
        return Counter(snapshot.deck_list(pick("deck", deck, decks_and_maps.names_of(snapshot, Deck))))
    copies, (dealt, made) = counted(snapshot), _seen_in_play(snapshot)
    for name in (name for name in snapshot.names if not copies[name] and not dealt[name]):
        if made[name] or _is_named(snapshot, name):
            dealt[name] = min(max(made[name], _FEWEST_TOKENS), _MOST_TOKENS)
    return copies | dealt


def _is_named(snapshot: DesignSnapshot, name: str) -> bool:
    """By another card's ability, or by a column that names a card."""
    pattern = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    for sheet in snapshot.schema.card_sheets:
        keys = [key for key, spec in snapshot.columns(sheet).items() if spec.kind in ("ability", "card")]
        if any(
            pattern.search(str(row[key]))
            for row in snapshot.sheets[sheet].rows
            if row["name"] != name
            for key in keys
        ):
            return True
    return False


def _seen_in_play(snapshot: DesignSnapshot) -> tuple[Counter[str], Counter[str]]:
    """The most of each card at the start of a few random games, and at any time in them."""
    dealt, made = Counter[str](), Counter[str]()
    with suppress(Exception, Stuck), watching_python():  # cards can be printed before their rules work
        for seed in range(_GAMES):
            game, dice = referee.new_game(snapshot, seed), Dice(seed)
            referee.start(game)
            dealt |= _pieces_in(game)
            for number in range(_MOST_MOVES if any(not card.count for card in snapshot.cards) else 0):
                if game.over:
                    break
                moves = referee.legal_moves(game)
                referee.apply(game, moves[dice.below(len(moves))])
                if number % _MOVES_BETWEEN_COUNTS == 0:
                    made |= _pieces_in(game)
    return dealt, made


def _pieces_in(game: Game) -> Counter[str]:
    pieces = {
        id(seen.record): seen.record for seen in visibility_in(game).all if isinstance(seen.record, Piece)
    }
    cards = (getattr(piece, "card", None) for piece in pieces.values())
    return Counter(card.name for card in cards if isinstance(card, Card))
