"""A rulebook as a part of a design: sliders, columns, saving, versions and other people's changes."""

import json

import pytest
from rulebooks import design_in

import workbench as wb
from workbench.designs import rules_page, versions
from workbench.designs.rulebooks import sliders
from workbench.designs.unsaved import keep_edits, unsaved_edits
from workbench.simulation.compilations import compilation_of

RULES = 'Set-up: each player draws {hand size: 3} cards\nTurn: take an action\nAction Go: gain 2 Gold; create 1 "Rat"\n'


@pytest.fixture
def design(home):
    return design_in(home / "game", RULES + "End: after 2 rounds; the most Gold wins\n")


def test_a_slider_is_a_setting_that_is_saved_in_the_text(design):
    rules = design._snapshot.rules
    design["hand_size"] = 5
    assert len(design.play(seed=1, moves=[0]).state.players[0].private_piles[0]) == 5
    design.save()
    assert "{hand size: 5}" in (design.folder / "rulebook.txt").read_text()
    assert json.loads((design.folder / "design.json").read_text())["settings"] == {}
    again = wb.load(design.folder)
    assert (again["hand_size"], again._snapshot.rules, again.changes()) == (5, rules, [])


def test_a_number_becomes_a_slider_and_the_game_stays_the_same(design):
    before = design.simulate(20, bots="random", engine="plain", workers=1, progress=False).games
    design.rulebook = sliders.with_slider(design.rulebook, design.rulebook.index("2 Gold"), "wage")
    assert design["wage"] == 2 and design.changes() == ["The rulebook is reworded"]
    assert design.simulate(20, bots="random", engine="plain", workers=1, progress=False).games.equals(before)
    with pytest.raises(wb.InputError, match="already a setting"):
        sliders.with_slider(design.rulebook, design.rulebook.index("2 rounds"), "Wage")


def test_every_rulebook_shares_one_compilation(design, home):
    other = wb.new(home / "other", "shedding")
    assert compilation_of(design._snapshot.rules, []) is compilation_of(other._snapshot.rules, [])


def test_a_bad_edit_changes_nothing_and_a_good_one_can_be_undone(design):
    text = design.rulebook
    for bad, told in (
        (text + "Action Rest: gian 1 Gold", "line 19.*'gain'"),
        (text + "After each turn: while you have 1 Gold: do nothing", "for ever"),
    ):
        with pytest.raises(wb.WorkbenchError, match=told):
            design.rulebook = bad
    design.rulebook = text.replace("gain 2 Gold", "gain 3 Gold")
    assert design.changes() == ['Action Go: gain 2 Gold; create 1 "Rat" → gain 3 Gold; create 1 "Rat"']
    design.undo()
    assert design.rulebook == text


def test_a_new_column_takes_the_sheets_and_one_that_goes_stays_in_the_file(home):
    components = "Columns: cost\nHand: a private pile for each player\nGold: a counter for each player\n"
    design = design_in(
        home / "game",
        "Turn: take an action\nAction Go: gain 1 Gold\n",
        "name,cost,ATK,VP,Note\nRat,1,2,3,old\n",
        components,
    )
    design.rulebook = design.rulebook.replace("Columns: cost", "Columns: attack, points, speed")
    assert [design[f"Rat.{key}"] for key in ("attack", "points", "speed", "cost")] == [2, 3, 0, "1"]
    design["Rat.speed"] = 7
    design.save()
    assert wb.load(design.folder).cards.equals(design.cards)
    assert (
        (design.folder / "cards.csv")
        .read_text(encoding="utf-8-sig")
        .splitlines()[1]
        .startswith("Rat,1,2,3,old")
    )
    with pytest.raises(wb.InputError, match=r"row 2, column Note: 'old' is not a number"):
        design.rulebook = design.rulebook.replace("speed", "speed, note")


def test_a_renamed_card_is_renamed_in_the_rules_and_cannot_be_removed(design):
    design["Rat.name"] = "Mouse"
    assert '"Mouse"' in design.rulebook and '"Rat"' not in design.rulebook
    with pytest.raises(wb.InputError, match="named in the rulebook"):
        design.remove_card("Mouse")


def test_a_name_that_no_card_has_stops_play_and_suggests_one(design):
    design.rulebook = design.rulebook.replace('"Rat"', '"Ratt"')
    with pytest.raises(wb.InputError, match=r"line 17: There is no card called 'Ratt'. Did you mean 'Rat'"):
        design.play(seed=1)


def test_versions_keep_the_rules_and_patch_notes_quote_them(design):
    design.save_version("first")
    first = design.rulebook
    design.rulebook = first.replace("hand size: 3", "hand size: 4") + "Action Rest: gain 1 Life\n"
    design.save_version("second")
    assert design.patch_notes("first", "second") == [
        "New rule: Action Rest: gain 1 Life",
        "hand_size: 3 -> 4",
    ]
    assert versions.notes_for_players(
        design.open_version("second")._snapshot, design.open_version("first")._snapshot
    )[0].startswith("Removed")
    design.restore("first")
    assert design.rulebook == first == wb.load(design.folder).rulebook and design.version == "first"


def test_a_saved_file_is_followed_and_unsaved_rules_stay_on_top_of_a_changed_sheet(design):
    path, sheet = design.folder / "rulebook.txt", design.folder / "cards.csv"
    path.write_text(design.rulebook.replace("hand size: 3", "hand size: 6"))
    assert design["hand_size"] == 6
    design.rulebook += "Action Rest: gain 1 Life\n"
    sheet.write_text(sheet.read_text().replace("Rat,8", "Rat,19"))
    assert (design["Rat.count"], "Action Rest" in design.rulebook) == (19, True)


@pytest.mark.parametrize(("keep", "kept"), [("mine", "Action Mine"), ("files", "Action Theirs")])
def test_rules_changed_in_two_places_wait_for_a_choice(design, keep, kept):
    text = design.rulebook
    design.rulebook = text + "Action Mine: gain 1 Life\n"
    (design.folder / "rulebook.txt").write_text(text + "Action Theirs: lose 1 Life\n")
    with pytest.raises(wb.InputError, match="rulebook changed both here and in the file"):
        design.save()
    design.settle(keep)
    assert kept in wb.load(design.save()).rulebook


def test_unsaved_rules_are_offered_back(design):
    keep_edits(design._history)
    design.rulebook = (
        design.rulebook.replace("Columns: cost", "Columns: speed, cost")
        + "Action Rest: gain {rest: 1} Life\n"
    )
    design.update({"rest": 4, "Rat.speed": 2})
    unsaved_edits(design._history).flush()
    later = wb.load(design.folder)
    keep_edits(later._history)
    kept = unsaved_edits(later._history)
    kept.restore(kept.offers[0].key)
    assert (later.rulebook, later["Rat.speed"]) == (design.rulebook, 2)


def test_the_players_rules_are_made_from_it(design):
    design["hand_size"] = 7
    page = rules_page.html_of(design._snapshot)
    assert "<strong>Set-up:</strong> each player draws 7 cards." in page and "<li>Gain 2 Gold.</li>" in page


def test_a_missing_column_and_text_that_does_nothing_are_told(home, capsys):
    design_in(
        home / "game",
        "Turn: play a card; use its ability",
        "name,cost,attack,health,kind,ability\nRat,1,1,1,beast,Flies\n",
    )
    told = capsys.readouterr().err
    assert (
        "no rank column" in told
        and "no kind called 'beast'" in told
        and "only printed, and does nothing in play: Rat" in told
    )


def test_a_number_in_a_cards_text_has_a_key(home):
    design = wb.new(home / "duel", "creature_duel")
    design["Spark.ability.1"] = 5
    assert design["Spark.ability"] == "Deal 5 damage to any target."
