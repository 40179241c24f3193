"""Laying out a card, and a closer look at the board."""

import pytest
from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_part_is_dragged_resized_aligned_undone_and_kept(studio):
    page = studio("Layout")
    button(page, "Classic").dblclick()
    button(page, "+ Text").click()
    page.get_by_label("Words in front").fill("Proof <i>")
    page.keyboard.press("Enter")
    handle, x, width = (
        page.locator(".wb-handle[aria-pressed=true]"),
        page.get_by_label("X", exact=True),
        page.get_by_label("Width"),
    )
    stage = page.locator(".wb-stage").bounding_box()

    def drag(thing, percent):
        box = thing.bounding_box()
        start = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(start[0] + stage["width"] * percent / 100, start[1], steps=6)
        page.mouse.up()

    drag(handle, -10)
    assert float(x.input_value()) == pytest.approx(15, abs=1.3)
    drag(handle.locator("[data-grip=e]"), -25)
    assert float(width.input_value()) == pytest.approx(25, abs=1.3)
    button(page, "Left").click()
    expect(x).to_have_value("4.8")
    button(page, "Undo").click(click_count=3)
    expect(x).to_have_value("25")
    expect(width).to_have_value("50")

    page.reload()
    expect(page.locator(".wb-stage text", has_text="Proof <i>")).to_be_visible()
    page.set_viewport_size({"width": 390, "height": 900})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.get_by_role("tab", name="Edit").click()
    expect(page.locator("[data-card=G] text", has_text="Proof")).to_be_visible()


def test_a_card_enlarges_and_a_pile_opens(studio):
    page = studio("Play")
    page.locator(".wb-board .wb-face").last.hover(force=True)
    expect(page.locator(".wb-close-up svg").first).to_be_visible()
    page.mouse.move(0, 0)
    expect(page.locator(".wb-close-up")).to_be_hidden()

    page.locator(".wb-stepper").locator(".wb-seat-menus select").first.select_option("random")
    button(page, "New game").click()
    button(page, "End").click()
    page.locator(".wb-opener").first.click()
    expect(page.locator(".wb-pile-cards svg").first).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".wb-pile")).to_be_hidden()


def test_a_tap_enlarges_a_card_and_opens_a_pile(studio):
    page = studio("Play", width=390, height=800, has_touch=True, is_mobile=True)
    page.locator(".wb-stepper").locator(".wb-seat-menus select").first.select_option("random")
    button(page, "New game").tap()
    button(page, "End").tap()
    page.locator(".wb-opener").first.tap()
    expect(page.locator(".wb-pile-cards svg").first).to_be_visible()
    button(page, "Close").tap()
    expect(page.locator(".wb-pile")).to_be_hidden()

    page.locator(".wb-board .wb-face:not([data-pile] *)").last.tap(force=True)
    page.locator(".wb-close-up").tap()
    expect(page.locator(".wb-close-up")).to_be_hidden()
