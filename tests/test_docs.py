"""The examples in the docs run."""

import re
from pathlib import Path

import workbench as wb
from workbench import testing
from workbench.analysis import conformance

ROOT = Path(__file__).parents[1]


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_readmes_example():
    names = {}
    exec(block("README.md", "python"), names)
    assert names["match"].round == 1


def test_the_example_game(home):
    (home / "rules.py").write_text(block("docs/writing-a-game.md", "python"), encoding="utf-8")
    (home / "cards.csv").write_text(block("docs/writing-a-game.md", "csv"), encoding="utf-8")
    design = wb.load(home)
    conformance.check(design._blueprint)
    assert design.simulate(50, progress=False).events.loc["won", "per_game"] == 4


def test_the_example_of_replacing_one_rule(home):
    text = (ROOT / "docs/writing-a-game.md").read_text(encoding="utf-8")
    (home / "rules.py").write_text(
        re.search(r"from workbench.games.summon.*?(?=```)", text, re.DOTALL)[0], encoding="utf-8"
    )
    game = testing.arrange(home).game
    assert game.stacked(2, 3) == 3 and testing.arrange("summon").game.stacked(2, 3) == 5
