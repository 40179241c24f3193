"""`workbench new` and `workbench check`, and the helpers for a designer's tests."""

import json
import subprocess
import sys

import pytest
from sample_games import duel, write_duel

import workbench as wb
from workbench import testing
from workbench.cli import main


def outcome(design):
    results = design.change({"round_limit": 3}).simulate(3, engine="plain", progress=False).to_dict()
    return results["wins"], results["moves"]


def test_a_new_game_compiles_and_passes_its_own_tests(home):
    assert main(["new", "sky-duel"]) == 0
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd="sky-duel", capture_output=True, text=True
    )
    assert "3 passed" in run.stdout, run.stdout
    results = wb.load("sky-duel").simulate(400, engine="compiled", progress=False)
    assert repr(results).startswith("Sky Duel") and results.to_dict()["engine"] == "compiled"
    assert results.seats["win_rate"].between(0.35, 0.65).all()


@pytest.mark.parametrize("name", wb.bundled_games())
def test_a_copy_of_a_bundled_game_plays_the_same_from_its_own_files(home, name):
    main(["new", "mine", "--from", name])
    assert not any(
        "workbench.games" in path.read_text(encoding="utf-8") for path in (home / "mine").rglob("*.py")
    )
    copy = wb.load("mine")
    assert outcome(copy) == outcome(wb.load(name))
    assert copy.bots == [
        bot for bot in wb.load(name).bots if bot != "solved"
    ]  # another test may have solved it


def test_a_new_game_starts_from_the_designers_sheet(home):
    (home / "mine.tsv").write_text(
        "Title\tQty\tMana\tATK\tHP\tArtist\nOgre\t9\t2\t3\t4\tme\n", encoding="utf-8"
    )
    main(["new", "game", "--cards", "mine.tsv"])
    assert wb.load("game").cards.loc["Ogre", ["count", "cost", "attack", "health"]].tolist() == [9, 2, 3, 4]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["taken"], "not empty"),
        (["game", "--from", "chess"], "no game called"),
        (["game", "--cards", "bad.csv"], "bad.csv"),
    ],
)
def test_a_refused_new_game_leaves_nothing_behind(home, capsys, arguments, message):
    write_duel("taken")
    (home / "bad.csv").write_text("name,cost\nOgre,two\n", encoding="utf-8")
    before = sorted(home.rglob("*"))
    assert main(["new", *arguments]) == 2
    assert message in capsys.readouterr().err and sorted(home.rglob("*")) == before


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (
            "player.points += ",
            "player.points += 1 // 0 + ",
            ["ZeroDivisionError", "rules.py, line", "design.play(seed="],
        ),
        ("        yield Move(self.lock_in)\n", "", ["has no legal move", "Offer a pass"]),
        ("            self.finish()\n", "", ["20,000 moves in round 1", "begin_round()"]),
        (
            "            self.finish()\n",
            "            self.begin_round()\n",
            ["undecided after 100 rounds", "finish()"],
        ),
        (
            "class Duel(Game):",
            "import random\nclass Duel(Game):\n    def roll(self, sides):\n        return random.randint(1, 10**9)\n",
            ["same seed gave two different games", "return random.randint"],
        ),
    ],
    ids=["a crash", "no legal move", "an endless round", "no end", "unseeded chance"],
)
def test_check_explains_each_failure(capsys, old, new, told):
    write_duel("duel", old, new)
    assert main(["check", "duel"]) == 1
    said = capsys.readouterr().out
    assert [words for words in [*told, "FAILED"] if words not in said] == [] and "Traceback" not in said
    with pytest.raises(AssertionError, match=told[0]):
        testing.check("duel")


def test_check_passes_a_sound_game_and_notes_what_does_not_compile(capsys):
    write_duel(
        "duel",
        "        self.begin_round()\n",
        "        with open(__file__):\n            self.begin_round()\n",
    )
    assert main(["check", "duel", "--json"]) == 0
    checks = json.loads(capsys.readouterr().out)["checks"]
    assert [check["status"] for check in checks] == ["ok"] * 7 + ["note"] and "plain Python" in checks[-1][
        "detail"
    ]


def test_a_position_is_arranged_and_played():
    table = testing.arrange(duel())
    for player, cards in zip(table.game.players, (["Card9", "Card1"], ["Card4"]), strict=True):
        table.fill(player.hand, *cards)
    assert table.moves == ["Plan Card9", "Plan Card1", "Lock in"]
    table.play("Plan Card1", "Lock in", "Plan Card4", "Lock in")
    assert table.game.winner.seat == 1 and table.log[-1] == "Seat 1 plays Card4" and table.moves == []
    with pytest.raises(wb.InputError, match="no part of the game"):
        table.fill([], "Card1")


def test_dice_are_fixed():
    table = testing.arrange("pig")
    table.rolls(6, 5, 9)
    table.play("Roll", "Roll")
    assert "5" in table.log[-1] and "6" in table.log[-2]
    with pytest.raises(wb.InputError, match="cannot roll 9"):
        table.play("Roll")
