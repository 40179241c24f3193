"""A game in play, as one small object for learners, solvers and adapters. It needs no thread, NumPy or compiler."""

import copy

from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import histories, information_states, legality, referee
from workbench.engine.action_keys import action_keys
from workbench.engine.cloning import Cloner
from workbench.engine.observation import observation
from workbench.engine.views import View
from workbench.kit import Move
from workbench.kit.errors import InputError


class State:
    """Chance comes from the seed, so there are no chance nodes. Seats that plan at once do so in seat order."""

    def __init__(self, design: DesignSnapshot, seed: int) -> None:
        legality.check_design(design)
        self.game = referee.new_game(design, seed)
        """The rules' own state, with nothing hidden."""
        self._actions: dict[int, Move] | None = None
        histories.follow(self.game, exactly=True)
        referee.start(self.game)

    @property
    def is_over(self) -> bool:
        return self.game.over

    @property
    def seat(self) -> int:
        """Whose turn it is."""
        return int(self.game.player.seat)

    def legal_actions(self) -> list[int]:
        """Their keys, in the order of the rules' moves. Moves that do the same, as like cards do, are one action."""
        return list(self._moves_by_key())

    def label(self, action: int) -> str:
        return View(self.game, self.seat).label(self._move(action))

    def apply(self, action: int) -> None:
        self.apply_move(self._move(action))

    def apply_move(self, move: Move) -> None:
        """For one of `referee.legal_moves(state.game)`, as a stored game or a bot gives it."""
        referee.apply(self.game, move)
        self._actions = None

    def returns(self) -> list[float]:
        """Each seat's payoff, which is 0 until the game is over."""
        return referee.returns(self.game)

    def observation(self, seat: int) -> list[int]:
        """The features of what the seat sees now."""
        return observation(self.game, seat)

    def information_state(self, seat: int) -> int:
        """A key for all that the seat has seen, been told and done, in order."""
        return information_states.key_of(self.game, seat)

    def copy(self) -> "State":
        twin = copy.copy(self)
        twin.game, twin._actions = Cloner(self.game).game, None
        return twin

    def _moves_by_key(self) -> dict[int, Move]:
        if self._actions is None:
            moves = [] if self.is_over else referee.legal_moves(self.game)
            self._actions = {}
            for key, move in zip(action_keys(self.game, moves), moves, strict=True):
                self._actions.setdefault(key, move)
        return self._actions

    def _move(self, action: int) -> Move:
        if action not in self._moves_by_key():
            raise InputError(f"The action {action} is not legal here. Choose one of legal_actions().")
        return self._moves_by_key()[action]
