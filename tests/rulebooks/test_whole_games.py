"""The templates and examples, and all that a rulebook's game gets."""

import re
import shutil
from pathlib import Path

import pytest
from rulebooks import TEMPLATES, design_in

import workbench as wb
from workbench.checks import conformance
from workbench.designs.rulebooks.tokens import sentences_in
from workbench.matches.recording import Recording
from workbench.testing import arrange, check

EXAMPLES = sorted((Path(__file__).parents[2] / "examples" / "rulebooks").iterdir())
GAMES = [*(TEMPLATES / name for name in wb.templates()), *EXAMPLES]
each_game = pytest.mark.parametrize("folder", GAMES, ids=lambda folder: folder.name)


def lanes_agree(design):
    fast, slow = (
        design.simulate(4, bots="random", engine=engine, workers=1, progress=False).games
        for engine in ("compiled", "plain")
    )
    return fast.equals(slow)


@each_game
def test_a_game_is_short_has_no_python_and_understands_its_cards(folder):
    design = wb.load(folder)
    assert len(sentences_in(design.rulebook)) < 50 and not list(folder.glob("*.py"))
    assert design._snapshot.warnings == []


@pytest.mark.slow
@each_game
def test_both_lanes_play_the_same_games(folder):
    assert lanes_agree(wb.load(folder))


@each_game
def test_nothing_hidden_shows_and_no_card_is_lost(folder):
    design = wb.load(folder).change({"round_limit": 2})
    if folder.name in ("far_trails", "bramble_rows", "trick_taker"):  # their rounds are long
        design["round_limit"] = 1
    recording = conformance.play_whole(design._snapshot, 1, "random")
    conformance.nothing_hidden_shows(recording)
    conformance.no_piece_lost_or_doubled(recording)


@pytest.mark.slow
@pytest.mark.parametrize("template", ["deduction", "cooperative"])
def test_a_template_passes_every_check(template):
    check(TEMPLATES / template)


def test_a_hand_that_only_others_see_is_hidden_from_its_player():
    design = wb.load(next(folder for folder in EXAMPLES if folder.name == "lantern_night"))
    choices = Recording(design._snapshot, 1, [None] * 3).choices(-1, 0)
    assert {each.label for each in choices if each.label.startswith("Launch")} == {"Launch a card"}


def test_a_secret_number_is_told_only_to_its_player(tmp_path):
    rules = "Bid: a secret counter for each player\nTurn: secretly choose a number from 41 to 42; set Bid to that number\n"
    recording = conformance.play_whole(
        design_in(tmp_path, rules).change({"round_limit": 1})._snapshot, 1, "random"
    )
    heard = [
        [frame.text(seat) for frame in recording.frames if re.search("4[12]", frame.text(seat))]
        for seat in range(3)
    ]
    assert [[line.partition(" chooses")[0] for line in lines] for lines in heard] == [
        [f"Seat {seat}"] for seat in range(3)
    ]
    conformance.nothing_hidden_shows(recording)


def test_a_free_table_moves_anything_and_follows_its_rulebook(tmp_path):
    design = wb.new(tmp_path / "free", "free_table")
    design.rulebook += "Bank: a shared counter\nStash: a face-up pile for each player\n"
    table = arrange(design)
    card = table.game.pile("Hand", table.game.player)[0]
    table.play(
        f"To Stash: {card}", "+5 Bank", "Draw from Deck", "End the turn", "End the game…", "Choose Seat 0"
    )
    game = table.game
    assert (game.pile("Stash", game.players[0]), game.counter("Bank"), game.winner.seat) == ([card], 5, 0)


PHRASES = """\
from workbench.kit import condition, effect, target
from workbench.kit.rulebook import Copy, RulebookGame, Seat


class Own(RulebookGame):
    @effect("tax {target} {percent} percent")
    def tax(self, use, target: Seat, percent: int):
        self.add_to("Gold", -(self.counter("Gold", target) * percent // 100), target)

    @condition("your Gold is prime")
    def is_prime(self, use):
        return self.counter("Gold", use.owner) in (2, 3, 5, 7)

    @target("oldest card")
    def oldest(self, use) -> list[Copy]:
        return self.pile("Hand", use.owner)[:1]
"""


@pytest.mark.parametrize("lanes", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_programmer_adds_phrases_and_keeps_the_rulebook(home, lanes):
    (home / "game").mkdir()
    (home / "game" / "rules.py").write_text(PHRASES)
    rules = "Set-up: deal 2 cards to each player\n"
    rules += "Action Go: if your Gold is prime, tax each opponent 40 percent; discard each oldest card\n"
    design = design_in(home / "game", rules + "End: after 2 rounds; the most Gold wins")
    table = arrange(design).play("Go")
    assert [table.game.counter("Gold", player) for player in table.game.players] == [5, 3, 3]
    assert len(table.game.pile("Discard")) == 1
    if lanes:
        assert lanes_agree(design)
        design.rulebook = design.rulebook.replace("40", "20")
        design.save_version("one")
        assert design.open_version("one").rulebook == design.rulebook


def test_a_prose_rulebook_beside_python_rules_is_left_alone(home):
    shutil.copytree(TEMPLATES.parent / "starter", home / "game")
    (home / "game" / "rulebook.txt").write_text("Shuffle, and have fun.")
    assert wb.load(home / "game").rulebook is None


def test_it_plays_in_other_processes():
    design = wb.load(TEMPLATES / "shedding").change({"hand_size": 4})
    one, two = (
        design.simulate(12, bots="random", engine="plain", workers=workers, progress=False)
        for workers in (1, 2)
    )
    assert one.games.equals(two.games)


@pytest.mark.slow
def test_a_small_rulebook_is_solved(tmp_path):
    text = (
        "Columns: rank\nDeck: a shared pile, face down, with every card, shuffled\nHand: a private pile for each player\n"
        "Round:\n  deal 1 card to each player\n  you may swap Hands with an opponent\n"
        "  the highest total rank in Hand wins\n"
    )
    design = design_in(tmp_path, text, "name,rank\nLow,1\nMiddle,2\nHigh,3\n", "")
    # The first seat keeps High and swaps Low, which both win, and Middle is even either way.
    assert design.solve(progress=False).to_dict()["values"][0] == pytest.approx(2 / 3, abs=0.01)
