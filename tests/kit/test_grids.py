"""Grids, squares as targets, and the map shape."""

import re
from xml.etree import ElementTree

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

import workbench as wb
from workbench.checks import conformance
from workbench.drawing import terrain
from workbench.drawing.boards import board_svg
from workbench.engine.frames import Scene
from workbench.kit import BLOCKED, FAR, Area, Square, layout
from workbench.kit.shapes import Counter, Face, Ground, Landscape, Range, Reach, Terrain, Token

AREA = Area(5, 4)
squares = st.builds(Square, st.integers(0, 4), st.integers(0, 3))
costs = st.lists(st.sampled_from([BLOCKED, 1, 1, 2, 5]), min_size=20, max_size=20)


def names(found):
    return " ".join(map(str, found))


def slow_distances(start, cost):
    best = {start: 0}
    for _ in cost:
        for place, step in enumerate(cost):
            here = AREA.square(place)
            ways = [spent + step for other, spent in best.items() if other.distance(here) == 1 and step]
            if ways and here != start:
                best[here] = min(ways)
    return [best.get(AREA.square(place), FAR) for place in range(20)]


def test_neighbours_and_ranges_stop_at_the_rim():
    assert names(AREA.neighbours(Square(4, 0))) == "D1 E2"
    assert names(AREA.within(Square(0, 1), 2)) == "A1 B1 A2 B2 C2 A3 B3 A4"
    assert AREA.holds(Square(4, 3)) and not AREA.holds(Square(5, 0)) and not AREA.holds(Square(0, -1))
    assert AREA.place(Square(2, 3)) == 17 and AREA.square(17) == Square(2, 3)


@given(squares, squares, costs, st.integers(0, 9))
def test_distances_reach_and_paths_agree_with_a_slow_search(start, end, cost, budget):
    expected = slow_distances(start, cost)
    assert AREA.distances([start], cost.__getitem__) == expected
    reached = sorted(map(AREA.place, AREA.reachable(start, budget, cost.__getitem__)))
    assert reached == [place for place, spent in enumerate(expected) if 0 < spent <= budget]
    path = AREA.path(start, end, cost.__getitem__)
    assert sum(cost[AREA.place(step)] for step in path) == expected[AREA.place(end)] % FAR
    assert all(one.distance(other) == 1 for one, other in zip([start, *path], path, strict=False))
    assert path[-1:] in ([], [end])


def test_distances_are_from_the_nearest_start():
    assert Area(5, 1).distances([Square(0, 0), Square(4, 0)], lambda place: 1) == [0, 1, 2, 1, 0]


RULES = """
from workbench.kit import *

DIG = Trigger("dig")
AREA = Area(4, 3)


class Spade(Card):
    ability: Ability = column("What it does.")


class Tool(Piece):
    card: Spade


class Digger(Player):
    depth: int


class Dig(AbilityGame):
    triggers = (DIG,)
    cards: Sheet[Spade]
    players: list[Digger]
    tools_left: Pile[Tool]
    holes: list[int]

    def setup(self):
        self.tools_left = [Tool(card) for card in self.cards]
        self.holes = [1] * 12
        self.begin_round()

    def legal_moves(self):
        for use in self.usable(DIG, self.tools_left[0]):
            for aim in self.aims(use):
                yield Move(self.aimed, aim)
        yield Move(self.unaimed)

    def aimed(self, square):
        self.trigger(DIG, self.tools_left[0], aim=square)
        self.resolve(self.next_turn)

    def unaimed(self):
        self.aimed(None)

    def next_turn(self):
        if self.round == 4:
            self.finish()
        self.player = self.after(self.player)
        self.begin_round()

    @target("near square")
    def near(self, use) -> list[Square]:
        return AREA.reachable(Square(0, 0), 2, lambda place: self.holes[place])

    @effect("deepen {target}")
    def deepen(self, use, target: Square):
        self.holes[AREA.place(target)] += 1
        way = AREA.path(target, Square(3, 2), lambda place: self.holes[place])
        use.owner.depth += len(way) + len(AREA.neighbours(target))

    def payoff(self, player):
        return player.depth - self.after(player).depth
"""


@pytest.fixture
def dig(home):
    (home / "rules.py").write_text(RULES, encoding="utf-8")
    (home / "cards.csv").write_text(
        "name,ability\nSpade,dig: deepen a chosen near square\n", encoding="utf-8"
    )
    return wb.load(home)


def test_a_square_is_aimed_at_in_advance_or_chosen_afterwards(dig):
    match = dig.play(1, "human")
    match.finish()
    match.choose("Aimed B1")
    match.choose("Unaimed")
    assert sorted(match.moves) == ["Choose A2", "Choose A3", "Choose B1", "Choose B2"]
    match.choose("Choose A3")
    assert match.state.holes == [1, 2, 1, 1, 1, 1, 1, 1, 2, 1, 1, 1]


def test_an_effect_on_squares_refuses_a_target_that_is_none(dig):
    with pytest.raises(wb.InputError, match="works on a square"):
        dig["Spade.ability"] = "dig: deepen you"


@pytest.mark.slow
def test_path_finding_and_square_targets_compile(dig):
    conformance.check(dig._snapshot)
    assert conformance.lanes_agree(dig._snapshot) == ""


KINDS = (
    Terrain(".", "grass", "#00ff00"),
    Terrain("~", "water", "#0000ff", "#ffff00"),
    Terrain("=", "bridge", "#0000ff", "#ffff00", spans=True),
)
GROUND = Ground(("...", "~=~", "..."), KINDS)
KNIGHT = Token(0, Face("<Knight>"), "k1", 0, (Counter("boon", 2),))


def test_ground_is_made_from_tiles():
    assert layout.ground([0, 0, 0, 1, 2, 1, 0, 0, 0], 3, dict(enumerate(KINDS))) == GROUND


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"ground": {"rows": ["..", "."], "kinds": KINDS}}, "rectangle"),
        ({"ground": {"rows": ["." * 101], "kinds": KINDS}}, "rectangle"),
        ({"ground": {"rows": ["?"], "kinds": KINDS}}, "letter '\\?'"),
        ({"units": [Token(9, Face(""))]}, "off a map"),
        ({"units": [KNIGHT, KNIGHT]}, "two tokens"),
        ({"reaches": [Reach("k", Face(""), (Range("move", (-1,)),))]}, "off a map"),
    ],
)
def test_a_stored_map_that_does_not_add_up_is_refused(change, message):
    with pytest.raises(msgspec.ValidationError, match=message):
        msgspec.convert({"ground": GROUND} | change, Landscape)


def test_a_shore_is_drawn_only_where_water_meets_land():
    def joins(body):
        return len(re.findall("M", terrain.outline(body, 9))) - len(body)

    assert joins({(0, 0), (1, 1)}) == 0 and joins({(0, 0), (1, 0)}) == 1
    assert joins({(0, 0), (1, 0), (0, 1), (1, 1)}) == 5
    assert 'fill="#ffff00"' in terrain.ground(GROUND)
    assert 'fill="#ffff00"' not in terrain.ground(Ground(("...",), KINDS)).replace(
        '<path fill="#ffff00"/>', ""
    )


@pytest.mark.parametrize(
    ("rows", "down"),
    [((".....", "===~~", "....."), True), (("...", "~=~", "..."), True), ((".~.", ".=.", ".~."), False)],
)
def test_a_bridge_turns_to_cross_the_water(rows, down):
    kinds = {kind.letter: kind for kind in KINDS}
    cells = {(x, y): kinds[letter] for y, row in enumerate(rows) for x, letter in enumerate(row)}
    assert terrain.runs_down((1, 1), cells) is down


@pytest.mark.parametrize("width", [370, 820])
def test_a_map_has_a_key_for_each_square_and_hides_its_ranges(width):
    ranges = tuple(Range(kind, (1,)) for kind in ("move", "attack", "ability", "cast"))
    shape = Landscape(GROUND, units=(KNIGHT,), reaches=(Reach("k1", KNIGHT.face, ranges),))
    root = ElementTree.fromstring(board_svg(Scene(shape), "", width))
    cells = root.findall(".//*[@data-key]")
    assert len(cells) == 9 and cells[0].attrib == {"data-key": "k1", "data-also": "square.A1"}
    assert cells[0][0].text == "A1, grass. <Knight>, seat 0, boon 2"
    assert {each.get("display") for each in root.findall(".//*[@data-for='k1']")} == {"none"}
    assert len({each[0].get("d") for each in root.findall(".//*[@data-range]")}) == 4


@pytest.mark.parametrize(
    ("effect", "classes"),
    [("summon", {"arriving", "flourish"}), ("spell", {"flourish"}), ("move", {"sliding"}), ("harm", set())],
)
def test_an_events_effect_chooses_its_animation(effect, classes):
    markup = board_svg(Scene(Landscape(GROUND, units=(KNIGHT,)), ("k1",), "square.B1", effect), "")
    assert set(re.findall("wb-(arriving|flourish|sliding)", markup)) == classes
