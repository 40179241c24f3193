"""What each kind of step does, in a position that is set up for it."""

import pytest
from rulebooks import CARDS, counts_of, names_in, table_for

HANDS = [["Rat", "Wolf", "Bolt"], ["Bear", "Rat"], ["Wolf"]]
TABLES = [["Wolf"], ["Rat", "Bear"], []]


@pytest.fixture
def table(tmp_path):
    def made(steps, more="", **piles):
        return table_for(tmp_path, steps, more, **{"Hand": HANDS, "Table": TABLES} | piles)

    return made


@pytest.mark.parametrize(
    ("steps", "gold"),
    [
        ("gain 2 Gold", [7, 5, 5]),
        ("lose 9 Gold", [0, 5, 5]),
        ("each opponent loses 1 Gold and gains 3 Gold", [5, 7, 7]),
        ("each opponent loses 1 Gold and gain 3 Gold", [8, 4, 4]),
        ("steal 9 Gold from each opponent", [15, 0, 0]),
        ("gain 2 Gold for each creature in your Hand", [9, 5, 5]),
        ("gain 1 Gold for every 2 cards in play", [6, 5, 5]),
        ("gain the total cost on each opponent's Table in Gold", [10, 5, 5]),
        ("gain 2 plus 3 times 4 in Gold", [19, 5, 5]),
        ("gain 1, 3 or 6 by the number of cards in your Hand in Gold", [11, 5, 5]),
        ("gain the number of different suits in your Hand in Gold", [7, 5, 5]),
        ("gain the longest run of rank in your Hand in Gold", [7, 5, 5]),
        ("gain the largest set of one suit in your Hand in Gold", [7, 5, 5]),
        ("gain the total of the lowest rank in each run in your Hand in Gold", [11, 5, 5]),
        ("each player gains 1 Gold if they have 2 cards", [6, 6, 5]),
        ("each player with the most cards on their Table gains 1 Gold", [5, 6, 5]),
        ("the only player with the most Life gains 1 Gold", [5, 5, 5]),
        ("the player before you gains 1 Gold", [5, 5, 6]),
        ("each player: gain 1 Gold; gain your seat number in Gold", [6, 7, 8]),
        ("if you have 9 Gold: gain 1 Gold; gain 2 Gold. gain 4 Gold", [9, 5, 5]),
        ("if you have 9 Gold, gain 1 Gold; gain 2 Gold", [7, 5, 5]),
        ("if you have 9 Gold: gain 1 Gold; gain 2 Gold; otherwise lose 1 Gold", [4, 5, 5]),
        ("repeat 3 times: gain 1 Gold; the next player loses 1 Gold", [8, 2, 5]),
        ("for each suit, gain 1 Gold", [7, 5, 5]),
        ("for each rank: gain that rank in Gold", [16, 5, 5]),
        ("gain 1 Gold until you have 9 Gold", [9, 5, 5]),
        ("gain 1 Gold; if a player has 6 Gold, stop; gain 9 Gold", [6, 5, 5]),
        ("if an opponent has a creature with attack above 3, they lose 2 Gold", [5, 3, 5]),
        ("set the Pot to 4; move all the Pot to your Gold", [9, 5, 5]),
    ],
)
def test_counting(table, steps, gold):
    assert counts_of(table(steps).play("Go"), "Gold") == gold


def test_an_action_offers_only_what_can_be_paid_for_even_if_paying_comes_last(table):
    game = table("play a card to your Table; pay its cost in Gold; pay 3 Gold")
    assert game.moves == ["Go Rat", "Go Wolf", "End the turn"]
    game.play("Go Wolf")
    assert (counts_of(game, "Gold")[0], names_in(game, "Table"), game.moves) == (
        0,
        ["Wolf", "Wolf"],
        ["End the turn"],
    )


def test_two_choices_are_one_move_and_only_if_narrows_them(table):
    game = table(
        "choose a friend; choose an enemy; only if its health is above 1; the first card fights the second card"
    )
    assert game.moves == ["Go Wolf → Bear", "End the turn"]
    game.play("Go Wolf → Bear")
    wolf, bear = (
        game.game.pile("Table", game.game.players[0])[0],
        game.game.pile("Table", game.game.players[1])[1],
    )
    assert (game.game.number("health", wolf), game.game.number("health", bear)) == (0, 2)


def test_a_choice_in_the_middle_of_a_step_goes_to_each_other_seat(table):
    game = table("each opponent loses 2 Life unless they discard a card; gain 1 Gold").play("Go")
    assert (game.game.player.seat, game.moves) == (1, ["Discard Bear", "Discard Rat", "Decline"])
    game.play("Discard Rat", "Decline")
    assert (counts_of(game, "Life"), counts_of(game, "Gold")[0], game.game.player.seat) == ([10, 10, 8], 6, 0)


def test_an_opponent_chooses_what_you_get(table):
    game = table("the next player chooses one: gain 2 Gold or lose 1 Life").play("Go")
    assert game.game.player.seat == 1
    assert counts_of(game.play("Gain 2 Gold"), "Gold") == [7, 5, 5]


def test_a_response_is_asked_for_even_with_no_card_for_it_and_stops_the_action(table):
    steps = 'any opponent may discard a "Wolf"; if they do, cancel the action\n  gain 5 Gold'
    game = table(steps).play("Go")
    assert game.moves == ["Decline"]
    assert counts_of(game.play("Decline", "Discard Wolf"), "Gold")[0] == 5
    assert counts_of(game.play("Go", "Decline", "Decline"), "Gold")[0] == 10


def test_each_line_under_choose_one_is_one_option(table):
    game = table(
        "choose one:\n  only if you have 9 Gold; draw a card\n  gain 1 Gold; gain 1 Life\n  lose 1 Gold"
    ).play("Go")
    assert game.moves == ["Gain 1 Gold", "Lose 1 Gold"]
    assert counts_of(game.play("Gain 1 Gold"), "Life")[0] == 11


def test_several_cards_are_chosen_one_at_a_time(table):
    game = table("discard up to 2 cards; gain that many Gold").play("Go", "Discard Rat")
    assert game.moves == ["Discard Wolf", "Discard Bolt", "Done"]
    assert counts_of(game.play("Discard Bolt"), "Gold")[0] == 7


def test_a_condition_does_not_change_what_it_means_once_a_card_is_named(table):
    game = table(
        "choose a card; if there is an enemy with attack above 3, destroy that card and discard the chosen card"
    )
    assert names_in(game.play("Go Bolt"), "Discard") == ["Bear", "Bolt"]
    game = table("choose a card; if there is an enemy with attack above 3, discard it")
    assert names_in(game.play("Go Bolt"), "Discard") == ["Bolt"]


def test_stop_leaves_only_a_step_of_your_own(table):
    more = "To earn N: gain N Gold; if you have 7 Gold, stop; gain 1 Life"
    game = table("earn 2; gain 1 Gold", more).play("Go")
    assert (counts_of(game, "Gold")[0], counts_of(game, "Life")[0]) == (8, 10)


def test_a_step_of_your_own_can_build_on_the_one_that_it_replaces(table):
    game = table("draw 2 cards", "To draw N cards: draw N cards; lose N Life").play("Go")
    assert (len(names_in(game, "Hand")), counts_of(game, "Life")[0]) == (5, 8)


def test_terms_stand_for_cards_players_numbers_and_conditions(table):
    more = (
        "Define brute: a creature with attack above 2\nDefine worth: its cost plus its rank\n"
        "Define might: the total attack on your Table\nDefine weakling: a player with at most 3 might\n"
        "Define times are hard: the Pot is 0\n"
    )
    game = table("if times are hard, for each brute, each weakling gains its worth in Gold", more).play("Go")
    assert counts_of(game, "Gold") == [5 + 4 + 7, 5, 5 + 4 + 7]


def test_every_card_is_gathered_from_wherever_it_is(table):
    assert len(table("shuffle every card into the Deck").play("Go").game.pile("Deck")) == 32


def test_a_deck_is_made_again_from_its_discards_and_a_market_is_kept_full(tmp_path):
    more = "Stock: a shared pile, face down; refills from Discard\n"
    more += "Shop: a shared pile, face up, kept at 2 cards from the Stock"
    game = table_for(tmp_path, "buy a card from the Shop", more, Discard=["Rat", "Rat", "Rat"], Shop=["Wolf"])
    game.play("Go Wolf")
    assert [names_in(game, pile) for pile in ("Hand", "Shop", "Stock", "Discard")] == [
        ["Wolf"],
        ["Rat", "Rat"],
        ["Rat"],
        [],
    ]


def test_a_change_for_a_turn_ends_with_it_and_any_change_ends_with_a_move(table):
    game = table("each friend gets +2 attack this turn, and each friend gets +1 attack").play("Go")
    wolf = game.game.pile("Table", game.game.players[0])[0]
    assert game.game.number("attack", wolf) == 6
    assert game.play("End the turn").game.number("attack", wolf) == 4
    game.game.move_to(wolf, "Discard")
    assert game.game.number("attack", wolf) == 3


def test_a_lasting_ability_holds_while_its_card_is_in_play(tmp_path):
    cards = CARDS.replace("3,creature,moss,", "3,creature,moss,Always: each other friend gets +1/+1")
    more = "When a card in play has 0 health: destroy it"
    game = table_for(tmp_path, "deal 1 damage to a friend", more, cards, Table=[["Rat", "Bear"]])
    game.play("Go Bear", "Go Rat")
    assert names_in(game, "Table") == ["Rat", "Bear"]
    assert names_in(game.play(*["Go Bear"] * 4), "Discard") == ["Bear", "Rat"]


def test_a_cards_text_is_used_at_the_moments_that_the_rules_name(tmp_path):
    cards = CARDS.replace("2,creature,ash,", '2,creature,ash,"Gain 1 Gold. On death: create 2 ""Rat"""')
    game = table_for(
        tmp_path,
        'play a card; use its ability; destroy it; it uses its "on death"',
        "",
        cards,
        Hand=[["Wolf"]],
    )
    assert (names_in(game.play("Go Wolf"), "Table"), counts_of(game, "Gold")[0]) == (["Rat", "Rat"], 6)


@pytest.mark.parametrize(("trump", "winner"), [("nothing", 1), ("the suit of the top card of the Market", 2)])
def test_a_trick_follows_suit_and_goes_to_the_highest_or_a_trump(table, trump, winner):
    steps = (
        f"set Trump to {trump}; each player plays a card that follows suit to the Trick\n"
        "  the winner of the Trick, with Trump as trumps, gains 1 Gold"
    )
    game = table(steps, Market=["Bolt"], Hand=[["Rat"], ["Bear", "Wolf"], ["Wolf"]]).play("Go", "Play Rat")
    assert game.moves == ["Play Bear"]
    assert counts_of(game.play("Play Bear", "Play Wolf"), "Gold").index(6) == winner


def test_an_auction_goes_to_the_last_bidder_who_pays(table):
    game = table("hold an auction in Gold; they gain the price in Life").play("Go", "Bid 2", "Bid 4")
    assert game.moves == ["Bid 5", "Pass"]
    game.play("Pass", "Pass")
    assert (counts_of(game, "Gold"), counts_of(game, "Life")) == ([5, 1, 5], [10, 14, 10])


def test_hands_are_passed_to_the_left(table):
    game = table("pass each Hand left").play("Go")
    assert [names_in(game, "Hand", seat) for seat in range(3)] == [HANDS[2], HANDS[0], HANDS[1]]


@pytest.mark.parametrize(
    ("steps", "seats"),
    [
        ("do nothing", [1, 2, 0, 1]),
        ("the next player skips their turn", [2, 0, 1, 2]),
        ("take another turn", [0, 1, 2, 0]),
        ("reverse the order of play", [2, 1, 0, 2]),
        ("the next player is out", [2, 0, 2, 0]),
        ("the next player is out of the round", [2, 0, 1, 2]),
        ("the previous player goes first", [1, 2, 2, 0]),
        ("the round ends", [0, 1, 2, 0]),
    ],
)
def test_turn_order(table, steps, seats):
    game = table(f"{steps}; your turn ends").play("Go")
    assert [game.game.player.seat, *(game.play("End the turn").game.player.seat for _ in range(3))] == seats


@pytest.mark.parametrize(
    ("steps", "winner"),
    [
        ("the most cards in Hand wins", 0),
        ("the most Gold wins", None),
        ("the most Gold wins; ties go to the fewest cards on their Table", 2),
        ("each player with at least 2 cards loses", 2),
        ("each player loses", None),
    ],
)
def test_who_wins(table, steps, winner):
    game = table(steps).play("Go").game
    assert game.over and (game.winner and game.winner.seat) == winner


def test_a_card_finds_its_own_pile_in_a_family(tmp_path):
    more = "Camp: a shared face-up pile for each kind\nRow: 3 shared piles, face up\nAction Lay: move a card to a Row"
    game = table_for(tmp_path, "move your Hand to the Camp", more, Hand=[["Rat", "Bolt", "Wolf", "Bear"]])
    game.play("Lay Bear", "Choose Row: 2", "Go")
    assert [names_in(game, pile) for pile in ("Creature Camp", "Spell Camp", "Row 2")] == [
        ["Rat", "Wolf"],
        ["Bolt"],
        ["Bear"],
    ]
