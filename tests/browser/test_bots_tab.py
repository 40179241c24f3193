"""The Bots tab on a designer's own game, in a real browser."""

from playwright.sync_api import expect
from sample_games import write_duel


def test_a_bot_is_trained_stopped_and_still_there_after_a_reload(browser, start, visit, home):
    write_duel(home / "duel")
    server = start("serve", "duel", "--port", "0", folder=home)
    address, token = server.stdout.readline().strip().split("?")
    page = visit(f"{address}voila/render/studio.ipynb?design=duel&{token}", width=390)
    page.get_by_role("button", name="Test", exact=True).click()
    page.get_by_role("tab", name="Bots").click()
    panel = page.locator(".wb-bots")
    expect(panel).to_contain_text("No trained bot yet")
    panel.get_by_role("button", name="Train", exact=True).dblclick()
    expect(panel.locator("svg circle").nth(3)).to_be_visible(timeout=180_000)
    panel.get_by_role("button", name="Stop").click()
    expect(panel.get_by_role("button", name="Train more")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    page.reload()
    page.get_by_role("tab", name="Bots").click()
    expect(panel.get_by_role("img", name="Wins against random")).to_be_visible()
    page.get_by_role("button", name="Design", exact=True).click()
    expect(page.locator(".wb-balance option", has_text="learned:easy").first).to_be_attached()
