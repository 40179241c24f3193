"""Given its games and a seed, a study's answer owes nothing to the clock, the batches, the lane or the workers."""

import time
from itertools import count
from types import SimpleNamespace

import pytest
from study_games import charge, coin, fair_cards, totals

import workbench as wb
from workbench.kit.errors import InputError
from workbench.simulation import dispatch
from workbench.studies.cards import rank
from workbench.studies.core import pilot
from workbench.studies.exploits import evolution

ASKED = {
    "compare": lambda **play: wb.compare(coin(), coin(chance=70), 60, **play),
    "rank": lambda **play: totals(fair_cards(2) | {"Gamble": {"tricky": 9, "count": 3}}).rank(30, **play),
    "feel": lambda **play: totals(fair_cards(4)).feel(12, **play),
    "matchups": lambda **play: coin().matchups(games=20, **play),
    "sweep": lambda **play: charge(round_limit=9).sweep(
        {"crashes_at": [2, 50]}, lambda games: games.struck > 2, 20, **play
    ),
    "tune": lambda **play: coin().tune({"rounds": (3.7, 6)}, {"longest": 5}, 100, **play),
    "hunt past crashes": lambda **play: charge(crashes_at=4, round_limit=6).hunt(
        "struck_damage_max", 300, **play
    ),
    "report of a crash": lambda **play: charge(crashes_at=3, round_limit=4).report(60, **play),
}


@pytest.mark.parametrize("question", ASKED)
def test_a_slow_machine_gives_the_answer_of_a_fast_one(monkeypatch, question):
    def answer(batch_size, **play):
        monkeypatch.setattr(dispatch, "_next_size", lambda *_: batch_size)
        monkeypatch.setattr(dispatch.Dispatch, "_first_size", lambda _: batch_size)
        found = ASKED[question](seed=3, **play)
        return found.to_dict(), {
            label: (each.seed, each.picks) for label, each in found._found.replays.items()
        }

    fast = answer(500, engine="compiled", workers=2)
    hours = count(time.monotonic(), 3600)
    for module in (pilot, rank, evolution):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: next(hours)))
    assert answer(3, engine="plain", workers=1) == fast


def test_a_measure_that_weighs_one_game_against_others_is_refused():
    with pytest.raises(InputError, match="each game by itself"):
        coin().sweep({"longest": [9]}, lambda games: games.rounds > games.rounds.mean(), 200)
