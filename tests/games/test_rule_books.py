"""Each game's page lists the methods that a designer may override."""

import re
from pathlib import Path

import pytest

import workbench as wb
from workbench.kit import AbilityGame
from workbench.kit.vocabulary import vocabulary_of

PAGES = Path(__file__).parents[2] / "docs/games"
GAMES = ["exilecon", "siege", "summon"]


def rules_of(name):
    return wb.load(name, original=True)._blueprint.rules


@pytest.mark.parametrize("name", GAMES)
def test_the_page_lists_every_public_method_under_the_file_that_holds_it(name):
    rules = rules_of(name)
    phrases = {word.method for words in vocabulary_of(rules).values() for word in words}
    files = {}
    for layer in rules.__mro__:
        for method, member in vars(layer).items():
            is_rule = callable(member) or isinstance(member, property)
            if is_rule and method[0] != "_" and method not in phrases and not hasattr(AbilityGame, method):
                file = layer.__module__.partition(f"{name}.")[2].replace(".", "/") + ".py"
                files.setdefault(method, set()).add(file)

    section = (PAGES / f"{name}.md").read_text(encoding="utf-8").partition("## In the code")[2]
    rows = [re.findall("`(.*?)`", line) for line in section.splitlines() if line.startswith("|")]
    listed = {word: set(row) for row in rows for word in row if not word.endswith(".py")}
    assert set(listed) == set(files)
    assert [method for method, row in listed.items() if not row & files[method]] == []
