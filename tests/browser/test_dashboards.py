import re

import pytest
from playwright.sync_api import expect

import workbench as wb


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator("[data-waiting]")).to_have_count(0)


def mean_rounds(page, column):
    figure = f"document.querySelector(`[data-measure='Mean rounds'] .wb-{column} b`)"
    return page.wait_for_function(f"parseFloat({figure}?.textContent)").json_value()


def drag(page, slider, share):
    box = slider.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 3, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * share, box["y"] + box["height"] / 2, steps=12)
    page.mouse.up()


def test_dragging_a_slider_moves_the_figures_and_never_shows_the_old_ones(studio):
    page = studio("Edit")
    assert mean_rounds(page, "now") > 10
    press(page, "Settings")
    slider = page.get_by_role("slider", name="Starting health")
    at_once = slider.evaluate(
        """slider => { slider.value = 50; slider.dispatchEvent(new Event("input"));
           slider.dispatchEvent(new Event("change"));
           return document.querySelector("[data-measure='Mean rounds'] .wb-now b").textContent }"""
    )
    assert at_once == "…"
    press(page, "Undo")
    drag(page, slider, 0)
    expect(page.locator(".wb-changes li")).to_have_text(["starting_health: 20 → 1"])
    assert mean_rounds(page, "now") < 7 < 10 < mean_rounds(page, "saved")
    press(page, "Undo")
    expect(slider).to_have_value("20")
    expect(page.locator(".wb-changes")).to_contain_text("No unsaved changes")


def test_cards_are_edited_in_the_gallery_and_the_table_then_saved(studio, bundled_server):
    page = studio("Edit")
    page.locator("[data-card=G]").click()
    expect(page.locator(".wb-editor").get_by_label("Name", exact=True)).to_have_value("G")
    drag(page, page.get_by_role("slider", name="Attack"), 1)
    expect(page.locator(".wb-portrait svg").first).to_have_attribute(
        "aria-label", "G, cost 4, attack 12, health 5"
    )
    press(page, "Copy card")
    page.locator(".wb-editor").get_by_label("Name", exact=True).fill("<i>Giant</i>")
    page.keyboard.press("Enter")
    expect(page.locator(".wb-changes")).to_contain_text("<i>Giant</i>: added")

    press(page, "Table")
    page.get_by_label("A: Cost").fill("free")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Row A, column cost: 'free' is not a number")
    expect(page.get_by_label("A: Cost")).to_have_value("1")
    expect(page.get_by_label("B: Cost")).to_be_focused()
    page.get_by_label("B: Cost").evaluate(
        """cell => { const clipboardData = new DataTransfer(); clipboardData.setData("text/plain", "6\\t7\\n8\\t9\\n");
           cell.dispatchEvent(new ClipboardEvent("paste", {clipboardData})) }"""
    )
    expect(page.get_by_label("C: Attack")).to_have_value("9")
    press(page, "Save")
    saved = wb.load(bundled_server.folder / "designs" / "auto_battler")
    assert [saved[key] for key in ("G.attack", "<i>Giant</i>.attack", "B.cost", "C.attack")] == [12, 12, 6, 9]


def test_a_game_is_played_to_its_end_by_clicking(studio):
    page = studio("Play", width=390)
    page.get_by_label("Speed").select_option("Instant")
    ready = page.locator(".wb-stepper:not([data-waiting]) :is([data-deciding], .wb-log-end)")
    while True:
        expect(ready).to_have_count(1)
        if page.locator(".wb-log-end").count():
            break
        position = page.locator(".wb-stepper").get_attribute("data-position")
        if page.locator(".wb-open").count():
            page.locator(".wb-open").last.click()
        else:
            page.get_by_role("button", name="Pass").click()
        if not page.locator(".wb-stepper:not([data-waiting]) .wb-picked").count():
            expect(page.locator(".wb-stepper")).not_to_have_attribute("data-position", position)
    log = page.locator(".wb-log").inner_text()
    assert "Seat 0 plays" in log and "Seat 0 pays with" in log and "Seat 1 draws a card" in log
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_stepper_steps_scrubs_autoplays_forks_and_keeps_replays(studio, home):
    page = studio("Play")
    stepper, heading = page.locator(".wb-stepper"), page.locator(".wb-heading")
    stepper.locator(".wb-seat-menus select").first.select_option("steady")
    press(page, "Round")
    press(page, "Forward")
    press(page, "Forward")
    expect(heading).to_have_text("Round 2 · Fight")
    press(page, "Back")
    expect(heading).to_have_text("Round 1 · Fight")
    page.get_by_label("Position in the game").fill("60")
    expect(stepper).to_have_attribute("data-position", "60")

    page.get_by_role("tab", name="Edit").click()
    page.get_by_role("slider", name="Attack").fill("9")
    page.get_by_role("tab", name="Play", exact=True).click()
    press(page, "Fork with the edited design")
    expect(page.locator(".wb-log")).to_contain_text("The design changes (A: attack 1 → 9)")
    page.get_by_label("Speed").select_option("Fast")
    press(page, "Autoplay")
    expect(heading).to_contain_text("Game over")
    ending = page.locator(".wb-log").inner_text()

    with page.expect_download() as download:
        press(page, "Save replay")
    download.value.save_as(home / "game.json")
    stepper.get_by_label("Load replay from a file").set_input_files(home / "game.json")
    expect(stepper.locator("option:checked", has_text="Replay game.json")).to_be_attached()
    assert page.locator(".wb-log").inner_text() == ending


def test_the_balance_tab_draws_figures_opens_their_games_and_forgets_stale_ones(studio):
    page = studio("Balance")
    page.locator(".wb-simulator").get_by_label("Games", exact=True).fill("200")
    press(page, "Run")
    expect(page.locator(".wb-plot .barlayer").first).to_be_attached()
    shortest = page.get_by_role("button", name="Shortest game")
    rounds = re.search(r"\d+", shortest.inner_text())[0]
    shortest.click()
    press(page, "End")
    expect(page.locator(".wb-heading")).to_have_text(f"Round {rounds} · Game over")
    page.get_by_role("tab", name="Edit").click()
    page.get_by_role("slider", name="Cost").fill("3")
    expect(page.locator(".wb-plot")).to_have_count(0)


def test_nothing_is_served_without_the_token_and_no_source_with_it(bundled_server, visit):
    address = bundled_server.link.split("?")[0]
    assert address.startswith("http://127.0.0.1:")
    page = visit("about:blank")
    for path in ("", "voila/render/home.ipynb", "voila/render/studio.ipynb", "voila/tree"):
        page.goto(address + path)
        expect(page.locator("h1")).to_have_text("This link is cut short or out of date")
    page.goto(bundled_server.link)
    expect(page.locator(".wb-game")).to_have_count(len(wb.bundled_games()))
    assert "import" not in page.locator("body").inner_text()
    for path in ("voila/files/home.ipynb", "voila/api/contents/home.ipynb", "voila/render/other.ipynb"):
        assert page.request.get(address + path).status == 404
    page.goto(address + "voila/render/studio.ipynb?design=chess")
    expect(page.get_by_role("alert")).to_contain_text("There is no design called 'chess'")


def test_a_bot_ranks_the_moves_and_charts_the_chances(studio):
    page = studio("Play")
    page.get_by_text("Ask a bot").click()
    expect(page.locator(".wb-advice[data-done] .wb-ranking li").first).to_contain_text("%")
    page.get_by_label("Ranked by").select_option("steady")
    expect(page.locator(".wb-ranking li").first).to_contain_text("Its pick")
    expect(page.locator(".wb-legend")).to_contain_text(re.compile(r"Seat 0 \d+%.*Seat 1 \d+%"))


def test_leaving_with_unsaved_edits_asks_first_and_staying_keeps_the_page_alive(studio):
    page = studio("Edit")
    page.get_by_role("slider", name="Health").fill("9")
    expect(page.locator(".wb-changes li")).to_have_count(1)
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    page.locator(".wb-brand").click(no_wait_after=True)
    page.get_by_role("slider", name="Attack").fill("9")
    expect(page.locator(".wb-changes li")).to_have_count(2)
    assert asked == ["confirm"]


def test_an_ability_is_built_from_menus_tuned_by_slider_and_corrected(studio):
    page = studio("Edit")
    page.get_by_text("Add a clause").click()
    page.get_by_role("combobox", name="When").select_option("on death")
    press(page, "Add this clause")
    page.get_by_role("slider", name="Deal").fill("4")
    box = page.get_by_label("Ability", exact=True)
    expect(box).to_have_value("on death: deal 4 to self")
    expect(page.locator(".wb-portrait svg").first).to_have_attribute(
        "aria-label", re.compile("On death: deal 4 to self")
    )
    box.fill("on play: sumon B")
    box.press("Enter")
    expect(page.locator(".wb-mistake mark")).to_have_text("sumon")
    press(page, "Use “summon”")
    expect(page.locator(".wb-changes li")).to_contain_text(["on play: summon B"])
    expect(page.locator(".wb-mistake:visible")).to_have_count(0)


def test_the_figures_stay_in_sight_the_tab_is_kept_and_a_lost_server_is_told(studio):
    page = studio("Edit")
    press(page, "Settings")
    page.locator(".wb-settings .wb-control").last.scroll_into_view_if_needed()
    expect(page.locator(".wb-settings .wb-control").first).not_to_be_in_viewport()
    expect(page.locator(".wb-figures")).to_be_in_viewport(ratio=1)
    page.get_by_role("tab", name="Versions").click()
    expect(page).to_have_url(re.compile("tab=versions"))
    page.route("**/api/kernels/*", lambda route: route.abort())
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_text("This page has lost the workbench")).to_be_in_viewport()


BROKEN_WORDS = """names => names.flatMap(name => {
    const text = document.createTreeWalker(name, NodeFilter.SHOW_TEXT).nextNode(), range = new Range();
    return [...text.data.matchAll(/\\w+/g)].filter(word => {
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(String);
})"""


@pytest.mark.parametrize("width", [1280, 390])
def test_no_controls_name_breaks_within_a_word(studio, width):
    page = studio("Decks", "summon", width=width)
    names = page.locator(".wb-control-name:visible")

    def broken_beside(name):
        expect(names.filter(has_text=name).first).to_be_visible()
        return names.evaluate_all(BROKEN_WORDS)

    assert broken_beside("Summoner") == []
    page.get_by_role("tab", name="Edit").click()
    assert broken_beside("Cost") == []
    page.get_by_role("button", name="Settings", exact=True).click()
    assert broken_beside("Round limit") == []
