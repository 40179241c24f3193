"""Faces and boards with no layout and no drawing code."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rulebooks import table_for

import workbench as wb
from workbench.designs.layouts import sizes
from workbench.drawing import faces, typesetting
from workbench.drawing.face_parts import Medium
from workbench.kit import layout
from workbench.kit.shapes import Badge, Face, Heap, Spread, Tag
from workbench.testing import arrange

WORDS = st.text("abW M1…<&{}זא狼é", max_size=30)
SPOTS = st.sampled_from(["list", "list", "top-left", "top-right", "bottom-left", "bottom-right"])
BADGES = st.builds(
    Badge,
    WORDS,
    st.text("0123W", min_size=1, max_size=3) | WORDS,
    st.sampled_from(["", "coin", "sword", "heart"]),
    SPOTS,
)
TEXTS = st.lists(WORDS, max_size=60).map(" ".join)
FACES = st.builds(
    Face, WORDS, st.lists(BADGES, max_size=40).map(tuple), TEXTS, st.sampled_from([None, layout.emblem("Imp")]),
    tags=st.lists(st.builds(Tag, WORDS), max_size=5).map(tuple), caption=WORDS, keywords=WORDS, flavour=TEXTS,
)  # fmt: skip


def lines_of(markup):
    return list(ElementTree.fromstring(f"<svg>{markup}</svg>").iter("text"))


@settings(max_examples=200)
@given(FACES, st.sampled_from([*sizes.SIZES.values(), (88, 63), (100, 50)]))
def test_nothing_overlaps_or_leaves_the_card(face, size):
    height = sizes.drawn_height(size)
    boxes = faces.drawn(face, Medium(height)).boxes
    assert all(x >= 0 and y >= 0 and x + width <= 126 and y + tall <= height for x, y, width, tall in boxes)
    for one, other in combinations(boxes, 2):
        across = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
        down = min(one.y + one.height, other.y + other.height) - max(one.y, other.y)
        assert min(across, down) < 0.05, (one, other)


@settings(max_examples=100)
@given(st.lists(st.text("abcWM.", min_size=1, max_size=40), min_size=1, max_size=300))
def test_text_keeps_to_its_box_and_is_whole_unless_it_says_not(words):
    box = typesetting.Box(10, 20, 60, 30)
    block = typesetting.fitted(" ".join(words), box, 10, "#000", typesetting.Style(align="left"))
    for line in lines_of(block.markup):
        assert float(line.get("x")) + typesetting.width_of(line.text) * block.size <= 70.01
        assert 20 < float(line.get("y")) < 50
    assert block.is_cut != (
        "".join(line.text for line in lines_of(block.markup)).replace(" ", "") == "".join(words)
    )


def test_a_line_from_right_to_left_starts_at_the_right():
    block = typesetting.fitted(
        "שלוף {gold} קלף.", typesetting.Box(0, 0, 100, 20), 8, "#000", typesetting.Style(align="left")
    )
    last, first = (line for line in lines_of(block.markup))
    assert "שלוף" in first.text and 85 < float(first.get("x")) < 100 and float(last.get("x")) < 70


def test_only_paired_tags_and_known_icons_are_markup():
    markup = faces.front(Face("<b>Imp</b>", text="<b>Play:</b> <u>{gold} {unknown}"))
    weights = {line.text: line.get("font-weight") for line in lines_of(markup)}
    assert (
        weights["Play:"] == "700"
        and "&lt;b&gt;Imp" in markup
        and "{unknown}" in markup
        and "{gold}" not in markup
    )


RULES = """\
from workbench.kit import *

class Beast(Card):
    attack: int = column("")
    health: int = column("")
    speed: int = column("", default=0)
    flies: bool = column("", default=False)
    swims: bool = column("", default=False)

class Unit(Piece):
    card: Beast
    attack: int
    damage: int

class Die(Piece):
    value: int

class Zoo(Game):
    cards: Sheet[Beast]
    field: Pile[Unit]
    discards: Pile[Unit]
    deck: Hidden[Pile[Unit]]
    banned: list[Beast]
    dice: list[int]
    cup: Pile[Die]

    def setup(self):
        duck, owl = self.cards
        self.field, self.discards, self.deck = [Unit(duck, 4, 2)], [Unit(duck), Unit(owl)], [Unit(owl)]
        self.banned, self.dice, self.cup = [owl], [3, 6], [Die(5)]

    def legal_moves(self):
        return [Move(self.finish)]
"""


@pytest.fixture
def zoo(home):
    (home / "rules.py").write_text(RULES)
    (home / "cards.csv").write_text(
        "name,attack,health,speed,flies,swims\nDuck,1,5,0,yes,yes\nOwl,0,2,3,no,no\n"
    )
    return wb.load(home)


def parts_of(shape):
    return (
        {shape.label: shape}
        if isinstance(shape, Heap | Spread)
        else {key: part for each in getattr(shape, "shapes", ()) for key, part in parts_of(each).items()}
    )


def test_zeros_that_mean_none_are_left_out_and_keywords_share_a_line(zoo):
    duck, owl = map(layout.card_face, zoo._snapshot.cards)
    assert ([badge.label for badge in duck.badges], duck.keywords) == (["Attack", "Health"], "Flies, Swims")
    assert ([badge.value for badge in owl.badges], owl.keywords) == (["0", "2", "3"], "")


def test_the_board_shows_stats_as_they_are_piles_lists_of_cards_and_dice(zoo):
    parts = parts_of(zoo.play(0, "human")._branches.playthrough.scene(-1, 0).board)
    face = parts["Field"].tiles[0].face
    assert [(badge.value, badge.tone) for badge in face.badges] == [("4", "good"), ("3", "bad")]
    assert [tag.text for tag in face.tags] == ["damage 2"]
    assert (parts["Discards"].names, parts["Deck"].names) == (("Owl", "Duck"), ())
    assert parts["Banned"].tiles[0].face.title == "Owl"
    assert [tile.die for name in ("Dice", "Cup") for tile in parts[name].tiles] == [3, 6, 5]
    assert re.findall("A die that shows (.)", zoo.play(0, "human").step("move").svg) == ["3", "6", "5"]


def test_an_abilitys_bonus_shows_on_the_board():
    table = arrange(wb.load(wb.__path__[0] + "/../examples/skirmish"))
    table.fill(table.game.players[0].in_play, "Standard Bearer", "Recruit")
    _, recruit = parts_of(table.game.board(table.game.players[0]))["In play"].tiles
    assert [badge.value for badge in recruit.face.badges] == ["1", "2", "2"]


def test_a_rulebooks_card_is_tagged_only_with_its_counters(tmp_path):
    table = table_for(tmp_path, "each friend becomes tired; each friend loses 1 health", Table=["Bear"]).play(
        "Go"
    )
    face = parts_of(table.game.board(table.game.players[0]))["Table"].tiles[0].face
    assert [tag.text for tag in face.tags] == ["Tired"] and ("Health", "4") in [
        (each.label, each.value) for each in face.badges
    ]


@pytest.mark.parametrize(("count", "drawn"), [(1, 1), (3, 3), (40, 0)])
def test_a_rulebooks_last_roll_lies_on_the_table(tmp_path, count, drawn):
    table = table_for(tmp_path, f"roll 2 dice; roll {count} dice; gain the roll in Gold")
    assert "Last roll" not in parts_of(table.game.board(None))
    table.rolls(6, 6, *[2] * count)
    parts = parts_of(table.play("Go").game.board(None))
    assert [tile.die for tile in parts.get("Last roll", Spread("", ())).tiles] == [2] * drawn
    assert table.game.counter("Gold", table.game.players[0]) == 5 + 2 * count
