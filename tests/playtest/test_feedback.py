"""What playtesters read and write, and what the designer then finds."""

import json

import pandas as pd
import pytest
from page_requests import ask
from playtesters import Playtester
from sample_games import eventually, write_duel

import workbench as wb
from workbench.cli import main
from workbench.widgets.editor import Editor

NASTY = '=HYPERLINK("x")</b>\'); DROP TABLE comments; -- é猫'


def files_in(folder):
    return {
        path: path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and "playtests" not in path.parts
    }


def test_the_rules_have_the_current_settings_and_keep_html_as_text(design):
    design.update({"starting_health": 17, "minions_heal": True, "payment": "tokens"})
    folder = design.save()
    html = Playtester("auto_battler").go("rules")["html"]
    assert (
        all(words in html for words in ("17 health", "Survivors heal", "in tokens"))
        and "Damage stays" not in html
    )
    (folder / "rules.md").write_text(
        "<script>x</script>\n\n[a](javascript:x) {income} {incme}", encoding="utf-8"
    )
    html = Playtester("auto_battler").go("rules")["html"]
    assert "<script" not in html and "javascript:" not in html and "3 {incme}" in html
    assert (wb.load(folder).save("copy") / "rules.md").is_file()


def test_cards_are_searched_and_changes_listed_but_the_designers_own_notes_stay_private(home):
    folder = write_duel("duel")
    (folder / "cards.csv").write_text(
        "name,count,power,suit,memo\nImp,4,1,sun,tell nobody\nOgre,4,5,moon,\n", encoding="utf-8"
    )
    design = wb.load(folder)
    design.save_version("first")
    design.update({"Ogre.power": 4, "Ogre.memo": "tell nobody"})
    design.save_version("second", "Ogres were too good")
    player = Playtester("duel")
    news = player.go("changes")
    assert (news["note"], news["since"], news["lines"]) == (
        "Ogres were too good",
        "first",
        ["Ogre: power 5 → 4"],
    )
    player.go("cards")
    for search, found in (("MOON", ["Ogre"]), ("nobody", []), ("", ["Imp", "Ogre"])):
        ask(player.lobby, "browse", sheet="", search=search, page=9)
        assert [name for name, _ in player.lobby.state["cards"]] == found
    player.go("sandbox")
    sent = json.dumps(player.lobby._sandbox.state)
    assert "nobody" not in sent and "cards.csv" not in sent and str(home) not in sent


def test_comments_ratings_and_games_reach_the_inbox_by_version_and_stay_text(home, capsys):
    write_duel("duel")
    wb.load("duel").save_version("v1")
    player = Playtester("duel", "=Ann")
    player.go("cards")
    ask(player.lobby, "comment", card="Card3", name="=Ann", text=NASTY)
    player.start("random").move("Plan")
    moment = player.view["log"][-1]
    player.finish()
    ask(player.seat, "comment", name="=Ann", text="Why?", position=moment[0])
    for stars in (2, 4):
        ask(player.seat, "rate", name="=Ann", text="", stars=stars)
    inbox = wb.load("duel").inbox()
    assert inbox.comments[["version", "card", "text"]].to_numpy().tolist() == [
        ["v1", "Card3", NASTY],
        ["v1", "", "Why?"],
    ]
    assert inbox.replay(comment=2).log[-1] == moment[2] and inbox.replay(1).over
    assert inbox.ratings["stars"].tolist() == [4] and inbox.games["players"].tolist() == [
        "=Ann, random (bot)"
    ]
    assert main(["inbox", "duel", "--csv", "out"]) == 0 and len(list((home / "out").iterdir())) == 6
    assert pd.read_csv("out/comments.csv").loc[0, ["name", "text"]].tolist() == ["'=Ann", f"'{NASTY}"]
    assert main(["inbox", "duel"]) == 0 and "Comments: 2" in capsys.readouterr().out


def test_peoples_rates_stand_beside_the_bots():
    """A person who plays every card beats one who plays some, as the bot does."""
    write_duel(
        "duel", "    cards: Sheet[Row]", "    bots = (lambda game, moves: moves[0],)\n    cards: Sheet[Row]"
    )
    players = [Playtester("duel").start("random").finish() for _ in range(4)]
    Playtester("duel").start("random")
    inbox = wb.load("duel").inbox()
    (row,) = inbox.win_rates.itertuples()
    assert row.Index[1:] == ("Seat 0", "random") and row.games == 4 and 0.7 < row.bot_win_rate < 0.9
    assert row.win_rate == sum(player.view["prompt"] == "You win!" for player in players) / 4
    assert inbox.play_rates[["play_rate", "bot_play_rate"]].sum().tolist() == pytest.approx([3, 3])


def test_an_empty_inbox_makes_no_file(home, design):
    inbox = design.inbox()
    assert [
        len(table)
        for table in (inbox.games, inbox.comments, inbox.ratings, inbox.suggestions, inbox.win_rates)
    ] == [0] * 5
    assert list(home.iterdir()) == []


def test_a_sandbox_is_private_can_be_played_and_sent_and_never_touches_the_designers_files(home, design):
    before, player = files_in(design.save()), Playtester("auto_battler")
    player.go("sandbox")
    sandbox = player.lobby._sandbox
    ask(sandbox, "shown", visible=True)
    ask(sandbox, "set_setting", name="starting_health", value=5, gesture=None)
    ask(sandbox, "set_cells", cells=[["G", "cost", 1]], gesture=None)
    assert eventually(
        lambda: sandbox.balance.get("done") and sandbox.balance["ticket"] == sandbox.state["ticket"]
    )
    assert sandbox.balance["games"] <= 2000
    others = {
        name for cls in Editor.__mro__ for name, method in vars(cls).items() if hasattr(method, "is_request")
    } - {*sandbox.only_requests}
    assert {"save", "upload_sheet", "use_bots"} <= others
    assert all("does not do" in ask(sandbox, name)["error"] for name in others)
    assert "error" not in ask(sandbox, "suggest", name="Bo", text="Quicker")
    assert player.start("steady", with_changes=True).seat._table.snapshot.settings["starting_health"] == 5
    assert Playtester("auto_battler").start("steady").seat._table.snapshot.settings["starting_health"] == 20
    assert files_in(design.folder) == before

    inbox = design.inbox()
    assert inbox.suggestions["changes"].tolist() == ["starting_health: 20 → 5; G: cost 4 → 1"]
    assert "Rounds down" in inbox.compare(1, 300).verdict
    inbox.apply(1)
    assert (design["starting_health"], design["G.cost"]) == (5, 1)
    design.remove_card("G")
    with pytest.raises(wb.InputError, match="no longer fits"):
        inbox.apply(1)


def test_whatever_is_too_long_or_wrong_is_refused_politely():
    player = Playtester("auto_battler").start("steady")
    lobby, seat = player.lobby, player.seat
    refusals = [
        (ask(seat, "comment", name="", text="x" * 2001, position=0), "at most 2,000"),
        (ask(seat, "comment", name="x" * 41, text="x", position=0), "at most 40"),
        (ask(seat, "comment", name="", text=" \0 ", position=0), "empty"),
        (ask(seat, "rate", name="", text="", stars=6), "1 to 5"),
        (ask(lobby, "comment", card="Z", name="", text="x"), "no card called"),
        (ask(lobby, "start", against="search:999999", seat=0, chosen={}, with_changes=False), "no opponent"),
        (
            ask(lobby, "start", against="steady", seat=0, chosen={"round_limit": "9"}, with_changes=False),
            "no choice",
        ),
    ]
    player.go("sandbox")
    sandbox = lobby._sandbox
    refusals += [
        (ask(sandbox, "suggest", name="", text=""), "nothing to suggest"),
        (ask(sandbox, "set_cells", cells=[["G", "ability", "x" * 501]], gesture=None), "at most 500"),
        (ask(sandbox, "restore", changes={"G.Name": "H"}), "keep their names"),
        (ask(sandbox, "restore", changes={str(at): 1 for at in range(101)}), "at most 100"),
    ]
    assert [cure for reply, cure in refusals if cure not in reply["error"]] == []
    assert len(wb.load("auto_battler").inbox().comments) == 0
