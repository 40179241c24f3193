"""Every study, in the order in which a page offers them."""

from workbench.studies.compare import Compare
from workbench.studies.study import Study

STUDIES: tuple[type[Study], ...] = (Compare,)
