"""Which removed and added cards count as one card renamed."""

from sample_games import duel, rewrite

import workbench as wb


def test_a_different_card_in_the_place_of_a_removed_one_is_no_rename(design):
    design.save_version("v1")
    design.remove_card("G")  # count 2, cost 4, attack 5, health 5
    design.add_card("Wolf", {"count": 2, "cost": 1, "attack": 1, "health": 5})
    assert design.changes() == ["Wolf: added", "G: removed", "Big hitters: G 3 → 0"]
    design.save_version("v2")
    assert design.patch_notes("v1", "v2") == ["Wolf: added", "G: removed", "Big hitters: G 3 -> 0"]


def test_a_rename_in_the_editor_is_known_however_much_else_changes(design):
    design.update({"G.count": 1, "G.cost": 9, "G.attack": 1, "G.health": 1, "G.name": "Giant"})
    assert design.changes()[:2] == ["G: renamed Giant", "Giant: count 2 → 1"]


def test_a_rename_beside_a_removed_card_is_paired_with_the_right_one(design):
    design.save_version("v1")
    design.remove_card("C")
    design["D.name"] = "Dog"
    assert design.patch_notes("v1") == ["D: renamed Dog", "C: removed", *design.patch_notes("v1")[2:]]
    assert not [note for note in design.patch_notes("v1") if "Dog:" in note or "added" in note]


def test_cards_and_decks_that_name_each_other_are_renamed_together():
    design = wb.load("summon")
    design.save_version("v1")
    deck = design._snapshot.sheets["decks"].rows[0]["name"]
    names = {
        "Zombie": "Ghoul",
        "Crawler": "Hand",
        "Necromancer": "Lich",
        "Raise Dead": "Recall",
        deck: "Horde",
    }
    design.update({f"{old}.name": new for old, new in names.items()})
    notes = design.patch_notes("v1")
    assert {f"{old}: renamed {new}" for old, new in names.items()} <= set(notes)
    assert not [note for note in notes if note.endswith(("added", "removed"))]


def test_an_unsaved_edit_does_not_pass_to_the_card_that_replaced_it_in_the_file(home):
    design = duel()
    design["Card1.count"] = 7
    rewrite(home / "duel/cards.csv", "Card1,1", "Giant,9")
    assert (design["Giant.count"], design["Card1.count"]) == (1, 7)
