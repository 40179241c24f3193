import pytest
from hypothesis import given
from hypothesis import strategies as st
from raid_game import raid

import workbench as wb
from workbench.checks import conformance
from workbench.designs import decks
from workbench.widgets.deck_builder import DeckBuilder

SPELLINGS = decks.spellings_of(["Scout", "2 Headed Dog", "007", "Salt, Pepper", "Mark x2"])


@pytest.mark.parametrize(
    ("text", "copies"),
    [
        ("3 Scout\n2x 007", {"Scout": 3, "007": 2}),
        ("scout X3; Scout, 007", {"Scout": 4, "007": 1}),
        ("2 Headed Dog\n2 2 headed  dog", {"2 Headed Dog": 3}),
        ("2 Salt, Pepper; Mark x2", {"Salt, Pepper": 2, "Mark x2": 1}),
        ("\n0 Scout\n2 Stranger\n", {"Stranger": 2}),
    ],
)
def test_lists_are_read_as_people_write_them(text, copies):
    assert decks.read_list(text, SPELLINGS) == copies


@given(st.dictionaries(st.sampled_from(sorted(set(SPELLINGS.values()))), st.integers(1, 1000)))
def test_a_written_list_reads_back(copies):
    assert decks.read_list(decks.list_text(copies), SPELLINGS) == copies


@pytest.mark.slow
def test_a_game_with_decks_maps_and_plans_conforms():
    snapshot = raid()._snapshot
    conformance.check(snapshot)
    assert conformance.lanes_agree(snapshot) == ""


def test_the_chosen_deck_is_dealt_and_decks_are_not_counted_as_cards():
    design = raid().change({"raiders": "hounds"})
    match = design.play(1, "human")
    match.finish()
    assert sorted(map(str, match.state.players[0].hand)) == ["2 Headed Dog"] * 3 + ["Scout"]
    assert list(design.simulate(5, progress=False).cards.index) == list(design.cards.index)


def test_a_setting_names_only_the_rows_that_suit_it():
    with pytest.raises(wb.InputError, match=r"no deck called 'Watch'.*Wolves, Hounds"):
        raid()["raiders"] = "Watch"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"Wolves.Scout": 4}, r"Wolves\): It has 4 × Scout, and may have 3. Cut 1"),
        ({"Wolves.Captain": 1}, "Captain, which it may not hold"),
        ({"Wolves.Brute": 0}, "It has 2 cards, and needs 3 to 6. Add some"),
        ({"largest_band": 3}, "It has 4 cards, and needs exactly 3. Cut some"),
        ({"Wolves.cards": "3 Scout; Ghost"}, "'Ghost', which is not one of its cards"),
    ],
)
def test_an_illegal_deck_is_not_played(changes, message):
    with pytest.raises(wb.InputError, match=message):
        raid().change(changes).play()


def test_an_illegal_deck_that_is_not_in_use_stops_nothing():
    assert len(raid().change({"Hounds.cards": ""}).simulate(3, progress=False)) == 3


def test_decks_follow_renames_and_removals_and_are_saved():
    design = raid()
    design.update({"Scout.name": "Spy", "Wolves.name": "Pack", "Pack.2 Headed Dog": 2})
    design.remove_card("Brute")
    design.add_deck("Few", {"spy": 3}, {"side": "guards"})
    assert "Pack: 2 Headed Dog 0 → 2" in design.changes() and "Watch: Spy 0 → 3" not in design.changes()
    again = wb.load(design.save())
    assert (again.deck("Pack"), again.deck("Few")) == ({"Spy": 2, "2 Headed Dog": 2}, {"Spy": 3})
    assert again["raiders"] == "Pack"
    with pytest.raises(wb.InputError, match="Pack is named in raiders"):
        again.remove_card("Pack")


def test_a_pasted_list_with_a_slip_changes_nothing():
    design = raid()
    builder = design.deck_builder()
    with pytest.raises(wb.InputError, match=r"'Scuot'.*Did you mean 'Scout'"):
        builder.set_list("2 Scuot\n1 Brute")
    assert not design.changes()


def test_the_builder_checks_each_click_and_hides_barred_cards():
    design = raid()
    builder = design.deck_builder("Wolves")
    assert [card["name"] for card in builder.state["pool"]] == ["Scout", "Brute", "2 Headed Dog"]
    builder.add_copies("Scout", 2)
    assert design["Wolves.Scout"] == 4 and len(builder.state["problems"]) == 1
    design.undo()
    builder.new_row()
    assert (builder.state["name"], builder.state["limits"][0]["met"]) == ("New deck", False)
    builder.set_column("name", "Mine own", None)
    assert builder.state["name"] == "Mine own"


def test_a_game_without_decks_says_how_to_get_them():
    with pytest.raises(wb.InputError, match="Declare a Sheet of a Deck"):
        DeckBuilder(wb.load("pig")._history)
