"""The questions, the editor and the playtesters' pages rest on `learned` once it is the best quick bot."""

import math
from pathlib import Path

import pytest
from page_requests import ask
from playtesters import Playtester
from sample_games import duel, eventually
from study_games import totals

import workbench as wb
from workbench import stats
from workbench.bots.learned import store
from workbench.learning.background import background_of

QUIET = {"progress": False}
SHY = ("player.points += self.table[-1].card.power", "player.points += self.table[-1].card.power - 4")
"""Now only a card with a power over 4 is worth planning."""


def notes(answer):
    return " ".join(answer.findings["text"])


def test_it_is_the_default_for_questions_but_not_for_simulate_or_play(design):
    assert "learned against learned" in design.feel(40, ladder=["random"], **QUIET).to_dict()["basis"]
    assert design.simulate(5).to_dict()["bots"] == ["steady"] * 2 and design.bots[0] == "steady"
    assert design.play(1)._branches.playthrough.bot_names == ("steady", "steady")


def test_a_verdict_from_a_weak_bot_says_so_and_how_to_get_a_better_one(design):
    assert "design.train()" in notes(duel().feel(40, ladder=["random"], **QUIET))
    assert "steady is not the strongest bot" in notes(
        design.feel(40, bots="steady", ladder=["random"], **QUIET)
    )


def test_an_edit_is_answered_at_once_or_adapted_to_and_the_answer_says_which():
    design = duel(*SHY)
    design.train(30_000, **QUIET)
    design.update({f"Card{n}.power": 10 - n for n in range(1, 10)})
    design.add_card("New", {"power": 9, "suit": "sun"})
    assert "not adapted to this design" in repr(design.simulate(100, bots="learned", **QUIET))
    duels = design.simulate(2000, bots="learned:adapted,learned", rotate=True, **QUIET)
    assert duels.bots["wins"].iloc[0] > duels.bots["wins"].iloc[1]
    assert "not adapted" not in repr(design.simulate(100, bots="learned:adapted", **QUIET))


def test_intervals_allow_for_the_luck_of_training_which_more_games_do_not_shrink(design):
    def reach(games, bots):
        row = design.simulate(games, bots=bots, engine="compiled", **QUIET).summary.loc["Seat 0 wins"]
        return (row["high"] - row["low"]) / 2

    assert reach(10_000, "learned") > 0.025 > 0.011 > reach(10_000, "steady")
    # An error of a tenth of a deviation weighs as much as the luck of a hundred games.
    plain = stats.Estimate(0.5, 0.4, 0.6)
    assert plain.widened(100, 0.1).high == pytest.approx(0.5 + 0.1 * math.sqrt(2))


def test_how_to_win_finds_the_one_thing_that_matters_and_its_replay_shows_it():
    design = totals({f"Card {at}": {"tricky": 2} for at in range(6)})
    answer = design.how_to_win(300, **QUIET)
    assert "learned takes" in answer.verdict and "against eager" in answer.verdict
    assert answer.table["strong"].round(1).to_dict() == {"Play …, -1": 0.0, "Play …, 1": 1.0}
    match = answer.replay("Play …, 1")
    seat = match.state.player.seat
    before = match.state.players[seat].points
    match.step()
    assert match.state.players[seat].points == before + 2


def test_the_skill_curve_finds_the_card_that_only_experts_can_use():
    cards = {"Trick": {"tricky": 6}, **{f"Plain {at}": {"power": 1} for at in range(5)}}
    answer = totals(cards).skill_curve(1500, **QUIET)
    values = answer.tables["Card values, in win-rate points"]
    assert (
        values.index[0] == "Trick"
        and abs(values.loc["Trick", "Beginner"]) < 4 < 12 < values.loc["Trick", "Expert"]
    )
    assert "Trick is worth" in notes(answer) and answer.replay("Trick").seed >= 0
    assert answer.table.loc["Share against the expert"].is_monotonic_increasing


def test_the_report_shows_that_strong_auto_battler_players_wait(design):
    strong, weak = (design.feel(1000, bots=bot, ladder=[bot], **QUIET) for bot in ("learned", "steady"))
    assert "would rather wait" in notes(strong) and "would rather wait" not in notes(weak)


def test_the_editor_trains_in_the_background_then_follows_and_adapts():
    design = totals({f"Card {at}": {"tricky": 2} for at in range(6)})
    editor, background = design.edit(), background_of(design._history)
    assert editor.state["bots"] == ["eager"] * 2 and background.training is None
    ask(editor, "shown", visible=True)
    eventually(lambda: editor.state["bots"] == ["learned"] * 2 and background.training is None, 100)
    said = []
    editor.observe(lambda change: said.append(change["new"]["source"]), "state")
    ask(editor, "set_cells", cells=[("Card 0", "power", 5)], gesture=None)
    assert any("not yet adapted" in each for each in said)
    eventually(lambda: "From learned, adapted" in said[-1], 120)
    eventually(lambda: editor.balance["ticket"] == editor.state["ticket"] and editor.balance["done"])
    ask(editor, "use_bots", bots=["eager", "random"])
    assert editor.state["bots"] == ["eager", "random"]
    editor.close()


@pytest.mark.parametrize("trained", ["saved", "edited"])
@pytest.mark.usefixtures("no_greedy")
def test_the_live_balance_gives_both_rulebooks_one_bot_whichever_it_trained_under(trained):
    design = wb.new("game", "creature_duel")
    for stage in ("saved", "edited"):
        if stage == "edited":
            design.rulebook += "Define giant: a card with health above 9"
        if stage == trained:
            design.train(3000, **QUIET)
    editor = design.edit()
    assert editor.state["bots"] == ["learned"] * 2 and editor._jobs[1].bots[0].model
    editor.close()


def test_background_training_stands_still_while_it_must_wait_and_can_be_stopped_and_resumed():
    design, busy = duel(), []
    panel, background = design.bots_panel(), background_of(design._history)
    background.must_wait.append(lambda: busy.append(background.training.games) or 100 < len(busy) < 110)
    for _ in range(2):  # a double click starts one training
        ask(panel, "train", fresh=False)
    eventually(lambda: len(busy) > 112, 100)
    assert len(set(busy[100:110])) == 1 and busy[-1] > busy[0]
    background.must_wait.clear()
    eventually(lambda: panel.state.get("curve"))
    ask(panel, "stop")
    eventually(lambda: not panel.state["running"])
    assert "<svg" in panel.state["curve"] and not panel.state["error"]
    before = store.find(design._snapshot).weights.record.games
    ask(panel, "train", fresh=False)
    assert design.train(10, **QUIET).to_dict()["total_games"] >= before + 10
    eventually(lambda: not panel.state["running"])


def test_nothing_trains_or_changes_by_itself_when_it_is_switched_off(design, monkeypatch):
    monkeypatch.setenv("WORKBENCH_LEARNING", "off")
    editor = duel().edit()
    ask(editor, "shown", visible=True)
    eventually(lambda: editor.balance.get("done"))
    editor.close()
    assert background_of(editor._history).training is None and not Path("duel/learned.weights").exists()
    assert design.edit().state["bots"] == ["steady"] * 2


def test_playtesters_choose_easy_fair_or_hard():
    try:
        state = Playtester("auto_battler").go("play")
        assert [label for _, label in state["opponents"][:3]] == ["An easy bot", "A fair bot", "A hard bot"]
    finally:
        Playtester.send_home()
