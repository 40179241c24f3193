"""A rulebook in which each player brings a deck."""

from collections import Counter

import pytest

import workbench as wb
from workbench.designs import unsaved
from workbench.testing import arrange

LISTED = "with a deck list of {deck size: 20} cards, at most 3 copies of each, shuffled"
WHOLE = "with every card, shuffled"


@pytest.fixture
def design():
    design = wb.new("duel", "creature_duel")
    design.rulebook = design.rulebook.replace(WHOLE, LISTED)
    return design


def cards_of(design, seat):
    game = arrange(design).game
    return Counter(
        copy.card.name for pile in ("Deck", "Hand") for copy in game.pile(pile, game.players[seat])
    )


def test_a_seat_plays_its_list_and_one_without_a_list_every_card(design):
    listed = dict(zip(design.cards.index, [3, 3, 3, 3, 3, 3, 2], strict=False))
    design.add_deck("Cheap", listed)
    design["deck_list_1"] = "Cheap"
    assert cards_of(design, 1) == listed
    assert cards_of(design, 0) == +Counter(design.cards["count"].to_dict())


@pytest.mark.parametrize(
    ("limits", "size", "copies"), [("of 7 cards", 7, 1), ("of 50 to 60 cards, up to 4 copies", 50, 4)]
)
def test_the_first_list_is_legal_whether_the_editor_or_the_file_asks_for_lists(limits, size, copies):
    design = wb.new("duel", "creature_duel")
    text = design.rulebook.replace(WHOLE, f"with a deck list {limits}")
    design.rulebook = text
    first = design.deck("First deck")
    assert (sum(first.values()), max(first.values())) == (size, copies)
    (design.folder / "rulebook.txt").write_text(text, encoding="utf-8")
    assert wb.load("duel").deck("First deck") == first


def test_a_list_in_use_must_keep_to_the_limits(design):
    design.update({"deck_list_0": "First deck", "deck_size": 21})
    with pytest.raises(wb.WorkbenchError, match="It has 20 cards, and needs exactly 21"):
        design.play()
    design.update({"deck_size": 23, "First deck.Gutter Hawk": design.deck("First deck")["Gutter Hawk"] + 3})
    with pytest.raises(wb.WorkbenchError, match="Gutter Hawk, and may have 3"):
        design.play()


def test_lists_follow_renames_and_outlast_a_rulebook_without_them(design):
    design["deck_list_0"] = "First deck"
    design.add_deck("Other", {"Gutter Hawk": 1})
    design.update({"First deck.name": "Mine", "Gutter Hawk.name": "Kite"})
    with pytest.raises(wb.WorkbenchError, match="deck_list_0"):
        design.remove_card("Mine")
    design.save_version("lists")
    mine, text = design.deck("Mine"), design.rulebook
    assert "Kite" in mine and wb.load("duel")["deck_list_0"] == "Mine"
    design.rulebook = text.replace(LISTED, WHOLE)
    design.save()
    design = wb.load("duel")
    assert design.open_version("lists").deck("Mine") == mine
    design.rulebook = text
    assert design.deck("Mine") == mine


def test_unsaved_lists_are_kept(design):
    design["First deck.Gutter Hawk"] = 0
    stored = unsaved._stored(design._history.saved, design._snapshot)
    assert unsaved._snapshot_of(stored.after, wb.load("duel")._snapshot).deck_list(
        "First deck"
    ) == design.deck("First deck")


@pytest.mark.parametrize(
    "pile",
    [
        "a shared pile, face up, with a deck list",
        "a private pile, with a deck list",
        "a private pile, at most 2 copies",
    ],
)
def test_only_one_pile_for_each_player_has_a_list(design, pile):
    with pytest.raises(wb.WorkbenchError, match="One pile for each player"):
        design.rulebook += f"Spare: {pile}"


@pytest.mark.slow
def test_the_search_finds_an_overpowered_card_and_both_lanes_play_its_deck_alike(design):
    design.update({"Gutter Hawk.attack": 9, "Gutter Hawk.cost": 1})
    found = design.find_decks(games=6000, bots="random", progress=False)
    label, best = next(iter(found.decks.items()))
    assert best["Gutter Hawk"] == 3 and sum(best.values()) == 20
    design["deck_list_0"] = found.add_deck(label)
    plain, compiled = (
        design.simulate(6, bots="search:3", engine=lane, progress=False) for lane in ("plain", "compiled")
    )
    assert compiled.to_dict()["engine"] == "compiled" and plain.games.equals(compiled.games)
