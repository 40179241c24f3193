"""The stock mechanics for rules in Python, and the standard phrases."""

from pathlib import Path

import pytest

import workbench as wb
from workbench.checks import conformance
from workbench.kit import Card, Sheet, column, mechanics
from workbench.kit.stock import StockGame, StockPlayer
from workbench.testing import arrange, check

EXAMPLES = Path(__file__).parents[2] / "examples"


def duel(text, **piles):
    """After the draft, with the first player holding a free card that has `text`."""
    table = arrange(
        wb.load(EXAMPLES / "skirmish"),
        {
            "packs": 1,
            "pack_size": 6,
            "Feast.ability": text,
            "Feast.cost": 0,
            "Ambush.cost": 0,
            "Ambush.ability": piles.pop("ambush", ""),
        },
    )
    while table.game.phase == "Draft":
        table.play(table.moves[0])
    me, rival = table.game.players
    for pile, cards in (
        (me.hand, ["Feast", "Knight"]),
        (rival.hand, piles.get("hand", ["Arrow", "Scout"])),
        (me.in_play, ["Recruit", "Courier"]),
        (rival.in_play, ["Knight"]),
    ):
        table.fill(pile, *cards)
    return table.play("Play Feast"), me, rival


@pytest.mark.parametrize(
    ("text", "picks", "hands", "lives", "gold"),
    [
        ("Draw a card", [], (2, 2), (18, 18), 1),
        ("draw 2 cards then discard a card", ["Discard Knight"], (2, 2), (18, 18), 1),
        ("Gain 2 life for each friend", [], (1, 2), (22, 18), 1),
        ("Each opponent discards a card", ["Discard Scout"], (1, 1), (18, 18), 1),
        ("Deal 3 damage to each opponent unless they discard 2 cards", ["Decline"], (1, 2), (18, 15), 1),
        (
            "Each opponent loses 3 life unless they discard a card",
            ["Choose: discard a card", "Discard Arrow"],
            (1, 1),
            (18, 18),
            1,
        ),
        ("Lose 2 life unless you pay 1 gold", ["Choose: pay 1 gold"], (1, 2), (18, 18), 0),
        ("Lose 2 life unless you have 2 friends", [], (1, 2), (18, 18), 1),
        ("An opponent chooses: gain 5 gold or gain 1 life", ["Choose: gain 1 life"], (1, 2), (19, 18), 1),
        ("You may pay 2 gold and draw a card", [], (1, 2), (18, 18), 1),
        ("Pay 2 gold and draw a card", [], (1, 2), (18, 18), 1),
        ("Steal a card from an opponent and steal 2 life from an opponent", [], (2, 1), (20, 16), 1),
        ("Destroy a friend", ["Choose Courier"], (2, 2), (18, 18), 1),
        ("Return an enemy to hand", [], (1, 3), (18, 18), 1),
    ],
)
def test_an_everyday_phrase(text, picks, hands, lives, gold):
    table, me, rival = duel(text)
    table.play(*picks)
    assert ((len(me.hand), len(rival.hand)), (me.life, rival.life), me.gold) == (hands, lives, gold)
    assert table.game.player is me and "End the turn" in table.moves


@pytest.mark.parametrize(
    "text", ["Each opponent discards a card", "An opponent chooses: draw a card or gain 1 life"]
)
def test_the_other_seat_is_the_one_that_is_asked(text):
    table, _, rival = duel(text)
    assert table.game.player is rival


def test_an_effect_waits_for_the_answer_to_the_one_before():
    table, me, _ = duel("Each opponent discards a card then gain 1 life")
    assert me.life == 18
    table.play("Discard Arrow")
    assert me.life == 19


@pytest.mark.parametrize(("answers", "life"), [(["Decline"], 21), (["Respond with Ambush", "Decline"], 18)])
def test_a_response_can_cancel_a_play(answers, life):
    table, me, _ = duel("Gain 3 life", ambush="In response: cancel it", hand=["Ambush"])
    table.play(*answers)
    assert me.life == life and me.discards[-1].card.name == "Feast"


def test_a_lasting_bonus_counts_for_each():
    table, me, _ = duel("Draw 0 cards")
    leader = table.fill(me.in_play, "Pack Leader", "Recruit", "Recruit")[0]
    assert table.game.attack_of(leader) == 4


def test_a_guard_is_attacked_first_and_both_take_damage():
    table, me, rival = duel("Draw 0 cards")
    table.fill(rival.in_play, "Knight", "Shield Bearer")
    assert [move for move in table.moves if "with Courier" in move] == ["Attack Shield Bearer with Courier"]
    table.play("Attack Shield Bearer with Courier")
    assert (rival.in_play[1].damage, me.in_play[1].damage) == (2, 1)


class Suited(Card):
    suit: str = column("")
    rank: int = column("")


class Bidder(StockPlayer):
    gold: int = 3
    tricks: int


class BidAndTake(StockGame):
    seats = 3
    shared_deck, currency = True, "gold"
    cards: Sheet[Suited]
    players: list[Bidder]

    def setup(self):
        self.deck = self.shuffled(self.cards)
        self.deal(2)
        self.start_turns()
        self.later(self.auction)

    def won_auction(self, player, price):
        self.turn = player or self.turn
        for _ in range(2):
            self.later(self.play_trick, "stars")
        self.later(self.count_up)

    def took_trick(self, player, trick):
        player.tricks += 1

    def count_up(self):
        self.finish_by(lambda player: (player.tricks, player.gold))

    def legal_moves(self):
        return []


@pytest.fixture
def tricks(tmp_path):
    (tmp_path / "cards.csv").write_text(
        "name,suit,rank\nA1,ash,1\nA2,ash,2\nA9,ash,9\nM5,moss,5\nM6,moss,6\nS1,stars,1\n"
    )
    return wb.load(BidAndTake, cards=tmp_path / "cards.csv")


def test_an_auction_then_tricks_then_a_tie_break(tricks):
    table = arrange(tricks)
    for player, hand in zip(table.game.players, (["A1", "M5"], ["A9", "M6"], ["A2", "S1"]), strict=True):
        table.fill(player.hand, *hand)
    table.play("Bid 1", "Bid 2", "Pass", "Pass", "Play A9")
    assert table.moves == ["Play A2"]
    table.play("Play A2", "Play A1", "Play M6", "Play S1", "Play M5")
    assert ([player.tricks for player in table.game.players], table.game.winner.seat) == ([0, 1, 1], 2)


@pytest.mark.slow
def test_auctions_and_tricks_compile(tricks):
    assert not conformance.lanes_agree(tricks._snapshot)


def test_a_reshuffle_goes_under_what_is_left_and_a_market_fills_as_far_as_it_can(tricks):
    game, deck, discards, market = arrange(tricks).game, ["top"], ["a", "b"], []
    mechanics.reshuffle(game, deck, discards)
    assert (deck[-1], sorted(deck[:2]), discards) == ("top", ["a", "b"], [])
    mechanics.restock(game, market, deck, 5, ["c"])
    assert (market[0], len(market), deck) == ("top", 4, [])


@pytest.mark.parametrize(("name", "most"), [("whispers", 60), ("skirmish", 100)])
def test_the_examples_are_short(name, most):
    assert len((EXAMPLES / name / "rules.py").read_text().splitlines()) < most


@pytest.mark.slow
def test_a_stock_game_passes_every_check():
    check(EXAMPLES / "whispers")
    assert not conformance.lanes_agree(wb.load(EXAMPLES / "skirmish")._snapshot)
