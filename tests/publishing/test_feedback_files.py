"""Games and feedback that leave a published site, as links between players and as files for the inbox."""

import json
import sqlite3
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sites import Visitor, copy_of

import workbench as wb
from workbench.cli import main

MARKUP = "<b>=1+1</b> «é»"


@pytest.fixture
def design():
    return copy_of("templates/creature_duel")


@pytest.fixture
def site(design):
    return design.publish("site", progress=False)


def stored(design):
    with sqlite3.connect(design.folder / "playtests/playtests.sqlite") as connection:
        return list(connection.iterdump())


def full_visit(design, site):
    ann, card = Visitor(site, "Ann").start("learned:fair").play(3), design.cards.index[0]
    ann.ask("seat", "comment", name="Ann", text=MARKUP, position=2)
    ann.ask("seat", "rate", name="Ann", text="Good", stars=4)
    ann.ask("lobby", "comment", card=card, name="Ann", text="Dull")
    ann.ask("lobby", "try_changes", changes={f"{card}.cost": "7"}, only_what_fits=False)
    ann.ask("lobby", "suggest", name="Ann", text="Too cheap")
    return ann


def test_all_that_was_said_reaches_the_inbox_once(design, site):
    ann, inbox = full_visit(design, site), design.inbox()
    ann.go(seat=ann.secret)
    ann_saw = ann.view["log"][2][2]
    assert (
        repr(inbox.add(ann.save_feedback("first.json")))
        == "Added 1 game, 2 comments, 1 rating, 1 suggestion."
    )
    before = stored(design)
    link = f"Here you are: https://example.org/game/#tab=feedback&feedback={ann.go('feedback')['code']} Have fun!"
    assert [repr(inbox.add(each)) for each in ("first.json", link)] == ["Nothing new."] * 2
    assert stored(design) == before
    assert list(inbox.comments["text"]) == ["Dull", MARKUP] and list(inbox.ratings["stars"]) == [4]
    assert list(inbox.games["players"]) == ["Ann, learned:fair (bot)"]
    assert inbox.comments["moment"][2].endswith(ann_saw)
    inbox.apply(1)
    assert design[f"{design.cards.index[0]}.cost"] == 7

    ann.go(seat=ann.secret)
    ending = ann.play().view["log"][-1][2]
    assert repr(inbox.add(ann.save_feedback())) == "Added 1 game."
    assert repr(inbox.add("first.json")) == "Nothing new."
    assert len(inbox.games) == 1 and inbox.games["result"][1] != "in play"
    assert inbox._reader.replay(1)[0].frames[-1].text(0) == ending


def test_a_game_goes_on_with_its_own_edition_after_the_rules_change(design, site, capsys):
    ann = Visitor(site, "Ann").start("learned:easy").play(2)
    before = ann.view["board"]
    for card in design.cards.index:
        design[f"{card}.cost"] = 0
    design.rulebook = design.rulebook.replace("Title: ", "Title: New ")
    design.save()
    ann.open(wb.load(design.folder).publish("elsewhere", runtime=None, progress=False))
    assert ann.go()["title"].startswith("New ") and ann.go("cards", ann.secret)["earlier"]
    ann.go(seat=ann.secret)
    assert ann.view["board"] == before and ann.play().view["is_over"]
    assert main(["inbox", str(design.folder), "--add", ann.save_feedback()]) == 0
    assert "Added 1 game." in capsys.readouterr().out


def test_two_people_finish_a_game_by_links_and_it_is_one_game_in_the_inbox():
    design = wb.load("tic_tac_toe")
    site = design.publish("site", progress=False)
    mover, other, links = Visitor(site, "Ann").start("friend"), Visitor(site, "Bo"), []
    while not mover.view["is_over"]:
        assert not mover.view["invitations"]
        links.append(mover.play().view["invitations"][0][1])
        assert other.go(seat=links[-1])["page"] == "table"
        mover, other = other, mover
    assert len(links) == 7 and not mover.view["invitations"]
    mover.go(seat=links[0])
    assert mover.view["is_over"], "an old link shows the game as it now stands"
    assert [design.inbox().add(each.save_feedback()).games for each in (mover, other)] == [1, 0]
    assert list(design.inbox().games["players"]) == ["Ann, Bo"]


def test_a_link_that_is_cut_or_that_takes_a_move_back_says_so():
    site = wb.load("tic_tac_toe").publish("site", progress=False)
    ann = Visitor(site).start("friend").play()
    link = ann.view["invitations"][0][1]
    answers = []
    for pick in (0, 1):
        (bo := Visitor(site)).go(seat=link)
        answers.append(bo.play(pick=pick).view["invitations"][0][1])
    assert "cut short" in ann.go(seat=answers[0][:-9])["text"]
    assert ann.go(seat=answers[0])["page"] == "table"
    assert "taken a move back" in ann.go(seat=answers[1])["text"]


def test_a_shared_screen_is_covered_between_turns(site):
    table = Visitor(site).start("hot seat")
    assert table.states["seat"]["is_covered"] and "board" not in table.states["seat"]


@pytest.mark.parametrize(
    ("place", "value", "why"),
    [
        (["games", 0, "moves", 1], 9999, "do not give the game"),
        (["games", 0, "seed"], 5, "do not give the game"),
        (["games", 0, "seed"], 1 << 63, "seed"),
        (["games", 0, "players", 1], "search:1000000", "players"),
        (["games", 0, "design"], "0" * 16, "another copy"),
        (["games", 0, "began"], "0001-01-01", "not a time"),
        (["ratings", 0, "stars"], 6, "1 to 5"),
        (["ratings", 0, "seat"], 1, "No person"),
        (["moment_comments", 0, "frame"], -1, "no such moment"),
        (["card_comments", 0, "text"], "x" * 2001, "at most 2,000"),
        (["suggestions", 0, "changes"], {"nothing": 1}, "nothing"),
    ],
    ids=lambda each: str(each)[:30],
)
def test_a_part_that_fails_its_check_is_left_out_and_named(sent, place, value, why):
    design, text = sent
    Path("feedback.json").write_text(changed(text, place, value), encoding="utf-8")
    (design.folder / "playtests/playtests.sqlite").unlink(missing_ok=True)
    added = design.inbox().add("feedback.json")
    assert why in added.left_out[0] and "left out" in repr(added)
    assert added.games + added.comments + added.ratings + added.suggestions + len(added.left_out) == 5


@pytest.fixture(scope="module")
def sent(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder := tmp_path_factory.mktemp("sent"))
        patch.setenv("WORKBENCH_HOME", str(folder))
        design = copy_of("templates/creature_duel")
        return design, full_visit(design, design.publish("site", progress=False)).go("feedback")["file"]


def changed(text, place, value):
    part = whole = json.loads(text)
    for key in place[:-1]:
        part = part[key]
    part[place[-1]] = value
    return json.dumps(whole)


def places_in(value, place=()):
    for key, each in value.items() if isinstance(value, dict) else enumerate(value[:3]):
        yield [*place, key]
        if isinstance(each, dict | list):
            yield from places_in(each, (*place, key))


@settings(max_examples=150)
@given(st.data())
def test_no_value_in_any_place_does_more_than_be_refused(sent, data):
    design, text = sent
    plain = st.none() | st.booleans() | st.integers() | st.sampled_from([-1, 1 << 63, 1e308]) | st.text()
    value = data.draw(plain | st.lists(plain, max_size=3) | st.dictionaries(st.text(), plain, max_size=2))
    place = data.draw(st.sampled_from(list(places_in(json.loads(text)))))
    Path("feedback.json").write_text(changed(text, place, value), encoding="utf-8")
    try:
        design.inbox().add("feedback.json")
    except wb.InputError as error:
        assert "feedback.json" in str(error)
    else:
        assert design.inbox().add("feedback.json").games == 0
    assert "Inbox" in repr(design.inbox())


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "is not feedback"),
        (b"\x89PNG", "is not feedback"),
        (b'{"format": 2}', "newer workbench"),
        (b'{"format": 1, "games": ' + b"[" * 100_000, "cannot be read"),
        (b"#feedback=" + urlsafe_b64encode(zlib.compress(b" " * (50 << 20))), "cut short or damaged"),
    ],
    ids=["empty", "picture", "newer", "nested", "bomb"],
)
def test_what_is_not_feedback_is_refused_and_nothing_is_written(home, data, why):
    Path("feedback.json").write_bytes(data)
    with pytest.raises(wb.InputError, match=why):
        wb.load("pig").inbox().add("feedback.json")
    assert not (home / "designs").exists()


def test_feedback_on_another_game_is_refused(sent):
    Path("feedback.json").write_text(sent[1], encoding="utf-8")
    with pytest.raises(wb.InputError, match="did not publish"):
        wb.load("pig").inbox().add("feedback.json")
