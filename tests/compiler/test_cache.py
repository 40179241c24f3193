"""What is compiled is kept by content, and the cache can be shared, damaged or missing."""

import importlib
import json
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

import workbench as wb
from workbench.bots import available_bots
from workbench.compiler import fingerprint
from workbench.compiler.cache import COMPILED_PACKAGES
from workbench.compiler.codegen.module import translate
from workbench.compiler.codegen.program import Program
from workbench.compiler.fingerprint import Fingerprint
from workbench.compiler.layouts import Layouts
from workbench.compiler.runtime.event_counter import EventCounter
from workbench.designs.files import PACKAGE
from workbench.simulation import compilations

COIN = """
from workbench.kit import *

PRIZES = [1, 2]


def bonus(extra=0):
    return 10 + extra


class Tosser(Player):
    PLUS = 0
    points: int


class Coin(Game):
    players: list[Tosser]

    def setup(self):
        self.player.points = PRIZES[0] + bonus() + self.player.PLUS
        self.finish()

    def legal_moves(self):
        return []

    def payoff(self, player):
        return player.points
"""
COMMAND = [
    sys.executable,
    "-m",
    "workbench",
    "simulate",
    "coin",
    "--games",
    "9",
    "--engine",
    "compiled",
    "--json",
]


@pytest.fixture
def cache(home, monkeypatch):
    monkeypatch.setenv("WORKBENCH_CACHE", str(home / "cache"))
    (home / "coin").mkdir()
    (home / "coin/rules.py").write_text(COIN, encoding="utf-8")
    return home / "cache"


def run(*processes):
    for process in processes or [subprocess.Popen(COMMAND, stdout=subprocess.PIPE)]:
        result = json.loads(process.communicate()[0])
        assert (result["engine"], result["mean_payoffs"]) == ("compiled", [11, 0])


def files_in(cache):
    return {path.name: path.stat().st_ino for path in cache.iterdir()}


def test_several_processes_fill_it_at_once_and_later_ones_only_read_it_and_mend_it(cache):
    run(*[subprocess.Popen(COMMAND, stdout=subprocess.PIPE) for _ in range(3)])
    filled = files_in(cache)
    run()
    assert files_in(cache) == filled and len(filled) == 3  # the trial of the JIT, the assembly and its code

    whole = {path: path.read_bytes() for path in cache.iterdir()}
    damages = [lambda data: data[:20], lambda data: data[:200], lambda data: data[:-9] + b"\0" * 8 + b"!"]
    for path, damage in zip(sorted(whole, key=lambda path: len(whole[path])), damages, strict=True):
        path.write_bytes(damage(whole[path]))
    run()
    assert {path: path.read_bytes() for path in cache.iterdir()} == whole


def test_a_cache_that_cannot_be_written_only_costs_time(cache):
    cache.write_text("a file is in the way", encoding="utf-8")
    run()


def test_cards_counts_and_settings_never_recompile(design, monkeypatch):
    for bots in ("steady", "greedy"):
        design.simulate(1, bots=bots, engine="compiled", progress=False)
    monkeypatch.setattr(compilations.Compilation, "_translate", None)
    design.update({"G.cost": 0, "A.count": 400, "starting_health": 3, "upgrades": False})
    design.add_card("New", {"attack": 9})
    design.remove_card("B")
    for bots in ("steady", "random,greedy", "search:3"):
        assert (
            design.simulate(2, bots=bots, engine="compiled", progress=False).to_dict()["engine"] == "compiled"
        )


@pytest.mark.parametrize(
    "change",
    [
        "PRIZES[0] = 5",
        "PRIZES = [7]",
        "bonus.__defaults__ = (1,)",
        "bonus = lambda: 3",
        "Tosser.PLUS = 1",
        "Coin.at_round_limit = Coin.setup",
        "Coin.seats = 3",
    ],
)
def test_whatever_a_cell_can_rebind_changes_the_fingerprint(change):
    names = {"__name__": "cell"}
    exec(compile(COIN, "cell.py", "exec", dont_inherit=True), names)
    before = Fingerprint([names["Coin"]]).hash
    wb.load(names["Coin"]).simulate(3, engine="plain", progress=False)
    assert Fingerprint([names["Coin"]]).hash == before
    exec(change, names)
    assert Fingerprint([names["Coin"]]).hash != before


def test_an_edit_to_any_file_of_a_compiled_package_changes_the_fingerprint(design, home, monkeypatch):
    copy = shutil.copytree(PACKAGE, home / "copy", ignore=shutil.ignore_patterns("__pycache__", "static"))
    monkeypatch.setattr(fingerprint, "PACKAGE", copy)
    monkeypatch.setattr(fingerprint, "_package_hash", fingerprint._package_hash.__wrapped__)

    def hash_after_editing(path):
        path.write_bytes(path.read_bytes() + b"# edited\n")
        return Fingerprint([]).hash

    hashes = [Fingerprint([]).hash]
    assert hash_after_editing(copy / "cli/options.py") == hashes[0]
    for package in COMPILED_PACKAGES:
        paths = list((copy / package).rglob("*.py"))
        assert paths, f"there is no package called {package}"
        hashes += map(hash_after_editing, paths)
    assert len(set(hashes)) == len(hashes)


@pytest.mark.parametrize("name", ["kuhn_poker", "auto_battler", "summon"])
def test_only_the_compiled_packages_and_the_game_are_compiled_in(name, monkeypatch):
    snapshot, modules, routine = wb.load(name)._snapshot, set(), Program.routine
    monkeypatch.setattr(
        Program, "routine", lambda *given: modules.add(given[1].__module__) or routine(*given)
    )
    translate(Layouts(snapshot.rules, EventCounter), available_bots(snapshot))
    assert {module.split(".")[1] for module in modules} == {*COMPILED_PACKAGES, "games"}


def test_rules_that_call_another_part_of_the_workbench_are_not_compiled(cache, home):
    rules = COIN.replace("10 + extra", "10 + extra + 0 * count_of(1)")
    elsewhere = (
        "from workbench.studies.core.runner import in_steps\ncount_of = lambda games: sum(in_steps(games))\n"
    )
    (home / "coin/rules.py").write_text(elsewhere + rules, encoding="utf-8")
    results = wb.load("coin").simulate(3, engine="compiled", progress=False)
    assert results.to_dict()["engine"] == "plain" and "in_steps" in results.note


def test_a_file_edited_after_it_was_imported_is_not_compiled(cache, home, monkeypatch):
    (home / "imported_coin.py").write_text(COIN, encoding="utf-8")
    monkeypatch.syspath_prepend(home)
    design = wb.load(importlib.import_module("imported_coin").Coin)
    (home / "imported_coin.py").write_text(COIN.replace("10 +", "20 +"), encoding="utf-8")
    results = design.simulate(3, engine="compiled", progress=False)
    assert results.to_dict()["mean_payoffs"] == [11, 0] and "source of bonus" in results.note


def test_rules_in_a_notebook_cell_compile_and_follow_other_cells(cache):
    show = "r = design.simulate(9, engine='compiled').to_dict(); print(r['engine'], r['mean_payoffs'][0])"
    cells = [COIN, "import workbench as wb; design = wb.load(Coin)", show, "PRIZES[0] = 5", show]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, timeout=300).execute()
    printed = [
        output.text for cell in notebook.cells for output in cell.outputs if output.get("name") == "stdout"
    ]
    assert printed == ["compiled 11.0\n", "compiled 15.0\n"]
