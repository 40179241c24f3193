"""What depends on files that are shipped beside the code. The task test-wheel runs this on a clean installation."""

import json

from playwright.sync_api import expect

import workbench as wb


def test_it_simulates_makes_a_game_and_prints(start, home):
    def run(*arguments):
        process = start(*arguments, folder=home)
        printed = process.stdout.read()
        assert process.wait() == 0
        return printed

    results = json.loads(run("simulate", "pig", "--games", "50", "--engine", "compiled", "--json"))
    assert (results["engine"], results["games"]) == ("compiled", 50)
    run("new", "mine")
    run("export", "mine", "-o", "cards.pdf")
    run("compare", "mine", "--set", "round_limit=2", "--games", "20", "--engine", "plain", "-o", "page.html")
    assert (home / "cards.pdf").read_bytes().startswith(b"%PDF") and "Rounds" in (
        home / "page.html"
    ).read_text("utf-8")


def test_it_serves_its_designer_and_its_playtesters(start, visit):
    server = start("serve", "--share", "--host", "127.0.0.1", "--port", "0")
    shared, own = (server.stdout.readline().strip() for _ in range(2))
    page = visit(own)
    expect(page.locator(".wb-game")).to_have_count(len(wb.bundled_games()))
    page.locator(".wb-game", has_text="Auto Battler").get_by_role("link", name="Edit", exact=True).click()
    expect(page.locator("[data-measure='Mean rounds'] b").first).to_contain_text(".")
    expect(visit(shared).get_by_text("Summon", exact=True)).to_be_visible()
