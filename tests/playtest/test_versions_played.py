"""A playtester has the right version, and the inbox tells the designer how things stand now."""

import sqlite3

import pytest
from page_requests import ask
from playtesters import Playtester
from sample_games import duel, eventually, rewrite

import workbench as wb
from workbench.playtest import standby
from workbench.playtest.store import Store


def save(design, **powers):
    design.update({f"{card}.power": power for card, power in powers.items()})
    design.save()


def played(tester):
    return tester.seat._table.snapshot.by_name


def start_from_the_open_form(tester):
    reply = ask(tester.lobby, "start", against="random", seat=0, chosen={}, with_changes=True)
    return tester.sit(reply["result"])


def suggest(*cells):
    tester = Playtester("duel")
    tester.go("sandbox")
    ask(tester.lobby._sandbox, "set_cells", cells=list(cells))
    ask(tester.lobby._sandbox, "suggest", name="", text="")
    return tester


def test_an_open_form_learns_of_a_save_and_starts_the_new_version():
    design, tester = duel(), Playtester("duel")
    tester.go()
    assert not ask(tester.lobby, "ping")["result"]
    save(design, Card1=8)
    assert ask(tester.lobby, "ping")["result"]
    assert played(start_from_the_open_form(tester))["Card1"].power == 8


def test_a_sandbox_moves_to_the_new_version_and_loses_only_what_no_longer_fits():
    design, tester = duel(), suggest(["Card2", "power", 0], ["Card3", "power", 0])
    design.remove_card("Card2")
    save(design, Card1=8)
    ask(tester.lobby, "ping")
    sandbox = tester.lobby._sandbox
    assert sandbox.changes == {"Card3.power": 0} and "Card2.power = 0" in sandbox.news["notes"][1]
    assert "error" not in ask(sandbox, "restore", changes={"Card2.power": 0, "Card4.power": 0})
    cards = played(start_from_the_open_form(tester))
    assert [cards[f"Card{at}"].power for at in (1, 3, 4)] == [8, 0, 0]


def test_rules_and_cards_are_those_of_the_game_in_play():
    design = duel()
    design.save_version("One")
    tester = Playtester("duel").start("random")
    rules, cards = tester.go("rules")["settings"], tester.go("cards")["cards"]
    design["round_limit"] = 7
    save(design, Card1=8)
    assert tester.go("rules")["settings"] != rules and tester.go("cards")["cards"] != cards
    assert tester.go("rules", tester.secret)["settings"] == rules
    assert tester.go("cards", tester.secret)["earlier"] == "version One"
    ask(tester.lobby, "browse", sheet="", search="", page=0)
    ask(tester.lobby, "comment", card="Card1", name="", text="Weak")
    assert tester.lobby.state["cards"] == cards and design.inbox().comments["version"].tolist() == ["One"]
    assert ask(tester.sit(tester.secret).seat, "rules")["result"]["settings"] == rules


def test_a_version_that_is_named_after_it_was_played_shows_by_that_name():
    design = duel()
    first = Playtester("duel").start("random")
    assert first.view["version"] == "an unnamed version"
    design.save_version("One")
    save(design, Card1=8)
    second = Playtester("duel").start("random")
    assert second.view["version"] == "version One with later changes"
    design.save_version("Two")
    assert [each.sit(each.secret).view["version"] for each in (first, second)] == [
        "version One",
        "version Two",
    ]
    assert design.inbox().games["version"].tolist() == ["One", "Two"]


def test_a_broken_sheet_falls_back_to_the_last_good_save_though_nobody_played_it(home):
    def opened():
        return standby.opened("duel", lambda each: wb.load(each)._history, home / "copies")

    design, waiting = duel(), opened()
    save(design, Card1=8)
    eventually(lambda: len(list(home.glob("copies/[!.]*"))) == 2)
    rewrite(home / "duel/cards.csv", "Card2,2", "Card2,lots")
    late = opened()
    assert waiting.current.by_name["Card1"].power == late.current.by_name["Card1"].power == 8
    rewrite(home / "duel/cards.csv", "Card2,lots", "Card2,5")
    eventually(lambda: late.current.by_name["Card2"].power == 5)


def test_a_rating_comes_back_with_its_game_and_a_name_can_be_given_at_the_table():
    design, tester = duel(), Playtester("duel").start("random")
    ask(tester.seat, "rate", name="", text="Fun", stars=4)
    ask(tester.seat, "sign", name="Fox")
    assert Playtester("duel").sit(tester.secret).view["rating"] == {"stars": 4, "text": "Fun"}
    assert design.inbox().games["players"].tolist() == ["Fox, random (bot)"]


def test_a_request_that_is_sent_again_is_done_once():
    design, tester = duel(), Playtester("duel").start("random")
    replies = []
    tester.seat.send = lambda reply, _: replies.append(reply)
    for name in ("answer lost", "answer lost", "never arrived"):
        args = {"name": "", "text": name, "position": 0}
        tester.seat._receive(None, {"id": name, "request": "comment", "args": args, "again": True}, [])
    assert len(replies) == 3 and design.inbox().comments["text"].tolist() == ["answer lost", "never arrived"]


def test_a_suggestion_is_shown_against_the_design_as_it_is_now():
    design = duel()
    suggest(["Card2", "power", 0], ["Card3", "power", 0])
    panel = design.inbox().widget().panel

    def row():
        ask(panel, "look", version="")
        return panel.state["rows"]["Suggestions"][0]

    design["Card3.power"] = 7
    assert row()["changes"] == "Card2: power 2 → 0; Card3: power 7 → 0"
    design.remove_card("Card2")
    assert row()["changes"] == "Card3: power 7 → 0" and "Card2.power" in row()["left_out"][0]
    for step, status in [
        (lambda: ask(panel, "apply", suggestion=1), "Applied, not yet saved"),
        (design.undo, ""),
        (design.redo, "Applied, not yet saved"),
        (design.save, "Applied"),
        (lambda: design.remove_card("Card3"), "No longer fits"),
    ]:
        step()
        assert row()["status"] == status


def test_an_emptied_inbox_says_so_and_is_left_as_it_is(home):
    design, path = duel(), home / "duel/playtests/playtests.sqlite"
    Playtester("duel").start("random")
    Playtester.send_home()
    copy, panel = path.read_bytes(), design.inbox().widget().panel
    path.write_bytes(b"")
    with pytest.raises(wb.InputError, match="has been emptied"):
        _ = design.inbox().games
    ask(panel, "look", version="")
    assert "has been emptied" in panel.state["error"] and path.read_bytes() == b""
    path.write_bytes(copy)
    ask(panel, "look", version="")
    assert panel.state["counts"]["Games"] == 1


def test_the_store_needs_no_shared_memory_which_a_network_drive_lacks(home):
    store = Store(home)
    with store.writing():
        assert store.row("PRAGMA journal_mode")[0] == "delete"
    store.close()
    released = sqlite3.connect(store.folder / "playtests.sqlite")
    released.execute("PRAGMA journal_mode = WAL")
    released.close()
    assert store.row("PRAGMA journal_mode")[0] == "delete"
    store.close()
