"""Checks that observations, information states and action keys hold what a seat has seen, and nothing more."""

from collections.abc import Iterator

from workbench.engine import referee
from workbench.engine.action_keys import action_keys
from workbench.engine.cloning import Cloner
from workbench.engine.determinization import mask_hidden, sample_hidden, with_hidden_redealt
from workbench.engine.observation import observation
from workbench.engine.state import State
from workbench.engine.views import View
from workbench.kit import Game, internals
from workbench.kit.dice import Dice
from workbench.kit.moves import wording_of
from workbench.kit.state import Record, Visibility, classes_in, fields_of
from workbench.matches.recording import Recording

_MOST_MOVES = 80
_POSITIONS = 8
_OTHER_MOVES = 3


def information_problems(recording: Recording) -> Iterator[tuple[str, int]]:
    """For a game between bots. Each problem comes with the frame at which it shows."""
    state, picks = State(recording.snapshot, recording.seed), recording.picks[:_MOST_MOVES]
    settled = {frame.moves: at for at, frame in enumerate(recording.frames) if frame.settled}
    seats = range(recording.snapshot.seats)
    for number, pick in enumerate(picks):
        problems: list[str] = []
        if number % (1 + len(picks) // _POSITIONS) == 0:
            problems += [text for seat in seats for text in _observation_problems(state.game, seat, number)]
            problems += _choice_problems(state)
        before = [state.information_state(seat) for seat in seats]
        state.apply_move(referee.legal_moves(state.game)[pick])
        told = [frame for frame in recording.frames if frame.moves == number + 1 and frame.kind != "end"]
        problems += [
            f"Seat {seat}'s information state leaves out something in its log."
            for seat in seats
            if any(frame.known_to(seat) for frame in told) and state.information_state(seat) == before[seat]
        ]
        yield from ((text, settled[number]) for text in problems)


def _observation_problems(game: Game, seat: int, seed: int) -> Iterator[str]:
    seen = observation(game, seat)
    for twin in (with_hidden_redealt(game, seat, Dice(seed)).game, *_sampled_twins(game, seat)):
        if observation(twin, seat) != seen:
            yield f"Seat {seat}'s observation depends on something hidden from it."
    twin = with_hidden_redealt(game, seat, Dice(seed)).game
    if seat == game.player.seat and _keys(twin) != _keys(game):
        yield f"Seat {seat}'s actions depend on cards hidden from it."
    # Re-dealing the cards hidden from the next seat changes this seat's own cards.
    twin = with_hidden_redealt(game, (seat + 1) % len(game.players), Dice(seed)).game
    if observation(twin, seat) == seen and View(twin, seat).board() != View(game, seat).board():
        yield f"Seat {seat}'s observation leaves out something on its board."


def _sampled_twins(game: Game, seat: int) -> list[Game]:
    """A copy with hidden state resampled. Empty if a Secret pile or a custom `imagine` could change what is seen."""
    fields = [field for cls in classes_in(type(game)) if issubclass(cls, Record) for field in fields_of(cls)]
    has_secret_piles = any(field.is_pile and field.visibility is Visibility.SECRET for field in fields)
    if has_secret_piles or type(game).imagine is not Game.imagine:
        return []
    twin = Cloner(game).game
    sample_hidden(twin, mask_hidden(twin, 1 << seat))
    internals.set_planners(twin, internals.planners_of(game))
    return [twin]


def _keys(game: Game) -> list[int]:
    return action_keys(game, referee.legal_moves(game))


def _choice_problems(state: State) -> Iterator[str]:
    """Check that the mover's information state records its action, and that no other seat's reveals a secret one."""
    moves = dict(zip(_keys(state.game), referee.legal_moves(state.game), strict=True))
    actions, mover, remembered = state.legal_actions()[:_OTHER_MOVES], state.seat, set()
    for action in actions:
        after = state.copy()
        after.apply(action)
        remembered.add(after.information_state(mover))
        for seat in range(len(state.game.players)) if wording_of(moves[action]).secret else ():
            looks_the_same = seat != mover and after.observation(seat) == state.observation(seat)
            if looks_the_same and after.information_state(seat) != state.information_state(seat):
                yield f"Seat {seat}'s information state depends on another's secret move."
    if len(remembered) < len(actions):
        yield f"Seat {mover}'s information state does not tell its own actions apart."
