"""One scenario for each open question of docs/games/auto_battler.md, and for each of the game's phrases."""

import pytest
from battler_table import Table, letters, upgrade
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench as wb
from workbench.checks import conformance
from workbench.designs.abilities.menus import menus_of
from workbench.engine import referee
from workbench.engine.views import View

LISTS = {"list_0": "Cheap swarm", "list_1": "Big hitters"}


def table(ability, hands=("", ""), board=("", ""), more=None, **settings):
    """A has the ability, and is free."""
    return Table(hands, board, changes={"A.ability": ability, "A.cost": 0} | (more or {}), **settings)


def started(**changes):
    game = referee.new_game(wb.load("auto_battler").change(changes)._snapshot, 0)
    game.setup()
    return game


def test_several_fights_a_round():
    fought = Table(board=("EB", "C."), fights_per_round=3).fight()
    assert fought.health == [20, 20 - 3 * 2 - 2 * 4] and fought.game.round == 2


def test_a_defeat_in_a_best_of_three_resets_the_table_and_the_loser_draws_and_leads():
    match = Table(board=("E", "."), deck="A" * 12, best_of=3, starting_health=4, loser_draws=2).fight()
    assert (match.health, match.board, match.game.over) == ([4, 4], ("", ""), False)
    assert [len(side.hand) for side in match.game.players] == [3, 5] and match.game.player.seat == 1
    match.game.players[1].health = 0
    assert match.fight().game.winner.seat == 0


def test_level_bouts_are_a_draw():
    match = Table(best_of=2)
    for loser in (0, 1):
        match.game.players[loser].health = 0
        match.fight()
    assert match.game.over and match.game.winner is None and not match.game.unfinished


def test_own_decks_are_copies_and_discards_go_home():
    game = started(decks="own")
    assert [len(side.deck) for side in game.players] == [27, 27] and not game.deck
    paid = Table(hands=("AB", ""), decks="own").do("Play A at the right end", "Pay with B")
    assert [letters(side.discards) for side in paid.game.players] == ["B", ""]


def test_deck_lists_go_to_alternate_seats():
    game = started(seats=3, **LISTS, **{"Cheap swarm.cards": "3 A", "Big hitters.cards": "3 G"})
    assert [letters(side.hand) for side in game.players] == ["AAA", "GGG", "AAA"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"most_copies": 4}, r"(?s)5 problems.*row 2 \(A\): count is 5, and most_copies is 4"),
        ({"largest_deck": 29}, "adds up to 30 cards, and largest_deck is 29"),
        ({"smallest_deck": 31}, "30 cards, short of 31"),
        (LISTS | {"Big hitters.cards": ""}, r"Big hitters\): It has 0 cards, and needs at least 1"),
        (LISTS | {"most_copies": 5}, r"(?s)3 problems.*It has 6 × A, and may have 5"),
        (
            {"C.type": "spell", "C.ability": "on death: draw 1 card"},
            r"row 4 \(C\): a spell is never on the board",
        ),
        (
            {"C.type": "spell", "A.ability": "on death: summon C"},
            r"row 2 \(A\): it summons C, which is a spell",
        ),
    ],
)
def test_an_illegal_design_is_not_played(design, changes, message):
    design.update(changes)
    for attempt in (design.play, design.simulate):
        with pytest.raises(wb.InputError, match=message):
            attempt()


def test_open_hands_are_seen():
    for open_hands in (False, True):
        game = started(open_hands=open_hands)
        assert ("a card" not in map(str, View(game, 0).game.players[1].hand)) == open_hands


def test_tokens_pay_for_cards_and_carry_over():
    buying = Table(hands=("CG", ""), payment="tokens", income=3)
    assert buying.moves == {"Play C at the right end", "Pass"}
    buying.do("Play C at the right end")
    assert (buying.hand(0), buying.game.player.seat, buying.game.players[0].tokens) == ("G", 1, 1)
    assert [side.tokens for side in buying.fight().game.players] == [4, 6]


def test_reordering_swaps_or_moves_and_is_limited():
    line = Table(board=("AB.", "..C"), reorders=1).do("Move A to column 3")
    assert line.board == ("BA", ".C") and line.game.player.seat == 1
    assert line.do("Pass").moves == {"Pass"}
    assert Table(board=("AB", ".."), reorders=1).do("Move A to column 2").board == ("BA", "..")


def test_actions_are_offered_in_the_rule_books_order():
    game = Table(hands=("AAA", ""), board=("BC", "DE"), reorders=1).game
    verbs = [View(game, None).label(move).split()[0] for move in referee.legal_moves(game)]
    assert list(dict.fromkeys(verbs)) == ["Play", "Upgrade", "Move", "Pass"]


def test_the_back_row_is_sheltered_strikes_and_steps_up():
    assert (
        "Play A at the back of column 1"
        not in Table(hands=("AB", ""), board=("B.", ".C", "..", ".."), rows=2).moves
    )
    rows = Table(hands=("AB", ""), board=("B", "F", ".", "."), rows=2).do(
        "Play A at the back of column 1", "Pay with B"
    )
    assert rows.fight().board == ("A", "F", ".", ".") and (rows.at(0, 0).damage, rows.at(0, 1).damage) == (
        0,
        3,
    )
    assert Table(board=("F", ".", "E", "."), rows=2, back_row_strikes=False).fight().health == [20, 18]


def test_with_three_seats_each_attacks_the_next_and_the_beaten_leave():
    three = Table(hands=("AB", "C", ""), board=("E.", "..", ".G"), seats=3, starting_health=4, cards_drawn=0)
    assert three.moves == {"Play A in column 2", "Play B in column 2", "Pass"}
    three.game.players[0].health = 6
    three.do("Pass", "Pass", "Pass")
    assert three.health == [1, 0, 4] and letters(three.game.discards) == "C" and not three.game.over
    assert three.fight().game.over and three.game.winner is None


def test_a_spell_is_paid_for_then_used_then_discarded():
    spell = table(
        "on play: deal 3 to a chosen enemy", ("AB", ""), (".", "C"), {"A.type": "spell", "A.cost": 1}
    )
    assert spell.do("Cast A").moves == {"Pay with B"}
    assert spell.do("Pay with B").moves == {"Choose C", "Choose Seat 1"}
    spell.do("Choose C")
    assert (spell.board, letters(spell.game.discards), spell.game.player.seat) == (("", ""), "BCA", 1)
    assert "Upgrade A" not in table("", ("AAA", ""), more={"A.type": "spell"}).moves


@pytest.mark.parametrize(
    ("trigger", "board", "lost"),
    [
        ("on round", ("A", "."), 1 + 5),
        ("on fight", ("A", "."), 1 + 5),
        ("on hit", ("A", "F"), 5),
        ("on hurt", ("A", "."), 1),
        ("on hurt", ("A", "B"), 5),
        ("on death", ("A", "E"), 5),
        ("on death", ("A", "."), 1),
        ("on fight if self is unopposed", ("A", "F"), 0),
        ("on fight if your health is below 21", ("A", "F"), 5),
        ("on fight if you have at least 2 minions", ("A", "F"), 0),
    ],
)
def test_triggers_and_conditions(trigger, board, lost):
    assert table(f"{trigger}: deal 5 to the enemy player", board=board).fight().health == [20, 20 - lost]


def test_an_upgrade_on_the_board_triggers():
    upgraded = table("on upgrade if self is upgraded: gain 4 tokens", ("AA", ""), ("A", ".")).do(
        *upgrade("A")
    )
    assert upgraded.game.players[0].tokens == 4


@pytest.mark.parametrize(
    ("whom", "damaged"),
    [
        ("self", {"A"}),
        ("each friend", {*"ACDE"}),
        ("each other friend", {*"CDE"}),
        ("each neighbour", {*"CD"}),
        ("each enemy minion", {*"FG"}),
        ("the opposite minion", {"F"}),
        ("each minion", {*"ACDEFG"}),
    ],
)
def test_targets(whom, damaged):
    game = table(f"on play: deal 1 to {whom}", ("A", ""), ("C.DE", ".FG.")).do("Play A in column 2").game
    assert {str(minion) for minion in game.minions_on_board() if minion.damage} == damaged


def test_healing_destroying_and_drawing():
    played = table(
        "on play: heal you by 5, then heal each friend by 1, then destroy the opposite minion and draw 2 cards",
        ("A", ""),
        (".F", "G."),
        deck="BCD",
    )
    played.game.players[0].health, played.at(1, 0).damage = 18, 3
    played.do("Play A in column 1")
    assert (played.health, played.at(1, 0).damage, played.board, played.hand(0)) == (
        [20, 20],
        2,
        ("AF", ".."),
        "BC",
    )


def test_a_summoned_minion_takes_its_summoners_place_and_never_reaches_the_deck():
    fought = table("on death: summon B", board=(".A", "FE"), cards_drawn=0).fight()
    assert fought.board == (".B", "FE")
    assert letters(fought.fight().game.discards) == "A"


def test_stats_change_strikes_and_deaths():
    assert table("each neighbour gets +2 attack", board=("BAB", "...")).fight().health == [20, 20 - 9]
    assert table("self takes 1 less damage", board=("A", "B")).fight().at(0, 0).damage == 1
    assert table("each other friend gets +2 health", board=("AB", ".B")).fight().board == ("AB", "..")
    assert table("each other friend gets +2 health", board=("AB", "EB")).fight().board == (".", "E")


def test_strikes_use_the_attack_from_before_any_struck():
    angry = table("while self is damaged: self gets +3 attack", board=("F", "A"), more={"A.health": 9})
    assert angry.fight().at(0, 0).damage == 1 and angry.fight().board == (".", "A")


def test_the_leaders_minions_trigger_first():
    duel = table("on fight: destroy the opposite minion", board=("A", "A"), ability_uses=1)
    order = []
    duel.game._listener = lambda event, values, _: (
        getattr(event, "name", "") == "ability" and order.append(values[0].seat)
    )
    duel.game.leader = duel.game.players[1]
    duel.fight()
    assert order == [1, 0]


@pytest.mark.parametrize(
    ("setting", "lost"),
    [
        ({}, 12),
        ({"abilities": False}, 2),
        ({"ability_uses": 1}, 7),
        ({"abilities_replace_strike": True, "ability_uses": 1}, 6),
    ],
)
def test_how_often_abilities_work_and_whether_they_replace_the_strike(setting, lost):
    assert (
        table("on fight: deal 5 to the enemy player", board=("A", "."), **setting).fight().fight().health[1]
        == 20 - lost
    )


@pytest.mark.slow
def test_the_example_sheet_conforms():
    example = wb.load("auto_battler", cards="abilities.csv")
    assert conformance.lanes_agree(example._snapshot) == ""
    example.add_deck("Flames", {"Imp": 4, "Zombie": 4, "Fireball": 3, "Insight": 2})
    conformance.check(example.change({"list_1": "Flames", "starting_health": 6})._snapshot, [0])


MENUS = menus_of(wb.load("auto_battler", original=True)._snapshot.rules)
STEPS = [
    effect["text"].replace("{target}", target).replace("{card}", "B")
    for effect in MENUS["effects"]
    for target in effect["targets"]
]
CLAUSES = st.builds(
    "{} if {}: {}".format, *map(st.sampled_from, (MENUS["triggers"], MENUS["conditions"], STEPS))
)
CLAUSES |= st.builds("{}: {}".format, *map(st.sampled_from, (MENUS["triggers"], STEPS)))
LEVERS = {
    "seats": st.integers(2, 4),
    "rows": st.integers(1, 2),
    "reorders": st.integers(0, 1),
    "best_of": st.integers(1, 3),
}


@settings(max_examples=12)
@given(st.lists(CLAUSES, min_size=7, max_size=7), st.fixed_dictionaries(LEVERS))
@pytest.mark.slow
def test_whatever_the_menus_offer_plays_the_same_on_both_lanes_and_loses_no_card(clauses, levers):
    abilities = {f"{name}.ability": clause for name, clause in zip("ABCDEFG", clauses, strict=True)}
    snapshot = (
        wb.load("auto_battler")
        .change(abilities | levers | {"round_limit": 4, "starting_health": 5})
        ._snapshot
    )
    assert conformance.lanes_agree(snapshot, games=4) == ""
    conformance.no_piece_lost_or_doubled(conformance.play_whole(snapshot, 0, "random"))
