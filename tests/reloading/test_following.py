"""A design follows its files, and the notebook cells that hold its rules."""

import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from sample_games import CARDS, RULES, eventually, hand_size, rewrite, write_duel
from traitlets.config import Config

import workbench as wb


@pytest.fixture
def folder(home):
    return write_duel(home / "duel")


def test_a_saved_sheet_or_rules_file_is_taken_in(folder):
    design = wb.load(folder)
    rewrite(folder / "cards.csv", "Card2,2", "Card2,7")
    rewrite(folder / "rules.py", "range(3)", "range(2)")
    assert (design["Card2.power"], hand_size(design), design.changes()) == (7, 2, [])


def test_open_widgets_follow_without_being_asked(folder):
    design = wb.load(folder)
    match = design.play(0, ["human", "random"])
    match.finish()
    match.choose(match.moves[0])
    editor, stepper = design.edit(), match.stepper()
    ticket = editor.state["ticket"]
    rewrite(folder / "rules.py", '"Plan {token}"', '"Plan {token}" + ""')
    eventually(lambda: editor.state["ticket"] > ticket and len(stepper.state["branches"]) == 2)
    assert "Plan" in stepper.state["log"][-1][2] and not stepper.state["design_edited"]


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("rules.py", "def setup(self):", "def setup(self:", "SyntaxError"),
        ("rules.py", "self.shuffle(self.deck)", "self.shufle(self.deck)", "shufle"),
        ("rules.py", "player.points += ", "player.points += nothing + ", "nothing"),
        ("rules.py", "    power: int", "    might: int", "might"),
        ("cards.csv", "Card2,2", "Card2,X", "'X' is not a number"),
    ],
)
def test_a_broken_edit_shows_its_error_and_the_last_good_design_runs(folder, capsys, file, old, new, message):
    design = wb.load(folder)
    editor, before = design.edit(), design.simulate(20, engine="plain", progress=False).to_dict()["wins"]
    rewrite(folder / file, old, new)
    assert design.simulate(20, engine="plain", progress=False).to_dict()["wins"] == before
    assert message in capsys.readouterr().err and message in editor.news["trouble"]
    rewrite(folder / file, new, old)
    assert design["Card2.power"] == 2 and editor.news["trouble"] == ""


def test_unsaved_edits_stay_on_top_of_a_reload(folder):
    design = wb.load(folder)
    design.update({"Card1.power": 9, "Card3.name": "Three", "round_limit": 7})
    design.remove_card("Card4")
    design.add_card("Mine", {"power": 1, "suit": "sun"})
    rewrite(folder / "cards.csv", "Card3,3,sun\n", "Card3,8,sun\nTheirs,2,sun\n")
    rewrite(folder / "rules.py", "    suit: str", "    speed: int = column('', default=4)\n    suit: str")
    assert [design[key] for key in ("Card1.power", "Three.power", "Theirs.power", "Mine.speed")] == [
        9,
        8,
        2,
        4,
    ]
    assert design["round_limit"] == 7 and "Card4" not in design.cards.index


@pytest.mark.parametrize(("keep", "power"), [("mine", 5), ("files", 7)])
def test_a_clash_asks_and_loses_neither(folder, keep, power):
    design = wb.load(folder)
    editor = design.edit()
    design.update({"Card2.power": 5, "Card1.power": 0})
    rewrite(folder / "cards.csv", "Card2,2", "Card2,7")
    assert design["Card2.power"] == 5
    assert editor.news["clashes"] == ["Card2: power is 5 here, and 7 in the file"]
    with pytest.raises(wb.InputError, match="Choose which to keep"):
        design.save()
    assert wb.load(folder)["Card2.power"] == 7
    design.settle(keep)
    assert (design["Card2.power"], design["Card1.power"], editor.news["clashes"]) == (power, 0, [])
    if keep == "files":
        design.undo()
    assert wb.load(design.save())["Card2.power"] == 5


def test_removing_a_card_that_the_other_side_changed_is_a_clash(folder):
    design = wb.load(folder)
    design.remove_card("Card1")
    design["Card2.power"] = 9
    rewrite(folder / "cards.csv", "Card1,1,sun\nCard2,2,moon\n", "Card1,6,sun\n")
    assert (
        "Card1" not in design.cards.index and design["Card2.power"] == 9 and len(design._history.clashes) == 2
    )
    design.settle("files")
    assert design["Card1.power"] == 6 and "Card2" not in design.cards.index


def test_an_edit_that_new_rules_have_no_place_for_is_told(folder):
    design = wb.load(folder)
    editor = design.edit()
    design["Card2.power"] = 9
    rewrite(folder / "cards.csv", "Card9,9", "Card9,8")
    rewrite(folder / "rules.py", "high=9", "high=8")
    assert design["Card2.power"] == 2 and "Card2: power = 9" in editor.news["notes"][0]


def test_a_sheet_given_by_path_is_followed(home):
    (home / "mine.csv").write_text("name,count,cost,attack,health\nOgre,20,1,2,3\n", encoding="utf-8")
    design = wb.load("auto_battler", cards="mine.csv")
    design["Ogre.cost"] = 2
    rewrite(home / "mine.csv", "1,2,3", "1,6,3")
    assert (design["Ogre.cost"], design["Ogre.attack"]) == (2, 6)


def test_rules_in_several_files_are_followed_and_reach_other_processes(folder):
    (folder / "parts").mkdir()
    (folder / "parts/sizes.py").write_text("HAND = 3\n", encoding="utf-8")
    (folder / "helpers.py").write_text(
        "from .parts import sizes\n\ndef hand():\n    return sizes.HAND\n", encoding="utf-8"
    )
    rewrite(folder / "rules.py", "class Row(", "import helpers\n\n\nclass Row(")
    rewrite(folder / "rules.py", "range(3)", "range(helpers.hand())")
    design = wb.load(folder)
    rewrite(folder / "parts/sizes.py", "3", "1")
    assert hand_size(design) == hand_size(wb.load(design.save("copy"))) == 1
    editor = design.edit()
    editor.shown(True)  # the live balance plays in worker processes
    assert "error" not in eventually(lambda: editor.balance)
    editor.close()


def test_one_rule_of_a_bundled_game_is_replaced_without_copying_the_rest(home):
    (home / "rules.py").write_text(
        "from workbench.games.auto_battler import AutoBattler\n\n\nclass Short(AutoBattler):\n"
        "    def at_round_limit(self):\n        self.finish(self.players[1])\n",
        encoding="utf-8",
    )
    design = wb.load(home).change({"round_limit": 1})
    assert design.simulate(5, engine="plain", progress=False).to_dict()["wins"] == [0, 5]


@pytest.fixture
def notebook(home):
    main = sys.modules["__main__"]
    (home / "cards.csv").write_text(CARDS, encoding="utf-8")
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"hist_file": ":memory:"}}))

    def run(cell):
        shell.run_cell(cell, store_history=True)
        return shell.user_ns

    run("import workbench as wb")
    yield run
    InteractiveShell.clear_instance()
    sys.modules["__main__"] = main


CELL = RULES.replace("range(3)", "range(hand())") + "\n\ndef hand():\n    return 3\n"
LOAD = "design = wb.load(Duel, cards='cards.csv')"


def test_running_the_cell_again_moves_the_open_editor(notebook):
    notebook(CELL)
    design = notebook(LOAD)["design"]
    design["Card1.power"] = 8
    editor = design.edit()
    notebook(
        CELL.replace("return 3", "return 2").replace(
            "    suit: str", "    speed: int = column('', default=4)\n    suit: str"
        )
    )
    assert "speed" in [column["name"] for column in editor.state["cards"]["columns"]]
    assert (hand_size(design), design["Card1.power"]) == (2, 8)
    ticket = editor.state["ticket"]
    notebook("def hand():\n    return 1")
    assert hand_size(design) == 1 and editor.state["ticket"] > ticket


def test_a_cell_that_also_loads_its_rules_keeps_to_one_design(notebook):
    editor = notebook(f"{CELL}\n{LOAD}")["design"].edit()
    notebook(f"{CELL}\n{LOAD}")["design"]["Card1.power"] = 8
    assert editor.state["changes"] == ["Card1: power 1 → 8"]


@pytest.mark.parametrize(
    "broken",
    [
        CELL.replace("class Token(Piece):\n    card: Row", "class Token(Piece):\n    pass"),
        CELL.replace("class Duel(Game)", "1 / 0\nclass Duel(Game)"),
        "def hand():\n    return 1 / 0",
    ],
    ids=["a class that it uses", "the cell fails midway", "a helper in another cell"],
)
def test_a_broken_cell_leaves_the_last_good_rules_running(notebook, broken):
    notebook(CELL)
    design = notebook(LOAD)["design"]
    editor = design.edit()
    notebook(broken)
    notebook("unrelated = 1")
    assert editor.news["trouble"] and hand_size(design) == 3
    assert len(design.simulate(5, engine="plain", workers=1, progress=False)) == 5
    notebook(CELL.replace("return 3", "return 2"))
    assert not editor.news["trouble"] and hand_size(design) == 2


def test_rules_from_cells_are_saved_as_a_file_that_stands_alone(notebook, home):
    notebook("token = secret = 'not part of the rules'\nSIZES = {}\nSIZES['hand'] = 2")
    notebook(CELL.replace("return 3", "return SIZES['hand']"))
    design = notebook(LOAD)["design"]
    folder = design.save("mine")
    assert hand_size(wb.load(folder)) == 2 and "secret =" not in (folder / "rules.py").read_text(
        encoding="utf-8"
    )
    notebook("def hand():\n    return 1")
    assert hand_size(wb.load(design.save())) == 1
    (folder / "rules.py").write_text("# my own work\n", encoding="utf-8")
    with pytest.raises(wb.InputError, match="holds other rules"):
        design.save()


def test_a_watcher_that_fails_does_not_stop_other_designs_from_being_followed(caplog):
    failing, sound = (wb.load(write_duel(name)) for name in ("failing", "sound"))
    stop, editor = failing._history.watch(lambda: 1 // 0), sound.edit()
    rewrite(failing.folder / "cards.csv", "Card1,1", "Card1,7")
    eventually(lambda: "could not be reloaded" in caplog.text)
    stop()
    rewrite(sound.folder / "cards.csv", "Card1,1", "Card1,7")
    eventually(lambda: editor.state["cards"]["chosen"]["values"]["power"] == 7)


@pytest.mark.parametrize("cell", [CELL.replace("roll(900)", "roll(90)"), "def hand():\n    return 2"])
def test_a_rule_changed_in_a_cell_is_an_unsaved_change(notebook, cell):
    notebook(CELL)
    design = notebook(LOAD)["design"]
    design.save()
    editor = design.edit()
    notebook(CELL)
    assert not editor.state["edited"]
    notebook(cell)
    assert editor.state["edited"] and editor.state["changes"] == design.changes() == [
        "The rules have changed"
    ]
    notebook(CELL)
    assert design.changes() == []
    notebook(cell)
    design.save()
    assert not editor.state["edited"] and design.changes() == []


def test_a_notebook_run_again_can_take_up_its_earlier_save(notebook):
    notebook(CELL)
    first = notebook(LOAD)["design"]
    first["Card1.power"] = 8
    folder = first.save()
    design = notebook("design = wb.load(Duel)")["design"]
    design["Card2.power"] = 9
    with pytest.raises(wb.InputError, match=r"earlier save.*Revert"):
        design.save()
    design.revert()
    assert (design["Card1.power"], design["Card2.power"]) == (8, 2)
    design.undo()
    design.save()
    assert [wb.load(folder)[key] for key in ("Card1.power", "Card2.power")] == [8, 9]
