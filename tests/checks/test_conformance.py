"""The suite that every game shares, and proof that each of its checks can fail."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sample_games import duel, write_duel

import workbench as wb
from workbench.checks import conformance
from workbench.designs import references
from workbench.engine import legality
from workbench.kit import Game

DECK_LIMITS = ("smallest_deck", "largest_deck", "most_copies")  # they only make designs illegal
SLOW_GAMES = {"exilecon": 3, "siege": 10, "summon": 5, "battle_kittens": 30}  # how many to play plain
MOST_CELLS = 1000  # more than Hypothesis will vary at once, so a few are picked


def values_of(snapshot, spec):
    if spec.kind == "card":
        return st.sampled_from(references.cards_for(snapshot, spec))
    if spec.kind == "bool":
        return st.booleans()
    if spec.kind == "choice":
        return st.sampled_from(spec.choices)
    return st.integers(int(max(spec.low, -5)), int(min(spec.slider or 10, spec.high)))


def is_legal(design):
    return not legality.problems_of(design._snapshot)


@st.composite
def changes_to(draw, snapshot):
    specs = {name: spec for name, spec in snapshot.schema.setting_specs.items() if name not in DECK_LIMITS}
    cells = {}
    for card in snapshot.names:
        sheet = snapshot.places[card][0]
        cells |= {
            f"{card}.{name}": spec
            for name, spec in snapshot.columns(sheet).items()
            if spec.kind not in ("text", "card", "ability")
        }
    if len(cells) > MOST_CELLS:
        cells = {key: cells[key] for key in draw(st.lists(st.sampled_from(list(cells)), max_size=40))}
    optional = {key: values_of(snapshot, spec) for key, spec in (specs | cells).items()}
    return draw(st.fixed_dictionaries({}, optional=optional))


@pytest.mark.parametrize("name", wb.bundled_games())
def test_bundled_games_conform(name):
    """The opening and the end of a game. `workbench check` follows whole ones."""
    conformance.check(wb.load(name).change({"round_limit": 5})._snapshot, [0])


@pytest.mark.parametrize("name", wb.bundled_games())
def test_bundled_games_compile_whole_and_play_the_same_on_both_lanes(name):
    assert conformance.lanes_agree(wb.load(name)._snapshot, games=SLOW_GAMES.get(name, 100)) == ""


@pytest.mark.parametrize("name", wb.bundled_games())
@settings(max_examples=2)
@given(st.data())
def test_bundled_games_conform_with_random_settings_and_stats(name, data):
    design = wb.load(name)
    changed = design.change(data.draw(changes_to(design._snapshot)) | {"round_limit": 2})
    assume(is_legal(changed))
    conformance.check(changed._snapshot, [data.draw(st.integers(0, 999))])
    assert conformance.lanes_agree(changed._snapshot, data.draw(st.integers(0, 2**63 - 1)), games=3) == ""


def test_a_designers_game_conforms():
    conformance.check(duel()._snapshot, range(8))
    assert conformance.lanes_agree(duel()._snapshot) == ""


def test_pieces_whose_fields_share_a_name_but_not_a_type_compile():
    coin = "class Coin(Piece):\n    card: int\n\n\nclass Duelist(Player):\n    purse: Private[Pile[Coin]]"
    rules = write_duel("duel", "class Duelist(Player):", coin) / "rules.py"
    minted = rules.read_text(encoding="utf-8").replace(
        "player.lucky = ", "player.purse.append(Coin(self.roll(6))); player.lucky = "
    )
    rules.write_text(minted, encoding="utf-8")
    assert conformance.lanes_agree(wb.load("duel")._snapshot) == ""


def test_lanes_that_disagree_are_caught(monkeypatch):
    snapshot = wb.load("pig")._snapshot
    conformance.lanes_agree(snapshot)
    monkeypatch.setattr(
        Game, "roll", lambda game, sides: sides - game._dice.below(sides)
    )  # only Python sees this
    with pytest.raises(conformance.ConformanceError, match="different games"):
        conformance.lanes_agree(snapshot)


PEEKER = """
    def peeker(self, moves):
        return moves[self.deck[0].card.power % len(moves)]

    bots = (peeker,)

    def payoff("""


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("self.roll(900)", "__import__('random').randrange(10**9)", "same seed"),
        ("self.player.hand.remove(token)", "pass", "two places"),
        ("self.player.plan.append(token)", "pass", "vanished"),
        ("player.points += ", "player.pionts = ", "pionts is set but not declared"),
        ("DRAWN, player, player.hand[-1]", "DRAWN, player, player.hand[-1].card", "which it cannot see"),
        ("DRAWN, player, player.hand[-1]", "DRAWN, player, player.hand[-1].card.name", "which it cannot see"),
        (
            "yield Move(self.lock_in)",
            "yield from [Move(self.lock_in)] * self.deck[0].card.power",
            "depends on cards",
        ),
        ("\n    def payoff(", PEEKER, "peeker chooses by cards"),
    ],
)
def test_each_kind_of_broken_game_is_caught(old, new, complaint):
    with pytest.raises(conformance.ConformanceError, match=complaint):
        conformance.check(duel(old, new)._snapshot, range(8))


def test_a_piece_may_be_destroyed_on_purpose():
    conformance.check(duel("self.player.plan.append(token)", "self.destroy(token)")._snapshot)
