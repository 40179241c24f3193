"""What the designer is told of a bot's strength."""

import math

from workbench.bots.learned import agents, store
from workbench.bots.learned.weights import Checkpoint, Record
from workbench.charts.strength import Point, strength_svg
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.referee import teams_of
from workbench.kit import Game
from workbench.simulation.batch import Job
from workbench.stats import Z

_HOW = "on the Bots tab, with design.train() or with `workbench train`"
_STRONG_SEARCH = 1000
_ELO_A_LOG_ODDS = 400 / math.log(10)
_STILL_GAINING = 0.05


def strength_name(snapshot: DesignSnapshot, record: Record) -> str:
    """What the curve shows."""
    is_solo = len(teams_of(snapshot)) == 1
    return f"{snapshot.rules.payoff_name}, mean" if is_solo else f"Wins against {record.rival}"


def strength_text(snapshot: DesignSnapshot, point: Checkpoint) -> str:
    form = "{:.2f}" if len(teams_of(snapshot)) == 1 else "{:.0%}"
    return "{} ({} to {})".format(*map(form.format, point.strength))


def standing(snapshot: DesignSnapshot, record: Record) -> str:
    """How far a training got."""
    trained = f"It has trained for {record.games:,} {'game' if record.games == 1 else 'games'}"
    if record.rules != store.rules_hash(snapshot):
        return f"{trained}, under other rules. Train it again."
    ending = "and has stopped improving" if record.stopped_improving else "and may improve with more"
    rank = "It is the best quick bot" if record.is_best else "It is not clearly the best quick bot"
    used = ", so the questions use it" * agents.is_best(snapshot)
    stakes = " Wins say little where the stakes differ: the question Trust gives its payoffs."
    return f"{trained}, {ending}. {rank}{used}.{stakes * (record.mixes and snapshot.rules.payoff is not Game.payoff)}"


def weakness(job: Job) -> str:
    """A warning, if a stronger bot than the job's is at hand or could be trained."""
    if not store.is_automatic() or any(bot.strategy or bot.effort >= _STRONG_SEARCH for bot in job.bots):
        return ""
    weights, names = store.find(job.snapshot).weights, dict.fromkeys(bot.name for bot in job.bots)
    if all(bot.model and bot.model.temperature == 1 for bot in job.bots):
        record = job.bots[0].model.weights.record
        if record.is_best and all(point.gain < _STILL_GAINING for point in record.curve[-2:]):
            return ""
        state = "was still improving" if record.is_best else "was not clearly the best quick bot"
        return f"The bot learned {state} when its training ended. For surer answers, train it more {_HOW}."
    played = " and ".join(names)
    if weights is None or not agents.is_best(job.snapshot):
        habit = "random play" if played == "random" else f"{played}, which may be weak"
        return f"This rests on {habit}. Good players may find otherwise, so train the bot learned {_HOW}."
    beaten = [name for name in names if name in weights.record.beats]
    if not beaten or any(bot.model for bot in job.bots):
        return ""
    share = weights.record.beats[beaten[0]][0]
    return f"{beaten[0]} is not the strongest bot: learned beats it in {share:.0%} of games. Ask again with learned."


def curve_svg(snapshot: DesignSnapshot, record: Record) -> str:
    """With rivals there are two, as the wins against a weak bot soon stop rising."""
    points, teams = [(point.games, point.strength) for point in record.curve], len(teams_of(snapshot))
    svg = strength_svg(strength_name(snapshot, record), points, teams > 1)
    if teams == 1:
        return svg
    return (
        strength_svg("Elo rating, from games against its earlier selves", _ratings(record, teams), False)
        + svg
    )


def _ratings(record: Record, teams: int) -> list[Point]:
    """Each checkpoint is rated from its games against the one before, so the errors add up."""
    rating, variance, points = 0.0, 0.0, []
    for point in record.curve:
        wins = min(max(point.gain + 1 / teams, 0), 1) * point.measured + 0.5
        losses = point.measured + 1 - wins
        rating += _ELO_A_LOG_ODDS * math.log(wins / losses * (teams - 1))
        variance += _ELO_A_LOG_ODDS**2 * (1 / wins + 1 / losses)
        points.append((point.games, (rating, rating - Z * variance**0.5, rating + Z * variance**0.5)))
    return points
