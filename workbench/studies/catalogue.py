"""Every study, in the order in which a page offers them."""

from workbench.studies.compare import Compare
from workbench.studies.feel import Feel
from workbench.studies.hunt import Hunt
from workbench.studies.matchups import Matchups
from workbench.studies.rank import Rank
from workbench.studies.report import Report
from workbench.studies.study import Study
from workbench.studies.sweep import Sweep
from workbench.studies.tune import Tune

STUDIES: tuple[type[Study], ...] = (Report, Compare, Rank, Feel, Matchups, Sweep, Tune, Hunt)
