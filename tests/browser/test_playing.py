"""Playing in a small window and over a bad connection, while the designer goes on working."""

import shutil
from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import expect
from sample_games import eventually

import workbench as wb
from workbench.playtest.store import Store

PHONE = {"width": 390, "height": 720, "has_touch": True, "is_mobile": True}
LAPTOP = {"width": 1280, "height": 800}
TRICKS = Path(__file__).parents[2] / "examples" / "tricks"
IS_REACHABLE = """(element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}"""


@pytest.fixture(scope="module")
def server(browser, start, tmp_path_factory):
    folder = shutil.copytree(TRICKS, tmp_path_factory.mktemp("playing") / "tricks")
    server = start(
        "serve", "siege", "summon", "tic_tac_toe", str(folder), "--share", "--host=127.0.0.1", "--port=0"
    )
    server.link, server.own_link = (server.stdout.readline().strip() for _ in range(2))
    server.design = folder
    return server


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_game(page, game):
    expect(page.get_by_text("Come and playtest")).to_be_visible()
    page.evaluate(f"location.hash = 'game={game}'")
    expect(button(page, "Start the game")).to_be_visible()
    return page


def begin(page, against="random"):
    page.locator(".wb-starting select").first.select_option(against)
    button(page, "Start the game").click()
    expect(page.locator(".wb-picker[data-deciding]")).to_be_visible()
    return page


def reachable(locator):
    return [each for each in locator.all() if each.evaluate(IS_REACHABLE)]


@pytest.mark.parametrize("window", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_board_hand_and_prompt_are_usable_together(server, visit, window):
    page = visit(server.link, **window)
    for game, held in [("tricks", 8), ("summon", 4), ("siege", 4)]:
        page.evaluate("location.hash = ''")
        begin(open_game(page, game))
        hand = page.locator(".wb-tray > svg, .wb-spread [data-key]")
        eventually(lambda: len(reachable(hand)) >= held and reachable(page.locator(".wb-prompt")), 10)  # noqa: B023
    reachable(page.locator(".wb-tray > [data-open], .wb-board .wb-open"))[0].click()
    expect(button(page, "Cancel")).to_be_visible()
    assert reachable(page.locator(".wb-board .wb-open"))
    button(page, "Cancel").click()
    button(page, "All moves").click()
    moves = page.locator(".wb-picker button").all()
    assert not any(each.evaluate("button => button.scrollHeight > button.offsetHeight") for each in moves)
    for one, other in combinations([each.bounding_box() for each in moves], 2):
        assert any(
            min(one[at] + one[size], other[at] + other[size]) <= max(one[at], other[at])
            for at, size in (("x", "width"), ("y", "height"))
        )
    button(page, "Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("3 points")


def test_a_tap_that_the_connection_lost_is_made_once_it_is_back(server, visit):
    page, line = visit("about:blank", **PHONE), {"is_down": False}

    def relay(socket):
        server_side = socket.connect_to_server()
        socket.on_message(lambda message: line["is_down"] or server_side.send(message))

    page.route_web_socket("**/channels*", relay)
    page.goto(server.link)
    begin(open_game(page, "siege"))
    line["is_down"] = True
    button(page, "Lock in").click()
    notice = page.locator(".wb-seat").get_by_text("not answering")
    expect(notice).to_be_in_viewport()
    line["is_down"] = False
    expect(page.locator(".wb-seat h2").first).to_have_text("Round 2 · Deployment")
    expect(notice).to_be_hidden()


def test_a_friend_is_asked_for_a_name_and_what_they_write_outlasts_moves_and_reloads(server, visit):
    host = begin(open_game(visit(server.link), "tic_tac_toe"), "friend")
    friend = visit(host.locator(".wb-invitation input[readonly]").input_value(), **PHONE)
    friend.get_by_label("What should the designer call you?").fill("Fox")
    button(friend, "Save").click()
    friend.get_by_text("Rate this game").click()
    friend.get_by_label("4 of 5 stars").check()
    friend.get_by_label("Anything to add?").fill("Quick")
    button(friend, "Send rating").click()
    expect(friend.get_by_text("Rated. Thank you!")).to_be_visible()
    friend.get_by_text("Comment on this moment").click()
    comment = friend.get_by_label("Your comment", exact=True)
    comment.press_sequentially("Half a")
    host.locator(".wb-open, .wb-move").first.click()
    expect(friend.locator(".wb-picker[data-deciding]")).to_be_visible()
    friend.keyboard.type(" thought")
    friend.reload()
    expect(comment).to_have_value("Half a thought")
    expect(friend.get_by_label("4 of 5 stars")).to_be_checked()
    expect(friend.get_by_label("Anything to add?")).to_have_value("Quick")
    expect(friend.get_by_label("What should the designer call you?")).to_be_hidden()
    assert Store(server.folder / "designs/tic_tac_toe").row("SELECT name FROM ratings")["name"] == "Fox"


def test_open_pages_follow_a_save_and_a_game_keeps_its_own_version(server, visit):
    design = wb.load(server.design)
    design.save_version("One")
    player, reader = begin(open_game(visit(server.link), "tricks")), open_game(visit(server.link), "tricks")
    reader.get_by_role("link", name="Sandbox").click()
    reader.locator(".wb-editor .wb-number input[type=text]:visible").first.fill("2")
    reader.keyboard.press("Enter")
    reader.get_by_label("Why is it better?").fill("Because")
    changes = reader.locator(".wb-changes li").all_inner_texts()
    first, last = design.cards.index[[0, -1]]
    design[f"{last}.name"] = "Renamed"
    design.save()
    expect(reader.locator("[data-card=Renamed]")).to_be_attached()
    expect(reader.locator(".wb-changes li")).to_have_text(changes)
    expect(reader.get_by_label("Why is it better?")).to_have_value("Because")

    player.get_by_role("link", name="Cards").click()
    expect(player.get_by_text("began on version One")).to_be_visible()
    player.get_by_label("Search cards").fill(last)
    expect(button(player, last)).to_be_visible()

    reader.get_by_role("link", name="Cards").click()
    reader.locator(".wb-lobby").get_by_label("Search cards").fill("Again")
    expect(reader.locator(".wb-lobby").get_by_text("No card matches")).to_be_visible()
    design[f"{first}.name"] = "Again"
    design.save()
    expect(button(reader, "Again")).to_be_visible()
    expect(reader.locator(".wb-faces button")).to_have_count(1)


def test_an_error_on_the_play_tab_shows_where_the_designer_is_looking(server, visit):
    page = visit(server.own_link.replace("?", "voila/render/studio.ipynb?design=siege&tab=play&"), **PHONE)
    page.get_by_role("textbox", name="Seed").fill("lucky")
    button(page, "New game").click()
    expect(page.get_by_text("The seed is")).to_be_in_viewport()
