"""The diversity of the metagame, as a target."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.agents import Agent
from workbench.kit.errors import InputError
from workbench.stats import Estimate
from workbench.studies.core.evidence import Evidence
from workbench.studies.core.runner import Runner
from workbench.studies.decks.archetypes import leaders_of
from workbench.studies.decks.contest import Build, Contest
from workbench.studies.decks.metagame import Metagame
from workbench.studies.decks.pairings import Pairings
from workbench.studies.decks.search import DeckSearch

DIVERSITY = "diversity"
LOW_DIVERSITY = 1.5
_SEARCH_GAMES, _ARCHETYPES, _MOST_DECKS = 10_000, 6, 8
_FEWEST_GAMES = 10


@dataclass
class _Field:
    builds: list[Build] = field(default_factory=list)
    bots: tuple[Agent, ...] = ()
    searched: list[DesignSnapshot] = field(default_factory=list)


def diversity_in_steps(
    runner: Runner, snapshot: DesignSnapshot, steps: Iterable[int], seed: int
) -> Iterator[tuple[Estimate, Evidence]]:
    """Trials on the runner's own deals play the decks found so far. On fresh deals, players first build anew."""
    contest, found = Contest(snapshot), runner.kept.setdefault(DIVERSITY, _Field())
    if snapshot not in found.searched and (seed != runner.seed or not found.searched):
        stage = runner.stage
        search = DeckSearch(Pairings(runner, contest, found.bots or runner.seated(snapshot)), _SEARCH_GAMES)
        search.run()
        builds = [*search.finalists(_ARCHETYPES), *found.builds]
        found.builds = list(dict.fromkeys(leaders_of(builds, _MOST_DECKS * len(contest.sides)).values()))
        found.bots = search.pairings.bots
        found.searched.append(snapshot)
        runner.begin(stage)
    known = [build for build in found.builds if (build.side, build.kind) in contest.rules]
    metagame = Metagame(Pairings(runner, contest, found.bots), known, seed)
    if not metagame.samples:
        raise InputError("None of the decks that were found is legal in this design.")
    for games in steps:
        metagame.fill(max(games // len(metagame.samples), _FEWEST_GAMES))
        yield metagame.diversity(), metagame.evidence(metagame.rows[0], metagame.columns[-1])
