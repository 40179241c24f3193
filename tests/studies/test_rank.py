"""Planted cards are found for what they are."""

import json
from enum import Enum

import pytest
from study_games import Chip, Totals, fair_cards, totals
from team_game import tug

import workbench as wb
from workbench.cli import main
from workbench.kit import Move, Sheet, column
from workbench.studies.cards.curve import beaten_cards
from workbench.studies.cards.values import blank_of


def rank(cards, games=3000, **options):
    return totals(fair_cards(9) | cards).rank(games, **{"stronger": None, "pairs": False} | options)


@pytest.mark.parametrize("seed", range(3))
def test_an_overpowered_card_ranks_first_and_a_useless_one_is_never_valuable(seed):
    answer = rank({"Titan": {"power": 9}, "Dud": {"cost": 3}}, seed=seed)
    assert (
        answer.table.index[0] == "Titan"
        and answer.table.loc["Dud", "low"] <= 0 == answer.table.loc["Dud", "value"]
    )
    flags = answer.table["flags"]
    assert list(flags.index[flags.str.contains("strong")]) == ["Titan"]
    assert flags["Dud"] == "weak, beaten"
    assert "Titan is strong for a cost of 1" in " ".join(answer.findings["text"])


def test_rates_stand_beside_the_value_and_a_card_that_is_never_played_is_dead():
    table = rank({"Brick": {"cost": 50, "power": 9}, "Unused": {"count": 0}}).table
    assert (
        table.loc["Brick", "draw_rate"] == pytest.approx(0.3, abs=0.02)
        and table.loc["Brick", "play_rate"] == 0
    )
    assert table.loc["Brick", "win_rate_when_drawn"] < 0.45 < table.loc["Card 2", "win_rate_when_played"]
    assert [name for name, flags in table["flags"].items() if "dead" in flags] == ["Brick"]
    assert table.loc["Brick", "played_when_held"] == 0 and table.loc["Card 2", "played_when_held"] == 1
    assert table["win_rate_in_opening_hand"].equals(
        table["win_rate_when_drawn"].rename("win_rate_in_opening_hand")
    )


def picky(game, moves):
    return next((move for move in moves if move.args and move.args[0].card.name != "Snub"), moves[-1])


class Optional(Totals):
    bots = (picky,)

    def legal_moves(self):
        return [
            *(Move(self.play, held, 1) for held in self.player.hand if held.card.cost < 10),
            Move(self.stop),
        ]

    def score(self, player):
        return player.points + sum(held.card.left for held in player.hand)


def test_a_refused_card_is_told_from_an_unplayable_one_and_from_one_that_works_in_hand():
    totals(fair_cards(6) | {"Snub": {"power": 5}, "Brick": {"cost": 50}, "Charm": {"cost": 50, "left": 9}})
    design = wb.load(Optional, cards="cards.csv")
    findings = design.rank(1500, stronger=None, pairs=False).findings["text"]
    assert findings[findings.str.contains("never chooses")].str.endswith(": Snub.").tolist() == [True]
    assert findings[findings.str.contains("never playable")].str.endswith(": Brick.").tolist() == [True]


def test_a_card_is_not_beaten_if_its_keyword_or_its_lower_number_helps_it(home):
    class Worded(Chip):
        keywords: str = column("", default="")

    class Keywords(Totals):
        cards: Sheet[Worded]

        def score(self, player):
            return player.points + sum(9 * (held.card.keywords == "Lucky") for held in player.played)

    (home / "words.csv").write_text(
        "name,power,keywords\nPlain,2,\nLucky,1,Lucky\nPoor,1,\n", encoding="utf-8"
    )
    assert beaten_cards(wb.load(Keywords, cards="words.csv")._snapshot) == {"Poor": "Plain"}
    flags = rank({"Clumsy": {"power": 4, "tricky": 3}, "Neat": {"power": 4}}).table["flags"]
    assert "beaten" not in flags["Neat"]


def test_only_the_planted_pair_is_worth_more_together():
    answer = rank({"Flint": {"left": 3}, "Steel": {"right": 3}, "Titan": {"power": 9}}, pairs=True)
    found = answer.findings[answer.findings["text"].str.contains("more together than apart")]
    assert [set(label.split(" + ")) for label in found["replay"]] == [{"Flint", "Steel"}]


@pytest.mark.parametrize("stronger", ["auto", "greedy"])
def test_a_card_that_a_weak_bot_misplays_is_checked_with_a_stronger_one(stronger):
    answer = rank({"Gamble": {"tricky": 6, "count": 4}}, 600, stronger=stronger)
    assert (
        answer.table.loc["Gamble", "high"]
        < 0
        < answer.tables["With a stronger bot"].loc["Gamble, by greedy", "low"]
    )
    assert "more about the bot than the card" in " ".join(answer.findings["text"])


def test_a_blank_loses_its_powers_and_a_coin_that_is_earned_is_no_cost(home):
    Power = Enum("Power", "NONE FLY")
    Size = Enum("Size", "SMALL LARGE")

    class Special(Chip):
        gold: int = column("", default=2, low=-5, high=5, icon="coin", worst=0)
        toll: int = column("", default=2, high=5, icon="coin")
        power_of: Power = column("", default=Power.FLY)
        size: Size = column("", default=Size.LARGE, worst=Size.SMALL)
        suit: Size = column("", default=Size.LARGE)
        quick: bool = column("", default=True, worst=False)

    class Specials(Totals):
        cards: Sheet[Special]

    (home / "cards.csv").write_text("name,gold\nRich,3\nPoor,1\n", encoding="utf-8")
    snapshot = wb.load(Specials, cards="cards.csv")._snapshot
    blank = blank_of(snapshot, snapshot.cards[0])
    assert (blank.gold, blank.toll, blank.quick) == (0, 5, False)
    assert (blank.power_of, blank.size, blank.suit) == (Power.NONE, Size.SMALL, Size.LARGE)
    assert beaten_cards(snapshot) == {"Poor": "Rich"}


def test_a_pack_of_free_cards_that_are_meant_to_be_unequal_is_not_flagged():
    design = tug(luck=9)
    for pull in range(10):
        design.add_card(f"Pull {pull}", {"pull": pull})
    design["Heave.pull"] = 9
    assert set(design.rank(40, stronger=None, pairs=False, engine="plain", workers=1).table["flags"]) <= {
        "",
        "dead",
    }


def test_a_replay_is_a_game_that_the_card_won():
    match = rank({"Titan": {"power": 9}}, 300).replay("Titan")
    match.finish()
    assert f"{match.log[-1].removesuffix(' wins')} plays Titan" in match.log


def test_a_card_of_one_side_is_valued_for_that_side_and_a_card_of_none_is_not_called_dead():
    design = wb.load("siege")
    answer = design.rank(1000, cards=["Militia", "Granary"], stronger=None, pairs=False)
    assert list(answer.table.index) == ["Militia"] and "Not ranked" in answer.findings["text"].iloc[-1]
    blank = design.change({"Militia.cost": 99})  # only the defender has it
    direct = -100 * wb.compare(design, blank, 1000).table.loc["Defender wins", "difference"]
    assert answer.table.loc["Militia", "value"] == pytest.approx(direct, abs=7) and direct > 12


def test_a_solo_games_obstacles_are_walls_and_not_weak_cards():
    answer = wb.load("exilecon").rank(200, cards=["The Hollow Crown"], stronger=None)
    assert answer.table["flags"].tolist() == ["wall"]


def test_the_command_prints_the_cards_strongest_first(capsys):
    assert (
        main(
            ["rank", "auto_battler", "--games", "300", "--stronger", "none", "--set", "F.attack=30", "--json"]
        )
        == 0
    )
    cards = json.loads(capsys.readouterr().out)["cards"]
    assert cards[0]["name"] == "F" and len(cards) == 7
    assert all(card["low"] <= card["value"] <= card["high"] for card in cards)
    assert [card["value"] for card in cards] == sorted((card["value"] for card in cards), reverse=True)
