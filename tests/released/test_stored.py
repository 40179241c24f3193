"""What a release stored opens, whole. Each folder in stored/ is a working folder as make_stored.py left it."""

import json
import shutil
from pathlib import Path

import pytest
from playtesters import Playtester

import workbench as wb
from workbench.servers import sharing


@pytest.fixture(
    autouse=True, params=sorted(Path(__file__).with_name("stored").iterdir()), ids=lambda path: path.name
)
def stored(request, home):
    shutil.copytree(request.param, home, dirs_exist_ok=True)
    yield
    Playtester.send_home()


def logs_in(folder):
    logs = json.loads(Path("logs.json").read_text(encoding="utf-8"))
    return [(path, logs[path.as_posix()]) for path in sorted(Path(folder).iterdir())]


def test_a_design_keeps_its_settings_targets_workbook_and_mapping():
    design = wb.load("race")
    assert (design["goal"], design.targets) == (9, {"wins_0": (0.4, None)})
    assert design.cards[["speed", "Memo"]].to_dict("index") == {
        "007": {"speed": 2, "Memo": "Café"},
        "Hare": {"speed": 5, "Memo": ""},
    }


def test_its_versions_are_listed_compared_and_restored():
    design = wb.load("race")
    assert design.version == "second" and design.versions["note"].to_dict() == {
        "first": "As drawn up",
        "second": "",
    }
    assert {"goal: 12 -> 9", "Hare: speed 6 -> 5"} <= {*design.patch_notes("first")}
    design.restore("first")
    assert (design.version, design["Hare.speed"]) == ("first", 6)


def test_a_copy_of_a_bundled_game_keeps_its_cards_decks_and_maps():
    design = wb.load("summon")
    assert (design["most_mana"], design["Zombie.attack"], design.deck("Restless Dead")["Zombie"]) == (7, 4, 2)
    assert design.save_map("Ford", "a.png").read_bytes() == design.save_map("River", "b.png").read_bytes()


def test_saved_games_resume_and_go_on():
    for path, log in logs_in("games"):
        match = wb.load(path.stem, original=True).resume(path)
        assert match.log[: len(log)] == log
        match.step()
        assert len(match.log) > len(log)


def test_replays_show_to_their_end_and_can_be_forked():
    for path, log in logs_in("replays"):
        match = wb.load_replay(path)
        assert "image/svg" in match.finish()._repr_html_() and match.log == log
        assert match.fork(wb.load(path.stem, original=True).change({"round_limit": 1})).log == log


def test_the_inbox_has_every_game_and_word():
    design = wb.load("race")
    inbox = design.inbox()
    assert inbox.games[["version", "players"]].to_numpy().tolist() == [["second", "Ann, random (bot)"]]
    assert inbox.comments[["card", "text"]].to_numpy().tolist() == [["", "Why? 猫"], ["Hare", "=Too fast"]]
    assert inbox.ratings[["stars", "text"]].to_numpy().tolist() == [[4, "Brisk"]]
    assert inbox.replay(1).over and not inbox.replay(comment=1).over
    inbox.apply(1)
    assert design["Hare.speed"] == 4


def test_a_table_left_in_mid_plan_goes_on_behind_the_same_link():
    assert sharing._token(is_new=False) in Path(sharing.LINK_FILE).read_text(encoding="utf-8")
    bo = Playtester("siege", "Bo", "b" * 32)
    (game,) = bo.go()["yours"]
    assert any(label.startswith("Take back") for label in bo.sit(game["secret"]).labels)
    assert "error" not in bo.move("Lock")


def test_a_save_that_was_cut_short_is_undone():
    assert "King,1,50" in Path("interrupted/cards.csv").read_text(encoding="utf-8")
    assert wb.load("interrupted")["King.rank"] == 3
