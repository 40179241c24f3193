"""The Questions tab and a saved report, in a real browser."""

import re

from playwright.sync_api import expect


def ask(page, question, games):
    page.get_by_role("tab", name="Questions").click()
    panel = page.locator(".wb-studies")
    panel.get_by_role("button", name=question, exact=True).click()
    expect(panel.get_by_role("button", name=question, exact=True)).to_have_attribute("aria-pressed", "true")
    panel.get_by_label("Games", exact=True).fill(games)
    return panel


def test_a_point_of_a_ranking_opens_its_replay(studio):
    page = studio("Questions", width=390)
    panel = ask(page, "Rank", "300")
    panel.get_by_label("Check with").select_option("")
    panel.get_by_role("button", name="Run").click()
    expect(panel.get_by_label("Findings")).to_contain_text(re.compile("worth (.* )?more together"))
    expect(panel.get_by_label("Findings")).to_contain_text("E is worth the most")
    point = panel.locator(".scatterlayer .point").first
    point.scroll_into_view_if_needed()
    box = point.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=50)
    expect(page.locator(".wb-stepper option:checked", has_text="2. ")).to_have_text("2. E")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_patch_is_applied_with_a_click_and_a_long_run_is_stopped_with_what_it_has(studio):
    page = studio("Questions")
    panel = ask(page, "Tune", "1000")
    panel.get_by_label("Measure").select_option("rounds")
    panel.get_by_label("At least").fill("8")
    panel.get_by_label("At most").fill("12")
    panel.get_by_label("Stat or setting").fill("starting_health")
    panel.get_by_label("By, or from:to").fill("10:20")
    panel.get_by_role("button", name="Run").click()
    panel.get_by_role("button", name="Apply: Best patch").click()
    page.get_by_role("tab", name="Edit").click()
    expect(page.locator(".wb-changes")).to_contain_text("starting_health")

    panel = ask(page, "Compare", "1000000")
    panel.get_by_role("button", name="Run").click()
    expect(panel.get_by_role("status")).to_contain_text(re.compile(r"\d\d,\d{3} games"))
    panel.get_by_role("button", name="Stop").click()
    expect(panel).to_contain_text("Stopped early.")
    expect(panel.get_by_label("Findings")).to_contain_text("Rounds down")


def test_a_saved_page_draws_its_figures_with_no_server(visit, design):
    page = visit(design.matchups(games=50).save("page.html").as_uri())
    expect(page.locator("#figures .main-svg").first).to_be_visible()
    expect(page.locator("li").first).to_contain_text("The best mix")


def test_a_small_game_is_solved_and_its_bot_joins_the_menus(studio):
    page = studio("Questions", "kuhn_poker", width=390)
    panel = page.locator(".wb-studies")
    panel.get_by_role("button", name="Solve", exact=True).click()
    expect(panel.get_by_label("Games", exact=True)).to_be_hidden()
    panel.get_by_role("button", name="Run").dblclick()
    expect(panel.get_by_label("Findings")).to_contain_text("-0.056 a game to Seat 0")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    panel.get_by_role("button", name="Feel", exact=True).click()
    expect(panel.get_by_label("Seat 0").locator("option", has_text="solved")).to_have_count(1)
    panel.get_by_role("button", name="Solve", exact=True).click()
    panel.get_by_role("table").get_by_role(
        "button", name="Replay: Seat 1, holding King; after Seat 0: Bet"
    ).click()
    expect(page.locator(".wb-stepper")).to_contain_text("Seat 1 draws King")


def test_a_drag_is_diagnosed_fixed_and_saved_as_a_version(studio):
    page = studio("Edit")
    panel = page.get_by_role("region", name="Diagnosis")
    page.locator(".wb-card").first.click()
    page.locator(".wb-inspector input[type=range]").nth(2).fill("4")
    expect(panel.get_by_role("row").first).to_contain_text("A")
    expect(panel.get_by_role("listitem").first).to_contain_text("Cause: A: attack 1 → 4.")
    panel.get_by_role("button", name="Replay: A's value", exact=True).click()
    expect(page.locator(".wb-stepper")).to_contain_text("plays A")
    page.get_by_role("tab", name="Edit").click()
    panel.get_by_role("button", name="Apply: Smallest fix").dblclick()
    expect(page.get_by_role("region", name="Unsaved changes")).to_contain_text("A: attack 1 → 4")
    panel.get_by_role("button", name="Save as a version").dblclick()
    expect(panel).to_contain_text("Saved as version v1.")
    expect(page.get_by_role("region", name="Unsaved changes")).to_contain_text("No unsaved changes")


def test_a_finding_leads_to_a_fix_and_a_version(studio):
    page = studio("Edit", "pig")
    page.get_by_label("Target", exact=True).last.fill("10")
    page.keyboard.press("Enter")
    panel = ask(page, "Feel", "1000")
    panel.get_by_role("button", name="Run").click()
    panel.get_by_role("button", name="Find a fix").first.click()
    expect(panel.get_by_role("button", name="Tune", exact=True)).to_have_attribute("aria-pressed", "true")
    expect(panel.get_by_label("At most")).to_have_value("52%")
    panel.get_by_role("button", name=re.compile("^Apply")).first.click()
    panel.get_by_label("Name for the new version").fill("Fairer")
    page.keyboard.press("Enter")
    expect(panel).to_contain_text("Saved as version Fairer.")


def test_a_found_deck_is_saved_with_a_click(studio):
    page = studio("Questions")
    panel = ask(page, "Best decks", "400")
    panel.get_by_label("Let learned play").uncheck()
    panel.get_by_role("button", name="Run").click()
    save = panel.locator("[data-deck]:enabled").first
    name = save.get_attribute("data-deck")
    save.dblclick()
    expect(panel.get_by_role("button", name=f"Save deck: {name}", exact=True)).to_have_text("Saved")
    page.get_by_role("tab", name="Decks").click()
    expect(page.locator(".wb-root:visible").last).to_contain_text(name)
