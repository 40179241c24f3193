"""A game in play, as one small object for learners, solvers and adapters. It needs no thread, NumPy or compiler."""

import copy
from typing import Any

from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import legality, referee
from workbench.engine.action_keys import action_keys
from workbench.engine.checkpoints import text_code
from workbench.engine.cloning import Cloner
from workbench.engine.observation import observation
from workbench.engine.views import View
from workbench.engine.visibility import visibility_in
from workbench.kit import Event, Move, internals
from workbench.kit.dice import blend
from workbench.kit.errors import InputError
from workbench.kit.events import PHASE, ROUND
from workbench.kit.game import EVERYONE
from workbench.kit.moves import wording_of


class State:
    """Chance comes from the seed, so there are no chance nodes. Seats that plan at once do so in seat order."""

    def __init__(self, design: DesignSnapshot, seed: int) -> None:
        legality.check_design(design)
        self.game = referee.new_game(design, seed, self._hear)
        """The rules' own state, with nothing hidden."""
        self._seats = range(design.seats)
        self._histories = [blend(0, seat) for seat in self._seats]
        self._observations: list[list[int]] = [[] for _ in self._seats]
        self._actions: dict[int, Move] | None = None
        self._audience = EVERYONE
        self._unannounced: list[str] = []
        referee.start(self.game)
        self._observe()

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
        mover = self.seat
        self._histories[mover] = blend(self._histories[mover], action_keys(self.game, [move])[0])
        self._audience = 1 << mover if wording_of(move).secret else EVERYONE
        self._unannounced = [view.label(move) for view in self._views()]
        referee.apply(self.game, move)
        self._tell_label()
        self._actions = None
        self._observe()

    def returns(self) -> list[float]:
        """Each seat's payoff, which is 0 until the game is over."""
        return referee.returns(self.game)

    def observation(self, seat: int) -> list[int]:
        """The features of what the seat sees now."""
        return list(self._observations[seat])

    def information_state(self, seat: int) -> int:
        """A key for all that the seat has seen, been told and done, in order."""
        return self._histories[seat]

    def copy(self) -> "State":
        twin = copy.copy(self)
        twin.game, twin._actions = Cloner(self.game).game, None
        twin._histories, twin._observations = list(self._histories), list(self._observations)
        internals.set_listener(twin.game, twin._hear)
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

    def _views(self) -> list[View]:
        visible = visibility_in(self.game)
        return [View(self.game, seat, visible) for seat in self._seats]

    def _hear(self, event: Event | str, values: tuple[Any, ...], audience: int) -> None:
        """A seat learns what its log says. As there, a move's label is told only if it announces nothing."""
        told = Event("", event) if isinstance(event, str) else event
        if told is ROUND or told is PHASE:
            self._tell_label()
        self._unannounced = []
        self._tell([view.say(told.text, told.holes, values) for view in self._views()], audience)

    def _tell_label(self) -> None:
        self._tell(self._unannounced, EVERYONE)
        self._unannounced = []

    def _tell(self, texts: list[str], audience: int) -> None:
        for seat, text in enumerate(texts):
            if (audience & self._audience) >> seat & 1:
                self._histories[seat] = blend(self._histories[seat], text_code(text))

    def _observe(self) -> None:
        """A secret move that changes nothing in a seat's view leaves that seat's history as it was."""
        for seat in self._seats:
            features = observation(self.game, seat)
            if features != self._observations[seat]:
                self._observations[seat] = features
                for feature in features:
                    self._histories[seat] = blend(self._histories[seat], feature)
