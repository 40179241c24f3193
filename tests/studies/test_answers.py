"""An answer's patches replace each other, it knows when it is out of date, and stopping says something."""

import threading

import pytest
from page_requests import ask
from sample_games import duel, eventually
from study_games import coin, fair_cards, totals

from workbench.cli import main
from workbench.simulation.summary import Summary
from workbench.studies.comparing.sweep import Sweep
from workbench.studies.pacing.feel import Feel
from workbench.widgets.study_panel import StudyPanel


@pytest.fixture
def tuned():
    design = coin(hand_0="Paper")
    return design, design.tune({"wins_0": (0.6, 0.7)}, {"chance": 30, "edge": 30}, 4000)


@pytest.mark.parametrize("on_a_page", [False, True])
def test_an_alternative_replaces_the_patch_before_it_and_keeps_other_edits(tuned, on_a_page):
    design, answer = tuned
    panel, (first, second) = answer.widget().panel, answer.patches
    apply = (lambda label: ask(panel, "apply", key=label)) if on_a_page else answer.apply
    usual = {"chance": 50, "edge": 30}
    apply(first)
    design["paint"] = 3
    apply(second)
    assert {key: design[key] for key in usual} == usual | answer.patches[second] and design["paint"] == 3
    assert panel.state["applied"] == [second]
    design.undo()
    assert {key: design[key] for key in usual} == usual | answer.patches[first]


def test_any_edit_but_its_own_patch_makes_an_answer_stale(tuned):
    design, answer = tuned
    panel = answer.widget().panel
    for step, is_stale in [
        (lambda: design.update({"paint": 1}), True),
        (design.undo, False),
        (answer.apply, False),
        (lambda: design.update({"paint": 1}), True),
    ]:
        step()
        assert (answer.stale, panel.state["stale"]) == (is_stale, is_stale)


@pytest.mark.parametrize("seed", range(8))
def test_tune_never_calls_a_near_miss_met(seed):
    """The mean is 3, 3.5 or 4 rounds, and the band lies just above 3.5."""
    answer = coin().tune({"rounds": (3.56, 3.94)}, {"longest": (5, 7)}, 100, seed=seed)
    assert not answer.to_dict()["met"]


def test_a_second_question_leaves_the_first_running(monkeypatch):
    may_go, run = threading.Event(), Feel.run
    monkeypatch.setattr(Feel, "run", lambda study, runner: (may_go.wait(60), run(study, runner)))
    panel = StudyPanel(coin()._history, print, lambda: [Feel, Sweep])
    form = {"games": "200", "seed": "", "bots": ["random"] * 2, "rotate": False}
    ask(panel, "run", values={}, **form)
    ask(panel, "open_study", title="Sweep")
    assert panel.state["running"] == ["Feel"] and not panel.progress
    assert "error" not in ask(panel, "run", values={"key": "chance", "values": "40,60"}, **form)
    ask(panel, "stop")
    may_go.set()
    eventually(lambda: not panel.state["running"])
    ask(panel, "open_study", title="Feel")
    assert panel.answer["title"] == "Feel" and "Stopped early" not in panel.answer["caption"]


def interrupt_after(monkeypatch, games):
    add, played = Summary.add, []

    def counted(summary, batch):
        played.append(len(batch))
        if sum(played[:-1]) < games <= sum(played):
            add(summary, batch)
            raise KeyboardInterrupt
        add(summary, batch)

    monkeypatch.setattr(Summary, "add", counted)


@pytest.mark.parametrize("command", ["check", "rank"])
def test_ctrl_c_in_the_first_games_ends_a_command_with_a_word(monkeypatch, capsys, command):
    duel()
    interrupt_after(monkeypatch, 1)
    assert main([command, "duel", "--workers", "1"]) == 130
    printed = capsys.readouterr()
    assert "Stopped" in printed.err and "come to an end" not in printed.out


def test_an_interrupted_rank_gives_the_cards_it_reached_and_names_the_others(monkeypatch):
    design = totals(fair_cards(6))
    interrupt_after(monkeypatch, 300)
    answer = design.rank(100, workers=1)
    assert answer.interrupted and len(answer.table) == 2
    assert "Not reached yet: Card 2, Card 3, Card 4 and Card 5." in repr(answer)
