"""Buttons, boxes and sliders under a real hand: double clicks, slow clicks, and clicks straight after typing."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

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
    return page.locator(".wb-editor")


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
