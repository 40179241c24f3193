import re

from playwright.sync_api import expect


def test_a_short_game_is_played_to_its_end_by_clicking_stats(studio):
    page = studio("Edit", "battle_kittens", width=390)
    page.get_by_role("button", name="Settings", exact=True).click()
    page.get_by_role("slider", name="Round limit").fill("12")
    expect(page.locator(".wb-changes")).to_contain_text("round_limit: 100 → 12")

    page.get_by_role("button", name="Next: play a game").click()
    stepper = page.locator(".wb-stepper")
    stepper.get_by_label("Speed", exact=True).select_option("Instant")
    stepper.get_by_label("Seed", exact=True).fill("5")
    stepper.get_by_role("button", name="New game").click()
    expect(stepper.locator("option:checked", has_text="Seed 5")).to_have_count(1)

    ready = page.locator(".wb-stepper:not([data-waiting]) :is([data-deciding], .wb-log-end)")
    clicked = []
    while True:
        expect(ready).to_have_count(1)
        if page.locator(".wb-log-end").count():
            break
        expect(stepper.locator(".wb-open")).to_have_count(5)
        expect(
            stepper.locator("title", has_text=re.compile("Face-down card (rock|paper|scissors)"))
        ).to_have_count(1)
        position = stepper.get_attribute("data-position")
        stat = stepper.locator(".wb-open").nth(len(clicked) % 5)
        clicked.append(stat.locator("title").text_content().split(",")[0].lower())
        stat.click()
        expect(stepper).not_to_have_attribute("data-position", position)

    log = page.locator(".wb-log").inner_text()
    assert len(set(clicked)) > 1 and re.findall(r"Seat 0 picks (\w+)", log) == clicked
    assert "Time is up" in log
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_homie_is_chosen_from_a_menu_and_shows_on_the_card(studio):
    page = studio("Edit", "battle_kittens")
    page.locator("[data-card=Bean]").click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Bean")
    page.get_by_role("combobox", name="Homie", exact=True).select_option("Waffles")
    expect(page.locator(".wb-portrait svg").first).to_have_attribute(
        "aria-label", re.compile("Homie Waffles")
    )
