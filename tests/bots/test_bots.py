"""Greedy, search, and a designer's own functions."""

import random

import pytest
from sample_games import duel, eventually

import workbench as wb
from workbench.bots import seat_bots
from workbench.engine import referee
from workbench.engine.cloning import Cloner
from workbench.engine.determinization import mask_hidden, sample_hidden
from workbench.kit.dice import Dice
from workbench.simulation import compiled
from workbench.simulation.compilations import compilation_of

THINKERS = ["greedy", "search:40"]
SCORED = (
    "    def payoff(",
    "    def score(self, player):\n        return self.payoff(player)\n\n    def payoff(",
)


def position(design, seed, moves):
    game, chance = referee.new_game(design._snapshot, seed), random.Random(seed)
    game.setup()
    for _ in range(moves):
        chance.choice(referee.legal_moves(game)).make()
    return game


def ratings(design, game, name, engine):
    """With the dice that the referee lends, which the game's own must not affect."""
    found = []
    bot = seat_bots(design._snapshot, name)[0]

    def rate(world, effort):
        if engine == "plain":
            found.extend(bot.rate(world, effort))
        else:
            compilation = compilation_of(design._snapshot.rules, [bot])
            compilation.wait()
            found.extend(
                compiled.rate(compilation.code_for([bot]), world, bot, len(referee.legal_moves(world)))
            )
        return found

    referee.ask(bot._replace(rate=rate), game, referee.legal_moves(game))
    return found


def share_won(design, bots, games, engine="compiled"):
    results = design.simulate(games, bots=bots, rotate=True, engine=engine, progress=False)
    return results.bots["win_rate"].iloc[0]


@pytest.mark.parametrize("name", THINKERS)
@pytest.mark.parametrize("seed", range(4))
def test_rearranging_unseen_cards_and_future_dice_changes_nothing(design, name, seed):
    game = position(design, seed, 9 + 17 * seed)
    while len(referee.legal_moves(game)) < 2:
        referee.legal_moves(game)[0].make()
    before = ratings(design, game, name, "plain")
    assert len(set(before)) > 1 or name == "greedy"
    for attempt in range(3):
        hand = game.after(game.player).hand
        places = [at for at, minion in enumerate(hand) if not minion._shown]
        pool = game.deck + [hand[at] for at in places]
        random.Random(attempt).shuffle(pool)
        for at in places:
            hand[at] = pool.pop()
        game.deck, game._dice.state = pool, attempt
        assert ratings(design, game, name, "compiled") == before
    assert ratings(design, game, name, "plain") == before


@pytest.mark.parametrize("engine", ["plain", "compiled"])
@pytest.mark.parametrize("name", THINKERS)
def test_secret_plans_and_private_numbers_change_nothing(name, engine):
    design = duel("player.points += ", "player.points += player.lucky % 7 + ").change(
        {f"Card{number}.suit": "sun" for number in range(1, 10)}
    )
    found = []
    for planned in range(4):
        game = position(design, 3, 0)
        for _ in range(planned):
            referee.legal_moves(game)[0].make()
        game.players[0].lucky += planned
        game.lock_in()
        found.append(ratings(design, game, name, engine))
    assert found[0] == found[1] == found[2] == found[3] and len(set(found[0])) > 1


def test_what_a_seat_can_see_does_change_its_ratings(design):
    game = position(design, 1, 0)
    before = ratings(design, game, "search:40", "plain")
    game.after(game.player).health = 1
    assert ratings(design, game, "search:40", "plain") != before


def test_a_guess_keeps_what_is_seen_and_deals_the_rest_to_fit_the_backs():
    game = position(duel(), 5, 0)
    mine, theirs = ([token.card for token in player.hand] for player in game.players)
    imagined = set()
    for number in range(60):
        world = Cloner(game).game
        world._dice = Dice(number)
        sample_hidden(world, mask_hidden(world, 0b01))
        assert [token.card for token in world.players[0].hand] == mine
        assert [token.card.suit for token in world.players[1].hand] == [card.suit for card in theirs]
        assert (world.players[0].lucky, world.players[1].lucky) == (game.players[0].lucky, 0)
        assert len({token.card for token in world.deck + world.players[1].hand} | {*mine}) == 9
        imagined |= {token.card for token in world.players[1].hand}
    assert imagined == {
        card for card in game.cards if card not in mine and card.suit in [each.suit for each in theirs]
    }


def test_a_game_can_make_up_its_own_hidden_values():
    hook = "    def imagine(self, player):\n        self.after(player).lucky = 1000 + self.roll(900)\n\n    def payoff("
    world = position(duel("    def payoff(", hook), 5, 0)
    hidden, guesses = mask_hidden(world, 0b01), set()
    for _ in range(20):
        sample_hidden(world, hidden)
        guesses.add(world.players[1].lucky)
    assert len(guesses) > 15 and min(guesses) > 1000


@pytest.mark.parametrize("rival", ["steady", "greedy"])
def test_search_beats_the_quick_bots_at_the_auto_battler(design, rival):
    assert share_won(design, ["search:200", rival], 100) > 0.7


def test_greedy_looks_through_a_payment(design):
    """G is the best minion, but paying for it empties a hand that is worth more."""
    design = design.change(
        {"G.attack": 6, "G.health": 1, "G.cost": 3, "E.attack": 60, "E.cost": 9, "A.attack": 2, "A.cost": 0}
    )
    game = position(design, 0, 0)
    cards = {card.name: card for card in game.cards}
    game.player.hand.append(game.deck.pop())
    game.player.hand.append(game.deck.pop())
    for minion, name in zip(game.player.hand, "GEEEA", strict=True):
        minion.card = cards[name]
    rated = {
        repr(move): value
        for move, (value, _) in zip(
            referee.legal_moves(game), ratings(design, game, "greedy", "plain"), strict=True
        )
    }
    assert (
        rated["Move(play_at_end, G, End.RIGHT)"]
        < rated["Move(pass_turn)"]
        < rated["Move(play_at_end, A, End.RIGHT)"]
    )


@pytest.mark.parametrize("name", ["greedy", "search:100"])
@pytest.mark.parametrize("rules", [("", ""), SCORED], ids=["by payoff", "by score"])
def test_bots_see_a_secret_plan_through(name, rules):
    assert share_won(duel(*rules), [name, "random"], 400) > 0.62


@pytest.mark.parametrize("name", ["greedy", "search:500"])
@pytest.mark.parametrize("seats", [1, 2, 3, 4])
def test_bots_cope_with_chance_and_any_number_of_seats(name, seats):
    design = wb.load("pig").change({"seats": seats, "round_limit": 20})
    assert share_won(design, [name, *["random"] * (seats - 1)], 120) > 0.75
    assert share_won(design, "random", 120) < 0.5


def hold_at_twenty(game, moves):
    return moves[0] if game.player.at_risk < 20 else moves[-1]


def test_a_function_is_a_bot_on_both_lanes_and_in_a_match():
    pig = wb.load("pig")
    plain, fast = (
        share_won(pig, [hold_at_twenty, "random"], 100, engine) for engine in ("plain", "compiled")
    )
    assert plain == fast > 0.9
    match = pig.play(1, [hold_at_twenty, lambda game, moves: moves[-1]])
    match.step(times=3)
    fork = match.fork()
    assert fork.finish().lines == ["Seat 0 wins"]
    assert "hold_at_twenty" in match.stepper().state["player_choices"]


@pytest.mark.parametrize(
    ("bots", "message"),
    [("search:0", "from 1 to"), ("search:many", "from 1 to"), ("serch", "search:N"), ([1, 2], "not a bot")],
)
def test_bad_bots_are_refused(design, bots, message):
    with pytest.raises(wb.InputError, match=message):
        design.simulate(1, bots=bots)


def tic_tac_toe_after(*squares):
    match = wb.load("tic_tac_toe").play(1, "human")
    match.finish()
    for square in squares:
        match.choose(f"Mark square {square}")
    return match


@pytest.mark.parametrize("name", ["greedy", "search:1000"])
def test_a_ranking_leads_with_the_winning_move(name):
    ranking = tic_tac_toe_after(0, 3, 1, 4).ranking(name)
    assert ranking.index[0] == "Mark square 2" and len(ranking) == 5 and ranking["value"].iloc[0] == 1


def test_chances_start_at_the_known_odds_and_end_with_the_result():
    chances = tic_tac_toe_after(0, 3, 1, 4, 2).chances(20_000, "random")
    assert chances["X"].iloc[0] == pytest.approx(737 / 1260, abs=0.015)
    assert chances.iloc[-1].tolist() == [3, "X wins", 1, 0]


def test_advice_holds_nothing_that_the_viewer_cannot_see():
    kuhn = wb.load("kuhn_poker")
    by_deal = {}
    for seed in range(30):
        match = kuhn.play(seed, "human")
        match.finish()
        deal = tuple(str(player.hand[0]) for player in match.state.players)
        match.view(1)
        assert match.ranking().empty
        by_deal[deal] = match.chances(300, "random")["Seat 1"].iloc[0]
    assert by_deal["Jack", "Queen"] == by_deal["King", "Queen"] < by_deal["Jack", "King"]


def test_the_stepper_advises_only_when_asked_and_follows_the_game():
    stepper = tic_tac_toe_after(0, 3, 1, 4).stepper()
    assert stepper.advice == {}
    stepper.consult("search:100")
    eventually(lambda: stepper.advice.get("done"))
    assert stepper.advice["ranking"][0]["label"] == "Mark square 2" and len(stepper.advice["points"]) == 5
    stepper.step("move", False)
    eventually(lambda: stepper.advice["done"] and stepper.advice["ticket"] == stepper.state["version"])
    assert len(stepper.advice["ranking"]) == 6
