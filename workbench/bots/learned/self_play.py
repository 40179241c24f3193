"""Play a training game, and add up its gradient. Both lanes run this code.

The method is an actor-critic policy gradient with generalised advantage estimation, regularised towards
uniform play. Each seat learns from the sequence of its own decisions.
"""

from workbench.bots.learned import vectors
from workbench.bots.learned.network import (
    CONTEXT,
    CONTEXT_ROWS,
    DECISION_NODES,
    DECISION_TERMS,
    FIRST_RECORD,
    MEAN_ROW,
    MOVE,
    POSITION,
    QUERY,
    QUERY_ROWS,
    UNCENTRED,
    Network,
)
from workbench.bots.learned.outcomes import final_return, scaled_return, score_lead, value_prior
from workbench.bots.learned.policy import chosen_move, evaluated, position_code, sampled, to_probabilities
from workbench.engine import referee
from workbench.engine.agents import Policy
from workbench.engine.checkpoints import Scratch, collect_garbage
from workbench.kit import Game, Move, internals
from workbench.kit.dice import blend
from workbench.kit.game import team_count

# The words that are kept of each decision.
_SEAT, _FIRST, _POSITION, _END, _CHOSEN, _IS_STALLING, _IS_RANDOM, _CODE, _IS_IN_CYCLE, STEP = range(10)
# The totals of a batch. All but the first are in millionths.
DECISIONS, SQUARED_RETURNS, SQUARED_ADVANTAGES, SQUARED_SCORES, RETURNS, TEACHERS_RETURNS, TOTALS = range(7)
_RETURN_SCALE, _ADVANTAGE_SCALE, _SCORE_SCALE, _LAMBDA, _VALUE_LAMBDA, _IMITATION = range(6)
_ENTROPY, _BARRIER, _EXPLORATION = range(6, 9)
MILLION = 1_000_000
TEACHER = 1
"""Its number as a network's `rival`."""
FIRST_DENSE_ROW = CONTEXT_ROWS

_EXPLORING_ONE_IN = 2
_MOST_MOVES = 3000
"""A longer training game counts as unfinished."""
_LONG_RUN, _STALLING_COST = 25, 0.01
"""Each further decision in a row by one seat, in one round and with no chance, costs this much."""
_LONGEST_CYCLE, _CYCLE_COST = 12, 1.0
"""Moves that lead back to the same position change no result, so each is charged a typical advantage."""
_MOST_SEATS = 8
_LARGEST_GRADIENT = 8.0
_NEGLIGIBLE, _NEGLIGIBLE_WITH_A_BARRIER = 0.004, 0.0003


class Learner(Scratch):
    """A seat that learns, with one thread's gradient. In Python the lists are arrays."""

    network: Network
    vector_gradients: list[float]
    weight_gradients: list[float]
    touched: list[float]
    logits: list[float]
    steps: list[int]
    totals: list[int]
    settings: list[float]
    decisions: int
    run: int
    """How many decisions in a row have had the same `situation`."""
    situation: int
    explores: bool
    """Whether this game has a few random moves, which lead to positions that self-play has stopped reaching."""
    effort: int = 0

    def pick(self, game: Game, moves: list[Move]) -> Move:
        network = self.network
        if len(moves) == 1:
            return moves[0]
        is_full = (
            network.used + DECISION_TERMS > len(network.terms)
            or network.nodes + DECISION_NODES >= len(network.ends)
            or STEP * (self.decisions + 1) > len(self.steps)
        )
        if is_full:
            self.learn([])
        decision = evaluated(game, moves, network)
        lead = score_lead(game, game.player)
        network.outputs[decision.value] += value_prior(lead, network)
        self.totals[SQUARED_SCORES] += _squared(lead / (network.score_scale or 1.0))
        for node in range(decision.first_option, network.nodes):
            self.logits[node] = network.outputs[node]
        to_probabilities(network, decision, 1.0, 0.0)
        option, at = sampled(game, network, decision), STEP * self.decisions
        dice = internals.dice_of(game)
        is_random = self.explores and dice.below(MILLION) < self.settings[_EXPLORATION] * MILLION
        self.steps[at + _CODE], self.steps[at + _IS_IN_CYCLE] = position_code(game, network, decision), 0
        if self._marks_a_cycle():
            is_random = dice.below(2) == 0
        option = dice.below(len(decision.options)) if is_random else option
        self.steps[at + _IS_RANDOM] = is_random
        self.steps[at + _SEAT], self.steps[at + _FIRST] = game.player.seat, decision.first
        self.steps[at + _POSITION], self.steps[at + _END] = decision.position, network.nodes
        self.steps[at + _CHOSEN] = decision.first_option + option
        self.steps[at + _IS_STALLING] = self.run > _LONG_RUN
        self.decisions += 1
        return moves[decision.options[option]]

    def _marks_a_cycle(self) -> bool:
        """If this decision's position came up earlier in the run, mark the decisions since."""
        code = self.steps[STEP * self.decisions + _CODE]
        for length in range(1, min(self.run, self.decisions, _LONGEST_CYCLE) + 1):
            if self.steps[STEP * (self.decisions - length) + _CODE] == code:
                for decision in range(self.decisions - length, self.decisions):
                    self.steps[STEP * decision + _IS_IN_CYCLE] = 1
                return True
        return False

    def note_situation(self, game: Game) -> None:
        """With no rival, waiting for another round is stalling too."""
        round = game.round if team_count(game) > 1 else 0
        situation = blend(blend(game.player.seat, round), internals.dice_of(game).state)
        self.run = self.run + 1 if situation == self.situation else 0
        self.situation = situation

    def learn(self, returns: list[float]) -> None:
        """From the decisions so far. With no returns, the value of each seat's last one stands in for the rest."""
        outputs = self.network.outputs
        targets, value_targets = returns + [0.0] * _MOST_SEATS, returns + [0.0] * _MOST_SEATS
        has_target = [at < len(returns) for at in range(len(targets))]
        for decision in range(self.decisions - 1, -1, -1):
            at = STEP * decision
            seat, value = self.steps[at + _SEAT], outputs[self.steps[at + _POSITION] + 1]
            if has_target[seat] and self.steps[at + _IS_RANDOM]:
                # It says nothing of the position's value, but a move that turned out well is made likelier.
                self._add_gradient(at, max(targets[seat] - value, 0.0), 0.0)
                targets[seat] = value_targets[seat] = value
            elif has_target[seat]:
                cost = _STALLING_COST * self.steps[at + _IS_STALLING]
                targets[seat], value_targets[seat] = targets[seat] - cost, value_targets[seat] - cost
                wasted = _CYCLE_COST * self.steps[at + _IS_IN_CYCLE] * self.settings[_ADVANTAGE_SCALE]
                self._add_gradient(at, targets[seat] - value - wasted, value_targets[seat] - value)
                self.totals[SQUARED_ADVANTAGES] += _squared(targets[seat] - value)
                targets[seat] = value + self.settings[_LAMBDA] * (targets[seat] - value)
                value_targets[seat] = value + self.settings[_VALUE_LAMBDA] * (value_targets[seat] - value)
            else:
                has_target[seat], targets[seat], value_targets[seat] = True, value, value
        self.totals[DECISIONS] += self.decisions
        self.decisions = self.network.used = self.network.nodes = 0

    def _add_gradient(self, at: int, advantage: float, error: float) -> None:
        network, outputs = self.network, self.network.outputs
        first, position, chosen = (
            self.steps[at + _FIRST],
            self.steps[at + _POSITION],
            self.steps[at + _CHOSEN],
        )
        options = range(position + 2, self.steps[at + _END])
        network.evaluate_position(first, position)
        scale = self.settings[_ADVANTAGE_SCALE]
        self._add_output_gradient(position + 1, error / scale)
        mean = sum(outputs[node] * self.logits[node] for node in options)
        for node in options:
            gradient = advantage / scale * ((node == chosen) - outputs[node])
            gradient += self.settings[_ENTROPY] * outputs[node] * (mean - self.logits[node])
            gradient += self.settings[_BARRIER] * (1 / len(options) - outputs[node])
            gradient += self.settings[_IMITATION] * ((node == position + 2) - outputs[node])
            self._add_output_gradient(node, gradient)
        for target, rows in ((QUERY, QUERY_ROWS), (CONTEXT, CONTEXT_ROWS)):
            vectors.multiply_back(
                network.vectors,
                target,
                POSITION,
                network.weights,
                rows,
                self.vector_gradients,
                self.weight_gradients,
            )
        vectors.centre_back(
            network.vectors, POSITION, UNCENTRED, MEAN_ROW, self.vector_gradients, self.weight_gradients
        )
        self._pass_back(position, UNCENTRED)
        for node in range(position - 1, first - 1, -1):
            self._pass_back(node, FIRST_RECORD + node - first)

    def _add_output_gradient(self, node: int, gradient: float) -> None:
        if abs(gradient) > (_NEGLIGIBLE_WITH_A_BARRIER if self.settings[_BARRIER] else _NEGLIGIBLE):
            self.network.evaluate(node, MOVE)
            bounded = max(-_LARGEST_GRADIENT, min(gradient, _LARGEST_GRADIENT))
            vectors.dot_back(self.network.vectors, MOVE, QUERY, self.vector_gradients, bounded)
            self._pass_back(node, MOVE)

    def _pass_back(self, node: int, target: int) -> None:
        network = self.network
        vectors.sum_terms_back(
            network.vectors,
            target,
            network.weights,
            network.terms,
            network.ends[node],
            network.ends[node + 1],
            self.vector_gradients,
            self.weight_gradients,
            self.touched,
        )


class PastSelf(Scratch):
    """An opponent with earlier weights."""

    network: Network
    effort: int = 0

    def pick(self, game: Game, moves: list[Move]) -> Move:
        return chosen_move(game, moves, self.network)


def play_and_learn(game: Game, learner: Learner, opponent: Policy, team: int, teacher: Policy | None) -> None:
    """Only one `team` learns, against the opponent. If it is -1, every seat does.

    The teacher's choice is put first among the moves, and the first option is the one that is imitated.
    """
    network = learner.network
    network.return_scale, network.score_scale = (
        learner.settings[_RETURN_SCALE],
        learner.settings[_SCORE_SCALE],
    )
    learner.decisions = learner.situation = network.used = network.nodes = 0
    learner.explores = internals.dice_of(game).below(_EXPLORING_ONE_IN) == 0
    referee.start(game)
    while not game.over and internals.moves_made(game) < _MOST_MOVES:
        learns = team < 0 or game.team_of(game.player) == team
        if learns:
            collect_garbage(learner)
        else:
            collect_garbage(opponent)
        learner.note_situation(game)
        moves = referee.legal_moves(game)
        if learns and teacher is not None and learner.settings[_IMITATION] and len(moves) > 1:
            taught = referee.ask(teacher, game, moves)
            moves = [taught] + [move for move in moves if move != taught]
        referee.apply(
            game, referee.ask(learner, game, moves) if learns else referee.ask(opponent, game, moves)
        )
    learner.totals[SQUARED_RETURNS] += _squared(final_return(game, game.players[0]) / network.return_scale)
    returns = [scaled_return(game, player, network) for player in game.players]
    if network.rival == TEACHER:
        learner.totals[TEACHERS_RETURNS] += int(
            MILLION * (returns[0] if team_count(game) == 1 else -returns[team])
        )
    elif team_count(game) == 1:
        learner.totals[RETURNS] += int(MILLION * returns[0])
    learner.learn(returns)


def _squared(number: float) -> int:
    return int(MILLION * min(1e6, number * number))
