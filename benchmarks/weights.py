"""`python tasks.py weights [GAME ...]` trains the bundled games' bots again, and replaces their files in data/.

A seed and a number of games always give the same weights, so the files change only with the games or the learner.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import workbench as wb

GAMES = {
    "auto_battler": 113_492,
    "battle_kittens": 129_429,
    "exilecon": 104_470,
    "kuhn_poker": 4_000_000,
    "leduc_poker": 5_000_000,
    "pig": 100_000,
    "siege": 524_132,
    "summon": 60_201,
    "tic_tac_toe": 1_803_611,
}
_FILE = "learned.weights"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["WORKBENCH_HOME"] = home
        for name in sys.argv[1:] or GAMES:
            print(wb.load(name).train(GAMES[name], fresh=True))
            shutil.copy(Path(home, "designs", name, _FILE), Path(__file__).parents[1] / "data" / name / _FILE)
