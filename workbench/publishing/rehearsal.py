"""Play a game from a site's own files, in a Python with no libraries, before a visitor has to."""

import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from workbench.designs.snapshot import DesignSnapshot
from workbench.kit.errors import InputError
from workbench.playtest.trial import trial_game

_SEED, _MOVES, _PATIENCE_SECONDS = 1, 40, 120
_PROGRAM = f"""
import json, pathlib, sys
sys.path.insert(0, "code")
from workbench.playtest import editions, trial
try:
    log = trial.trial_game(editions.read(pathlib.Path("design").resolve())[0], {_SEED}, {_MOVES})["log"]
except Exception as error:
    log = str(error)
pathlib.Path("log.json").write_text(json.dumps(log))
"""


def rehearse(snapshot: DesignSnapshot, code: bytes, design: Iterable[bytes]) -> None:
    with TemporaryDirectory() as scratch:
        for name, archive in [("code", code), *(("design", each) for each in design)]:
            zipfile.ZipFile(io.BytesIO(archive)).extractall(Path(scratch, name))
        wanted = trial_game(snapshot, _SEED, _MOVES)["log"]
        if wanted[-1]:
            raise InputError(f"The rules fail in a trial game, so mend them first. {wanted[-1]}")
        try:
            command = [sys.executable, "-I", "-S", "-B", "-c", _PROGRAM]
            subprocess.run(command, cwd=scratch, capture_output=True, check=True, timeout=_PATIENCE_SECONDS)
            found = json.loads(Path(scratch, "log.json").read_bytes())
        except subprocess.SubprocessError as error:
            found = (getattr(error, "stderr", None) or b"It took too long.").decode(errors="replace")[-500:]
    if isinstance(found, str) or found[-1]:
        raise InputError(
            f"{snapshot.title} does not run from a site, which has its rules, sheets and pictures but no other file "
            f"or library. Put what the rules need in those.\n{found if isinstance(found, str) else found[-1]}"
        )
    for here, there in zip_longest(wanted, found):
        if here != there:
            raise InputError(
                f"The same seed gives another game on the site: {there!r} in place of {here!r}. "
                "Run workbench check, which finds chance that does not come from the seed."
            )
