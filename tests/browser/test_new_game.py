"""From a sheet to a game of one's own, and a playtest link, in the browser alone."""

import re
from pathlib import Path

from playwright.sync_api import expect

import workbench as wb

SHEET = """\
Card,Copies,Gold,Might,Armour,Rules
Deckhand,8,1,1,2,
<b>Lookout</b>,4,2,2,2,Draw a card.
Bosun,4,4,4,4,
Parrot,4,1,1,1,On death: drw a card
"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def serve(start, folder):
    return start("serve", "--port", "0", folder=folder).stdout.readline().strip()


def test_a_sheet_becomes_a_game_that_a_playtester_plays(start, visit, home):
    Path("Sky Pirates.csv").write_text(SHEET, encoding="utf-8")
    page = visit(serve(start, home), width=390)
    button(page, "New game").click()
    page.reload()
    page.locator("[data-template=creature_duel]").click()
    page.get_by_label("Sheet file").set_input_files("Sky Pirates.csv")
    expect(page.locator(".wb-question")).to_contain_text("Nothing is made up")
    expect(button(page, "Create the game")).to_be_disabled()
    for field, heading in (("cost", "Gold"), ("attack", "Might"), ("health", "Armour")):
        page.get_by_label(f"Column for {field}").select_option(heading)
    expect(page.locator(".wb-new-game")).to_contain_text("that of 1 is only printed")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    button(page, "Create the game").dblclick()

    button(page, "Rules").click()
    page.locator(".wb-rulebook-pane .wb-rewording").click()
    expect(page.locator(".wb-changes")).to_contain_text("draw a card")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    button(page, "Save").click()
    expect(page.locator(".wb-changes")).not_to_contain_text("draw a card")
    assert [path.parent.name for path in home.glob("*/rulebook.txt")] == ["sky_pirates"]
    assert wb.load("sky_pirates").cards.loc["Bosun", ["count", "cost", "health"]].tolist() == [4, 4, 4]

    button(page, "Share").click()
    button(page, "Get a playtest link").dblclick()
    link = page.get_by_label("Playtest link").input_value()
    playtester = visit(re.sub(r"//[^:]+:", "//127.0.0.1:", link), width=390)
    playtester.get_by_role("link", name="Rules", exact=True).click()
    expect(playtester.locator("main")).to_contain_text("starting at 18")
    playtester.get_by_role("link", name="Cards", exact=True).click()
    expect(playtester.locator("main")).to_contain_text("<b>Lookout</b>")


def test_a_rulebook_is_edited_by_typing_by_menus_and_by_sliders(start, visit, home):
    design = wb.new("mine", "push_your_luck")
    address, token = serve(start, home).split("?")
    page = visit(f"{address}voila/render/studio.ipynb?design=mine&{token}")
    button(page, "Rules").click()
    box, status = page.get_by_label("Rulebook", exact=True), page.locator(".wb-rulebook-status")

    at = design.rulebook.index("30 actions")
    box.evaluate("(box, at) => (box.focus(), box.setSelectionRange(at, at))", at)
    page.keyboard.press("ArrowRight")
    page.get_by_label("Name of the slider").fill("most digs")
    button(page, "Make 30 a slider").click()
    page.get_by_role("slider", name="Most digs").fill("12")
    expect(box).to_have_value(re.compile(r"\{most digs: 12\}"))

    box.press("Control+End")
    page.keyboard.type("Action Rest: gain 1 Scor and stpo")
    expect(status).to_contain_text("'Scor'")
    page.reload()  # a text with a mistake is in no file, and must not be lost
    button(page, "Rules").click()
    for word in ("Score", "stop"):
        button(page, f"Use “{word}”").click()
    expect(status).to_contain_text("These rules are in play")

    menus = page.locator(".wb-rulebook-menus details").first
    menus.get_by_text("Add a step").click()
    menus.get_by_label("Phrase").select_option("gain {number} {counter}")
    button(page, "Add this step").click()
    expect(page.locator(".wb-changes")).to_contain_text("gain 2 Score")
    button(page, "Save").click()
    expect(page.locator(".wb-changes")).not_to_contain_text("gain 2 Score")
    saved = wb.load("mine")
    assert saved["most_digs"] == 12 and "Action Rest: gain 1 Score and stop; gain 2 Score" in saved.rulebook


def test_games_are_duplicated_renamed_and_archived(start, visit, home):
    wb.new("mine", "shedding")
    page = visit(serve(start, home))
    for tool, title in (("Duplicate Mine", "Yours"), ("Rename Yours", "Ours")):
        button(page, tool).click()
        page.get_by_label("Name", exact=True).first.fill(title)
        page.keyboard.press("Enter")
    button(page, "Archive Ours").click()
    expect(page.get_by_text("Archived (1)")).to_be_visible()
    page.reload()
    page.get_by_text("Archived (1)").click()
    button(page, "Restore yours").click()
    expect(button(page, "Rename Ours")).to_be_visible()

    button(page, "New game").click()
    expect(page.locator("[data-template=free_table]")).to_be_visible()
    page.go_back()
    expect(button(page, "Rename Ours")).to_be_visible()


def test_a_phrase_brings_the_decks_tab_and_undo_takes_it_away(start, visit, home):
    design = wb.new("mine", "creature_duel")
    address, token = serve(start, home).split("?")
    page = visit(f"{address}voila/render/studio.ipynb?design=mine&{token}")
    button(page, "Rules").click()
    page.get_by_label("Rulebook", exact=True).fill(
        design.rulebook.replace("with every card,", "with a deck list,")
    )
    page.get_by_role("tab", name="Decks").click()
    page.get_by_role("button", name="Use: Seat 0").click()
    for _ in range(2):
        button(page, "Undo").click()
    expect(page.get_by_role("tab", name="Decks")).to_have_count(0)

    page.set_viewport_size({"width": 390, "height": 800})
    for tab in ("Edit", "Play", "Balance", "Questions", "Versions", "Playtest", "Inbox", "Edit"):
        expect(page.get_by_role("tab", name=tab, exact=True)).to_have_attribute("aria-selected", "true")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        page.get_by_role("button", name="Next: ").click()
