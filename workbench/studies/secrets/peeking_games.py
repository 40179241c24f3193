"""Find a deal in which seeing a hidden field pays, and its moves, for a replay."""

from collections.abc import Callable

from workbench.engine import referee
from workbench.engine.watchdog import running_rules
from workbench.kit import internals
from workbench.matches.recording import out_of_turn
from workbench.simulation.batch import Job

_MOST_MOVES = 1200


def game_that_shows(usual: Job, peeking: Job, cancelled: Callable[[], bool]) -> tuple[int, tuple[int, ...]]:
    """The seed and moves of the first game that the peeking team does better in, or else of the last one tried."""
    assert peeking.peek is not None
    seed, moves, team = 0, 0, peeking.peek.team
    with running_rules(cancelled):
        while True:
            (before, _), (after, picks) = _play(usual, seed), _play(peeking, seed)
            moves += len(picks) + 8
            if after[team] > before[team] or moves > _MOST_MOVES:
                return seed, picks
            seed += 1


def _play(job: Job, seed: int) -> tuple[list[float], tuple[int, ...]]:
    game, picks = job.new_game(seed), []
    referee.start(game)
    while not game.over:
        moves, seat = referee.legal_moves(game), game.player.seat
        chosen = referee.ask(job.bots[seat], game, list(moves))
        is_out_of_turn = internals.planners_of(game) & (1 << seat) - 1
        pick = moves.index(chosen)
        picks.append(out_of_turn(pick, seat, job.snapshot.seats) if is_out_of_turn else pick)
        referee.apply(game, chosen)
    return referee.returns(game), tuple(picks)
