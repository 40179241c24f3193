"""How strongly a young bot imitates the game's own bot: only early on, and only while that one plays better."""

from typing import Any

from workbench.bots.learned.self_play import MILLION, RETURNS, TEACHERS_RETURNS

DECISIONS_TAUGHT = 1_500_000
_WEIGHT = 2.0
_SMALL_LEAD, _CLEAR_LEAD = 0.02, 0.12
"""As shares of a typical return."""
_GAMES_REMEMBERED = 200


class Teaching:
    def __init__(self) -> None:
        self._lead = self._games = 0.0

    def add(self, totals: Any, taught: int, games: int) -> None:
        """Of a batch of `games`, the teacher played in `taught`. With rivals, RETURNS is 0, as theirs cancel out."""
        kept = 1 / (1 + taught / _GAMES_REMEMBERED)
        own = int(totals[RETURNS]) / max(games - taught, 1)
        self._lead = self._lead * kept + (int(totals[TEACHERS_RETURNS]) - own * taught) / MILLION
        self._games = self._games * kept + taught

    def weight(self, decisions: int) -> float:
        lead = self._lead / max(self._games, 1)
        trust = min(max((lead - _SMALL_LEAD) / (_CLEAR_LEAD - _SMALL_LEAD), 0), 1)
        left = max(1 - decisions / DECISIONS_TAUGHT, 0)
        return _WEIGHT * trust * left * left
