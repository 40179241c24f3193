import re

import pytest
from playwright.sync_api import expect

import workbench as wb

# The Shrine Maiden starts on B3, two squares from the Commander, with nothing but Kappas to draw.
CLOSE_QUARTERS = {
    "first_class": "Shrine Maiden",
    "River.tiles": ".B.....\n.......\n.A.~=~~\n...~.T.",
    "Hallowed Ground.cards": "20 Kappa",
    "most_copies": 20,
}


@pytest.fixture(scope="module")
def link(browser, start, tmp_path_factory):
    folder = wb.load("summon").change(CLOSE_QUARTERS).save(tmp_path_factory.mktemp("designs") / "close")
    link = start("serve", str(folder), "--port", "0").stdout.readline().strip()
    return link.replace("?", "voila/render/studio.ipynb?tab=Play&")


def play(visit, link, **options):
    page = visit(link, **options)
    expect(page.locator("[data-deciding]")).to_have_count(1)
    return page


def square(page, name):
    return page.locator(f".wb-map :is([data-key='square.{name}'], [data-also='square.{name}'])")


def ranges(page):
    return page.locator("[data-range]:visible").evaluate_all("all => all.map(each => each.dataset.range)")


def logged(page, line):
    expect(page.locator(".wb-log")).to_contain_text(line)
    expect(page.locator(".wb-stepper:not([data-waiting]) [data-deciding]")).to_have_count(1)


def test_a_turn_is_played_by_clicking(link, visit):
    page = play(visit, link, width=390)
    assert ranges(page) == []

    square(page, "B1").click()  # an enemy can be read, but not moved
    assert ranges(page) == ["move", "attack", "ability"]
    expect(page.locator(".wb-shown", has_text="boon")).to_be_visible()

    page.locator(".wb-board [data-key]", has_text=re.compile("^Kappa")).first.click()
    assert ranges(page) == ["cast"]
    square(page, "D3").click()
    logged(page, "Kappa appears on D3")

    square(page, "B3").click()
    square(page, "C2").click()
    expect(page.locator(".wb-move")).to_have_text(
        ["Use the ability of Shrine Maiden on C2", "Move Shrine Maiden to C2"]
    )
    page.get_by_role("button", name="Move Shrine Maiden to C2").click()
    logged(page, "Shrine Maiden moves from B3 to C2")

    square(page, "C2").click()
    assert ranges(page) == ["attack", "ability"]
    square(page, "B1").click()
    expect(page.locator(".wb-move")).to_have_text(
        ["Attack Commander with Shrine Maiden", "Use the ability of Shrine Maiden on B1"]
    )
    page.get_by_role("button", name="Attack Commander").click()
    logged(page, "Shrine Maiden hits Commander for 1")
    expect(square(page, "B1")).to_contain_text("defence 13")

    page.get_by_role("button", name="End the turn").click()
    logged(page, "Round 2")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize(("motion", "animation"), [("no-preference", "wb-grow"), ("reduce", "none")])
def test_a_summons_is_animated_unless_motion_is_reduced(link, visit, motion, animation):
    page = play(visit, link, reduced_motion=motion)
    page.locator(".wb-board [data-key]", has_text=re.compile("^Kappa")).first.click()
    square(page, "A3").press("Enter")
    logged(page, "Kappa appears on A3")
    expect(page.locator(".wb-arriving").first).to_have_css("animation-name", animation)
