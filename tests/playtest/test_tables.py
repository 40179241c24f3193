"""Stored games: a confirmed move is kept once, secrets stay in, and a table keeps its design."""

import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from page_requests import ask
from playtesters import Playtester
from sample_games import eventually, rewrite, write_duel

import workbench as wb
from workbench import pages
from workbench.playtest import standby, tables
from workbench.playtest.store import Store


def stored(folder, query):
    with sqlite3.connect(f"{folder}/playtests/playtests.sqlite") as connection:
        return connection.execute(query).fetchall()


def pair(design):
    host = Playtester(design, "Host").start("friend")
    return host, Playtester(design, "Guest").sit(host.view["invitations"][0][1])


@pytest.mark.parametrize("name", wb.bundled_games())
def test_every_game_has_its_pages_and_is_played_left_and_resumed(name):
    first = Playtester(name)
    assert "{" not in first.go("rules")["html"] and first.go("rules")["has_rulebook"]
    assert [first.go(tab)["page"] for tab in first.go()["tabs"]] == first.go()["tabs"]
    first.start(first.go()["opponents"][0][0], seat=-1)
    assert "error" not in first.move("")
    seen = eventually(lambda: (view := first.view) and (view["moves"] or view["is_over"]) and view)
    again = Playtester(name, visitor=first.visitor)
    assert again.sit(again.go()["yours"][0]["secret"]).view == seen


def test_two_tabs_on_one_seat_make_each_move_once():
    design = wb.load("pig")
    design["target"] = 1000
    design.save()
    one = Playtester("pig").start("hot seat")
    tabs, confirmed = [one, Playtester("pig").sit(one.secret)], 0
    with ThreadPoolExecutor(2) as pool:
        for _ in range(25):
            ticket = eventually(
                lambda: len(tickets := {tab.view["ticket"] for tab in tabs}) == 1 and tickets.pop()
            )
            replies = list(
                pool.map(
                    lambda tab, ticket=ticket: ask(tab.seat, "choose", pick=0, ticket=ticket, name=""), tabs
                )
            )
            assert ["moved on" in reply["error"] for reply in replies if "error" in reply] == [True]
            confirmed += 1
    assert stored("designs/pig", "SELECT number FROM moves") == [(number,) for number in range(confirmed)]


MOVER = """
import workbench as wb
from workbench.playtest import store, tables
history = wb.load("pig")._history
table = tables.Table(store.Store(history.destination), 1, history.current)
while True:
    seat = table.recording.game.player.seat
    table.move(seat, 0, table.offer(seat)[1])
    print(len(table.recording.picks), flush=True)
"""


def test_no_confirmed_move_is_lost_when_its_process_is_killed():
    history = wb.load("pig")._history
    tables.new_table(
        Store(history.destination), history.current, ["human"] * 2, [[0, 1]], {}, {"target": 1000}
    )
    for moves in (3, 11, 20):
        with subprocess.Popen([sys.executable, "-c", MOVER], stdout=subprocess.PIPE, text=True) as mover:
            said = [mover.stdout.readline() for _ in range(moves)]
            mover.kill()
            confirmed = int([*said, *mover.stdout][-1])
        kept = len(tables.Table(Store(history.destination), 1, history.current).recording.picks)
        assert kept in (confirmed, confirmed + 1) and stored("designs/pig", "PRAGMA integrity_check") == [
            ("ok",)
        ]


def test_a_move_that_cannot_be_stored_is_not_made_and_names_no_path(home):
    player = Playtester("tic_tac_toe").start("hot seat")
    before, connection = player.view, player.seat._store._connection
    connection.execute(
        "CREATE TEMP TRIGGER full BEFORE INSERT ON moves BEGIN SELECT RAISE(ABORT, 'disk full'); END"
    )
    assert "nothing was changed" in (error := player.move("")["error"]) and "sqlite" not in error
    assert player.view == before
    connection.execute("DROP TRIGGER full")
    assert "error" not in player.move("") and player.view["position"] > before["position"]


def test_illegal_stale_and_out_of_turn_moves_are_refused():
    host, guest = pair("tic_tac_toe")
    mine, theirs = host.view["ticket"], guest.view["ticket"]
    for player, pick, ticket, refusal in [
        (guest, 0, theirs, "not your turn"),
        (guest, 0, mine, "moved on"),
        (host, 9, mine, "not open"),
        (host, -2, mine, "not open"),
        (host, "0", mine, "wrong kind"),
    ]:
        assert refusal in ask(player.seat, "choose", pick=pick, ticket=ticket, name="")["error"]
    assert "not yours" in ask(guest.seat, "cover", seat=0)["error"]
    assert "no game at this link" in guest.go(seat=host.secret[:-1])["text"]
    assert stored("designs/tic_tac_toe", "SELECT count(*) FROM moves") == [(0,)]


def test_both_plan_at_once_and_neither_sees_anything_until_both_have_locked_in():
    attacker, defender = pair("siege")
    eventually(lambda: not attacker.view["invitations"])
    assert defender.view["invitations"] == []
    for planner, other in ((defender, attacker), (attacker, defender)):
        before = other.view
        assert "error" not in planner.move("Bid")
        eventually(
            lambda planner=planner, other=other: (
                other.seat._table.recording.picks == planner.seat._table.recording.picks
            )
        )
        assert other.view == before
    ticket = attacker.view["ticket"]
    defender.move("Lock in")
    assert "error" not in ask(
        attacker.seat, "choose", pick=attacker.labels.index("Lock in"), ticket=ticket, name=""
    )
    eventually(lambda: defender.view["heading"].startswith("Round 2"))


def test_a_shared_screen_holds_nothing_while_it_is_passed():
    write_duel("duel")
    players = Playtester("duel").start("hot seat")
    assert players.view["is_covered"] and "Card" not in json.dumps(players.view)
    ask(players.seat, "take_seat")
    own = players.labels[0].removeprefix("Plan ")
    players.move("Lock in")
    assert players.view["hand_over"] == [[1, "Seat 1"]] and not players.labels
    ask(players.seat, "cover", seat=1)
    assert "Card" not in json.dumps(players.view)
    ask(players.seat, "take_seat")
    assert players.labels and own not in json.dumps(players.view)


def test_a_table_keeps_the_rules_and_cards_that_it_began_with(home):
    folder = write_duel("duel")
    secret = Playtester("duel").start("random").secret
    rewrite(folder / "rules.py", '"Plan {token}"', '"Scheme {token}"')
    (folder / "cards.csv").write_text("name,count,power,suit\nImp,9,1,sun\n", encoding="utf-8")
    assert Playtester("duel").sit(secret).labels[0].startswith("Plan Card")
    assert Playtester("duel").start("random").labels[0] == "Scheme Imp"


def test_a_crash_tells_the_player_no_seed_or_code_and_the_designer_both():
    write_duel("duel", "player.points += ", "player.points += 1 // 0 + ")
    player = Playtester("duel").start("random").finish()
    ((seed,),) = stored("duel", "SELECT seed FROM games")
    assert "went wrong" in player.view["prompt"] and str(seed) not in json.dumps(player.view)
    inbox = wb.load("duel").inbox()
    assert inbox.games["result"].tolist() == ["crashed"] and str(seed) in str(
        inbox.replay(1)._branches.playthrough.error
    )


@pytest.mark.parametrize(
    ("damage", "message"), [("newer", "from a newer workbench"), ("junk", "cannot be used")]
)
def test_a_store_that_cannot_be_read_is_left_as_it_is(home, damage, message):
    path = home / "designs/pig/playtests/playtests.sqlite"
    path.parent.mkdir(parents=True)
    if damage == "newer":
        stored("designs/pig", "PRAGMA user_version = 99")
    else:
        path.write_bytes(b"not a database" * 100)
    before = path.read_bytes()
    with pytest.raises(wb.InputError, match=message):
        len(wb.load("pig").inbox().games)
    assert str(home) not in Playtester("pig").go()["text"] and path.read_bytes() == before


@pytest.mark.parametrize(
    ("file", "old", "new"), [("cards.csv", "Card1,1", "Card1,X"), ("rules.py", "class Duel(", "class Duel((")]
)
def test_visitors_who_come_while_the_files_are_broken_get_the_last_good_design(
    home, monkeypatch, file, old, new
):
    monkeypatch.setenv(pages.DESIGNS_VARIABLE, '{"game": "duel"}')
    monkeypatch.setenv(standby.FOLDER_VARIABLE, str(home / "copies"))
    folder = write_duel("duel")
    pages.playtest().children[0].close()
    secret, late = Playtester("duel").start("random").secret, Playtester("duel")
    rewrite(folder / file, old, new)
    late.lobby = pages.playtest().children[0]
    late.seat = late.lobby._seat
    assert "error" not in late.sit(secret).move("Plan") and late.start("random").labels
    assert stored("duel", "SELECT count(*) FROM games") == [(2,)]


def test_stored_moves_that_no_longer_fit_the_rules_stop_the_game_with_a_message():
    player = Playtester("tic_tac_toe").start("hot seat")
    player.move("")
    stored("designs/tic_tac_toe", "UPDATE moves SET label = 'Castle'")
    assert "now play differently" in Playtester("tic_tac_toe").go(seat=player.secret)["text"]


@pytest.mark.parametrize(("teams", "has_won"), [((), False), (("Everyone",), True)])
def test_a_player_wins_with_their_partner(teams, has_won):
    folder = write_duel("duel", "self.finish()", "self.finish(self.players[1])")
    rewrite(folder / "rules.py", "    cards: Sheet[Row]", f"    team_names = {teams}\n    cards: Sheet[Row]")
    player = Playtester("duel", "Al").start("random").finish()
    assert (player.view["prompt"] == "You win!") == has_won
    assert player.go()["yours"][0]["status"] == ("Won" if has_won else "Finished")
    inbox = wb.load("duel").inbox()
    assert inbox.games["winner"].tolist() == ["Seat 0: Al and " * has_won + "Seat 1: random (bot)"]
    assert inbox.win_rates["win_rate"].tolist() == [has_won]
