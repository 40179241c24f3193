"""The compiled lane gives Python's answer, or refuses with the line and a cure."""

from pathlib import Path

import pytest
from lanes import FIRST_LINE, LIMIT, read_snippets, run_on_both_lanes
from programs import disagreements, program
from sample_games import duel

SNIPPETS = {
    title: code
    for path in sorted(Path(__file__).with_name("snippets").glob("*.txt"))
    for title, code in read_snippets(path).items()
}
REFUSED = {
    "a StrEnum in a str field": "Convert it",
    "a bool in an int field": "Convert it",
    "a float as an index": "int(...)",
    "a float as text": "announce()",
    "a generator that reads its own variable": "a variable of its own",
    "a list spread over a call": "Unpack it first",
    "a named tuple in a tuple field": "Convert it",
    "a padded number": "announce()",
    "a recursive generator": "Return a list",
    "a set of floats summed": "sum(sorted(...))",
    "a whole number from a mixed list as a count": "int(...)",
    "a wrong percent format in the log": "f-string",
    "an IntEnum in an int field": "Convert it",
    "an int in a float field": "Convert it",
    "groupby": "Counter",
    "hypot": "math.sqrt",
    "local functions that call each other": "methods",
    "print": "self.announce",
    "sets sorted by inclusion": "key=len",
    "the commonest by a set": "sorted(...)",
    "the order of a set": "sorted(...)",
    "the random module": "self.roll",
    "the type of the larger number": "Convert it",
    "the types in a mixed constant": "Convert it",
    "the types in a mixed list": "Convert it",
    "too few values for format in the log": "f-string",
    "try": "Test first",
}
NEED_PYTHON = {
    "a power that may be negative",
    "zero to a negative power",
    "a large number beside a float",
    "a large number compared with a float",
}


@pytest.mark.parametrize("title", SNIPPETS)
def test_a_snippet(title):
    outcome = run_on_both_lanes(SNIPPETS[title])
    if title in REFUSED:
        assert REFUSED[title] in outcome.refusal.text and outcome.refusal.place.line >= FIRST_LINE
    else:
        assert outcome.refusal is None and disagreements(outcome) == []
        assert (LIMIT in outcome.compiled) == (title in NEED_PYTHON)


@pytest.mark.parametrize("seed", range(20))
def test_a_generated_program(seed):
    outcome = run_on_both_lanes(program(seed), optimised=seed == 0)
    assert outcome.refusal is None and disagreements(outcome) == [], program(seed)


def test_a_whole_game_of_everyday_python_is_searched_alike_on_both_lanes():
    """Searching copies and collects the heap, and asking for advice packs a position from Python."""
    design = duel(
        "from workbench.kit import *",
        """from workbench.kit import *
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
@dataclass
class Streak:
    name: str
    powers: list[int] = field(default_factory=list)
class Memory(Record):
    seen: Counter[str] = Counter()
    by_power: defaultdict[int, list[str]] = defaultdict(list)
    recent: deque[Streak] = deque(maxlen=2)
def bonus(memory, card):
    name = card.name.upper() + str(card.power)
    memory.seen[name] += 1
    memory.by_power[card.power].append(name)
    memory.recent.append(Streak(name, [card.power]))
    gold = 9
    for cost in filter(lambda each: each <= gold, [card.power, 5, 5]):
        gold -= cost
    return gold + memory.seen[name] + memory.recent[0].name.endswith("3") + len(memory.by_power[2])
""",
        "player.points += self.table[-1].card.power",
        "player.points += bonus(self.memory, self.table[-1].card)",
        "    def setup(self):\n",
        "    memory: Memory\n\n    def setup(self):\n        self.memory = Memory()\n",
    )
    plain, compiled = (
        design.simulate(10, bots="search:20", engine=engine, workers=1, progress=False).to_dict()
        for engine in ("plain", "compiled")
    )
    assert compiled["engine"] == "compiled", compiled["note"]
    assert (plain["mean_payoffs"], plain["wins"]) == (compiled["mean_payoffs"], compiled["wins"])
