"""Each game's page lists the methods that a designer may override, and an override reaches every case."""

import inspect
import re
from collections import Counter
from pathlib import Path

import pytest

import workbench as wb
from workbench import testing
from workbench.kit import AbilityGame
from workbench.kit.vocabulary import vocabulary_of

PAGES = Path(__file__).parents[2] / "docs/games"
GAMES = sorted(page.stem for page in PAGES.glob("*.md"))


def rules_of(name):
    return wb.load(name, original=True)._snapshot.rules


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


@pytest.mark.parametrize("name", ["auto_battler", "siege"])
def test_no_part_of_a_game_overrides_another(name):
    parts = [part for part in rules_of(name).__mro__ if part.__module__.startswith("workbench.games")]
    methods = Counter(
        method for part in parts for method, member in vars(part).items() if inspect.isfunction(member)
    )
    del methods["__init__"]  # the kit gives every record one
    assert [method for method, times in methods.items() if times > 1] == []


def variant(home, name, method):
    """A bundled game with one method replaced, as a designer would write it."""
    game = rules_of(name).__name__
    source = f"from workbench.games.{name} import {game}\n\n\nclass Variant({game}):\n    {method}\n"
    (home / "rules.py").write_text(source, encoding="utf-8")
    return wb.load(home)


@pytest.mark.parametrize("ability", ["", "on death: draw 1 card"])
@pytest.mark.parametrize(
    "method",
    [
        "def attack_of(self, minion): return super().attack_of(minion) + 5",
        "def hit(self, side, minion, target, damage): super().hit(side, minion, target, damage + 5)",
    ],
)
def test_a_strike_can_be_changed_with_or_without_abilities(home, method, ability):
    table = testing.arrange(variant(home, "auto_battler", method), {"A.cost": 0, "G.ability": ability})
    table.fill(table.game.player.hand, "A")
    table.play("Play A at the right end", "Pass", "Pass")
    assert table.game.players[1].health == 20 - 6


@pytest.mark.parametrize("label", ["Cast Rally", "Cast Blessing on Necromancer"])
def test_one_method_casts_spells_with_a_target_and_without(home, label):
    method = "def cast(self, copy, aim): self.player.mana += 7; super().cast(copy, aim)"
    table = testing.arrange(variant(home, "summon", method), {"Rally.ability": "on cast: draw 1 card"})
    table.fill(table.game.player.hand, "Rally", "Blessing")
    assert table.play(label).game.player.mana == 3 + 7 - 1


@pytest.mark.parametrize(
    ("name", "method", "event"),
    [
        ("battle_kittens", "def must_duel(self, picker, other): return False", "duel"),
        ("exilecon", "def can_craft(self, craft, item): return False", "crafted"),
        ("exilecon", "def wear_order(self, monster, loadout): return []", "worn"),
        ("siege", "def target_of(self, unit, lane): return None", "razed"),
        ("summon", "def step_cost(self, ground, travel): return 99", "moved"),
    ],
)
def test_overriding_one_method_takes_a_rule_out_of_the_game(home, name, method, event):
    def events(design):
        short = design.change({"round_limit": 6})
        return short.simulate(3, engine="plain", workers=1, progress=False).events.index

    assert event in events(wb.load(name)) and event not in events(variant(home, name, method))
