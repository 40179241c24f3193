"""Journals, blanks and steering: what they record and do, and that both lanes agree on it."""

from dataclasses import astuple, replace

import numpy as np
import pytest
from raid_game import raid

import workbench as wb
from workbench.bots import seat_bots
from workbench.engine.event_counts import TIMES, TOTAL
from workbench.engine.probes.steering import HABITS
from workbench.matches.recording import replayed
from workbench.simulation import compiled, plain
from workbench.simulation.batch import Job
from workbench.simulation.compilations import compilation_of
from workbench.simulation.journals import Steering
from workbench.studies.cards.values import blank_of


def job_of(design, bots=None, **options):
    return Job(design._snapshot, seat_bots(design._snapshot, bots), journal=True, **options)


def on_both_lanes(job, games=6):
    compilation = compilation_of(job.snapshot.rules, job.bots)
    compilation.wait()
    assert compilation.note_for(job.bots) == ""
    fast, slow = (
        compiled.play_batch(compilation.code_for(job.bots), job, 0, games),
        plain.play_batch(job, 0, games),
    )
    for rows in [lambda journal: journal.moves, lambda journal: journal.scores[0]] + [
        lambda journal, name=name: journal.events(name) for name in slow.events
    ]:
        assert np.array_equal(astuple(rows(fast.journal)), astuple(rows(slow.journal)))
    return fast


def hunters(seeds, scripts, boldness=0.5):
    return Steering(seeds, scripts, 0b11, np.linspace(1, 9, HABITS), boldness)


@pytest.mark.parametrize("name", wb.bundled_games())
def test_both_lanes_keep_the_same_journal_of_steered_games_with_blanks(name):
    design = wb.load(name).change({"round_limit": 4})
    blanks = tuple(blank_of(design._snapshot, card) for card in design._snapshot.cards[:1])
    batch = on_both_lanes(job_of(design, blanks=blanks, steering=hunters([5, 5, 6], [(), (0,), ()])), 3)
    assert len(batch.journal.moves.game) == batch.moves.sum() > 0


def test_a_journal_adds_up_to_the_counts_and_changes_no_game(design):
    job = job_of(design)
    batch, bare = on_both_lanes(job), plain.play_batch(replace(job, journal=False), 0, 6)
    hits = batch.journal.events("hit")
    assert (len(hits.game), hits.amount.sum()) == tuple(bare.events["hit"].sum(axis=0)[[TIMES, TOTAL]])
    assert np.array_equal(np.bincount(batch.journal.moves.game), bare.moves)


def test_a_steered_game_is_replayed_by_its_moves_and_follows_its_script(design):
    first = on_both_lanes(job_of(design, steering=hunters([7], [()])), 1)
    picks = first.journal.picks(0)
    game = replayed([(0, design._snapshot)], 7, [None, None], picks).game
    assert game.over and game.round == first.rounds[0]
    again = on_both_lanes(job_of(design, steering=hunters([7, 7], [picks[:20]] * 2)), 2).journal
    assert again.picks(0)[:20] == again.picks(1)[:20] == picks[:20] and again.picks(0) != again.picks(1)


def test_a_blank_is_held_by_one_seat_in_turn():
    design = raid().change({"Wolves.cards": "3 Scout", "Watch.cards": "3 Scout", "Vale.tiles": "C"})
    blank = blank_of(design._snapshot, design._snapshot.by_name["Scout"])
    winners = on_both_lanes(job_of(design, blanks=(blank,)), 40).winners
    assert set(winners[0::2]) - {-1} == {1} and set(winners[1::2]) - {-1} == {0}
