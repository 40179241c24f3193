"""The formats that began with 0.2.0 open, whole."""

import json
import shutil
from pathlib import Path

import pytest
from sites import Visitor

import workbench as wb
from workbench.designs import library, unsaved
from workbench.designs.layouts import model

STORED = sorted(path.parent for path in Path(__file__).with_name("stored").glob("*/fleet"))


@pytest.fixture(params=STORED, ids=lambda path: path.name)
def design(request, home):
    shutil.copytree(request.param, home, dirs_exist_ok=True)
    return wb.load("fleet")


def read(name):
    return json.loads(Path(name).read_text(encoding="utf-8"))


def test_a_rulebook_keeps_its_sliders_lists_and_code_page_and_plays_as_it_did(design):
    assert (design["starting_life"], design["deck_list_1"]) == (9, "First deck")
    assert design.deck("First deck") == {"Café Barge": 5, "Gull": 5}
    assert design._snapshot.sheets["cards"].encoding == "cp1252"
    log = read("fleet.log.json")
    assert design.resume("fleet.game.json").log[: len(log)] == log


def test_the_home_pages_list_and_unsaved_edits_are_kept(design):
    assert library.read().own == ["fleet"] and library.read().archived == ["pig"]
    assert sorted(library.own_games()) == ["fleet", "sky"]
    unsaved.keep_edits(design._history)
    kept = unsaved.unsaved_edits(design._history)
    kept.restore(kept.offers[0].key)
    assert design["Gull.attack"] == 5


def test_a_google_sheets_link_is_kept_and_its_cards_open_with_no_network(design):
    sky = wb.load("sky")
    assert sky["Imp.cost"] == 1 and sky.edit().state["linked_sheets"] == ["cards"]
    assert "1AbCdEfGhIjKlMnOp" in sky._snapshot.sheets["cards"].origin.link


def test_the_layout_and_the_bot_are_kept(design, capsys):
    (front,) = model.read(design.folder).fronts
    assert {"name", "cost", "attack", "health"} <= {element.column for element in front.elements}
    before = Path("fleet/learned.weights").read_bytes()
    assert design.play(1, "learned").step("move", 3).svg
    assert Path("fleet/learned.weights").read_bytes() == before and not capsys.readouterr().err


def test_feedback_from_an_earlier_site_is_imported(design):
    inbox = design.inbox()
    assert repr(inbox.add("sent.json")) == "Added 1 game, 1 comment, 1 suggestion."
    assert (
        list(inbox.comments["text"]) == ["Why? 猫"] and inbox.add(read("links.json")["feedback"]).games == 1
    )


@pytest.mark.slow
def test_publishing_again_keeps_a_browsers_game_and_a_turns_link(design):
    design["Gull.cost"] = 1
    site = design.publish("site", progress=False)
    assert Visitor(site, "Cy").go(seat=read("links.json")["turn"])["page"] == "table"
    ann = Visitor(site, "Ann")
    ann._app.close_store()
    shutil.copytree("browser", ann._folder, dirs_exist_ok=True)
    (game,) = ann.go()["yours"]
    assert ann.go(seat=game["secret"])["page"] == "table" and ann.view["moves"]
