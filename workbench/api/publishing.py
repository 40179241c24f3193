"""Publishing from a notebook, a script or the command line."""

import sys
from pathlib import Path

from workbench.api.training import prepare
from workbench.bots.learned.agents import LEARNED
from workbench.designs.history import DesignHistory
from workbench.publishing import publish as sites

_USUAL_SIZE = 10_000_000


def publish(
    history: DesignHistory, path: str | Path | None, runtime: str | Path | None, progress: bool
) -> Path:
    target = Path(path or sites.file_name(history.current)).expanduser().resolve()
    sites.check_target(target)
    contents = sites.built(
        history,
        None if runtime is None else Path(runtime),
        lambda snapshot: prepare(snapshot, LEARNED, progress=progress, resumes=True),
        lambda stage: progress and print(f"{stage}…", file=sys.stderr),
    )
    sites.write(contents, target)
    if progress and (size := sum(map(len, contents.values()))) > _USUAL_SIZE:
        print(
            f"The site is {size / 1e6:.0f} MB, which is slow on a phone. Fewer pictures would help.",
            file=sys.stderr,
        )
    return target
