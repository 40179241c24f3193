"""Filling a design's `Likelihoods` from the games of a simple player that learns. It depends on the design alone."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from weakref import WeakKeyDictionary

from workbench.designs.errors import Stuck
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import histories, recent_lines, referee
from workbench.engine.likelihoods import Likelihoods, context_key, line_key, secrets_of
from workbench.engine.trial_games import trial_of
from workbench.engine.watchdog import watching_python
from workbench.kit import Game, Move, Piece, Record, internals
from workbench.kit.dice import Dice, blend
from workbench.kit.state import has_private_fields

_MOVES, _MOVES_TO_LEARN = 16_000, 6_000
_FIRST_SEED = 3 << 61
"""Far from the deals that anyone plays."""
_RANDOM_ONE_IN = 6
_LEAST_STEP = 0.04
_PRIOR = 3.0
"""A ratio starts as if a secret had been expected, and seen, so many times."""
_SMALL_RATIO = 1.15

_tables: WeakKeyDictionary[object, Likelihoods | None] = WeakKeyDictionary()


def add_likelihoods(game: Game, design: DesignSnapshot) -> None:
    """Only a short game with secrets gets them. In a long one, so few games would show nothing."""
    owner = design.settings_for_rules  # made once for each design, and gone with it
    if owner not in _tables:
        is_wanted = design.seats > 1 and has_private_fields(design.rules) and trial_of(design).is_short
        _tables[owner] = _table_for(design) if is_wanted else None
    internals.set_likelihoods(game, _tables[owner])


def _table_for(design: DesignSnapshot) -> Likelihoods:
    times = Counter[int]()
    secrets = defaultdict[int, Counter[int]](Counter)
    contexts: dict[int, int] = {}
    # A failure in the rules is left for the real games to report.
    with suppress(Exception, Stuck), watching_python():
        for game in _positions(design):
            for other in (player for player in game.players if player is not game.player):
                for age in range(recent_lines.KEPT):
                    if line := line_key(game, other.seat, age):
                        contexts[line] = context_key(game, other.seat, age)
                        for key in (line, contexts[line]):
                            times[key] += 1
                            secrets[key].update(secrets_of(other))
    ratios = {
        blend(line, secret): (secrets[line][secret] + _PRIOR)
        / (count * times[line] / times[context] + _PRIOR)
        for line, context in contexts.items()
        for secret, count in secrets[context].items()
    }
    keys = sorted(key for key, ratio in ratios.items() if not 1 / _SMALL_RATIO < ratio < _SMALL_RATIO)
    return Likelihoods(keys, [ratios[key] for key in keys])


def _positions(design: DesignSnapshot) -> Iterator[Game]:
    """The player mostly makes the move that has lately paid best with its secrets, after the same last line."""
    dice, made, number = Dice(0), 0, 0
    means: dict[object, float] = {}
    tries = Counter[object]()
    while made < _MOVES:
        game, chosen = referee.new_game(design, _FIRST_SEED + number), []
        internals.track_knowledge(game, False)
        histories.follow(game)
        referee.start(game)
        while not game.over and made < _MOVES:
            if made >= _MOVES_TO_LEARN:
                yield game
            seat, moves = game.player.seat, referee.legal_moves(game)
            situation = (context_key(game, seat, 0), *sorted(secrets_of(game.player)))
            keys = [(situation, _kind_of(move)) for move in moves]
            at = dice.below(len(moves))
            if keys[at] in means and dice.below(_RANDOM_ONE_IN):
                at = max(
                    (each for each, key in enumerate(keys) if key in means), key=lambda at: means[keys[at]]
                )
            chosen.append((seat, keys[at]))
            referee.apply(game, moves[at])
            made += 1
        returns, number, made = referee.returns(game), number + 1, made + (not chosen)
        for seat, key in chosen:
            tries[key] += 1
            old = means.get(key, 0.0)
            means[key] = old + (returns[seat] - old) * max(1 / tries[key], _LEAST_STEP)


def _kind_of(move: Move) -> tuple[str, ...]:
    named = (value for value in move.args if isinstance(value, Piece) or not isinstance(value, Record))
    return move.action.__name__, *map(str, named)
