"""How well some weights play: at each checkpoint of a training, and against every quick bot at its end."""

import math
from itertools import pairwise

from msgspec.structs import replace

from workbench.bots import available_bots, seat_bots
from workbench.bots.learned import agents
from workbench.bots.learned.weights import Checkpoint, Record, Weights
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import Agent
from workbench.learning.duels import Duels
from workbench.simulation.summary import Summary, mean_of

_FEWEST_GAMES, _ENOUGH_GAMES, _MOST_GAMES = 24, 600, 3000
_TRAINING_GAMES_A_TEST = 20
"""A duel has one game for so many that were trained, so that measuring takes a small part of the time."""
_MOST_LOOKAHEAD_GAMES, _LOOKAHEAD_COST = 200, 20
_MOST_LOOKAHEAD_SECONDS = 45
_LEAST_TO_MIX_WELL = 2_000_000
_CHECKPOINTS_KEPT = 60
_TEMPERATURES = (1.5, 2.2, 3.3, 5.0, 8.0, 16.0)
_LEVELS = {"easy": 0.2, "fair": 0.55}
"""A level's share against the bot at its best: 0 is that of random play, and 1 an even one."""


class Assessment:
    def __init__(self, snapshot: DesignSnapshot, duels: Duels, games_before: int) -> None:
        self._games_before = games_before
        self._duels, self._known = duels, available_bots(snapshot)
        self._default = seat_bots(snapshot, None)[0]
        self._random, self._greedy = (seat_bots(snapshot, name)[0] for name in ("random", "greedy"))
        self.rival = self._default if self._default.choose else self._random
        """The bot that the curve of strength is measured against."""

    def checkpoint(self, weights: Weights, before: Weights) -> Record:
        """Its record, with one more point on the curve."""
        record, bot = weights.record, self._agent(weights)
        games = self._games_for(record)
        mirror = self._duels.mirror(bot, games)
        is_solo = self._duels.is_solo
        strength = mean_of(mirror.payoffs[0]) if is_solo else self._duels.play(bot, self.rival, games)[0]
        gain = self._duels.play(bot, self._agent(before), games)[1].value - self._duels.even
        point = Checkpoint(record.games, strength, gain, mirror.games, *_headline(mirror))
        curve = record.curve if record.rival == self.rival.name else ()
        return replace(record, rival=self.rival.name, curve=(*curve, point)[-_CHECKPOINTS_KEPT:])

    def seems_best(self, record: Record) -> bool:
        """Whether the last checkpoint is good enough to be worth `against_all`."""
        if record.mixes and record.decisions >= _LEAST_TO_MIX_WELL:
            return True
        return self._duels.is_solo or record.curve[-1].strength[1] > self._duels.even

    def against_all(self, weights: Weights) -> Record:
        record, bot = weights.record, self._agent(weights)
        games, wins, is_best = self._games_for(record), {}, True
        few = max(_FEWEST_GAMES, min(games // 4, _MOST_LOOKAHEAD_GAMES))
        quick = [each for each in self._known if each.choose]
        for rival in {each.name: each for each in [*quick, self._greedy, self._default]}.values():
            count = (
                games
                if rival.choose
                else max(_FEWEST_GAMES, few // math.ceil(rival.effort / _LOOKAHEAD_COST))
            )
            if not (rival.choose or record.mixes or rival.name == self._default.name):
                # It decides nothing, and looking ahead can take hours in a long game with no score.
                if won := self._duels.play_within(_MOST_LOOKAHEAD_SECONDS, bot, rival, count):
                    wins[rival.name] = won
                continue
            wins[rival.name], share = self._duels.play(bot, rival, count)
            if record.mixes:  # good play there loses to nobody, but need not win more often
                gain, is_young = self._duels.gain(bot, rival, count), record.decisions < _LEAST_TO_MIX_WELL
                is_best &= (gain.low if is_young and rival.name == self._default.name else gain.high) > 0
            elif rival.name == self._default.name:
                is_best &= share.low > self._duels.even
            elif rival.choose:
                is_best &= share.high > self._duels.even
        beats = {name: (share.value, share.low, share.high) for name, share in wins.items()}
        return replace(record, beats=beats, is_best=is_best, temperatures=self._levels(weights, few * 2))

    def _levels(self, weights: Weights, games: int) -> dict[str, float]:
        """The temperature of each level, interpolated between those that were tried."""
        best, even = self._agent(weights), self._duels.even
        lowest = min(self._duels.play(self._random, best, games)[1].value, even)
        wanted = {level: lowest + part * (even - lowest) for level, part in _LEVELS.items()}
        tried = [(1.0, even)]
        for temperature in _TEMPERATURES:
            if tried[-1][1] > wanted["easy"]:
                share = self._duels.play(self._agent(weights, temperature), best, games)[1].value
                tried.append((temperature, min(share, tried[-1][1] - 1e-6)))
        found = dict.fromkeys(_LEVELS, _TEMPERATURES[-1])
        for (cool, more), (hot, less) in pairwise(tried):
            for level, share in wanted.items():
                if less <= share <= more:
                    found[level] = round(cool + (hot - cool) * (more - share) / (more - less), 2)
        return found

    def _games_for(self, record: Record) -> int:
        """A short training of a seasoned bot is followed by a short test."""
        most = min(_MOST_GAMES, max(_ENOUGH_GAMES, (record.games - self._games_before) // 5))
        return max(_FEWEST_GAMES, min(record.games // _TRAINING_GAMES_A_TEST, most))

    def _agent(self, weights: Weights, temperature: float = 1.0) -> Agent:
        return agents.agent_with(weights, self._known, temperature=temperature)


def _headline(mirror: Summary) -> tuple[tuple[float, ...], float, float]:
    """Each team's share of the wins, and the mean and standard deviation of the length."""
    mean = mirror.rounds().value
    variance = (
        math.fsum((rounds - mean) ** 2 * times for rounds, times in mirror.lengths.items()) / mirror.games
    )
    return tuple(wins / mirror.games for wins in mirror.team_wins), mean, math.sqrt(variance)
