"""A game's own panels, and saving a game to resume it."""

import json

import pytest
from page_requests import ask

import workbench as wb
from workbench import pages
from workbench.games.kuhn_poker import KuhnPoker
from workbench.kit import shapes
from workbench.kit.tools import CardMenu, CardSet, Number, Switch, tool
from workbench.widgets.stepper import Stepper


@tool("Echo", card=CardMenu("cards"), more=CardSet("cards", most=2), share=Number(2, high=9), loud=Switch())
def echo(game, card, more, share, loud):
    """Says what was chosen."""
    return shapes.Notice(f"{card} x{card.count} +{len(more)} /{18 // share} {loud}")


class Echoing(KuhnPoker):
    tools = (echo,)


@pytest.fixture
def echoing(home):
    wb.load("kuhn_poker").save(home / "kuhn")
    return wb.load(Echoing, cards=home / "kuhn" / "cards.csv")


def test_a_panel_passes_typed_inputs_and_follows_the_design(echoing):
    first, second, _ = echoing.cards.index
    panel = echoing.tool()
    assert (
        f"{first} x1 +0 /9 False" in panel.state["board"] and panel.state["help"] == "Says what was chosen."
    )
    for name, value in {"card": second, "more": [first, first], "share": "3", "loud": True}.items():
        assert "error" not in ask(panel, "choose", name=name, value=value)
    echoing[f"{second}.count"] = 4
    assert f"{second} x4 +2 /6 True" in panel.state["board"]
    echoing[f"{first}.name"] = "<b>"
    echoing.remove_card(second)
    assert "&lt;b&gt; x1 +0" in panel.state["board"] and "<b>" not in panel.state["board"]


def test_a_hidden_panel_catches_up_when_it_is_shown(echoing):
    panel = echoing.tool()
    ask(panel, "shown", width=0)
    echoing[f"{echoing.cards.index[0]}.count"] = 7
    assert " x7 " not in panel.state["board"]
    ask(panel, "shown", width=400)
    assert " x7 " in panel.state["board"]


@pytest.mark.parametrize(
    ("inputs", "complaint"),
    [
        ({"card": "Joker"}, "Echo, card: There is no card for it called 'Joker'"),
        ({"card": None}, "Echo, card"),
        ({"more": "King"}, "a list of up to 2"),
        ({"share": 10}, "Echo, share: 10 is out of range"),
        ({"lound": True}, "Did you mean 'loud'"),
    ],
)
def test_bad_inputs_are_refused_by_name(echoing, inputs, complaint):
    with pytest.raises(wb.InputError, match=complaint):
        echoing.tool("echo", **inputs)


def test_missing_failing_and_misdeclared_panels_are_explained(echoing, design):
    assert "ZeroDivisionError" in echoing.tool(share=0).state["error"]
    with pytest.raises(wb.InputError, match="no panel called 'Forge'"):
        echoing.tool("Forge")
    with pytest.raises(wb.InputError, match="Pig has no panels"):
        wb.load("pig").tool()
    with pytest.raises(TypeError, match="must take the game and each input"):
        tool("Odd", size=Number())(lambda game: None)


def test_a_panel_is_a_tab_of_the_dashboard(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "design=exilecon&tab=armoury")
    page = pages.studio()
    header = page.children[0]
    assert header.state["tab"] == "Armoury" and "This beats" in header.tabs["Armoury"].state["board"]
    for widget in page.children:
        widget.close()


def test_the_armoury_shelves_a_shield_that_has_no_hand():
    board = wb.load("exilecon").tool(weapon="Quarry Maul", monster="Rust Beetle").state["board"]
    assert "Quarry Maul takes both hands" in board and "Your defence lacks 1 block" in board


def play_on(match, moves):
    match.finish()
    for _ in range(moves):
        match.choose(match.moves[-1 if match.moves[-1] != "Pass" else 0])
    return match


def test_a_resumed_game_goes_on_as_the_first_would_with_the_design_it_was_saved_with(design, home):
    match = play_on(design.change({"A.attack": 7, "starting_health": 50}).play(2**62 + 1, "human,random"), 5)
    again = design.resume(match.save_game(home / "game.json"))
    assert again.log == match.log and again.moves == match.moves
    assert play_on(again, 6).log == play_on(match, 6).log
    assert again.state.settings.starting_health == 50


def test_a_game_is_saved_at_its_current_place_with_its_changes_of_design(design, home):
    match = design.play(4)
    match.step("round", 2)
    fork = match.fork(design.change({"A.attack": 9}))
    fork.finish()
    fork.back("move", 10)
    again = design.resume(fork.save_game(home / "game.json"))
    assert again.log == fork.log and not again.over and "A: attack 1 → 9" in "".join(again.log)


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ({"format": 2}, "from a newer workbench"),
        ({"title": "Chess"}, "is a game of Chess"),
        ({"seed": "-1"}, "is damaged"),
        ({"designs": []}, "is damaged"),
        ({"seed": "8"}, "no longer give the same game"),
        ({"picks": [999]}, "no longer give the same game"),
        ({"picks": "all"}, "cannot be read"),
        ({"players": ["human", "oracle"]}, "cannot be seated"),
        ({"designs": [{"after_moves": 0, "settings": {}, "sheets": {"cards": [{}]}}]}, "no longer fits"),
    ],
)
def test_a_damaged_save_is_refused_by_name(design, home, damage, complaint):
    path = play_on(design.play(7, "human,steady"), 3).save_game(home / "game.json")
    path.write_text(json.dumps(json.loads(path.read_bytes()) | damage), encoding="utf-8")
    with pytest.raises(wb.InputError, match=rf"game\.json.*{complaint}"):
        design.resume(path)


def test_the_page_is_given_a_persons_game_to_keep_until_it_ends():
    design = wb.load("tic_tac_toe")

    def visit():
        match = design.play(1, "human,human")
        match.finish()
        return Stepper(match._branches, design._history, keep_as="noughts")

    def move(stepper):
        ask(stepper, "choose", pick=0, version=stepper.state["version"])
        ask(stepper, "seek", position=999)

    first = visit()
    assert first.kept is None
    move(first)
    kept, log = first.kept, first.state["log"]
    ask(first, "new_game", bots=["random"], seed="")
    assert first.kept == kept

    second = visit()
    assert "error" not in ask(second, "resume", [kept.encode()], name="the kept game")
    assert second.state["log"] == log
    while second.state["moves"]:
        move(second)
    assert second.kept == ""
