"""Train the bot `learned` from a notebook or a script, and show how it goes."""

import sys
from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING, Any

from workbench.bots import Lineup
from workbench.bots.learned.weights import Record
from workbench.designs.snapshot import DesignSnapshot
from workbench.learning import preparing, reporting
from workbench.learning.training import Training
from workbench.simulation.dispatch import Plan
from workbench.solving.preparing import needs_solving, solved_design
from workbench.solving.work import Work

if TYPE_CHECKING:
    import pandas as pd


def prepare(
    snapshot: DesignSnapshot,
    lineup: Lineup,
    plan: Plan | None = None,
    progress: bool = True,
    resumes: bool = False,
) -> None:
    """If a lineup names `learned` before it is ready, train it. If it names `solved`, solve the design."""
    if needs_solving(snapshot, lineup):
        _solve(snapshot, plan or Plan(), progress)
    for training in preparing.needed_trainings(snapshot, lineup, resumes, plan=plan or Plan()):
        if progress and training.budget.is_assessed:
            print("Training the bot learned first. design.train() trains it further.", file=sys.stderr)
        run(training, progress)
        if training.interrupted:
            raise KeyboardInterrupt


def _solve(snapshot: DesignSnapshot, plan: Plan, progress: bool) -> None:
    from tqdm.auto import tqdm

    with tqdm(
        leave=False, delay=0.5, bar_format="{desc} {elapsed}", disable=None if progress else True
    ) as bar:

        def advance(stage: str) -> None:
            bar.set_description_str(f"Solving it first. {stage}", refresh=False)
            bar.update()

        solved_design(snapshot, Work(plan, on_progress=advance))


def run(training: Training, progress: bool) -> None:
    from tqdm.auto import tqdm

    show_curve, shown, told = _curve_display(training.snapshot), training.start, 0
    form = "{desc} {bar} {elapsed}"
    with tqdm(total=1.0, leave=False, delay=0.5, bar_format=form, disable=None if progress else True) as bar:

        def advance(training: Training) -> None:
            nonlocal shown, told
            bar.set_description_str(f"{training.stage}: {training.games:,} games", refresh=False)
            bar.update(max(training.share_done - bar.n, 0))
            for note in training.notes[told:] if progress else ():
                bar.write(note, file=sys.stderr)
            told, weights = len(training.notes), training.weights
            if progress and weights and training.budget.is_assessed:
                if weights.record.curve != (shown.record.curve if shown else ()):
                    show_curve(weights.record)
                shown = weights

        training.on_progress = advance
        training.run()
        show_curve(None)


def _curve_display(snapshot: DesignSnapshot) -> Callable[[Record | None], None]:
    """In a notebook it redraws a picture, which None removes. Elsewhere it prints a line for each point."""
    from tqdm.auto import tqdm

    handle: Any = None

    def show(record: Record | None) -> None:
        nonlocal handle
        if "ipykernel" in sys.modules and (record or handle):
            from IPython import display

            picture = {"text/html": reporting.curve_svg(snapshot, record) if record else ""}
            if handle:
                handle.update(picture, raw=True)
            else:
                handle = display.display(picture, raw=True, display_id=True)  # type: ignore[no-untyped-call]
        elif record and record.curve:
            point, name = record.curve[-1], reporting.strength_name(snapshot, record)
            tqdm.write(
                f"{point.games:>11,} games. {name}: {reporting.strength_text(snapshot, point)}", sys.stderr
            )

    return show


class TrainingResult:
    """What one call of `Design.train` did, and how well the bot now plays."""

    def __init__(self, training: Training) -> None:
        self._training, weights = training, training.weights or training.start
        self._record = weights.record if weights else Record()
        self.games, self.seconds = training.games, training.seconds
        """Of this call. The seconds leave out compiling and measuring."""
        self.interrupted = training.interrupted
        self.notes = list(training.notes)

    @property
    def beats(self) -> dict[str, float]:
        """Its share of wins against each other bot. In a solo game, the share of deals on which it does better."""
        return {name: interval[0] for name, interval in self._record.beats.items()}

    @property
    def table(self) -> "pd.DataFrame":
        """`beats`, with 95% intervals."""
        import pandas as pd

        rows = pd.DataFrame.from_dict(self._record.beats, "index", columns=["win_rate", "low", "high"])
        return rows.rename_axis("against")

    @property
    def curve(self) -> "pd.DataFrame":
        """Its strength after each number of games, over all of its training."""
        import pandas as pd

        rows = {point.games: point.strength for point in self._record.curve}
        return pd.DataFrame.from_dict(rows, "index", columns=["value", "low", "high"]).rename_axis("games")

    def to_dict(self) -> dict[str, Any]:
        """What `workbench train --json` prints."""
        return {
            "design": self._training.snapshot.name,
            "seed": self._training.seed,
            "games": self.games,
            "seconds": self.seconds,
            "beats": self.beats,
            "total_games": self._record.games,
            "is_best": self._record.is_best,
            "stopped_improving": self._record.stopped_improving,
            "engine": self._training.engine,
            "interrupted": self.interrupted,
            "notes": self.notes,
        }

    def __repr__(self) -> str:
        snapshot, stopped = self._training.snapshot, " (stopped early)" * self.interrupted
        width = max(map(len, self._record.beats), default=0)
        return "\n".join(
            [
                f"{snapshot.title}: learned played {self.games:,} games in {self.seconds:.0f} s{stopped}.",
                reporting.standing(snapshot, self._record),
                *(
                    f"  Beats {name:<{width}}  {value:>6.1%}   {low:.1%} to {high:.1%}"
                    for name, (value, low, high) in self._record.beats.items()
                ),
            ]
        )

    def _repr_html_(self) -> str:
        return f"<pre>{escape(repr(self))}</pre>{reporting.curve_svg(self._training.snapshot, self._record)}"
