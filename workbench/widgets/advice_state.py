"""What the stepper's page is sent of a bot's advice."""

from typing import Any

from workbench.drawing.svg import SEATS
from workbench.engine.agents import Agent
from workbench.matches.advice import PLAYOUTS, Advice, Ranked

_MOST_MOVES_LISTED = 8


def advice_state(advice: Advice, bot: Agent, known_frames: list[int]) -> dict[str, Any]:
    positions = {frame: position for position, frame in enumerate(known_frames)}
    ranking = advice.ranking or []
    rest = len(ranking) - _MOST_MOVES_LISTED
    return {
        "ticket": advice.ticket,
        "done": advice.done,
        "ranking": [_ranked(move, ranking, bot) for move in ranking[:_MOST_MOVES_LISTED]],
        "ranking_note": _meaning(ranking, bot) + (f" {rest} more rank lower." if rest > 0 else ""),
        "points": sorted(
            (positions[frame], shares)
            for frame, shares in advice.chances.copy().items()
            if frame in positions
        ),
        "colours": SEATS,
        "chances_note": (
            f"From each point, {advice.playing_on} plays {PLAYOUTS} games to the end, with unseen cards dealt anew. "
            f"Good to within {1.96 * 50 / PLAYOUTS**0.5:.0f} points."
        ),
    }


def _searches(bot: Agent) -> bool:
    return bot.name.startswith("search:")


def _ranked(move: Ranked, ranking: list[Ranked], bot: Agent) -> dict[str, Any]:
    if bot.rate is None or _searches(bot):
        figure = f"{move.weight:.0%}" if bot.rate else "Its pick" * bool(move.weight)
        return {"label": move.move, "bar": move.weight, "figure": figure}
    best, worst = ranking[0].weight, ranking[-1].weight
    figure = (
        f"{move.weight:+.2f}" if abs(move.weight) < 10_000 else "May win" if move.weight > 0 else "May lose"
    )
    return {
        "label": move.move,
        "bar": (move.weight - worst) / (best - worst) if best > worst else 1,
        "figure": figure,
    }


def _meaning(ranking: list[Ranked], bot: Agent) -> str:
    if not ranking:
        return "There is no choice to see here. Step on to the next move."
    if bot.rate is None:
        return "This bot picks one move, and does not rank the rest."
    return (
        "The share of its search that went to each move."
        if _searches(bot)
        else "The score that it expects after each move."
    )
