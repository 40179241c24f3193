"""Hunts find what sampling cannot; every study links its points, can be stopped, and makes a page."""

import json
import re

import numpy as np
import pytest
from study_games import charge, coin, fair_cards, totals

import workbench as wb
from workbench.simulation import dispatch
from workbench.studies.catalogue import STUDIES
from workbench.studies.core.runner import Runner
from workbench.studies.core.study import carry_out
from workbench.studies.secrets.secrets import Secrets
from workbench.studies.secrets.solve import Solve
from workbench.studies.secrets.trust import Trust

OF_BEST_PLAY = (Solve, Secrets, Trust)


def test_a_hunt_finds_a_blow_far_beyond_sampling_and_replays_it():
    design = charge()
    answer = design.hunt("struck_damage_max", 2000)
    sampled = design.sweep({"crashes_at": [999]}, lambda games: games.struck_damage_max > 8, 2000)
    record = answer.table["record"].iloc[0]
    assert sampled.table["value"].iloc[0] == 0 and record >= 22
    assert answer.replay().log[-1].endswith(f"strikes for {record:.0f}")


def test_one_seat_hunts_alone_and_the_least_can_be_hunted():
    assert charge().hunt("struck_damage_max", 1500, seat=1).replay().log[-1].startswith("Seat 1 strikes for")
    assert charge().hunt("struck", 600, least=True).table["record"].iloc[0] == 0


def test_a_crash_that_sampling_misses_is_found_and_replayed():
    design = charge(crashes_at=12)
    assert len(design.simulate(2000, progress=False)) == 2000
    answer = design.hunt("struck_damage_max", 2000)
    assert answer.findings["level"][0] == "broken" and "too much charge" in answer.verdict
    assert "too much charge" in str(answer.replay()._branches.playthrough.error)


def test_lock_ups_and_endless_rounds_are_found_only_where_they_are():
    def found(games, **settings):
        said = " ".join(charge(**settings).hunt(games=games).findings["text"])
        return "lock up" in said, "for ever" in said

    assert found(300) == (False, False)
    assert found(600, locks_at=7) == (True, False)
    assert found(800, may_dither=True, round_limit=1)[1]


def test_summons_boon_runner_is_found_and_a_cap_on_the_bonus_weakens_it():
    design = wb.load("summon")
    free, capped = (
        each.hunt("blow_damage_max", 1500) for each in (design, design.change({"movement_bonus_cap": 2}))
    )
    (record, usual), capped_record = (
        free.table[["record", "usual_record"]].iloc[0],
        capped.table["record"].iloc[0],
    )
    assert record >= max(usual, capped_record) + 5
    assert re.search("(Cassowary Knight|Wheel Skeleton) hits", free.replay().log[-1])


def test_a_report_leads_with_the_worst_names_its_bots_and_keeps_text_as_text(home):
    name = "</script><img src=x onerror=alert(1)>"
    design = totals(fair_cards(6) | {name: {"power": 9}})
    design.targets = {"wins_0": (0.9, 1)}
    answer = design.report(200)
    levels = [["broken", "warning", "note", "fine"].index(level) for level in answer.findings["level"]]
    assert levels == sorted(levels) and answer.verdict.startswith("A target is missed")
    assert answer.findings["basis"].str.contains(r"\d games.*(?:eager|random|greedy|search)").all()
    page = answer.save("report.html").read_text(encoding="utf-8")
    own = page[: page.index("<script>")]
    assert "<img" not in own and "&lt;/script&gt;&lt;img" in own and not re.search(r'(src|href)="http', own)
    json.dumps(answer.to_dict(), allow_nan=False)


@pytest.mark.parametrize("targets", [{}, {"rounds": (1, 30)}])
def test_a_report_goes_on_to_the_hunt_when_the_rules_crash(targets):
    design = charge(crashes_at=2)
    design.targets = targets
    answer = design.report(100)
    assert answer.findings["level"][:2].tolist() == ["broken"] * 2 and "Crash 1" in answer.replays


def usual(kind, design):
    """The study that its form's defaults give."""
    design.save()
    design["starting_health"] = 12
    values = {field.name: field.default for field in kind.form(design._history)}
    return kind.from_form(
        design._history,
        values
        | {"stronger": "", "ladder": "random", "targets": [{"name": "rounds", "low": "5", "high": "9"}]},
        400 if kind.title == "Diagnose" else 200,  # it has nothing to show until it has 200
    )


@pytest.mark.parametrize("kind", STUDIES, ids=lambda kind: kind.title)
def test_every_form_can_be_sent_untouched(design, kind):
    design["starting_health"] = 12
    values = {field.name: field.default for field in kind.form(design._history)}
    assert isinstance(kind.from_form(design._history, values, None), kind)


@pytest.mark.parametrize("kind", STUDIES[1:], ids=lambda kind: kind.title)
def test_every_point_of_every_figure_has_a_replay(design, kind):
    study = (
        kind.from_form(wb.load("kuhn_poker")._history, {}, 200)
        if kind in OF_BEST_PLAY
        else usual(kind, design)
    )
    found = carry_out(study, Runner())
    assert not found.interrupted and found.figures
    for figure in found.figures.values():
        for trace in (trace for trace in figure.data if trace.hoverinfo != "skip"):
            keys = np.array(trace.meta["replays"])
            assert keys.shape == np.shape(trace.z if trace.type == "heatmap" else trace.x)
            assert {*keys.ravel()} <= found.replays.keys()
        playthrough, frame = found.replays[keys.ravel()[-1]].opened()
        assert playthrough.frames[frame] and playthrough.error is None
    assert {finding.replay for finding in found.findings} <= {"", *found.replays}


@pytest.mark.parametrize(
    "kind", [kind for kind in STUDIES if kind not in OF_BEST_PLAY], ids=lambda kind: kind.title
)
def test_a_study_can_be_looked_at_after_any_batch_and_keeps_what_it_has_when_stopped(design, kind):
    study, looks = usual(kind, design), []

    def look(runner):
        if len(looks) < 4 or runner.played > 2 * looks[-1][0]:
            looks.append((runner.played, study.study_result()))

    runner = Runner(on_progress=look)
    runner.cancelled = lambda: (
        runner.played
        > {"Compare": 300, "Feel": 150, "Matchups": 500, "Skill": 2000, "Diagnose": 1000}.get(kind.title, 700)
        or (kind.title == "How to win" and study.study_result() is not None)
    )
    found = carry_out(study, runner)
    assert found.interrupted and found.findings and found.caption.endswith("Stopped early.")


def test_a_hunt_does_not_depend_on_how_the_machines_speed_cuts_up_its_games(monkeypatch):
    def hunted(batch_size):
        monkeypatch.setattr(dispatch, "_next_size", lambda *_: batch_size)
        answer = wb.load("summon").hunt("blow_damage_max", 500)
        return answer.to_dict(), answer.replays, answer.replay().log

    assert hunted(7) == hunted(100)


def test_a_crash_at_one_point_or_patch_is_a_finding_with_its_replay_and_the_rest_is_kept():
    swept = charge().sweep({"crashes_at": [1, 50]}, "rounds", 100)
    tuned = charge(crashes_at=50).tune(
        {"rounds": (0, 20.9)}, {"crashes_at": (1, 50), "round_limit": (15, 60)}, 50
    )
    assert swept.table["crashes_at"].tolist() == [50] and tuned.patches["Best patch"] == {"round_limit": 20}
    for answer in (swept, tuned):
        (crash,) = answer.findings.query("level == 'broken'").itertuples()
        assert "crashes_at = 1" in crash.text and "too much charge" in str(
            answer.replay(crash.replay)._branches.playthrough.error
        )


def test_the_line_that_a_page_gives_for_a_hunted_game_replays_it():
    design = charge()
    answer = design.hunt("struck_damage_max", 500)
    page = answer.save("page.html").read_text(encoding="utf-8")
    seed, moves = re.search(r"<code>design.play\(seed=(\d+), .*?moves=(\[.*?\])", page).groups()
    assert answer.replay().log[-1] in design.play(int(seed), moves=json.loads(moves)).log[-3:]


def test_too_few_games_or_other_seats_are_not_taken_for_an_answer():
    assert coin().tune({"wins_0": (0.04, 0.06)}, {"chance": (5, 5)}, 5).to_dict()["met"] is False
    assert "cannot weigh skill" in " ".join(coin().feel(8, ladder=["random", "greedy"]).findings["text"])
    pig = wb.load("pig")
    assert wb.compare(pig, pig.change({"seats": 3}), 50).verdict.startswith("With another number of seats")
    table = wb.compare(coin(chance=100), coin(chance=0), 1).table
    assert table.loc["Seat 0 wins", "low"] == -1 and table.loc["Seat 1 wins", "high"] == 1
