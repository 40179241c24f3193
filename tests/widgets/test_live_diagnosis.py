import time

import pytest
from orchard import orchard
from page_requests import ask

from workbench.widgets.editor import Editor


@pytest.fixture
def editor():
    design, watched = orchard(), []
    editor = Editor(design._history, watch=lambda *game: watched.append(game))
    editor.design, editor.watched, editor._diagnosis.live.games = design, watched, 1600
    ask(editor, "shown", visible=True)
    yield editor
    editor.close()


def finished(editor):
    deadline = time.monotonic() + 120
    while (editor.diagnosis.get("ticket"), editor.diagnosis.get("stage")) != (
        editor.state["diagnosis_ticket"],
        "",
    ):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return editor.diagnosis


def test_only_the_last_of_a_drag_is_diagnosed_and_an_old_fix_is_not_applied(editor):
    editor.design["Apple.fruit"] = 4
    old = finished(editor)
    assert old["patches"] and old["values"][0][:2] == ["Apple", True]
    for fruit in (5, 6, 2):
        editor.design["Apple.fruit"] = fruit
    editor.design["rot"] = 3
    ask(editor, "apply_fix", ticket=old["ticket"])
    assert editor.design["Apple.years"] == 2 and not editor.watched
    assert finished(editor)["findings"][0][1].endswith("Cause: rot: 0 → 3.")


def test_it_goes_on_after_the_page_was_hidden_and_says_when_a_design_cannot_be_played(editor):
    editor.design["paint"] = 1
    ask(editor, "shown", visible=False)
    ask(editor, "shown", visible=True)
    assert finished(editor)["is_sound"]
    editor.design["crashes_at"] = 3
    assert finished(editor)["findings"][0][1].startswith("The rules crash.")
    ask(editor, "replay", key="Crash")
    assert "frost" in str(editor.watched[0][0].error)
