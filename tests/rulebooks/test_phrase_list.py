"""Every example in docs/phrases.md is understood, and plays."""

import re
from pathlib import Path

import pytest
from rulebooks import design_in

from workbench.designs.errors import RuleError

_TEXT = (Path(__file__).parents[2] / "docs" / "phrases.md").read_text(encoding="utf-8")
_FRAMES = {
    "Steps": "{}",
    "Cards": "reveal {}",
    "Players": "{} gains 1 Gold",
    "Numbers": "set your Gold to {}",
    "Conditions": "if {}, gain 1 Gold",
}
EXAMPLES = [
    _FRAMES[section.partition("\n")[0]].format(example)
    for section in _TEXT.split("\n## ")[1:]
    for example in re.findall(r"`([^`]+)`", section)
]


def rules_with(step):
    is_of_round = "turn" in step and ("takes a turn" in step or "take turns" in step)
    outside = is_of_round or re.search(r"take (an|up to 2|any number of) action|as you like", step)
    return (
        "Set-up: shuffle the Deck; deal 3 cards to each player; deal 2 cards to each Table; deal 2 cards to the Market\n"
        "  you become the Dealer\n"
        + (f"{'Round' if is_of_round else 'Turn'}: {step}\n" if outside else "")
        + f"Action Build: choose a card on any Table; {'do nothing' if outside else step}\n"
        'Action Sell: you are out of the round; each friend uses its "on death"\n'
        "End: after 3 rounds\nWinner: the most Gold\n"
    )


def test_there_are_examples_of_each_part():
    assert len(EXAMPLES) > 190


@pytest.mark.parametrize("step", EXAMPLES)
def test_an_example_is_understood_and_plays(step, tmp_path):
    design = design_in(tmp_path, rules_with(step))
    try:
        results = design.simulate(4, bots="random", engine="plain", workers=1, progress=False)
    except RuleError as error:  # a loop may wait for a card that has gone
        assert "until it is" in step and "for ever" in str(error)
    else:
        assert len(results.games) == 4
