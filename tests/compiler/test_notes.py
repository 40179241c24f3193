"""Rules outside the subset run plain, with a note that gives the line and what to use there."""

import json

import pytest
from sample_games import RULES, duel, write_duel

import workbench as wb
from workbench.cli import main

LINE = "player.lucky = 1000 + self.roll(900)"
NUMBER = RULES[: RULES.index(LINE)].count("\n") + 1
PREAMBLE = "from workbench.kit import *"
HELPERS = "; import random, collections; SEEN = []; Plain = type('Plain', (), {})"


def with_line(line):
    folder = write_duel("duel", LINE, line)
    rules = folder / "rules.py"
    rules.write_text(
        rules.read_text(encoding="utf-8").replace(PREAMBLE, PREAMBLE + HELPERS), encoding="utf-8"
    )
    return str(folder)


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("player.lucky = random.randint(1, 6)", "self.roll(sides)"),
        ("print(end='')", "self.announce"),
        ("player.nickname = 3", "`nickname: int`"),
        ("player.lucky = 2.5", "float is stored where int is declared"),
        ("player.lucky = None", "`int | None`"),
        ("SEEN.append(1)", "field of the game"),
        ("thing = Plain()", "a dataclass or a NamedTuple"),
        ("counts = collections.ChainMap()", "Write it as a loop"),
        ("player.lucky = [number for number in {1, 2}][0]", "sorted(...)"),
        ("self.phase = f'Dealing to {player}'", "announce()"),
        ("player.lucky = self.deck[0].card.name.swapcase()", "These are compiled: capitalize, count"),
        ("import math", "top of the file"),
    ],
)
def test_the_note_names_the_line_and_the_cure(line, cure, capsys):
    assert main(["simulate", with_line(line), "--games", "5", "--engine", "compiled", "--json"]) == 0
    printed = capsys.readouterr()
    result = json.loads(printed.out)
    assert (result["engine"], result["games"]) == ("plain", 5)
    assert f"rules.py, line {NUMBER}, in setup\n    {line}" in printed.err and cure in printed.err
    assert printed.err.strip() == result["note"] and len(printed.err.splitlines()) == 3


@pytest.mark.parametrize("base", ["Piece", "Enum", "NamedTuple"])
@pytest.mark.parametrize("method", ["__bool__", "__iadd__"])
def test_a_special_method_is_never_silently_ignored(base, method):
    member, made = ("ONE = 1", "Odd.ONE") if base == "Enum" else ("one: int", "Odd(1)")
    odd = "from enum import Enum\nfrom typing import NamedTuple\n"
    odd += f"class Odd({base}):\n    {member}\n    def {method}(*_): return False\n"
    rules = write_duel("duel", LINE, f"odd = {made}") / "rules.py"
    rules.write_text(rules.read_text(encoding="utf-8") + odd, encoding="utf-8")
    assert f"Odd defines {method}" in wb.load("duel").simulate(1, engine="compiled", progress=False).note


def test_a_bot_that_cannot_be_compiled_slows_only_its_own_games():
    bot = "def chatty(self, moves):\n        print(end='')\n        return moves[0]\n\n    bots = (chatty,)"
    design = duel("def payoff(", f"{bot}\n\n    def payoff(")
    slow, fast = (
        design.simulate(5, bots=bot, engine="compiled", progress=False) for bot in ("chatty", "random")
    )
    assert slow.to_dict()["engine"] == "plain" and "in chatty" in slow.note
    assert fast.to_dict()["engine"] == "compiled" and fast.note == ""
