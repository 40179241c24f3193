"""The widgets' Python side, driven by the messages that their pages send."""

import pytest
from page_requests import ask
from sample_games import duel, eventually, write_duel

from workbench import pages


def test_the_editor_and_the_design_stay_in_step(design):
    editor = design.edit()
    ask(editor, "set_cells", cells=[["A", "cost", 5]])
    ask(editor, "set_setting", name="upgrades", value=False)
    assert (design["A.cost"], design["upgrades"]) == (5, False)
    design["A.attack"] = 8
    assert editor.state["cards"]["chosen"]["values"]["attack"] == 8
    assert editor.state["changes"] == design.changes()


def test_every_setting_and_column_gets_a_control(design):
    state = design.edit().state
    assert [control["name"] for control in state["settings"]] == list(design.settings)
    assert [control["name"] for control in state["cards"]["columns"]] == ["name", *design.cards.columns]


def test_one_drag_is_one_undo(design):
    editor = design.edit()
    for gesture, value in [("first", 5), ("first", 6), ("second", 7), ("second", 8)]:
        ask(editor, "set_cells", cells=[["G", "cost", value]], gesture=gesture)
    design.undo()
    assert design["G.cost"] == 6
    design.undo()
    assert design["G.cost"] == 4


def test_a_pasted_block_is_all_or_nothing(design):
    reply = ask(design.edit(), "set_cells", cells=[["A", "cost", "3"], ["B", "cost", "x"]])
    assert "Row B, column cost" in reply["error"] and design.changes() == []


def test_the_editor_pages_and_searches_a_long_sheet(design):
    for number in range(100):
        design.add_card(f"Imp {number}")
    editor = design.edit()
    ask(editor, "browse", sheet="cards", search="imp 9", page=0)
    assert len(editor.state["cards"]["rows"]) == 11
    ask(editor, "add_card")
    cards = editor.state["cards"]
    assert (cards["search"], cards["page"], cards["chosen"]["values"]["name"]) == ("", 2, "New card")


def test_nothing_is_simulated_until_the_editor_is_shown(design):
    editor = design.edit()
    assert not editor._live._latest.is_running
    ask(editor, "shown", visible=True)
    assert eventually(lambda: editor.balance)["ticket"] == editor.state["ticket"]
    editor.close()
    eventually(lambda: not editor._live._latest.is_running)


@pytest.mark.parametrize(
    ("request_name", "args"), [("close", {}), ("_refresh", {}), ("select", {"card": 5}), ("select", {})]
)
def test_only_declared_requests_with_the_right_types_are_served(design, request_name, args):
    assert "The page" in ask(design.edit(), request_name, **args)["error"]


def test_a_stale_or_out_of_turn_click_is_refused(design):
    match = design.play(1, ["human", "steady"])
    stepper = match.stepper()
    assert "not open to you" in ask(stepper, "choose", pick=0, version=stepper.state["version"])["error"]
    match.finish()
    version = stepper.state["version"]
    assert "error" not in ask(stepper, "choose", pick=0, version=version)
    assert "moved on" in ask(stepper, "choose", pick=0, version=version)["error"]


def test_choosing_again_in_the_past_keeps_the_first_line_of_play(design):
    match = design.play(1, ["human", "steady"])
    match.finish()
    stepper, start = match.stepper(), len(match.log) - 1
    match.choose("Pass")
    first_line = match.log
    ask(stepper, "seek", position=start)
    ask(stepper, "choose", pick=0, version=stepper.state["version"])
    assert "Seat 0 plays" in match.log[-1]
    ask(stepper, "open_branch", number=0)
    match.finish()
    assert match.log == first_line


def test_a_dashboard_names_a_failing_rule_and_its_cause_without_its_source(monkeypatch, home):
    write_duel("duel", "self.shuffle(self.deck)", "self.shuffle(self.dekk)")
    monkeypatch.setenv(pages.DESIGNS_VARIABLE, '{"duel": "duel"}')
    _, editor, stepper, *_ = pages.studio().children
    ask(editor, "shown", visible=True)
    for message in (stepper.state["error"], eventually(lambda: editor.balance)["error"]):
        assert "rules.py, line" in message and "seed" in message and "no attribute 'dekk'" in message
        assert "self.shuffle" not in message


def test_a_designer_sees_the_failing_line():
    stepper = duel("self.shuffle(self.deck)", "self.shuffle(self.dekk)").play(1).stepper()
    assert "self.shuffle(self.dekk)" in stepper.state["error"]


def test_an_address_cannot_open_a_design_that_is_not_served(monkeypatch, home):
    monkeypatch.setenv("QUERY_STRING", f"design={write_duel(home / 'duel')}")
    (header,) = pages.studio().children
    assert "Choose from: auto_battler" in header.state["notice"]


def test_a_loaded_replay_differs_from_the_design_only_once_that_is_edited(design):
    stepper = design.play(1).stepper()
    stepper.upload("game.json", stepper.download())
    assert not stepper.state["design_edited"]
    design["G.cost"] = 1
    assert stepper.state["design_edited"]
