"""A failure stays with its own design, and the terminal says how to meet it again."""

import io
import re
import sys

import pytest
from page_requests import ask
from playtesters import Playtester
from sample_games import eventually, write_duel

import workbench as wb
from workbench import pages
from workbench.playtest import standby
from workbench.simulation.dispatch import Plan
from workbench.widgets.editor import Editor
from workbench.widgets.playtest.guest import Shared
from workbench.widgets.playtest.lobby import Lobby

PAYOFF = "    def payoff(self, player):"


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(sys, "__stderr__", printed := io.StringIO())
    return printed


def replay_line(terminal):
    return re.findall(r"Replay it with (.*)\.\n", terminal.getvalue())[-1]


@pytest.mark.parametrize("damage", ["store", "faces"])
def test_a_damaged_design_leaves_the_home_page_and_the_other_games_alone(home, terminal, damage):
    player = Playtester("pig").start("friend")
    faces = "    @staticmethod\n    def card_face(card):\n        return 1 // 0\n\n" * (damage == "faces")
    store = write_duel("duel", PAYOFF, faces + PAYOFF) / "playtests/playtests.sqlite"
    if damage == "store":
        store.parent.mkdir()
        store.write_bytes(b"not a database" * 100)
    player.lobby.close()
    player.lobby = Lobby([Shared(name, wb.load(name)._history) for name in ("duel", "pig")])
    page = player.go(game="")
    assert [(game["title"], "trouble" in game) for game in page["games"]] == [("Duel", True), ("Pig", False)]
    assert [game["secret"] for game in page["yours"]] == [player.secret]
    assert ("playtests.sqlite" if damage == "store" else "ZeroDivisionError") in terminal.getvalue()
    notice = player.go("play" if damage == "store" else "cards", game="duel")
    assert notice["page"] == "notice" and "rules" in notice["tabs"]


@pytest.mark.parametrize("page", ["sandbox", "dashboard"])
@pytest.mark.parametrize("crashes", ["edited", "saved"])
def test_the_printed_line_replays_a_crash_from_the_saved_design(terminal, page, crashes):
    test = "==" if crashes == "edited" else "!="
    write_duel("duel", "        self.begin_round()", f"        assert not self.cards[0].power {test} 7")
    if page == "sandbox":
        (player := Playtester("duel")).go("sandbox")
        editor = player.lobby._sandbox
    else:
        editor = Editor(wb.load("duel")._history, for_visitors=True)
    editor._live.plan = Plan(workers=1, engine="plain")
    if crashes == "edited":
        ask(editor, "set_cells", cells=[["Card1", "power", 7]], gesture=None)
    ask(editor, "shown", visible=True)
    told = eventually(lambda: editor.balance.get("error"))
    assert ("rules.py, line" in told) == (page == "dashboard")
    editor.close()
    assert ("change({'Card1.power': 7})" in replay_line(terminal)) == (crashes == "edited")
    with pytest.raises(wb.RuleError, match="AssertionError"):
        eval(replay_line(terminal), {"design": wb.load("duel")}).finish()


def test_a_failure_at_a_table_points_to_the_stored_game(terminal):
    write_duel("duel", PAYOFF, f"    def prompt(self):\n        return 1 // 0\n\n{PAYOFF}")
    Playtester("duel").start("random")
    assert replay_line(terminal) == "design.inbox().replay(1)"


def test_a_design_that_was_mended_while_the_page_waited_is_shared(home, monkeypatch, terminal):
    monkeypatch.setenv(pages.DESIGNS_VARIABLE, '{"game": "duel"}')
    monkeypatch.setenv(standby.FOLDER_VARIABLE, str(home / "copies"))
    write_duel("duel", "class Duel(", "class Duel((")
    (player := Playtester("pig")).lobby.close()
    player.lobby = pages.playtest().children[0]
    assert player.go()["page"] == "notice" and "not shared until" in terminal.getvalue()
    write_duel("duel")
    assert player.go()["title"] == "Duel"
