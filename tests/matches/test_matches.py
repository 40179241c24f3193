import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sample_games import duel

import workbench as wb
from workbench.drawing import faces, terrain, tokens


def test_a_step_keeps_its_picture_as_the_match_goes_on(design):
    match = design.play(7)
    first = match.step()
    picture = first._repr_html_()
    assert match.step("round")._repr_html_() != picture
    assert first._repr_html_() == picture


def test_steps_by_phase_and_round(design):
    match = design.play(7)
    headings = [match.step("phase").heading for _ in range(4)]
    assert headings == ["Round 1 · Draw", "Round 1 · Buy", "Round 1 · Fight", "Round 2 · Draw"]
    assert [match.step("round").heading for _ in range(2)] == ["Round 2 · Fight", "Round 3 · Fight"]


def test_each_hit_is_one_event_with_its_own_board(design):
    match, hits = design.play(7), 0
    match.step()

    def harm():
        game = match.state
        damage = sum(minion.damage for side in game.players for minion in game.army(side))
        return damage - sum(side.health for side in game.players)

    while not match.over:
        before = harm()
        (line,) = match.step("event").lines
        if hit := re.search(r"hits .* for (\d+)", line):
            assert harm() - before == int(hit[1])
            hits += 1
    assert hits > 10


@pytest.mark.parametrize("unit", ["event", "move", "phase", "round"])
def test_going_back_retraces_the_steps(design, unit):
    match = design.play(2)
    logs = []
    while not match.over:
        logs.append(match.log)
        match.step(unit)
    for log in reversed(logs):
        match.back(unit)
        assert match.log == log


def test_an_unknown_step_or_seat_lists_the_valid_ones(design):
    with pytest.raises(wb.InputError, match="event, move, phase, round"):
        design.play(1).step("turn")
    with pytest.raises(wb.InputError, match="Choose from 0, 1"):
        design.play(1).view(2)


def test_a_person_plays_a_whole_game(design):
    match = design.play(1, ["steady", "human"])
    match.finish()
    with pytest.raises(wb.InputError, match=r"Choose from: .*Pass"):
        match.choose("Win")
    while not match.over:
        match.choose(match.moves[-1])
    assert match.log[-1] == "Seat 0 wins"
    assert not any(line.startswith("Seat 1 plays") for line in match.log)


@given(st.integers(0, 150), st.sampled_from(["steady", "random"]))
def test_a_fork_with_nothing_changed_is_the_same_game(events, bot):
    match = wb.load("auto_battler").change({"starting_health": 6}).play(5, bot)
    if events:
        match.step("event", events)
    fork = match.fork()
    assert fork.log == match.log
    fork.finish(), match.finish()
    assert fork.log == match.log


def test_a_fork_with_an_edited_design_keeps_the_position(design):
    match = design.play(7)
    match.step("round", 3)
    match.step("move", 2)
    edits = {f"{name}.cost": 0 for name in "ABCDEFG"} | {"E.name": "Ogre"}
    fork = match.fork(design.change(edits))
    assert fork.log[:-1] == match.log and "The design changes (A: cost 1 → 0" in fork.log[-1]
    assert [str(m).replace("Ogre", "E") for m in fork.state.deck] == list(map(str, match.state.deck))
    assert {minion.card.cost for minion in fork.state.deck} == {0}
    assert 0 not in {minion.card.cost for minion in match.state.deck}


def test_a_fork_in_a_fight_fights_it_again_with_the_edits(design):
    match = design.play(7)
    while " hits " not in match.step("event").lines[0]:
        pass
    fork = match.fork(design.change({f"{name}.attack": 9 for name in "ABCDEFG"}))
    assert fork.log[-1] == match.log[-1][:-1] + "9"


def test_a_fork_before_the_first_move_sets_up_afresh(design):
    match = design.play(7)
    match.step()
    fork = match.fork(design.change({"starting_health": 3}))
    assert fork.state.players[0].health == 3


def test_a_replay_shows_every_view_without_its_rules(home):
    match = duel().play(4)
    match.save_replay("duel.json")
    (home / "duel" / "rules.py").unlink()
    replay = wb.load_replay("duel.json")
    for seat in (0, 1, None):
        assert replay.view(seat).svg == match.view(seat).svg
        while not match.over:
            assert replay.step("event") == match.step("event")
        replay.back("round", 9), match.back("round", 9)
    with pytest.raises(wb.InputError, match="holds no rules"):
        replay.fork()


@pytest.mark.parametrize("name", wb.bundled_games())
def test_a_picture_is_the_same_whether_the_game_or_its_replay_was_drawn_first(name):
    def drawn_afresh(match):
        for cached in (faces.front, terrain.ground, tokens.effect, tokens.numbers, tokens.unit):
            cached.cache_clear()
        return match.step("move", 3).svg

    match = wb.load(name).change({"round_limit": 1}).play(7, "random")
    replay = wb.load_replay(match.save_replay("game.json"))
    assert drawn_afresh(replay) == drawn_afresh(match)


def test_a_replay_of_an_edited_fork_can_be_forked_again(design):
    match = design.change({"G.cost": 1}).play(7)
    match.step("round", 2)
    fork = match.fork(design.change({"minions_heal": True}))
    replay = wb.load_replay(fork.save_replay("fork.json"))
    replay.step("round", 4)
    again = replay.fork()
    assert again.log == replay.log
    again.finish(), fork.finish()
    assert again.log == fork.log


def test_a_replay_is_not_forked_under_other_rules():
    replay = wb.load_replay(duel().play(4).save_replay("duel.json"))
    with pytest.raises(wb.InputError, match="rules have changed"):
        replay.fork(duel("range(3)", "range(2)"))


def nested_boards(stored):
    for _ in range(30):
        stored["parts"].append({"type": "Row", "shapes": [{"part": len(stored["parts"]) - 2}] * 9})
        stored["parts"].append({"type": "Tile"})


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda stored: stored.update(format=2), "newer workbench"),
        (lambda stored: stored.pop("frames"), "cannot be read"),
        (lambda stored: stored["scenes"].pop(), "damaged"),
        (lambda stored: stored["parts"][0].update(type="Exec"), "damaged"),
        (lambda stored: stored["parts"].pop(0), "damaged"),
        (nested_boards, "too large"),
    ],
)
def test_a_damaged_replay_is_refused(damage, message):
    path = duel().play(1).save_replay("replay.json")
    stored = json.loads(path.read_bytes())
    damage(stored)
    path.write_text(json.dumps(stored), encoding="utf-8")
    with pytest.raises(wb.InputError, match=message):
        wb.load_replay(path)


def test_card_names_stay_text_on_the_board_and_in_the_log(design):
    name = '<b x="1">&{card}\x07'
    match = design.change({f"{card}.name": name + card for card in "ABCDEFG"}).play(1)
    moment = match.step()
    assert "<b x" not in moment._repr_html_()
    assert any('<b x="1">&{card}' in text for text in ElementTree.fromstring(moment.svg).itertext())


def test_a_failing_rule_gives_its_line_and_a_seed_that_replays_it():
    design = duel(
        "player.points += self.table[-1].card.power", "player.points += 9 // (self.table[-1].card.power - 7)"
    )
    source = Path("duel/rules.py").read_text(encoding="utf-8").splitlines()
    line = next(number for number, text in enumerate(source, 1) if "9 //" in text)
    with pytest.raises(wb.RuleError) as caught:
        design.simulate(500, seed=3, progress=False)
    error = caught.value
    assert f"rules.py, line {line}, in lock_in" in str(error) and "9 //" in str(error)
    assert f"design.play(seed={error.seed}" in str(error)
    match = design.play(error.seed, error.bots)
    with pytest.raises(wb.RuleError, match="ZeroDivisionError"):
        match.finish()
    assert match.back("event").lines


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("yield Move(self.lock_in)", "pass", "no legal move"),
        ("DRAWN, player, player.hand[-1]", "DRAWN, player", "2 holes, but 1 values"),
        ("player.lucky = 1000", "self.cards[0].power = 1000", "cannot change during play"),
        ("def lock_in(self):", "def lock_in(self)", "SyntaxError"),
    ],
)
def test_mistakes_in_rules_are_explained(old, new, message):
    for use in (lambda design: design.play(1).finish(), lambda design: design.simulate(9, progress=False)):
        with pytest.raises(wb.RuleError, match=rf"(?s){message}.*rules\.py, line \d+"):
            use(duel(old, new))


def test_a_round_that_never_ends_is_unfinished():
    design = duel("self.finish()", "pass")
    assert design.simulate(2, progress=False).to_dict()["unfinished"] == 2
