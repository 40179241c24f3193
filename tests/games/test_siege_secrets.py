"""Nothing of a plan shows before both are locked, and Siege's bots make good games."""

import pytest
from siege_table import A, D, Table

import workbench as wb
from workbench.bots import seat_bots
from workbench.engine import referee
from workbench.engine.cloning import Cloner
from workbench.engine.determinization import mask_hidden, sample_hidden
from workbench.engine.views import View

PLANS = {
    A: ["Play Brute in lane 1", "Play Fire Arrows on Dummy", "Bid Moat", "Play Trick in the wildcard slot"],
    D: ["Play Brute in lane 1", "Play Moat on the attacker's row", "Bid Fire Arrows", "Mark Hut"],
}


def arranged(spy):
    table = Table(
        {"Trick.ability": "each friend gets +1 attack"},
        wildcard_slot=True,
        attacker_faction="Watchers",
        defender_faction="Watchers",
    )
    table.game.holder = table.game.players[spy]
    for seat in (A, D):
        table.give(seat, "Brute", "Fire Arrows", "Moat", "Trick")
        table.put(seat, "Dummy", 2)
    return table


@pytest.mark.parametrize("planner", [A, D])
@pytest.mark.parametrize("spy", [A, D])
@pytest.mark.slow
def test_neither_board_nor_moves_nor_any_bot_can_tell_a_full_plan_from_none(planner, spy):
    watcher = 1 - planner

    def known_after(*labels):
        table = arranged(spy).plan(planner, *labels, "Lock in")
        game, view = table.game, View(table.game, watcher)
        moves = referee.legal_moves(game)
        marshal, greedy, search = (
            seat_bots(wb.load("siege")._snapshot, name)[0] for name in ("marshal", "greedy", "search:20")
        )
        return (
            view.board(),
            view.game.prompt(),
            [(view.label(move), view.clicks(move)) for move in referee.moves_for_people(game)],
            moves.index(marshal.pick(game, moves)),
            [bot.rate(game, bot.effort) for bot in (greedy, search) if watcher == spy],  # who sees most
        )

    assert known_after(*PLANS[planner]) == known_after()


def test_the_log_tells_nothing_of_a_plan_until_both_are_locked():
    def log_after(moves):
        match = wb.load("siege").play(1, "human")
        match.finish()
        match.view(None)
        for _ in range(moves):
            match.choose(match.moves[0])
        match.choose("Lock in")
        match.view(D)
        return match.log

    assert log_after(2) == log_after(0) and log_after(0)[-1] == "Attacker: Lock in"


def test_a_bot_imagines_a_face_down_card_as_a_unit_of_the_cost_that_was_paid():
    table = Table(attacker_faction="Night Host")
    table.attacker.deck[:0] = [table.give(A, name) for name in ("Battering Ram", "War Drums", "Siege Tower")]
    table.attacker.hand.clear()
    table.bid(A, "Brute").play(A, "Sleeper", "in lane 1")
    table.game.shuffle(table.attacker.deck + table.attacker.hand)  # so that any could be any other
    table.turn()
    guesses = set()
    for seed in range(20):
        world = Cloner(table.game).game
        hidden = mask_hidden(world, 1 << D)
        world._dice.state = seed
        sample_hidden(world, hidden)
        guesses.add(world.players[A].posts[0].unit.card)
    assert {card.name for card in guesses} == {"Sleeper", "Battering Ram"}


@pytest.mark.slow
def test_the_default_decks_make_even_games_that_end_and_use_every_card():
    design = wb.load("siege")
    results = design.simulate(1000, engine="compiled", workers=1, progress=False)
    assert results.seats.win_rate.between(0.4, 0.6).all() and results.to_dict()["unfinished"] < 20
    assert (results.cards.played_per_game[design.cards.index] > 0.05).all()
    assert (
        results.cards[["scored_per_game", "razed_per_game"]].loc[design.sheet("buildings").index] > 0
    ).all(axis=None)
    assert results.events.per_game["locked_up"] > 0


@pytest.mark.parametrize("bot", ["marshal", "greedy"])
@pytest.mark.slow
def test_the_bots_beat_random(bot):
    results = wb.load("siege").simulate(
        8, bots=[bot, "random"], rotate=True, engine="compiled", workers=1, progress=False
    )
    assert results.to_dict()["bot_wins"][0] >= 7
