"""What abilities do in play."""

import pytest
from ability_game import FLYING, POWER, WARD, Beast, Mood, Zoo, zoo

import workbench as wb
from workbench.bots import seat_bots
from workbench.checks import conformance
from workbench.engine import referee
from workbench.kit import Stat, Trigger
from workbench.simulation import compiled
from workbench.simulation.compilations import compilation_of
from workbench.testing import arrange

EVERYTHING = {
    "Imp": "on play: deal 2 to a chosen enemy and a chosen friend gets +2 power for 2 rounds",
    "Zombie": "on death: summon Weak Skeleton and become very cross; flying",
    "Totem": "while you are very cross: each friend gets +1 power and self resists 2 very cross",
    "Sniper": "for 1 mana: deal 1 to a random unit with 2 wounds, once a round",
    "Critic": "on play unless you are calm: you score 3 points",
    "Trader": "on play: you may deal 1 to a chosen friend and you score 2 points or deal 1 to a chosen enemy",
    "Dreamer": "on play: you may become very cross or summon Weak Skeleton",
    "Phoenix": "on play: deal 3 to self; on death: summon Phoenix",
}


def game_of(*played, **abilities):
    game = referee.new_game(zoo(**abilities)._snapshot, 0)
    game.setup()
    play(game, *played)
    return game


def play(game, *names):
    for name in names:
        game.play(next(card for card in game.cards if card.name == name))


def test_a_chosen_target_is_its_owners_decision_and_then_the_turn_goes_on():
    game = game_of(
        "Ghost",
        "Weak Skeleton",
        "Weak Skeleton",
        "Weak Skeleton",
        "Bomb",
        Ghost="on death: deal 1 to a chosen enemy",
        Bomb="on play: deal 0 to self",
    )
    ghost = game.units[0]
    ghost.wounds = 3
    play(game, "Bomb")
    assert game.player.seat == 0 and "Ghost: deal 1 to a chosen enemy" in game.prompt()
    choices = referee.legal_moves(game)
    assert [move.args[0] for move in choices] == game.friends_of(
        game.players[1]
    )  # the effect cannot hit a player
    choices[1].make()
    assert [unit.wounds for unit in game.friends_of(game.players[1])] == [0, 1, 0]
    assert (game.choosing, game.player.seat, game.round) == (False, 0, 4)


def test_with_one_target_or_none_nobody_is_asked():
    game = game_of("Imp", "Imp", Imp="on play: deal 1 to a chosen enemy and you score 1 point")
    assert [unit.wounds for unit in game.units] == [1, 0] and [keeper.points for keeper in game.players] == [
        1,
        1,
    ]


@pytest.mark.parametrize(
    ("text", "decisions", "points", "wounds"),
    [
        ("you score 1 point or you score 2 points", ["Choose: you score 2 points"], 2, 0),
        ("you score 1 point or flying and you score 4 points", ["Choose: you score 1 point"], 5, 0),
        ("deal 1 to a chosen unit with 2 wounds or you score 2 points", [], 2, 0),
        (
            "deal 1 to each unit with 2 wounds or deal 1 to each unit with 1 wound and you score 1 point",
            [],
            1,
            0,
        ),
        ("flying or deal 2 to a chosen friend", ["Choose: deal 2 to a chosen friend", "Choose Imp"], 0, 2),
        ("you may deal 1 to self and you score 2 points", ["Choose: deal 1 to self"], 2, 1),
        ("you score 1 point and you may deal 1 to self and you score 2 points", ["Decline"], 1, 0),
        ("you may deal 1 to a chosen friend and you score 2 points", ["Choose Imp"], 2, 1),
        ("you may deal 1 to a chosen enemy and you score 2 points", ["Decline"], 0, 0),
        ("you may deal 1 to a chosen unit with 2 wounds and you score 2 points", [], 0, 0),
        ("you may flying or deal 1 to self; on play: you score 3 points", ["Decline"], 3, 0),
    ],
)
def test_you_may_and_or_are_decisions_of_the_owner(text, decisions, points, wounds):
    table = arrange(zoo(Imp=f"on play: {text}"))
    table.play("Play Weak Skeleton", "Play Weak Skeleton", "Play Imp")
    game = table.game
    for label in decisions:
        assert game.choosing and game.player.seat == 0 and "Imp" in game.prompt()
        table.play(label)
    assert (game.choosing, game.player.seat) == (False, 1)
    assert (game.players[0].points, game.units[-1].wounds) == (points, wounds)


def test_a_choice_that_was_accepted_cannot_be_declined_at_its_target():
    table = arrange(zoo(Imp="on play: you may deal 1 to a chosen friend or flying"))
    table.play("Play Weak Skeleton", "Play Weak Skeleton", "Play Imp", "Choose: deal 1 to a chosen friend")
    assert table.moves == ["Choose Weak Skeleton", "Choose Imp"]


def test_triggers_resolve_in_order_and_reactions_wait_their_turn():
    game = game_of(
        "B",
        "A",
        A="on death: summon C",
        B="on death: summon Weak Skeleton",
        C="",
        Nuke="on play: deal 3 to each unit with 0 wounds; on play: summon A",
    )
    play(game, "Nuke")
    assert [str(unit) for unit in game.units] == ["A", "Weak Skeleton", "C"]


def test_a_condition_is_tested_when_its_clause_resolves():
    game = game_of(
        "Imp",
        Imp="on play if you are very cross: you score 1 point; on play: become very cross; "
        "on play unless you are calm: you score 10 points",
    )
    assert game.players[0].points == 10


@pytest.mark.parametrize(
    ("limit", "uses"), [("once", [1, 0]), ("3 times", [3, 0]), ("twice a round", [2, 2])]
)
def test_limits(limit, uses):
    game = game_of("Imp", "Weak Skeleton", Imp=f"for 2 mana: become calm, {limit}")
    for expected in uses:
        before = game.player.points
        while (last := referee.legal_moves(game)[-1]).action == game.act:
            last.make()
        assert before - game.player.points == 2 * expected
        play(game, "Weak Skeleton", "Weak Skeleton")
    game.reset(game.units[0])
    assert referee.legal_moves(game)[-1].action == game.act


def test_a_triggered_change_lasts_as_long_as_it_says():
    game = game_of(
        "Imp",
        Imp="on play: self gets +1 power this round and self gets +10 power for 2 rounds and self gets +100 power",
    )
    powers = []
    for _ in range(3):
        powers.append(game.bonus(POWER, game.units[0]))
        play(game, "Weak Skeleton", "Weak Skeleton")
    assert powers == [111, 110, 100]


def test_a_lasting_clause_holds_while_its_card_is_in_play_and_its_condition_is_true():
    game = game_of("Totem", "Zombie", "Zombie", **EVERYTHING)
    totem, enemy, friend = game.units
    assert [game.bonus(FLYING, unit) for unit in game.units] == [0, 1, 1] and game.bonus(POWER, friend) == 0
    game.players[0].mood = Mood.VERY_CROSS
    assert [game.bonus(POWER, unit) for unit in (totem, enemy, friend)] == [1, 0, 1]
    assert [game.bonus(WARD, totem, mood) for mood in Mood] == [0, 2]
    game.units.remove(totem)
    assert game.bonus(POWER, friend) == 0


def test_a_lasting_clause_cannot_hold_itself_up():
    game = game_of("Imp", Imp="while self has power: self gets +5 power")
    assert game.bonus(POWER, game.units[0]) == 0


@pytest.mark.parametrize("engine", ["plain", "compiled"])
@pytest.mark.slow
def test_an_endless_chain_is_cut_off_and_reported(engine):
    results = zoo(Phoenix=EVERYTHING["Phoenix"]).simulate(4, engine=engine, progress=False)
    assert (
        results.cards.loc["Phoenix", "chain_cut_off_per_game"]
        == results.events.loc["chain_cut_off", "per_game"]
        > 0
    )
    assert results.to_dict()["unfinished"] == 0


@pytest.mark.slow
def test_abilities_conform_and_editing_them_never_recompiles():
    design = zoo(**EVERYTHING)
    assert conformance.lanes_agree(design._snapshot) == ""
    conformance.check(design.change({"Phoenix.ability": ""})._snapshot)
    edited = design.change({"Imp.ability": "on death: summon Totem"})._snapshot
    assert compilation_of(edited.rules, seat_bots(edited, None)) is compilation_of(
        edited.rules, seat_bots(design._snapshot, None)
    )


def test_bots_choose_targets_alike_on_both_lanes():
    design = zoo(Prize="on play: you score 1 point; flying", Imp="on play: deal 3 to a chosen enemy")
    game = referee.new_game(design._snapshot, 0)
    game.setup()
    play(
        game,
        "Weak Skeleton",
        "Weak Skeleton",
        "Prize",
        "Weak Skeleton",
        "Weak Skeleton",
        "Weak Skeleton",
        "Weak Skeleton",
        "Imp",
    )
    bot = seat_bots(design._snapshot, "greedy")[0]
    compilation = compilation_of(design._snapshot.rules, [bot])
    compilation.wait()
    assert compiled.rate(compilation.code_for([bot]), game, bot, 4) == bot.rate(game, 1)


def test_a_quiet_trigger_is_carried_out_but_not_logged():
    for quiet in (False, True):
        table = arrange(zoo(Imp="on death: you score 1 point")).play("Play Imp")
        table.game.trigger(Trigger("on death", quiet=quiet), table.game.units[0])
        table.game.resolve()
        assert table.game.players[0].points == 1
        assert ("Seat 0's Imp uses its ability" in table.log) != quiet


HUNTS = Stat("{target} get(s) {amount:+} against {prey}", Beast)


class Hunt(Zoo):
    stats = (HUNTS,)

    def payoff(self, player):
        return sum(
            self.bonus(HUNTS, unit, card) * card.index
            for unit in self.friends_of(player)
            for card in self.cards
        )


@pytest.mark.parametrize("engine", ["plain", pytest.param("compiled", marks=pytest.mark.slow)])
def test_a_stat_may_name_a_card(engine):
    zoo(Fox="", Hound="")
    design = wb.load(Hunt, cards="zoo.csv").change({"Hound.ability": "self gets +3 against Fox"})
    results = design.simulate(40, engine=engine, progress=False)
    assert results.to_dict()["engine"] == engine and set(results.seats["mean_payoff"] > 0) == {True}
    game = arrange(design).game
    game.enter(game.cards[2], game.player)
    assert [game.bonus(HUNTS, game.units[0], card) for card in game.cards] == [0, 3, 0]
