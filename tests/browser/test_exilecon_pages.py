from playwright.sync_api import expect


def at_once(page):
    page.get_by_label("Speed").select_option("Instant")
    return page


def decide(page, control):
    position = page.locator(".wb-stepper").get_attribute("data-position")
    control.click()
    expect(page.locator(".wb-stepper")).not_to_have_attribute("data-position", position)
    expect(page.locator(".wb-stepper:not([data-waiting]) [data-deciding]")).to_have_count(1)


def card(page, name):
    return page.locator(".wb-open").filter(has=page.locator("title", has_text=name)).first


def test_a_battle_is_won_by_clicking_and_the_run_survives_closing_the_page(studio):
    page = at_once(studio("Play", "exilecon", width=390))
    board = page.locator(".wb-board")
    decide(page, card(page, "Bloated Sailor"))
    decide(page, card(page, "Sailcloth Tunic"))
    expect(board).to_contain_text("1 symbol short against Bloated Sailor")
    decide(page, card(page, "Driftwood Club"))
    expect(board).to_contain_text("This beats Bloated Sailor")
    decide(page, page.get_by_role("button", name="Fight", exact=True))
    decide(page, page.locator(".wb-open").last)
    expect(board).to_contain_text("1 of 2 holes punched")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    log, context, link = page.locator(".wb-log li").all_text_contents(), page.context, page.url
    page.close()
    page = context.new_page()
    page.goto(link)
    at_once(page)
    expect(page.locator(".wb-log li")).to_have_text(log)
    decide(page, page.get_by_role("button", name="Equip the best loadout"))

    with page.expect_download() as download:
        page.get_by_role("button", name="Save game").click()
    page.get_by_role("button", name="New game").click()
    expect(page.locator(".wb-heading")).to_contain_text("Round 1")
    page.get_by_label("Resume game from a file").set_input_files(download.value.path())
    expect(page.locator(".wb-heading")).to_contain_text("Round 2")


def test_a_kept_game_that_cannot_be_read_is_reported_and_a_new_one_can_be_played(studio):
    page = studio("Play", "exilecon")
    page.evaluate("localStorage.setItem('playtest-workbench game exilecon', '{\"format\": 99}')")
    page.reload()
    at_once(page)
    expect(page.locator(".wb-stepper").get_by_role("alert")).to_contain_text("from a newer workbench")
    decide(page, card(page, "Driftwood Club"))


def test_the_armoury_shows_the_shortfall_the_split_and_the_best_loadout(studio):
    page = studio("Armoury", "exilecon")
    answer = page.locator(".wb-tool-answer")
    page.get_by_label("Monster", exact=True).select_option("Rust Beetle")
    expect(answer).to_contain_text("Your attack lacks 1 physical.")
    expect(answer).to_contain_text("The closest loadout")
    page.get_by_label("Pack", exact=True).select_option("Boarding Axe")
    expect(answer).to_contain_text("The best loadout")
    page.get_by_role("button", name="Remove Boarding Axe").click()
    expect(answer).to_contain_text("The closest loadout")
    page.get_by_label("Right ring", exact=True).select_option("Garnet Ring")
    expect(answer).not_to_contain_text("short against")
    expect(answer).to_contain_text("Jewellery gives 1 physical and 1 fire to attack")
    page.get_by_role("tab", name="Edit").click()
    expect(page.locator("[data-measure='Monsters slain, mean'] .wb-now b")).not_to_have_text("…")
