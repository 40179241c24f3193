"""A published site in Chromium and in Firefox, on a plain host under a sub-path."""

import shutil
from pathlib import Path

import pytest
from firefox import firefox_tab
from playwright.sync_api import expect
from sites import FOLDERS, ROOT, copy_of, hosting, manifest_of

import workbench as wb
from workbench.bots.learned import store
from workbench.playtest.trial import trial_game
from workbench.publishing import archives
from workbench.publishing.runtime import runtime_from

PHONE = {"width": 390, "height": 800, "has_touch": True, "is_mobile": True}
MARKUP = "<img src=x onerror=alert(1)>"
SEED, MOVES = 7, 60

TRIALS = (ROOT / "tests/support/trial_games.js").read_text("utf-8")
PLAY = (ROOT / "tests/support/play_site.js").read_text("utf-8")


@pytest.fixture(params=["chromium", "firefox"])
def tab(request, tmp_path_factory):
    if request.param == "chromium":
        yield request.getfixturevalue("visit")("about:blank")
        return
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not installed.")
    with firefox_tab(program, tmp_path_factory.mktemp("firefox")) as opened:
        yield opened


@pytest.fixture(scope="module")
def every_game(tmp_path_factory):
    """A folder with each game's edition beside one runtime, and each one's trial game on the desktop."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(home := tmp_path_factory.mktemp("games"))
        patch.setenv("WORKBENCH_HOME", str(home))
        site, games = wb.load("pig").publish("site", progress=False), {}
        for design in [*map(wb.load, wb.bundled_games()), *map(copy_of, FOLDERS)]:
            snapshot = design._snapshot
            edition = archives.edition(snapshot, "", store.find(snapshot).weights)
            (site / f"{design.name}-edition.zip").write_bytes(edition)
            (site / f"{design.name}-looks.zip").write_bytes(archives.looks(snapshot))
            games[design.name] = trial_game(snapshot, SEED, MOVES)
    (site / "pyodide.asm.wasm").write_bytes(runtime_from(None)["pyodide.asm.wasm"])
    (site / "blank.html").write_text("<!doctype html>", "utf-8")
    return site, games


def test_every_game_gives_the_desktops_log_board_and_cards(every_game, tab):
    site, games = every_game
    manifest = manifest_of(site)
    with hosting(site) as host:
        tab.goto(f"{host.address}/blank.html")
        there = tab.evaluate(TRIALS, [manifest["files"], manifest["lock"], list(games), SEED, MOVES])
    assert len(games) >= 28
    for name, game in games.items():
        assert there[name]["log"] == game["log"] and len(game["log"]) > 3 and not game["log"][-1], name
        assert there[name]["pictures"] == game["pictures"], name


def test_a_game_outlasts_a_new_edition_and_its_host(home, tab):
    design = copy_of("templates/creature_duel")
    design.publish("host/games/duel", progress=False)
    with hosting(home / "host") as host:
        tab.goto(f"{host.address}/games/duel/")
        log = tab.evaluate(PLAY, 2)
        design.update({f"{card}.cost": 0 for card in design.cards.index})
        design.rulebook = design.rulebook.replace("Title: ", "Title: New ")
        shutil.rmtree(design.folder / "playtests/published")  # so that only the browser has the first edition
        design.publish("host/games/duel", progress=False)
        tab.reload()
        assert tab.evaluate(PLAY, 0) == log
        log = tab.evaluate(PLAY, 1)
    assert all(path.startswith("/games/duel/") for path in host.asked)
    tab.reload()
    assert tab.evaluate(PLAY, 0) == log and tab.evaluate("() => document.title").startswith("New ")
    assert tab.evaluate(PLAY, 1) != log


def test_phones_pass_a_link_and_their_feedback_is_dropped_on_the_inbox(home, visit, start):
    copy_of("templates/creature_duel")
    server = start("serve", "creature_duel", "--port", "0", folder=home)
    address, token = server.stdout.readline().strip().split("?")
    desk = visit(f"{address}voila/render/studio.ipynb?design=creature_duel&tab=playtest&{token}")
    desk.get_by_role("button", name="Publish", exact=True).dblclick()
    with desk.expect_download() as download:
        desk.get_by_role("button", name="Download the site").click()
    shutil.unpack_archive(download.value.path(), "site", "zip")

    with hosting(home) as host:
        ann = visit(f"{host.address}/site/", **PHONE)
        expect(ann.locator(".wb-paper").first).to_contain_text("rest on trust")
        ann.get_by_label("Against").select_option("friend")
        ann.get_by_role("textbox", name="Your name").fill(MARKUP)
        ann.get_by_role("button", name="Start the game").tap()
        while not ann.get_by_label("Link for").count():
            if ann.get_by_role("button", name="All moves").count():
                ann.get_by_role("button", name="All moves").tap()
            ann.locator(".wb-move").last.tap()
            ann.wait_for_selector(
                ".wb-seat:not([data-waiting]) :is(.wb-picker[data-deciding], .wb-invitation)"
            )
        bo = visit(ann.get_by_label("Link for").input_value(), **PHONE)
        expect(bo.locator(".wb-picker[data-deciding]")).to_be_visible()
    bo.get_by_text("Comment on this moment").tap()
    bo.get_by_label("Your comment").fill(MARKUP)
    bo.get_by_role("button", name="Save comment").tap()
    bo.get_by_role("link", name="Send it to the designer").tap()
    link = bo.get_by_label("Feedback link").input_value()

    ann.get_by_role("link", name="Suggest").tap()
    ann.get_by_label("Cost").fill("7")
    ann.get_by_label("Cost").blur()
    ann.get_by_role("button", name="Save suggestion").tap()
    ann.get_by_role("link", name="Send it to the designer").tap()
    with ann.expect_download() as download:
        ann.get_by_role("button", name="Save it as a file").tap()
    assert ann.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    desk.get_by_role("tab", name="Inbox").click()
    dropped = desk.evaluate_handle(
        "(text) => { const data = new DataTransfer(); data.items.add(new File([text], 'ann.json')); return data; }",
        Path(download.value.path()).read_text("utf-8"),
    )
    status = desk.locator(".wb-dropping [role=status]")
    for said in ("Added 1 game, 1 suggestion.", "Nothing new."):
        desk.locator(".wb-inbox").dispatch_event("drop", {"dataTransfer": dropped})
        expect(status).to_have_text(said)
    desk.get_by_label("Feedback link").fill(link)
    desk.get_by_label("Feedback link").press("Enter")
    expect(status).to_have_text("Added 1 comment.")
    expect(desk.locator(".wb-mail")).to_contain_text(MARKUP)
