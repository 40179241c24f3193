"""What a seat sees, checked against the true state by name."""

import re

import pytest
from sample_games import duel

from workbench.engine import referee
from workbench.engine.views import View


def everything_shown(match, seat):
    moment = match.view(seat)
    stepper = match.stepper()
    return " ".join([moment.svg, *match.log, str(stepper.state)])


def names(pile):
    return {str(piece) for piece in pile}


@pytest.mark.parametrize("seed", range(4))
def test_a_seat_is_shown_its_own_cards_and_no_others(seed):
    match = duel().play(seed, "human")
    match.finish()
    truth = match.state
    for seat in (0, 1):
        shown = everything_shown(match, seat)
        assert set(re.findall(r"Card\d", shown)) == names(truth.players[seat].hand)
        assert str(truth.players[seat].lucky) in shown
        assert not re.search(rf"(?<![\d.]){truth.players[1 - seat].lucky}(?![\d.])", shown)


def test_backs_show_in_a_hand_but_not_in_a_deck():
    match = duel().play(0, "human")
    match.finish()
    suits = [token.card.suit for token in match.state.players[1].hand]
    match.view(0)
    assert [dict(back.back)["suit"] for back in match.state.players[1].hand] == suits
    assert {back.back for back in match.state.deck} == {()}


def test_a_secret_plan_shows_neither_its_length_nor_its_moves():
    design = duel(
        "self.player.hand.remove(token)\n        self.player.plan.append(token)",
        "self.player.plan.append(Token(token.card))",
    )
    seen = []
    for planned in (0, 2):
        match = design.play(0, "human")
        match.finish()
        for _ in range(planned):
            match.choose(match.moves[0])
        match.choose("Lock in")
        assert len(match.state.players[0].plan) == planned
        seen.append(everything_shown(match, 1))
    assert seen[0] == seen[1]


def test_revealing_and_concealing_last_until_a_shuffle():
    game = referee.new_game(duel()._snapshot, 0)
    game.setup()
    first, second = game.players
    token = game.deck[-1]

    def seen_by():
        return [seat for seat in (0, 1) if str(View(game, seat).see(token)) != "a card"]

    game.reveal(token, to=second)
    assert seen_by() == [1]
    game.shuffle(game.deck)
    assert seen_by() == []
    game.deck.remove(token)
    assert seen_by() == []
    game.table.append(token)
    assert seen_by() == [0, 1]
    game.conceal(token, but=first)
    assert seen_by() == [0]
    game.reveal(token)
    assert seen_by() == [0, 1]


def test_a_public_field_that_points_at_a_hidden_piece_does_not_show_it():
    design = duel("    table: Pile[Token]\n", "    table: Pile[Token]\n    marked: Token | None\n")
    game = referee.new_game(design._snapshot, 0)
    game.setup()
    game.marked = game.players[1].hand[0]
    assert [str(View(game, seat).game.marked) for seat in (0, 1)] == ["a card", str(game.marked)]


def test_the_auto_battlers_log_names_only_your_own_draws(design):
    match = design.play(3)
    match.finish()
    match.view(0)
    draws = [line for line in match.log if " draws " in line]
    assert {line for line in draws if line.startswith("Seat 1")} == {"Seat 1 draws a card"}
    assert "Seat 0 draws a card" not in draws


def test_the_opponent_gets_no_list_of_your_moves(design):
    match = design.play(3, ["human", "steady"])
    match.finish()
    assert match.moves
    match.view(1)
    assert match.moves == []
