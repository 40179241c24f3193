"""A game's own events and meters, round by round."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

from workbench import stats
from workbench.charts import style
from workbench.designs.errors import RuleError, Stuck
from workbench.designs.snapshot import DesignSnapshot
from workbench.drawing.svg import SEATS
from workbench.engine import referee
from workbench.engine.views import View
from workbench.engine.watchdog import watching_python
from workbench.kit.shapes import Meter, Panel, Row, Shape, Stack
from workbench.simulation.batch import Batch
from workbench.studies.core.measures import events_of
from workbench.studies.core.result import StudyResult
from workbench.studies.core.sample import Sample

_METER_GAMES = 200
_MOST_BOARDS = 1200
_MOST_MOVES_REPLAYED = 15_000
_MOST_ROUNDS = 200
_MOST_METERS = 12
_EVENTS_SHOWN = 5
"""A click in the legend shows any other."""
_FEWEST_GAMES = 5
_RAREST_ROUND = 0.05
"""Later rounds, which fewer of the games reach, are not charted."""


class ByRound:
    """Events are counted in every game. Meters are read off the board, so only the first games are played again."""

    def __init__(self, snapshot: DesignSnapshot) -> None:
        self._snapshot = snapshot
        self._names = [event.name for event in events_of(snapshot)]
        self._sums = np.zeros((len(self._names), 2, _MOST_ROUNDS + 1))
        """For each event and round, the sum over games of its count, and of its count squared."""
        self._examples: dict[tuple[str, int], int] = {}
        self._picks: list[tuple[int, ...]] = []
        self._meters: dict[str, dict[tuple[int | None, int], dict[int, float]]] = defaultdict(
            lambda: defaultdict(dict)
        )

    def add(self, batch: Batch) -> None:
        assert batch.journal is not None
        width = _MOST_ROUNDS + 1
        for at, name in enumerate(self._names):
            rows = batch.journal.events(name)
            cells, times = np.unique((rows.game * width + rows.round)[rows.round < width], return_counts=True)
            for power in (0, 1):
                self._sums[at, power] += np.bincount(cells % width, times ** (power + 1), width)
            for round, first in zip(*np.unique(cells % width, return_index=True), strict=True):
                self._examples.setdefault((name, int(round)), batch.first + int(cells[first]) // width)
        self._picks += map(batch.journal.picks, range(min(len(batch), _METER_GAMES - len(self._picks))))

    def read_meters(self, sample: Sample) -> Iterator[None]:
        """Yields after each game, so that it can be stopped."""
        boards = moves = 0
        stride = 1 + self._last_round(sample) // 30
        for number, picks in enumerate(self._picks):
            if number >= _FEWEST_GAMES and (boards > _MOST_BOARDS or moves > _MOST_MOVES_REPLAYED):
                return
            try:
                with watching_python():
                    game, read = referee.new_game(self._snapshot, sample.job.seed_of(number)), 0
                    referee.start(game)
                    for pick in picks[:_MOST_MOVES_REPLAYED]:
                        if game.round != read and ((read := game.round) - 1) % stride == 0:
                            boards += 1
                            for seat, meter in _meters_in(View(game, None).board()):
                                if isinstance(meter.value, int | float):
                                    self._meters[meter.label][seat, read].setdefault(number, meter.value)
                        referee.apply(game, referee.legal_moves(game)[pick])
            except (Exception, Stuck) as error:
                raise RuleError.caused_by(error) from error
            moves += len(picks)
            yield

    def add_to(self, found: StudyResult, sample: Sample) -> None:
        rounds = range(1, self._last_round(sample) + 1)
        if len(rounds) < 2:
            return
        for label, readings in list(self._meters.items())[:_MOST_METERS]:
            if len({value for games in readings.values() for value in games.values()}) > 1:
                self._chart_meter(found, sample, label, rounds)
        reaching = [int((sample["rounds"] >= round).sum()) for round in rounds]
        figure, table = style.figure_of("Events by round"), dict[str, list[float]]()
        for name, (totals, squares) in zip(self._names, self._sums, strict=True):
            if totals[1 : rounds.stop].any():
                label = name.replace("_", " ").capitalize()
                means = [
                    stats.mean(totals[round], squares[round], games).within(0.0)
                    for round, games in zip(rounds, reaching, strict=True)
                ]
                line = style.add_band(
                    figure, label, rounds, means, style.LINES[len(table) % len(style.LINES)], ".2f"
                )
                line.marker.symbol = len(table) % 5
                shown = {
                    round: self._examples.get((name, round), int(sample["rounds"].argmax()))
                    for round in rounds
                }
                keyed = {
                    f"{label} in round {round}": sample.evidence(game, round=round)
                    for round, game in shown.items()
                }
                found.replays |= keyed
                found.link(line, list(keyed))
                table[name] = [mean.value for mean in means]
        liveliest = sorted(table, key=lambda name: -float(np.std(table[name])))[:_EVENTS_SHOWN]
        for at, name in enumerate(table):
            for trace in figure.data[2 * at : 2 * at + 2]:
                trace.visible = name in liveliest or "legendonly"
        if table:
            figure.update_layout(height=360 + 8 * len(table))
            found.figures["Events by round"] = figure.update_xaxes(title="Round").update_yaxes(
                title="Times a game"
            )
            found.tables["Events by round"] = pd.DataFrame(table, pd.Index(rounds, name="round"))

    def _chart_meter(self, found: StudyResult, sample: Sample, label: str, rounds: range) -> None:
        title, readings, table = f"{label} by round", self._meters[label], {}
        figure = style.figure_of(title, height=320)
        for seat in dict.fromkeys(seat for seat, _ in readings):
            name = label if seat is None else self._snapshot.seat_names[seat % self._snapshot.seats]
            known = {
                round: games
                for round in rounds
                if len(games := readings.get((seat, round), {})) >= _FEWEST_GAMES
            }
            means = {
                round: stats.of_games(np.array([*games.values()], float)) for round, games in known.items()
            }
            colour = style.ACCENT if seat is None else SEATS[seat % len(SEATS)]
            line = style.add_band(figure, name, list(means), list(means.values()), colour, ".2f")
            line.marker.symbol = seat or 0
            keyed = {
                f"{label} in round {round}{f', {name}' * (seat is not None)}": sample.evidence(
                    _nearest(games, means[round].value), round=round
                )
                for round, games in known.items()
            }
            found.replays |= keyed
            found.link(line, list(keyed))
            table[name] = {round: mean.value for round, mean in means.items()}
        read = max(map(len, readings.values()))
        found.figures[title] = figure.update_xaxes(title=f"At the start of the round, in {read} games")
        found.tables[title] = pd.DataFrame(table).rename_axis("round")

    def _last_round(self, sample: Sample) -> int:
        return min(_MOST_ROUNDS, int(np.quantile(sample["rounds"], 1 - _RAREST_ROUND)))


def _nearest(games: dict[int, float], mean: float) -> int:
    return min(games, key=lambda number: abs(games[number] - mean))


def _meters_in(shape: Shape) -> Iterator[tuple[int | None, Meter]]:
    if isinstance(shape, Panel):
        yield from ((shape.seat, meter) for meter in shape.meters)
    elif isinstance(shape, Row | Stack):
        for part in shape.shapes:
            yield from _meters_in(part)
