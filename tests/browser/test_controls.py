"""Buttons, boxes and sliders under a real hand: double clicks, slow clicks, and clicks straight after typing."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from sample_games import eventually

import workbench as wb

MARKET = Path(__file__).parents[2] / "examples" / "market"


@pytest.fixture(scope="module")
def server(browser, start, tmp_path_factory):
    folder = shutil.copytree(MARKET, tmp_path_factory.mktemp("controls") / "market")
    server = start("serve", str(folder), "--share", "--host", "127.0.0.1", "--port", "0")
    server.link, server.own_link = (server.stdout.readline().strip() for _ in range(2))
    server.design = folder
    return server


@pytest.fixture
def editor(server, visit):
    address, token = server.own_link.split("?")
    page = visit(f"{address}voila/render/studio.ipynb?tab=edit&{token}")
    expect(page.locator("[data-card=Penny]")).to_be_visible()
    yield page.locator(".wb-editor")
    shutil.rmtree(server.design / ".unsaved", ignore_errors=True)


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def settle(page):
    expect(page.locator("[data-waiting]")).to_have_count(0)


def point_at(target):
    target.hover(force=True)
    return target.page.mouse


def double_click(target):
    """Python answers the first click before the second comes."""
    mouse = point_at(target)
    for count in (1, 2):
        mouse.down(click_count=count)
        mouse.up(click_count=count)
        settle(target.page)


def test_a_double_click_acts_once_but_steps_twice(editor):
    changes = editor.locator(".wb-changes li")
    editor.get_by_text("Add a clause", exact=True).click()
    clause = editor.locator(".wb-clause-menus i").inner_text()
    double_click(button(editor, "Add this clause"))
    expect(editor.get_by_label("Ability", exact=True)).to_have_value(f"on play: gain 1 coin; {clause}")
    double_click(button(editor, "Add card"))
    expect(changes).to_have_count(2)
    double_click(button(editor, "Undo"))
    expect(changes).to_have_count(0)

    # Clicks that the browser does not count as a pair, while the first is unanswered.
    button(editor, "Add card").evaluate("button => { button.click(); button.click() }")
    settle(editor.page)
    expect(changes).to_have_count(1)
    button(editor, "Add card").click()
    expect(changes).to_have_count(2)


def test_a_slider_dragged_away_and_back_leaves_the_balance_running(editor):
    slider, balance = editor.get_by_role("slider", name="Cost"), editor.locator(".wb-balance")
    slider.hover(position={"x": 4, "y": 15})
    editor.page.mouse.down()
    for across, changes in ((100, 1), (4, 0)):
        slider.hover(position={"x": across, "y": 15})
        expect(editor.locator(".wb-changes li")).to_have_count(changes)
    editor.page.mouse.up()
    expect(balance.locator(".wb-status")).to_contain_text("game")
    editor.locator("[data-card=Diva]").click()
    expect(slider).to_have_value("7")
    expect(balance.locator(".wb-status")).to_contain_text("game")


def test_the_first_click_after_typing_counts(editor, server):
    editor.get_by_label("Cost, typed").fill("3")
    editor.locator("[data-card=Diva]").click(delay=400)
    expect(editor.get_by_label("Name", exact=True)).to_have_value("Diva")
    button(editor, "Revert").click()
    expect(button(editor, "Save")).to_be_disabled()
    editor.get_by_label("Cost, typed").fill("6")
    button(editor, "Save").click(delay=400)
    eventually(lambda: wb.load(server.design)["Diva.cost"] == 6, 10)
    button(editor, "Undo").click()
    button(editor, "Save").click()
    eventually(lambda: wb.load(server.design)["Diva.cost"] == 7, 10)


def test_a_pasted_cell_with_several_lines_stays_one_cell(editor):
    button(editor, "Table").click()
    cell, below = editor.get_by_label("Penny: Ability"), editor.get_by_label("Gossip: Ability")
    before = below.input_value()
    cell.evaluate(
        """(field, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
        }""",
        '"on play: gain 2 coins;\r\non play: draw 1 card"\r\n',
    )
    expect(editor.locator(".wb-changes li")).to_have_count(1)
    expect(cell).to_have_value(re.compile("2 coins;.on play: draw"))
    expect(below).to_have_value(before)


def test_a_double_click_sends_one_suggestion(server, visit):
    page = visit(server.link)
    page.get_by_role("link", name="Play", exact=True).click()
    page.get_by_role("link", name="Sandbox").click()
    page.get_by_role("slider", name="Cost").fill("2")
    double_click(button(page, "Send as a suggestion"))
    assert len(wb.load(server.design).inbox().suggestions) == 1


def test_edits_are_offered_back_after_a_reload(editor, server):
    editor.get_by_role("slider", name="Cost").fill("5")
    eventually(
        lambda: any("→ 5" in path.read_text("utf-8") for path in server.design.glob(".unsaved/*.json"))
    )
    editor.page.reload()
    button(editor.locator(".wb-notice", has_text="cost 0 → 5"), "Restore them").click()
    expect(editor.locator(".wb-changes li")).to_have_text("Penny: cost 0 → 5")


def test_the_clause_menus_fit_a_phone(editor):
    editor.page.set_viewport_size({"width": 390, "height": 720})
    editor.get_by_text("Add a clause", exact=True).click()
    boxes = [
        each.bounding_box() for each in editor.locator(".wb-ability :is(select, input, button):visible").all()
    ]
    assert boxes and max(box["x"] + box["width"] for box in boxes) <= 390
