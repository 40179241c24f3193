"""Every study, by the step of a designer's work in which a page offers it."""

from workbench.studies.cards.rank import Rank
from workbench.studies.comparing.compare import Compare
from workbench.studies.comparing.matchups import Matchups
from workbench.studies.comparing.sweep import Sweep
from workbench.studies.core.study import Study
from workbench.studies.decks.find_decks import FindDecks
from workbench.studies.diagnosis.diagnose import Diagnose
from workbench.studies.exploits.hunt import Hunt
from workbench.studies.pacing.feel import Feel
from workbench.studies.reporting.report import Report
from workbench.studies.secrets.secrets import Secrets
from workbench.studies.secrets.solve import Solve
from workbench.studies.secrets.trust import Trust
from workbench.studies.skill.how_to_win import HowToWin
from workbench.studies.skill.skill_curve import SkillCurve
from workbench.studies.tuning.tune import Tune

STEPS: dict[str, tuple[type[Study], ...]] = {
    "1. Find what is off": (Report, Diagnose),
    "2. Look closer": (Compare, Rank, Feel, Matchups, FindDecks, Hunt),
    "3. Fix it": (Tune, Sweep),
    "Skill and secrets": (SkillCurve, HowToWin, Solve, Secrets, Trust),
}
STUDIES = tuple(study for studies in STEPS.values() for study in studies)
