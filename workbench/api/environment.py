"""A design as a PettingZoo environment."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from workbench.designs.errors import RuleError, Stuck
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import legality
from workbench.engine.state import State
from workbench.engine.watchdog import watching_python
from workbench.kit.dice import LARGEST_SEED, seed_after
from workbench.kit.errors import InputError, WorkbenchError

_MOST_IN_A_FEATURE = 255


class Environment(AECEnv):  # type: ignore[misc]
    """The agents are `seat_0`, `seat_1` and so on. Payoffs come at the end, and an unfinished game is truncated."""

    def __init__(self, design: DesignSnapshot, features: int, actions: int) -> None:
        super().__init__()
        legality.check_design(design)
        self._design, self._features, self._size = design, features, actions
        self._next_seed = 0
        self.metadata = {"name": design.name, "render_modes": [], "is_parallelizable": False}
        self.render_mode = None
        self.possible_agents = [f"seat_{seat}" for seat in range(design.seats)]
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, _MOST_IN_A_FEATURE, (features,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed gives the deal of `design.play(seed)`. Without one, it is the seed after the last game's."""
        self._seed = self._next_seed if seed is None else int(seed) & LARGEST_SEED
        self._next_seed = seed_after(self._seed, 1)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        with self._running_rules():
            self._state = State(self._design, self._seed)
            self._after_move()

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or int(action) not in self._keys:
            raise InputError(
                f"The action {action} is not legal for {agent}. Choose one that action_mask allows."
            )
        self._cumulative_rewards[agent] = 0.0
        with self._running_rules():
            self._state.apply(self._keys[int(action)])
            self._after_move()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        slots = [(feature >> 1) % self._features for feature in self._state.observation(seat)]
        counts = np.minimum(np.bincount(slots, minlength=self._features), _MOST_IN_A_FEATURE)
        mask = np.zeros(self._size, np.int8)
        mask[list(self._keys)] = seat == self._state.seat
        return {"observation": counts.astype(np.float32), "action_mask": mask}

    def information_state(self, agent: str) -> int:
        """A key for all that the agent has seen and done."""
        return self._state.information_state(self.possible_agents.index(agent))

    def action_labels(self) -> dict[int, str]:
        """The legal actions, in the game's own words."""
        return {action: self._state.label(key) for action, key in self._keys.items()}

    def render(self) -> None:
        """It draws nothing. `design.play` shows games."""

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _after_move(self) -> None:
        state = self._state
        self._keys = self._numbered(state.legal_actions())
        self.agent_selection = self.possible_agents[state.seat]
        self.rewards = dict(zip(self.agents, state.returns(), strict=True))
        self.truncations = dict.fromkeys(self.agents, state.game.unfinished)
        self.terminations = dict.fromkeys(self.agents, state.is_over and not state.game.unfinished)
        self._accumulate_rewards()

    def _numbered(self, keys: list[int]) -> dict[int, int]:
        """An action's number comes from its key. Of two that meet on one, the larger key takes the next free number."""
        if len(keys) > self._size:
            raise InputError(
                f"This position has {len(keys):,} legal actions. Call pettingzoo(actions=N) with more than that."
            )
        numbered: dict[int, int] = {}
        for key in sorted(keys):
            number = (key >> 1) % self._size
            while number in numbered:
                number = (number + 1) % self._size
            numbered[number] = key
        return numbered

    @contextmanager
    def _running_rules(self) -> Iterator[None]:
        try:
            with watching_python():
                yield
        except WorkbenchError:
            raise
        except (Exception, Stuck) as error:
            raise RuleError.caused_by(error).in_game(self._seed, ()) from error
