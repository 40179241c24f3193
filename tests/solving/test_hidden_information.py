"""What seats are told, what bots conclude from it, and what a secret is worth."""

import re

import pytest
from secret_games import CardGame, Goofspiel, RockPaperScissors, Signal, secret_bids, with_cards

import workbench as wb
from workbench.checks import conformance
from workbench.engine import information_states, recent_lines, referee
from workbench.engine.observation import observation
from workbench.engine.state import State
from workbench.kit import Game, Hidden, Move, internals, move
from workbench.kit.errors import InputError
from workbench.matches.replays import load_replay

QUIET = {"progress": False}


def random_games(design, count):
    return [conformance.play_whole(design._snapshot, seed, "random") for seed in range(count)]


class Whispers(Signal):
    """Only the speaker is told the number, so the others read the move's label."""

    def say(self, number):
        self.tell(self.player, "You say {number}", number)

    @move("Say something")
    def name(self, number):
        super().name(number)


class Mumbles(Signal):
    def say(self, number):
        self.announce("{player} mumbles", self.player)


@pytest.mark.parametrize(
    "design",
    [lambda: wb.load("leduc_poker"), secret_bids, lambda: wb.load(Whispers), lambda: wb.load(Mumbles)],
)
def test_information_states_match_the_log_and_recent_lines_hold_no_more(design):
    design, keys, stories, lines = design(), {}, {}, {}
    for recording in random_games(design, 60):
        state, seen = State(design._snapshot, recording.seed), [[], []]
        for made, pick in enumerate(recording.picks):
            for seat in (0, 1):
                now = observation(state.game, seat)
                seen[seat] += [now] * (seen[seat][-1:] != [now])
            seat = state.seat
            log = [
                frame.text(seat) for frame in recording.frames if frame.moves <= made and frame.known_to(seat)
            ]
            own = [
                label
                for label, mover in zip(recording.labels[:made], recording.movers, strict=False)
                if mover == seat
            ]
            story, key = repr((log, own, seen[seat])), information_states.key_of(state.game, seat)
            heard = [
                (
                    recent_lines.private_line(state.game, seat, age),
                    recent_lines.public_line(state.game, other, age),
                )
                for age in range(recent_lines.KEPT)
                for other in (0, 1)
            ]
            assert keys.setdefault(story, key) == key and stories.setdefault(key, story) == story
            assert lines.setdefault(story, heard) == heard
            state.apply_move(referee.legal_moves(state.game)[pick])


@pytest.mark.parametrize(("rules", "share"), [(Signal, 1), (Mumbles, 1 / 3)])
def test_search_concludes_what_it_can_from_the_other_seats_move(rules, share):
    results = wb.load(rules).simulate(150, bots="search:30", engine="plain", workers=1, **QUIET)
    assert results.seats["mean_payoff"].tolist() == pytest.approx([1, share], abs=0.12)


def test_weighed_samples_are_the_same_on_both_lanes():
    design = wb.load("leduc_poker")
    assert conformance.lanes_agree(design._snapshot) == ""
    plain, compiled = (
        design.simulate(12, bots="search:20", engine=engine, workers=1, **QUIET).games
        for engine in ("plain", "compiled")
    )
    assert plain.equals(compiled)


class SilentBids(Goofspiel):
    def announce(self, event, *values):
        pass


@pytest.mark.parametrize("rules", [Goofspiel, SilentBids])
def test_plans_carried_out_inside_a_secret_move_are_seen_by_all(rules):
    design = with_cards(rules, (1, 2, 3))
    (recording,) = random_games(design, 1)
    for seat in (0, 1):
        told = [frame for frame in recording.frames if frame.known_to(seat)]
        assert any(frame.moves == 2 and frame.settled for frame in told)
        assert not any(frame.text(seat).startswith(f"Seat {1 - seat}: Bid") for frame in told)
        assert sum(" plays " in frame.text(seat) for frame in told) == 6 * (rules is Goofspiel)
    for promise in conformance.CHECKS:
        promise(recording)


@pytest.mark.parametrize("rules", [Goofspiel, SilentBids])
def test_games_stored_when_only_the_last_planner_heard_the_result_still_open(monkeypatch, rules):
    def lock_quietly(game):
        audience, is_last = internals.move_audience(game), Game.lock_plan(game)
        internals.set_move_audience(game, audience)
        return is_last

    design = with_cards(rules, (1, 2, 3))
    with monkeypatch.context() as patch:
        patch.setattr(rules, "lock_plan", lock_quietly, raising=False)
        old = design.play(1, "random")
        old.finish()
        saved, replay = old.save_game("game.json"), old.save_replay("replay.json")
    revived = load_replay(replay).revive(rules, [None, None])
    assert design.resume(saved).log == old.log and revived.frames != load_replay(replay).frames


class OpenBids(Goofspiel):
    @move("Bid {copy}", secret=True)
    def choose(self, copy):
        self.player.points += copy.card.value
        super().choose(copy)


def test_a_plan_that_shows_is_still_caught_when_its_move_locks_it_in():
    with pytest.raises(conformance.ConformanceError, match="can tell"):
        conformance.plans_do_not_show(random_games(with_cards(OpenBids, (1, 2, 3)), 1)[0])


def guessing(argument, said):
    class Guessing(CardGame):
        def legal_moves(self):
            return [Move(self.guess, argument(card)) for card in self.cards]

        def guess(self, named):
            self.announce("{player} names {card}", self.player, said(self, named))
            self.finish()

    return with_cards(Guessing, (1, 2, 3, 4))


@pytest.mark.parametrize(
    ("argument", "said"),
    [
        (lambda card: card, lambda game, card: card),
        (lambda card: card.name, lambda game, name: name),
        (lambda card: card.index, lambda game, index: game.cards[index]),
    ],
)
def test_a_guess_by_name_is_no_leak(argument, said):
    for recording in random_games(guessing(argument, said), 12):
        conformance.nothing_hidden_shows(recording)


@pytest.mark.parametrize(
    "said", [lambda game, _: game.deck[0].card, lambda game, _: game.player.hand[0].card.name]
)
def test_naming_a_hidden_card_is_still_a_leak(said):
    with pytest.raises(conformance.ConformanceError, match="is told"):
        conformance.nothing_hidden_shows(random_games(guessing(lambda card: card.index, said), 1)[0])


def test_simulate_prints_mean_payoffs_when_the_stakes_differ():
    results = wb.load("kuhn_poker").simulate(200, bots="greedy,random", rotate=True, engine="plain", **QUIET)
    games = results.games
    greedy = games["payoff_0"].where(games["bots"] == "greedy,random", games["payoff_1"]).mean()
    for name, mean in {"Seat 0": games["payoff_0"].mean(), r"Bot 1 \(greedy\)": greedy}.items():
        assert re.search(f"{name}, mean payoff +{mean:.3f} ", repr(results))
    assert "payoff" not in repr(wb.load("tic_tac_toe").simulate(20, engine="plain", **QUIET))


class HighCard(CardGame):
    idle: Hidden[int]

    def setup(self):
        super().setup()
        self.idle = self.roll(2)

    def dare(self):
        first, second = (player.hand[0].card.value for player in self.players)
        self.worth = 1 if first > second else -1
        self.finish()


def test_a_secret_is_worth_what_seeing_it_gains():
    answer = with_cards(HighCard, (1, 2, 3)).secrets(**QUIET)
    # Blind, seat 0 gains 1/3 by daring with the best card. Seeing either other card, it wins half the deals.
    assert answer.table["as Seat 0"].to_dict() == pytest.approx(
        {"hand": 1 / 6, "deck": 1 / 6, "idle": 0, "lucky": 0}, abs=2e-3
    )
    assert "“idle” hardly matters" in " ".join(answer.findings["text"]) and "matters:" in answer.verdict


def test_a_seat_that_sees_a_plan_makes_its_own_after_it():
    answer = wb.load(RockPaperScissors).change({"rock": 1}).secrets(**QUIET)
    assert answer.table[["as Seat 0", "as Seat 1"]].iloc[0].tolist() == pytest.approx([1, 1], abs=2e-3)
    match = answer.replay()
    match.finish()
    assert match.log[-1].endswith("wins") and internals.peeking_seats(match._branches.playthrough.game) == 0


def test_questions_that_do_not_apply_say_so():
    with pytest.raises(InputError, match="hides nothing"):
        wb.load("tic_tac_toe").secrets()
    with pytest.raises(InputError, match="no rival"):
        wb.load("exilecon").trust()
    with pytest.raises(InputError, match="one bot"):
        wb.load("kuhn_poker").trust(bots="random,greedy")
