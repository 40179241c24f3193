"""A design that cannot be played, or whose files do not load, still opens on the dashboard."""

import json

import pytest
from page_requests import ask
from raid_game import raid
from sample_games import duel, eventually, rewrite

import workbench as wb
from workbench import pages


@pytest.fixture
def studio(monkeypatch):
    opened = []

    def open_tab(design, tab):
        monkeypatch.setenv(pages.DESIGNS_VARIABLE, json.dumps({design: design}))
        monkeypatch.setenv("QUERY_STRING", f"tab={tab}")
        opened.append(pages.studio())
        return opened[-1].children[0]

    yield open_tab
    for widget in (widget for page in opened for widget in page.children):
        widget.close()


def paint_over_the_start(design):
    from workbench.games.summon.terrain import STARTS, Battlefield

    start, blank = (Battlefield.palette[tile].letter for tile in (STARTS[0], next(iter(Battlefield.palette))))
    design["River.tiles"] = design["River.tiles"].replace(start, blank)


MISTAKES = {
    "19 cards": (lambda design: design.update({"Iron Company.Soldier": 2}), "Iron Company", "Decks"),
    "half built": (
        lambda design: design.update({"Restless Dead.cards": "2 Zombie"}),
        "Restless Dead",
        "Decks",
    ),
    "wrong class": (lambda design: design.update({"second_deck": "Restless Dead"}), "Restless Dead", "Decks"),
    "no start square": (paint_over_the_start, "River", "Maps"),
    "a listed card removed": (lambda design: design.remove_card("Soldier"), "Iron Company", "Decks"),
    "summons a spell": (
        lambda design: design.update({"Zombie.ability": "on death: summon Volley on the spot"}),
        "Zombie",
        "Edit",
    ),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_saved_mistake_leaves_the_tabs_open_and_play_links_to_it(studio, mistake):
    make, row, tab = MISTAKES[mistake]
    design = wb.load("summon")
    make(design)
    design.save()
    for playing in ("Play", "Balance"):
        header = studio("summon", playing)
        assert {"Edit", "Decks", "Maps", "Versions"} <= header.tabs.keys()
        problem = header.state["problems"]["listed"][0]
        assert (problem["row"], problem["tab"]) == (row, tab)
    ask(header, "open_place", row=row)
    assert (header.state["tab"], header.state["problems"]) == (tab, None)
    ask(editor := header.tabs[tab], "shown", visible=True)
    assert row == (editor.state["cards"]["chosen"]["values"] if tab == "Edit" else editor.state)["name"]


def test_play_opens_once_the_design_is_mended_and_the_live_balance_goes_on(studio):
    design = raid()
    design["Wolves.cards"] = "1 Scout"
    design.save()
    header = studio("raid", "play")
    assert "Play" not in header.tabs
    ask(editor := header.tabs["Edit"], "shown", visible=True)
    assert "Wolves" in eventually(lambda: editor.balance.get("error"))
    ask(header.tabs["Decks"], "add_copies", card="Scout", copies=2)
    assert header.state["problems"] is None and header.tabs["Play"].state["moves"]
    assert header.tabs["Play"] in header._page.children
    eventually(lambda: editor.balance["ticket"] == editor.state["ticket"])
    assert editor.balance["games"] and "saved design cannot be played" in editor.balance["verdict"][0]


def test_a_card_that_the_rules_fail_to_draw_can_be_edited(studio):
    face = "    @staticmethod\n    def card_face(card):\n        9 // card.power\n        return Game.card_face(card)\n\n"
    design = duel("    def setup", f"{face}    def setup")
    design["Card1.power"] = 0
    design.save()
    editor = studio("duel", "edit").tabs["Edit"]
    assert "Card1 cannot be drawn. rules.py, line" in editor.state["cards"]["chosen"]["problem"]
    ask(editor, "set_cells", cells=[["Card1", "power", 3]])
    assert not editor.state["cards"]["chosen"]["problem"]
    assert len(pages.home().children[0].state["games"]) == 1


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("cards.csv", "Card2,2", "Card2,two"), ("rules.py", "def setup(self):", "def setup(self)")],
)
def test_files_that_do_not_load_open_as_the_last_version_which_can_be_restored(studio, home, file, old, new):
    design = duel()
    design["Card1.power"] = 7
    design.save_version("v1")
    rewrite(home / "duel" / file, old, new)
    header = studio("duel", "versions")
    editor = header.tabs["Edit"]
    assert file in editor.news["trouble"] and "the version v1" in editor.news["notes"][0]
    assert file in pages.home().children[0].state["games"][0]["trouble"]
    ask(editor, "set_cells", cells=[["Card3", "power", 9]])
    assert "does not load" in ask(editor, "save")["error"]
    assert new in (home / "duel" / file).read_text()
    assert "error" not in ask(header.tabs["Versions"], "restore", name="v1")
    assert not editor.news["trouble"] and wb.load("duel")["Card1.power"] == 7


def test_a_stand_in_gives_way_to_the_mended_files_and_keeps_its_edits(studio, home):
    duel().save_version("v1")
    rewrite(home / "duel/cards.csv", "Card2,2", "Card2,two")
    editor = studio("duel", "edit").tabs["Edit"]
    ask(editor, "set_cells", cells=[["Card3", "power", 9]])
    rewrite(home / "duel/cards.csv", "Card2,two", "Card2,8")
    assert "error" not in ask(editor, "save")
    assert [wb.load("duel")[f"Card{number}.power"] for number in (2, 3)] == [8, 9]


def test_the_builder_marks_decks_in_use_and_checks_what_the_rules_will():
    design = wb.load("summon")
    builder = design.deck_builder("Hallowed Ground")
    assert {"Restless Dead", "Iron Company"} <= {*builder.state["in_use"]}
    assert "Hallowed Ground" not in builder.state["in_use"]
    assert all("its seat plays" in use["problems"][0] for use in builder.state["uses"])
    design["second_deck"] = "Hallowed Ground"
    assert "its seat plays the Commander" in builder.state["problems"][0]


@pytest.mark.parametrize("making", ["new_row", "copy_row"])
def test_a_new_deck_does_not_displace_one_in_use(making):
    design = wb.load("summon")
    builder = design.deck_builder("Restless Dead")
    used = builder.state["in_use"]
    ask(builder, making)
    ask(builder, "set_column", column="summoner", value="Commander")
    assert builder.state["name"] not in used and builder.state["in_use"] == used
    assert design.play(1).log
