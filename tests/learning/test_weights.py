"""The file of weights: where it lies, and what becomes of a bad one."""

import json
import weakref
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest
from sample_games import duel
from team_game import Haul, tug

import workbench as wb
from workbench.bots.learned import store
from workbench.bots.learned.weights import Weights
from workbench.learning.training import Budget

FILE = Path("duel/learned.weights")


def games_of(design):
    weights = store.find(design._snapshot).weights
    return weights and weights.record.games


def changed(**keys):
    return lambda data: json.dumps(json.loads(data) | keys).encode()


def with_record(**keys):
    return lambda data: changed(record=json.loads(data)["record"] | keys)(data)


DAMAGES = {
    "cut short": lambda data: data[: len(data) // 2],
    "empty": lambda data: b"",
    "not text": lambda data: bytes(range(256)),
    "one weight changed": lambda data: data[:-40] + (b"B" if data[-40:-39] == b"A" else b"A") + data[-39:],
    "a later format": changed(format=99),
    "other features": changed(features=0),
    "a scale of 0": with_record(scales={"returns": 0}),
    "games below 0": with_record(games=-1),
}


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.usefixtures("no_greedy")
def test_a_bad_file_is_set_aside_and_the_bot_trained_again_with_a_note(damage, capsys, monkeypatch):
    monkeypatch.setattr("workbench.learning.training.FIRST_USE", Budget(games=400))
    design = duel()
    design.train(300, progress=False)
    FILE.write_bytes(bad := DAMAGES[damage](FILE.read_bytes()))
    assert len(design.simulate(10, bots="learned")) == 10
    said = capsys.readouterr().err
    assert "learned.weights" in said and "is trained again" in said
    assert Path("duel/learned.weights.unread").read_bytes() == bad and games_of(design) > 300


def test_the_file_may_gain_windows_line_ends_or_a_byte_order_mark():
    design = duel()
    design.train(300, progress=False)
    FILE.write_bytes(b"\xef\xbb\xbf" + FILE.read_bytes().replace(b"\n", b"\r\n"))
    assert games_of(design) == 300


def test_weights_go_with_a_version_and_a_copy_and_training_is_no_edit():
    design = duel()
    design.train(300, progress=False)
    assert design.changes() == []
    design.save_version("one")
    design.train(200, progress=False)
    design.save("copy")
    assert [
        games_of(each) for each in (wb.load("duel").open_version("one"), wb.load("duel"), wb.load("copy"))
    ] == [300, 500, 500]


def test_training_a_variation_leaves_the_design_its_own_weights_until_it_is_saved():
    design = duel()
    design.train(300, progress=False)
    other = design.change({"Card1.power": 9})
    other.train(200, progress=False)
    assert (games_of(design), games_of(other)) == (300, 500)
    assert games_of(wb.load(other.save("other"))) == 500


def test_two_games_in_one_notebook_folder_keep_their_own_weights():
    one, other = tug(), tug(Haul)
    one.train(300, progress=False)
    other.train(200, progress=False)
    assert (games_of(one), games_of(other)) == (300, 200)


def test_training_a_bundled_game_writes_to_the_designers_folder_which_can_still_be_saved():
    design = wb.load("auto_battler")
    shipped = games_of(design)
    design.train(50, progress=False)
    assert (
        Path("designs/auto_battler/learned.weights").exists()
        and games_of(wb.load("auto_battler")) == shipped + 50
    )
    design["G.cost"] = 3
    design.save()
    assert wb.load("auto_battler")["G.cost"] == 3


@pytest.mark.parametrize("name", wb.bundled_games())
def test_each_bundled_game_ships_weights_for_itself_as_it_is(name):
    snapshot = wb.load(name)._snapshot
    weights = store.find(snapshot).weights
    assert store.fits(weights, snapshot), "Run: python tasks.py weights"
    assert weights.record.beats["random"][1] > 0.4 and not weights.record.unfinished


@pytest.mark.usefixtures("no_greedy")
def test_publishing_finishes_a_training_that_was_stopped_early():
    design = duel()
    design.train(50, progress=False)
    stopped = store.find(design._snapshot).weights
    record = msgspec.structs.replace(stopped.record, unfinished=True)
    store.save(Weights(stopped.rows, stopped.scales, stopped.values, record), design._snapshot)
    design.publish("site", progress=False)
    games = games_of(design)
    design.publish("site", progress=False)
    assert games == games_of(design) > 50


def test_the_weights_adapted_to_many_edits_are_kept_but_not_all_unpacked(design):
    base = store.find(design._snapshot).weights
    edits = [design.change({"starting_health": health})._snapshot for health in range(40, 46)]
    matrices = []
    for edit in edits:
        store.remember(weights := replace(base), edit, base)
        matrices.append(weakref.ref(weights.matrix))
    assert [matrix() is not None for matrix in matrices] == [False] * 4 + [True] * 2
    assert bytes(store.adapted(base, edits[0]).matrix) == bytes(base.matrix)
