"""One scenario for each sentence of docs/games/battle_kittens.md."""

from itertools import combinations

import pytest

import workbench as wb
from workbench.engine import referee
from workbench.engine.views import View
from workbench.games.battle_kittens.bots import highest
from workbench.games.battle_kittens.decks import random_stats
from workbench.games.battle_kittens.portraits import portrait
from workbench.games.battle_kittens.rules import Copy, Stat
from workbench.kit import FaceDown

STATS = [stat.value for stat in Stat]
HEADINGS = "name,pep,chonk,zoomies,mischief,wisdoms,symbol,homie,homie_bonus,opp,opp_penalty"


@pytest.fixture
def design():
    return wb.load("battle_kittens")


@pytest.fixture
def sheet(home):
    def with_rows(*rows):
        (home / "cards.csv").write_text("\n".join([HEADINGS, *rows]), encoding="utf-8")
        return wb.load("battle_kittens", cards=home / "cards.csv")

    return with_rows


@pytest.fixture
def table(sheet):
    """Kittens A to H are rocks with 5 in every stat, until a keyword such as `A_pep=7` says otherwise."""
    plain = sheet(*(f"{name},5,5,5,5,5,rock,,0,,0" for name in "ABCDEFGH"))

    def arrange(*piles, seed=0, **changes):
        changes = {key.replace("_", ".", key[0].isupper()): value for key, value in changes.items()}
        return Table(plain.change(changes), piles or ("ABCD", "EFGH"), seed)

    return arrange


class Table:
    """A game at its first pick. Each pile is dealt as letters, the top card first."""

    def __init__(self, design, piles, seed):
        self.game = game = referee.new_game(design._snapshot, seed)
        cards = {card.name: card for card in game.cards}
        for side, pile in zip(game.players, piles, strict=True):
            side.pile = [Copy(cards[letter]) for letter in reversed(pile)]
        game.last_winner = game.players[0]
        game.turn_up()

    def pick(self, *stats):
        for stat in stats:
            [move] = [move for move in referee.legal_moves(self.game) if move.args == (Stat(stat),)]
            referee.apply(self.game, move)
        return self

    def each(self, field):
        values = [getattr(side, field) for side in self.game.players]
        return [letters(value) if isinstance(value, list) else value for value in values]

    @property
    def picker(self):
        return self.game.player.seat

    @property
    def result(self):
        return referee.outcome(self.game) if self.game.over else None


def letters(pile):
    return "".join(copy.card.name for copy in pile)


def dealt(design, seed):
    game = referee.new_game(design._snapshot, seed)
    game.setup()
    return game


# The deal


def test_the_deck_is_shuffled_and_dealt_in_halves(design):
    one, other = dealt(design, 1), dealt(design, 2)
    assert [side.owned for side in one.players] == [26, 26]
    names = [copy.card.name for side in one.players for copy in side.pile + side.turned_up]
    assert sorted(names) == sorted(design.cards.index)
    assert letters(one.players[0].pile) != letters(other.players[0].pile)


def test_an_odd_card_is_left_out(design):
    games = [dealt(design.change({"Pip.count": 0}), seed) for seed in range(3)]
    assert [side.owned for side in games[0].players] == [25, 25]
    assert len({letters(game.left_out) for game in games}) == 3


def test_two_kittens_make_a_game(sheet):
    results = sheet("A,9,9,9,9,9,rock,,0,,0", "B,1,1,1,1,1,paper,,0,,0").simulate(20, progress=False)
    assert results.to_dict()["mean_rounds"] == 1
    assert results.cards["round_chance"].tolist() == [1, 0]


# Picking


@pytest.mark.parametrize(("high", "low"), [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")])
def test_the_winning_symbol_picks(table, high, low):
    assert table(A_symbol=high, E_symbol=low).picker == 0
    assert table(A_symbol=low, E_symbol=high).picker == 1


def test_on_equal_symbols_seat_0_picks_at_first_and_then_the_last_winner(table):
    assert table().picker == 0
    assert table(E_pep=6).pick("pep").picker == 1
    assert table(E_symbol="paper", A_pep=6).pick("pep").picker == 0


def test_a_tie_leaves_the_last_winner_as_it_was(table):
    position = table(E_pep=6, B_symbol="paper").pick("pep")
    assert position.picker == 0
    assert position.pick("pep").picker == 1


def test_a_player_sees_their_own_card_and_only_the_back_of_the_others(table):
    own, other = View(table(E_symbol="scissors").game, 0).game.players
    assert own.current.card.name == "A"
    assert isinstance(other.current, FaceDown)
    assert [(name, value.value) for name, value in other.current.back] == [("symbol", "scissors")]
    assert all(isinstance(copy, FaceDown) and not copy.back for copy in own.pile + other.pile)


def test_both_cards_are_shown_once_the_stat_is_picked_and_hidden_again_in_the_pile(design):
    match = design.play(1, bots="highest")
    match.view(0)
    match.step("round", 6)
    assert any("answers with" in line for line in match.log)
    assert not any("a card" in line for line in match.log)
    assert all(isinstance(copy, FaceDown) for side in match.state.players for copy in side.pile)


# Values


@pytest.mark.parametrize("stat", STATS)
def test_only_the_picked_stat_counts(table, stat):
    changes = {f"E_{other}": 1 for other in STATS} | {f"E_{stat}": 6}
    position = table(**changes).pick(stat)
    assert (position.each("value"), position.each("owned")) == ([5, 6], [3, 5])


def test_a_value_includes_the_players_own_set_aside_cards(table):
    position = table(dice_duels=False, A_chonk=9, B_chonk=2, E_chonk=1, F_chonk=7).pick("pep", "chonk")
    assert position.each("value") == [11, 8]


@pytest.mark.parametrize(("tie", "amount", "change"), [("homie", "bonus", 3), ("opp", "penalty", -3)])
@pytest.mark.parametrize(
    ("named", "counts"), [("F", True), ("A", True), ("E", True), ("C", False), ("G", False)]
)
def test_a_homie_or_opp_counts_when_current_or_set_aside_on_either_side(
    table, tie, amount, change, named, counts
):
    position = table(dice_duels=False, **{f"B_{tie}": named, f"B_{tie}_{amount}": 3}).pick("pep", "pep")
    assert position.each("value") == [10 + change * counts, 10]


def test_homie_and_opp_both_apply_to_either_player_and_may_take_a_value_below_zero(table):
    position = table(E_homie="A", E_homie_bonus=1, E_opp="A", E_opp_penalty=9).pick("pep")
    assert position.each("value") == [5, -3]


def test_a_set_aside_cards_own_homie_and_opp_do_nothing(table):
    position = table(A_homie="F", A_homie_bonus=3, E_opp="B", E_opp_penalty=2).pick("pep", "pep")
    assert position.each("value") == [10, 10]


def test_a_homie_does_not_raise_the_total_that_forces_a_duel(table):
    assert table(A_pep=8, A_chonk=2, E_homie="A", E_homie_bonus=2).pick("pep").each("die") == [0, 0]


# Dice duels

DUEL = {"A_pep": 6, "E_chonk": 9}


@pytest.mark.parametrize("sides", [6, 3])
def test_in_a_duel_each_adds_a_die_and_the_sums_decide(table, sides):
    rolls, outcomes = set(), set()
    for seed in range(60):
        position = table(seed=seed, die_sides=sides, **DUEL).pick("pep")
        first, second = position.each("die")
        lead = (6 + first > 5 + second) - (6 + first < 5 + second)
        assert position.each("value") == [6 + first, 5 + second]
        assert position.each("owned") == [4 + lead, 4 - lead]
        assert position.each("set_aside") == (["", ""] if lead else ["A", "E"])
        rolls |= {first, second}
        outcomes.add(lead)
    assert (rolls, outcomes) == (set(range(1, sides + 1)), {-1, 0, 1})


@pytest.mark.parametrize(
    "changes",
    [{"dice_duels": False}, {"E_chonk": 6}, {"A_pep": 5}, {"A_pep": 4}, {"E_symbol": "paper"}],
    ids=[
        "turned off",
        "equal totals",
        "equal values",
        "picker behind",
        "picker behind with the larger total",
    ],
)
def test_otherwise_there_is_no_duel(table, changes):
    assert table(**DUEL | changes).pick("pep").each("die") == [0, 0]


def test_only_current_cards_totals_decide_on_a_duel(table):
    assert table(E_chonk=20, B_pep=6).pick("pep", "pep").each("die") == [0, 0]
    assert all(table(A_chonk=20, B_pep=6, F_chonk=9).pick("pep", "pep").each("die"))


# Taking and ties


def test_the_winner_takes_every_card_shuffled_under_their_pile(table):
    orders = set()
    for seed in range(8):
        position = table(seed=seed, B_pep=6).pick("pep", "pep")
        won, lost = position.each("pile")
        assert (sorted(won[:4]), won[4:], lost) == (list("ABEF"), "D", "H")
        assert (position.each("turned_up"), position.each("set_aside")) == (["C", "G"], ["", ""])
        orders.add(won)
    assert len(orders) > 3


def test_ties_pile_up_and_any_stat_may_be_picked_again(table):
    position = table().pick("pep", "pep")
    assert (position.each("set_aside"), position.each("turned_up")) == (["AB", "EF"], ["C", "G"])
    assert [move.args[0] for move in referee.legal_moves(position.game)] == list(Stat)


# The end


def test_a_player_with_an_empty_pile_loses(table):
    assert table("A", "EF", E_pep=6).pick("pep").result == 1
    assert table("A", "EF", A_pep=6).pick("pep").result is None


def test_set_aside_cards_do_not_save_them(table):
    assert table("ABC", "EF").pick("pep", "pep").result == 0


def test_two_empty_piles_are_a_draw(table):
    assert table("A", "E").pick("pep").result == referee.DRAW


def test_at_the_round_limit_whoever_owns_more_cards_wins(table):
    position = table(round_limit=2, E_pep=6).pick("pep")
    assert position.result is None
    assert position.pick("pep").result == 1
    assert position.each("owned") == [3, 5]  # with one each set aside


def test_equal_numbers_at_the_round_limit_are_a_draw(table):
    assert table(round_limit=2, A_pep=6, F_pep=6).pick("pep", "pep").result == referee.DRAW


# Bots


@pytest.mark.parametrize(
    ("changes", "ties", "stat"),
    [
        ({"A_mischief": 6, "E_mischief": 9}, 0, "mischief"),
        ({"A_wisdoms": 7, "A_chonk": 7}, 0, "chonk"),
        ({"A_zoomies": 9, "B_wisdoms": 8}, 1, "zoomies"),
    ],
)
def test_highest_picks_its_largest_sum_and_the_earliest_of_equals(table, changes, ties, stat):
    game = table(**changes).pick(*["pep"] * ties).game
    assert highest(game, referee.legal_moves(game)).args == (Stat(stat),)


@pytest.mark.parametrize("bot", ["highest", "greedy", "search:60"])
def test_bots_beat_random(design, bot):
    short = design.change({"round_limit": 20})
    results = short.simulate(20, bots=[bot, "random"], engine="compiled", progress=False)
    assert results.to_dict()["wins"][0] >= 15


# Sheets


def test_a_broken_reference_names_its_row(sheet):
    with pytest.raises(wb.InputError, match=r"row 3 \(Tofu\), column opp.*Mochi"):
        sheet("Mochi,1,1,1,1,1,rock,Tofu,1,,0", "Tofu,1,1,1,1,1,rock,,0,Mochy,1")


def test_a_rename_keeps_references(design):
    before = design.cards
    design["Pip.name"] = "Pippin"
    for column in ("homie", "opp"):
        [kitten] = before.index[before[column] == "Pip"]
        assert design[f"{kitten}.{column}"] == "Pippin"


def test_a_kitten_that_others_name_cannot_be_removed(design):
    with pytest.raises(wb.InputError, match=rf"Pip is named in .*{design['Pip.homie']}\.homie"):
        design.remove_card("Pip")


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"B.count": 0}, "at least two cards"),
        ({"B.homie": "B"}, r"row 3 \(B\): a kitten cannot be its own homie"),
        ({"A.opp": "A"}, r"row 2 \(A\): a kitten cannot be its own opp"),
    ],
)
def test_illegal_designs_are_not_played(sheet, changes, complaint):
    illegal = sheet("A,1,1,1,1,1,rock,,0,,0", "B,1,1,1,1,1,rock,,0,,0").change(changes)
    for start in (illegal.play, illegal.simulate):
        with pytest.raises(wb.InputError, match=complaint):
            start()


# The bundled deck, and the figures


def test_the_52_kittens_all_differ(design):
    cards = design.cards
    assert len(cards) == cards["count"].sum() == cards["text"].nunique() == 52
    assert (cards[["homie", "opp", "text"]] != "").all(axis=None)
    assert min(abs(one - other).sum() for one, other in combinations(cards[STATS].to_numpy(), 2)) >= 4
    assert len({portrait(kitten).figures for kitten in design._snapshot.cards}) == 52


@pytest.mark.parametrize("column", ["name", *STATS])
def test_a_portrait_follows_the_name_and_each_stat(sheet, column):
    before = sheet("A,5,5,5,5,5,rock,,0,,0")
    after = before.change({f"A.{column}": 9})
    assert portrait(before._snapshot.cards[0]).figures != portrait(after._snapshot.cards[0]).figures


def test_a_tie_counts_half_in_the_round_chance(sheet):
    results = sheet("A,1,1,1,1,1,rock,,0,,0", "B,1,1,1,1,1,rock,,0,,0").simulate(5, progress=False)
    assert results.cards["round_chance"].tolist() == [0.5, 0.5]


def test_the_bundled_round_chances_lie_in_a_narrow_band_and_random_ones_do_not(design):
    tuned = design.simulate(10_000, seed=99, engine="compiled", progress=False).cards["round_chance"]
    assert tuned.between(0.48, 0.52).all()
    untuned = design.change(random_stats(design.cards.index, 0)).simulate(200, progress=False)
    assert untuned.cards["round_chance"].min() < 0.3 < 0.7 < untuned.cards["round_chance"].max()


@pytest.mark.parametrize("deck", range(2))
def test_with_random_stats_a_whole_game_takes_330_to_390_rounds(design, deck):
    changes = random_stats(design.cards.index, deck)
    assert set(changes.values()) == set(range(1, 11))
    endless = design.change(changes | {"round_limit": 10_000})
    rounds = endless.simulate(3000, engine="compiled", progress=False).games["rounds"]
    assert 330 < rounds.mean() < 390 and rounds.max() < 10_000
