"""The deck builder, the map painter, choices before a game, and two people at one screen."""

import pytest
from PIL import Image
from playwright.sync_api import expect
from raid_game import picture, write_raid

import workbench as wb


@pytest.fixture
def folder(tmp_path):
    return write_raid(tmp_path / "raid")


@pytest.fixture
def studio(folder, start, visit):
    server = start("serve", str(folder), "--port", "0")
    address, token = server.stdout.readline().strip().split("?")
    yield lambda tab: visit(f"{address}voila/render/studio.ipynb?tab={tab}&{token}")
    server.terminate()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).filter(visible=True).click()


def test_a_deck_is_built_checked_and_saved(studio, folder):
    page = studio("decks")
    verdict = page.locator(".wb-deck-editor .wb-verdict")
    expect(verdict).to_contain_text("ready to play")
    press(page, "New")
    expect(verdict).to_contain_text("It has 0 cards, and needs 3 to 6")
    for _ in range(4):
        press(page, "Add Brute")
    expect(verdict).to_contain_text("It has 4 × Brute, and may have 3")
    page.get_by_label("The deck").get_by_label("Remove one Brute").click()
    press(page, "Use: Raiders")
    press(page, "Save")
    expect(page.locator(".wb-deck-editor").get_by_role("button", name="Save")).to_be_disabled()
    saved = wb.load(folder)
    assert (saved["raiders"], saved.deck("New deck")) == ("New deck", {"Brute": 3})


def test_a_map_is_painted_downloaded_and_uploaded(studio, tmp_path):
    page = studio("maps")
    painter = page.locator(".wb-map-editor")
    press(page, "New")
    expect(painter.locator(".wb-verdict")).to_contain_text("It has no camp")
    painter.get_by_role("button", name="$ Gold").click()
    painter.get_by_label("Column 1, row 1").hover()
    page.mouse.down()
    painter.get_by_label("Column 3, row 1").hover()  # in one leap, as a quick stroke is reported
    page.mouse.up()
    painter.get_by_role("button", name="C Camp").click()
    painter.get_by_label("Column 2, row 2").press("Enter")
    expect(painter.locator(".wb-verdict")).to_contain_text("ready to play")
    with page.expect_download() as download:
        press(page, "Download PNG")
    assert Image.open(download.value.path()).tobytes() == picture("$$$", ".C.").tobytes()
    for _ in range(2):
        press(page, "Undo")
    expect(painter.get_by_label("Grass")).to_have_count(6)  # the drag was one step

    picture("$$").save(tmp_path / "Bare.png")
    painter.get_by_label("Upload PNG from a file").set_input_files(tmp_path / "Bare.png")
    expect(painter.get_by_role("alert")).to_contain_text("Bare.png: It has no camp")
    picture("C$$$").save(tmp_path / "Road.png")
    painter.get_by_label("Upload PNG from a file").set_input_files(tmp_path / "Road.png")
    expect(painter.get_by_label("Name")).to_have_value("Road")


def test_two_people_choose_decks_and_pass_the_screen(studio):
    page = studio("play")
    stepper = page.locator(".wb-stepper")
    stepper.get_by_label("Seat 1").select_option("human")
    stepper.get_by_label("Raiders").select_option("Hounds")
    press(page, "New game")
    hounds = stepper.locator(".wb-open", has_text="2 Headed Dog")
    expect(hounds).to_have_count(3)
    expect(stepper.locator(".wb-edited-note")).to_be_hidden()
    hounds.first.click()
    expect(stepper.get_by_label("Log")).to_contain_text("Send 2 Headed Dog")

    press(page, "Hand over to Seat 1")
    expect(stepper.locator(".wb-board")).to_be_hidden()
    press(page, "I am Seat 1")
    expect(stepper.locator(".wb-open", has_text="Captain")).to_be_visible()
    expect(stepper.locator(".wb-stepper-body")).not_to_contain_text("Headed Dog")
    press(page, "Lock in")
    press(page, "Hand over to Seat 0")
    press(page, "I am Seat 0")
    press(page, "Lock in")
    expect(stepper.get_by_label("Log")).to_contain_text("Seat 0 plays 2 Headed Dog")


def test_a_deck_that_stops_play_is_reached_from_the_play_tab_and_mended(studio, folder):
    design = wb.load(folder)
    design["Wolves.cards"] = "1 Scout"
    design.save()
    page = studio("play")
    expect(page.locator(".wb-unplayable")).to_contain_text("Wolves: It has 1 card")
    press(page, "Open in Decks")
    expect(page.get_by_text("In use: Raiders")).to_be_visible()
    for _ in range(2):
        press(page, "Add Brute")
    page.get_by_role("tab", name="Play", exact=True).click()
    expect(page.locator(".wb-board > svg")).to_be_visible()
    expect(page.locator(".wb-unplayable")).to_be_hidden()
