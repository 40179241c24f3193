import re

from playwright.sync_api import expect


def click(page, title):
    page.locator(".wb-open").filter(has=page.locator("title", has_text=re.compile(title))).first.click()


def test_a_turn_is_planned_by_clicking_partly_taken_back_and_locked_in(studio):
    page = studio("Play", "siege", width=390)
    stepper, board, log = page.locator(".wb-stepper"), page.locator(".wb-board"), page.locator(".wb-log")
    stepper.get_by_label("Speed", exact=True).select_option("Instant")
    stepper.get_by_label("Seed", exact=True).fill("58")
    stepper.get_by_role("button", name="New game").click()
    expect(stepper.locator("option:checked", has_text="Seed 58")).to_have_count(1)

    def decide(*titles, left):
        expect(page.locator(".wb-stepper:not([data-waiting]) [data-deciding]")).to_have_count(1)
        position = stepper.get_attribute("data-position")
        for title in titles:
            click(page, title)
        expect(stepper).not_to_have_attribute("data-position", position)
        expect(board).to_contain_text(f"with {left} left to spend")

    decide("^Raider", "Lane 2", left=2)
    decide("^Zealot", "Lane 1", left=0)
    decide(r"Zealot \(planned\)", left=2)
    decide("^Skirmisher", "Lane 3", left=1)
    decide("^Zealot", "Bid a card", left=1)
    assert "Defender: " not in log.inner_text().replace("Defender: Lock in", "")
    stepper.get_by_role("button", name="Lock in").click()

    expect(log).to_contain_text("Round 2")
    told = log.inner_text()
    assert "Attacker bids Zealot, worth 2" in told and "advantage" in told
    assert re.findall(r"Attacker plays (\w+)", told) == ["Raider", "Skirmisher"]
    assert re.findall(r"The attack in lane (\d)", told) == ["2", "3"]
    expect(
        board.locator("title", has_text=re.compile(r"^Attacker, .*Presence \d+, Morale -?\d"))
    ).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
