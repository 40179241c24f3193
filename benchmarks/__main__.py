"""`python tasks.py bench`, or `python tasks.py bench lanes peers` for some of it. Prints a Markdown table."""

import argparse
import os
import platform
import tempfile

from benchmarks import (
    best_play,
    browser,
    decks,
    diagnosis,
    endurance,
    lanes,
    learning,
    notebooks,
    peers,
    printing,
    publishing,
    questions,
    ranking,
    resources,
    rulebooks,
    sharing,
    sheets,
    strength,
)

GROUPS = {
    "lanes": lanes.measure,
    "peers": peers.measure,
    "resources": resources.measure,
    "endurance": endurance.measure,
    "browser": browser.measure,
    "questions": questions.measure,
    "ranking": ranking.measure,
    "diagnosis": diagnosis.measure,
    "fixes": diagnosis.measure_fixes,
    "decks": decks.measure,
    "rulebooks": rulebooks.measure,
    "printing": printing.measure,
    "templates": rulebooks.measure_templates,
    "notebooks": notebooks.measure,
    "sheets": sheets.measure,
    "sharing": sharing.measure,
    "publishing": publishing.measure,
    "strength": strength.measure,
    "training": learning.measure_training,
    "learning": learning.measure,
    "solving": best_play.measure_solving,
    "bluffing": best_play.measure_bluffing,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    chosen = parser.parse_args().groups or list(GROUPS)
    if unknown := set(chosen) - set(GROUPS):
        parser.error(f"there is no group called {min(unknown)}. Choose from {', '.join(GROUPS)}.")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Measure | Measured | Result | Target | |\n| --- | --- | --- | --- | --- |")
    for group in chosen:
        with tempfile.TemporaryDirectory() as empty:
            os.environ["WORKBENCH_HOME"] = (
                empty  # a saved copy or trained bot must not stand in for a bundled one
            )
            for row in GROUPS[group]():
                print(row, flush=True)


main()
