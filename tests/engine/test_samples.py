"""A bot's sample is a state that the rules could have dealt, and keeps what its seat has seen."""

from collections import Counter
from enum import Enum
from pathlib import Path

import pytest

import workbench as wb
from workbench.checks import conformance
from workbench.engine import referee
from workbench.engine.cloning import Cloner
from workbench.engine.determinization import mask_hidden, sample_hidden
from workbench.engine.value_tables import add_value_table
from workbench.kit import Game, Hidden, Move, Piece, Pile, Player, Private, Record, Secret, internals
from workbench.kit.dice import Dice

MARKET = Path(__file__).parents[2] / "examples" / "market"


def samples(game, seat, count):
    masked = Cloner(game).game
    hidden = mask_hidden(masked, 1 << seat)
    for number in range(count):
        world = Cloner(masked).game
        internals.set_dice(world, Dice(number))
        sample_hidden(world, hidden)
        yield world


def started(rules, seed=0):
    design = wb.load(rules)._snapshot
    game = referee.new_game(design, seed)
    add_value_table(game, design)
    referee.start(game)
    return game


def test_in_a_deck_builder_every_seat_knows_who_owns_which_cards():
    def owned(game):
        return [Counter(copy.card for copy in trader.deck + trader.hand) for trader in game.players]

    recording = conformance.play_whole(wb.load(MARKET)._snapshot, 3, "shopper")
    games = [
        moment.game
        for frame, moment in zip(recording.frames, recording.moments, strict=True)
        if frame.settled
    ]
    hands = set()
    for game in games[::9]:
        for world in samples(game, 0, 3):
            assert owned(world) == owned(game)
            hands.add(
                [copy.card for copy in world.players[1].hand] == [copy.card for copy in game.players[1].hand]
            )
    assert len(games) > 100 and False in hands


class Tile(Piece):
    number: int


class Holder(Player):
    hand: Private[Pile[Tile]]


class Rummy(Game):
    players: list[Holder]
    deck: Hidden[Pile[Tile]]
    table: Pile[Tile]

    def setup(self):
        self.deck = [Tile(number) for number in range(9)]
        self.shuffle(self.deck)
        self.table, self.player.hand = [self.deck.pop()], [self.deck.pop(), self.deck.pop()]

    def legal_moves(self):
        return [Move(self.pick_up)]

    def pick_up(self):
        self.player.hand.append(self.table.pop())

    def bury(self, at):
        self.deck.insert(0, self.player.hand.pop(at))


def test_a_card_that_was_picked_up_is_remembered_until_one_leaves_that_hand_unseen():
    def views(game):
        return [
            [tile.number for tile in world.players[0].hand + world.deck] for world in samples(game, 1, 40)
        ]

    game = started(Rummy)
    taken = game.table[0].number
    referee.apply(game, Move(game.pick_up))
    assert {view[2] for view in views(game)} == {taken}
    twin = Cloner(game).game
    referee.apply(game, Move(game.bury, 2))
    referee.apply(twin, Move(twin.bury, 0))
    assert views(game) == views(twin) and {taken in view[:2] for view in views(game)} == {True, False}
    assert {world.deck[0].number for world in samples(game, 0, 10)} == {taken}  # who buried it knows


class Side(Enum):
    CREW = "crew"
    SPY = "spy"


class Cup(Record):
    coin: Private[int]


class Sailor(Player):
    side: Private[Side]
    motto: Private[str]
    dice: Private[list[int]]
    stake: Secret[int | None]
    cup: Cup | None


class Voyage(Game):
    seats = 3
    players: list[Sailor]
    wind: Hidden[float]

    def setup(self):
        spy, self.wind = self.roll(3) - 1, self.roll(4) / 8
        for sailor in self.players:
            sailor.side, sailor.motto = (Side.SPY, "hush") if sailor.seat == spy else (Side.CREW, "ahoy")
            sailor.dice, sailor.cup = [self.roll(6) for _ in range(1 + sailor.seat)], Cup(10 * self.roll(3))
        self.begin_round()

    def legal_moves(self):
        return [Move(self.put_in, stake) for stake in (2, 5)]

    def put_in(self, stake):
        self.player.stake, self.player = stake, self.after(self.player)
        if self.player.seat == 0:
            self.finish()

    def payoff(self, player):
        rival = self.after(player)
        return player.stake * (
            sum(rival.dice) - 7 + self.wind + rival.cup.coin / 20 - (rival.motto == "hush")
        )


@pytest.mark.parametrize("seed", range(3))
def test_hidden_values_are_ones_that_the_rules_deal_and_fit_one_another(seed):
    game = started(Voyage, seed)
    referee.apply(game, Move(game.put_in, 2))
    worlds = list(samples(game, 1, 600))
    for world in worlds:
        assert [(each.side, each.motto) for each in world.players].count((Side.SPY, "hush")) == 1
        assert [len(each.dice) for each in world.players] == [1, 2, 3]
        assert (world.players[1].dice, world.players[1].side) == (game.players[1].dice, game.players[1].side)
    assert {(world.players[0].stake, world.players[2].stake) for world in worlds} == {(2, None), (5, None)}
    assert {world.wind for world in worlds} == {0.125, 0.25, 0.375, 0.5}
    assert {world.players[0].cup.coin for world in worlds} == {10, 20, 30}
    faces = Counter(die for world in worlds for die in world.players[2].dice)
    assert sorted(faces) == [1, 2, 3, 4, 5, 6] and min(faces.values()) > 0.7 * 300


def test_samples_do_not_depend_on_the_hidden_truth():
    game = started(Voyage)
    twin = Cloner(game).game
    twin.players[2].dice, twin.wind = [6, 6, 6], 9.0
    one, other = (
        [(world.players[2].dice, world.wind) for world in samples(each, 0, 20)] for each in (game, twin)
    )
    assert one == other


def test_both_lanes_sample_hidden_values_alike():
    assert conformance.lanes_agree(wb.load(Voyage)._snapshot) == ""
