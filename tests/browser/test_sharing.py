"""`workbench serve --share`, as playtesters and their designer meet it. All of it is on loopback."""

import json
import re
import sqlite3
from urllib.parse import urlsplit

import pytest
from path_proxy import free_port, proxy_to
from playwright.sync_api import expect
from sample_games import eventually

import workbench as wb
from workbench.playtest.store import Store
from workbench.playtest.tables import Table

PHONE = {"width": 390, "height": 800, "has_touch": True, "is_mobile": True}
MARKUP = "<img src=x onerror=alert(1)>"


def share(start, *arguments, port=0, **options):
    server = start("serve", *arguments, "--share", "--host", "127.0.0.1", "--port", str(port), **options)
    server.link, server.own_link = (server.stdout.readline().strip() for _ in range(2))
    return server


@pytest.fixture(scope="module")
def server(browser, start):
    return share(start, "siege", "tic_tac_toe", "kuhn_poker")


def begin(page, against):
    page.locator(".wb-starting select").first.select_option(against)
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".wb-seat")).to_be_visible()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_phone_reads_plays_and_writes_and_the_designer_finds_it_all(server, visit):
    page = visit(server.link, **PHONE)
    page.get_by_role("link", name="Rules").first.tap()
    expect(page.locator(".wb-rulebook")).to_contain_text("3 points")
    page.get_by_role("link", name="Cards").tap()
    page.get_by_label("Search cards").fill("ladder")
    expect(page.locator(".wb-faces button")).to_have_count(1)
    page.locator(".wb-faces button").tap()
    page.get_by_label("Your comment on Ladder Crew").fill(MARKUP)
    page.locator("dialog").get_by_label("Your name").fill(MARKUP)
    page.get_by_role("button", name="Send comment").tap()
    expect(page.locator("dialog")).to_contain_text("Thank you")
    press(page, "Close")
    page.get_by_role("link", name="Sandbox").tap()
    page.get_by_role("slider", name="Cost").fill("0")
    expect(page.locator(".wb-changes li")).to_have_text("Skirmisher: cost 1 → 0")
    page.reload()
    page.get_by_role("button", name="Send as a suggestion").tap()
    expect(page.locator(".wb-changes")).to_contain_text("Thank you")

    page.get_by_role("link", name="Play", exact=True).tap()
    begin(page, "marshal")
    page.locator(".wb-open").first.tap()
    expect(page.locator(".wb-touched")).to_contain_text("cost")
    page.get_by_role("button", name=re.compile("^Bid ")).tap()
    page.get_by_role("button", name="Lock in").tap()
    expect(
        page.locator(".wb-picker[data-deciding]").and_(page.locator(":has-text('Lock in')"))
    ).to_be_visible()
    expect(page.locator(".wb-seat h2").first).to_have_text("Round 2 · Deployment")
    page.get_by_text("Comment on this moment").tap()
    page.get_by_label("Your comment", exact=True).fill("Slow start")
    page.get_by_role("button", name="Send comment").tap()
    page.get_by_text("Rate this game").tap()
    page.get_by_label("4 of 5 stars").tap()
    page.get_by_role("button", name="Send rating").tap()
    expect(page.get_by_text("Rated. Thank you!")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    own = visit(server.own_link)
    own.get_by_role("link", name="Edit", exact=True).first.click()
    own.get_by_role("tab", name="Inbox").click()
    inbox = own.locator(".wb-inbox")
    expect(inbox).to_contain_text("4.0 of 5")
    expect(inbox.locator("li").last).to_contain_text(f"Ladder Crew{MARKUP}{MARKUP}")
    press(inbox, "Suggestions")
    press(inbox, "Apply")
    press(inbox, "Comments")
    press(inbox, "Replay")
    expect(own.locator(".wb-stepper .wb-heading")).to_have_text("Round 2 · Deployment")
    own.get_by_role("tab", name="Edit").click()
    expect(own.locator(".wb-changes li")).to_have_text("Skirmisher: cost 1 → 0")
    own.get_by_role("tab", name="Print").click()
    with own.expect_download() as download:
        press(own, "Download PDF")
    assert download.value.suggested_filename == "siege.pdf" and download.value.path().read_bytes().startswith(
        b"%PDF"
    )


def test_each_page_opens_at_its_top(server, visit):
    page = visit(server.link, **PHONE | {"height": 400})
    for address in ("#game=siege&tab=rules", "#game=siege&tab=cards", "#", "#game=siege&tab=sandbox"):
        expect(page.locator(".wb-lobby:not([data-loading]) main > :not(.wb-aside)").first).to_be_visible()
        page.locator(".wb-lobby").evaluate("lobby => lobby.scrollIntoView(false)")
        expect(page.locator(".wb-lobby > header")).not_to_be_in_viewport()
        page.evaluate("address => location.hash = address", address)
        expect(page.locator(".wb-lobby > header")).to_be_in_viewport(ratio=1)


def test_a_seats_traffic_holds_no_opposing_hand_plan_deck_order_or_seed(server, visit):
    attacker = visit(server.link + "#game=siege")
    begin(attacker, "friend")
    defender, heard = visit("about:blank"), []
    defender.on("websocket", lambda socket: socket.on("framereceived", lambda data: heard.append(str(data))))
    defender.goto(attacker.get_by_label("Link for Defender").input_value())
    expect(attacker.locator(".wb-invitation")).to_have_count(0)
    for page in (attacker, defender):
        press(page, "All moves")
        page.get_by_role("button", name=re.compile("^Bid ")).first.click()
        expect(page.get_by_label("Log")).to_contain_text("Bid ")
    press(attacker, "Lock in")
    expect(defender.get_by_label("Log")).to_contain_text("Attacker: Lock in")

    history = wb.load("siege")._history
    store = Store(server.folder / "designs/siege")
    playthrough = Table(store, store.row("SELECT max(id) FROM games")[0], history.current).recording
    (theirs, own), traffic = playthrough.game.players, "".join(heard)
    in_hand = {copy.card.name for copy in own.hand}
    unseen = {copy.card.name for copy in [*theirs.hand, *theirs.deck, *own.deck]} - in_hand
    secrets = [*unseen, str(playthrough.seed), attacker.url.rpartition("=")[2], str(server.folder)]
    assert all(name in traffic for name in in_hand) and len(unseen) > 20
    assert [secret for secret in secrets if re.search(rf"{re.escape(secret)}\b", traffic)] == []
    press(defender, "Lock in")
    expect(defender.get_by_label("Log")).to_contain_text(theirs.bid.card.name)


def test_one_screen_is_passed_between_two_people_by_keyboard_alone(server, visit):
    page = visit(server.link + "#game=kuhn_poker")
    begin(page, "hot seat")

    def key_to(name):
        expect(page.get_by_role("button", name=name).first).to_be_visible()
        eventually(
            lambda: (
                name in page.evaluate("document.activeElement.closest('button')?.textContent ?? ''")
                or page.keyboard.press("Tab")
            )
        )
        page.keyboard.press("Enter")

    for step in ("I am Seat 0", "Bet", "Hand over to Seat 1"):
        key_to(step)
    expect(page.get_by_role("button", name="I am Seat 1")).to_be_focused()
    assert page.locator(".wb-board svg").count() == 0
    page.keyboard.press("Enter")
    key_to(page.locator(".wb-move").first.inner_text())
    expect(page.locator(".wb-ending")).to_contain_text(re.compile("Seat . wins.*Play again"))


def test_a_game_in_two_tabs_survives_the_server_being_killed(start, visit):
    server = share(start, "tic_tac_toe", port=(port := free_port()))
    host = visit(server.link + "#game=tic_tac_toe")
    begin(host, "friend")
    guest, twin = visit(host.get_by_label("Link for").input_value()), visit(host.url)
    expect(twin.locator(".wb-open")).to_have_count(9)
    for page in (host, twin):
        page.evaluate(
            "document.querySelector('.wb-open')?.dispatchEvent(new MouseEvent('click', {bubbles: true}))"
        )
    expect(guest.locator(".wb-open")).to_have_count(8)
    twin.close()
    guest.locator(".wb-open").first.focus()
    guest.keyboard.press("Enter")
    expect(host.locator(".wb-open")).to_have_count(7)
    server.kill()
    expect(host.get_by_text("The connection is lost")).to_be_visible()
    assert share(start, "tic_tac_toe", port=port, folder=server.folder).link == server.link
    for page in (host, guest):
        expect(page.get_by_text("The connection is lost")).to_be_hidden()
        expect(page.locator(".wb-board svg")).to_be_visible()
    host.locator(".wb-open").first.click()
    expect(guest.locator(".wb-open")).to_have_count(6)
    with sqlite3.connect(server.folder / "designs/tic_tac_toe/playtests/playtests.sqlite") as connection:
        assert connection.execute("SELECT seat FROM moves").fetchall() == [(0,), (1,), (0,)]


def test_no_token_opens_nothing_and_a_playtesters_opens_nothing_of_the_designers(server, visit):
    shared, own = (link.partition("?")[0] for link in (server.link, server.own_link))
    page, stranger = visit(server.link), visit("about:blank")
    expect(page.locator(".wb-game")).to_have_count(3)
    kernel = json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]
    private = [
        "voila/render/studio.ipynb",
        "studio.ipynb",
        "voila/files/playtest.ipynb",
        "voila/api/contents",
        "api/kernels",
        f"voila/query/{kernel}",
        ".playtest-link.json",
        "designs/siege/playtests/playtests.sqlite",
    ]
    for path in private:
        assert page.request.get(shared + path).status == 404, path
    for path in ["", "?token=wrong", f"api/kernels/{kernel}", *private]:
        assert stranger.request.get(shared + path).status in (403, 404), path
    assert page.request.get(f"{own}voila/render/studio.ipynb?{urlsplit(server.link).query}").status == 403
    proof = server.folder / "ran"
    page.evaluate(
        """([kernel, code]) => new Promise((done) => {
          const socket = new WebSocket(`ws://${location.host}/api/kernels/${kernel}/channels?session_id=test`);
          const send = (msg_type, content) => socket.send(JSON.stringify({
            channel: "shell", content, metadata: {}, parent_header: {},
            header: { msg_type, msg_id: msg_type, session: "test", username: "", version: "5.3" },
          }));
          socket.onopen = () => (send("execute_request", { code, silent: true }), send("comm_info_request", {}));
          socket.onmessage = ({ data }) => String(data).includes("comm_info_reply") && done();
        })""",
        [kernel, f"open({str(proof)!r}, 'w')"],
    )
    assert not proof.exists()


@pytest.mark.parametrize("strips", [True, False], ids=["prefix taken off", "prefix left on"])
def test_behind_a_proxy_with_a_path_prefix_and_with_one_place(start, visit, strips):
    with proxy_to(port := free_port(), strips) as (outer, strays):
        public = f"http://127.0.0.1:{outer}/games"
        server = share(start, "tic_tac_toe", "--public-url", public, "--max-visitors", "1", port=port)
        assert server.link.startswith(f"{public}/?token=")
        page = visit(server.link)
        page.get_by_role("link", name="Play", exact=True).click()
        begin(page, "friend")
        page.locator(".wb-open").first.click()
        friend = visit(page.get_by_label("Link for").input_value())
        expect(friend.get_by_text("Every place is taken")).to_be_visible()
        with page.expect_response(
            re.compile("api/shutdown")
        ):  # the test's own routing drops a real last request
            page.evaluate("dispatchEvent(new Event('beforeunload'))")
        page.close()
        eventually(lambda: friend.reload().ok)
        expect(friend.locator(".wb-open")).to_have_count(8)
        assert strays == []
        server.terminate()
