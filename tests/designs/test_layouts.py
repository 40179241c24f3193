"""A layout, its files, and where it shows."""

import base64
import io
import json
import re

import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from rulebooks import design_in

import workbench as wb
from workbench.designs import versions
from workbench.designs.card_faces import CardFaces
from workbench.designs.layouts import model, styles
from workbench.drawing.faces import card_svg
from workbench.kit.shapes import Face

WHOLE = {"x": 5, "y": 5, "width": 90, "height": 20}


@pytest.fixture
def game(home):
    return design_in(
        home / "game",
        'Set-up: create a "Bear" on your Table; it loses 1 health\n'
        "Action Go: gain 1 Gold\nEnd: after 1 round; the most Gold wins",
    )


def layers(design, name="Bear"):
    return CardFaces(design._snapshot).face(design._snapshot.by_name[name]).layers


def lay_out(design, *elements):
    panel = design.layout()
    panel.set_elements(0, [{"kind": "text", **WHOLE, **element} for element in elements], "")
    return panel


def test_the_board_a_replay_a_version_and_print_all_use_it(game):
    lay_out(game, {"text": "Lives", "column": "health"}).start_back()
    match = game.play(1, "random")
    assert ">Lives 4<" in match.finish().svg
    match.save_replay("game.json")
    game.save_version("first")
    assert "Lives 5" in pypdfium2.PdfDocument(game.export("cards.pdf"))[4].get_textpage().get_text_range()
    (game._snapshot.folder / model.FILE).unlink()
    assert not layers(game) and layers(game.open_version("first"))[0].text == "Lives 5"
    assert ">Lives 4<" in wb.load_replay("game.json").finish().svg


def test_colour_visibility_and_type_go_by_a_columns_value(game):
    frame = {"kind": "frame", "colour_column": "suit", "colours": {"moss": "#00ff00"}}
    panel = lay_out(
        game,
        frame,
        {"column": "attack", "shown_column": "attack"},
        {"text": "Zap", "shown_column": "kind", "shown_value": "Spell"},
    )
    assert [(layer.fill, layer.text) for layer in layers(game)] == [("#00ff00", ""), ("", "4")]
    assert [layer.text for layer in layers(game, "Bolt")] == ["", "Zap"] and layers(game, "Bolt")[
        0
    ].fill != "#00ff00"
    for _ in range(2):
        panel.add_front("kind", "spell")
    panel.use_style("Plain")
    assert (
        len(panel.state["sides"]) == 2 and layers(game, "Bolt")[0].text == "Bolt" and len(layers(game)) == 2
    )


def test_styles_are_shown_on_a_card_with_stats_until_another_is_chosen(home):
    wb.new("duel", "creature_duel")
    long_text = "Deal 2 damage to an enemy. " * 4
    path = home / "duel" / "cards.csv"
    path.write_text(
        f"name,cost,attack,health,ability\nStorm,1,0,0,{long_text}\nOx,2,7,8,\n", encoding="utf-8"
    )
    panel = wb.load("duel").layout()
    assert panel.state["card"] == "Storm"
    assert all(">7<" in face and ">8<" in face for _, face in panel.state["styles"])
    panel.look_at(0, "Storm")
    assert all("Storm" in face for _, face in panel.state["styles"])


def test_a_drag_is_one_step_of_undo(game):
    panel = lay_out(game, {"text": "A"})
    for x in (6, 7, 8):
        panel.set_elements(0, [{"kind": "text", **WHOLE, "x": x}], "drag")
    places = []
    for step in (panel.undo, panel.redo, panel.redo):
        step()
        places.append(panel.state["elements"][0]["x"])
    assert places == [5, 8, 8]


def test_another_pages_change_is_not_overwritten(game):
    late = wb.load(game._snapshot.folder).layout()
    lay_out(game, {"text": "Mine"})
    with pytest.raises(wb.InputError, match="another page"):
        late.use_style("Classic")
    assert late.state["elements"][0]["text"] == "Mine"


@pytest.mark.parametrize(
    ("stored", "said"),
    [
        ({"format": 2}, "newer"),
        ({"size": "vast"}, "no size"),
        ({"back": [{"kind": "art", **WHOLE, "x": 50}]}, r"back\[0\]"),
        ({"back": [{"kind": "frame", **WHOLE, "fill": "url(x)"}]}, "fill"),
    ],
)
def test_a_bad_layout_is_named_and_kept_and_the_game_still_plays(game, stored, said):
    path = game._snapshot.folder / model.FILE
    path.write_text(text := json.dumps({"format": 1} | stored))
    panel = game.layout()
    assert re.search(said, panel.state["problem"]) and "Bear" in game.play(1, "random").finish().svg
    for refused in (game.export, panel.start_back):
        with pytest.raises(wb.InputError, match=model.FILE):
            refused()
    assert path.read_text() == text


def test_an_svg_is_only_ever_its_own_pixels(game, home):
    Image.new("RGB", (9, 9), "blue").save("private.png")
    inside = '<script>alert(1)</script><rect width="9" height="9" fill="red"/>'
    inside += f'<image href="{home}/private.png" width="9" height="9"/>'
    panel = lay_out(game, {"text": "Gain {gem}"})
    panel.upload(
        "icons",
        "../Gem.svg",
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{inside}</svg>'.encode(),
    )
    (address,) = re.findall(r'href="data:image/\w+;base64,([^"]+)"', panel.state["face"])
    assert Image.open(io.BytesIO(base64.b64decode(address))).getpixel((40, 40))[0] > 250
    assert "alert" not in json.dumps(panel.state) and (home / "game/icons/Gem.svg").is_file()


@pytest.mark.parametrize(
    ("kind", "name"),
    [("art", "a.png"), ("art", "a.svg"), ("art", "rules.py"), ("fonts", "a.ttf"), ("..", "a.png")],
)
def test_a_file_that_is_not_what_it_should_be_is_refused(game, home, kind, name):
    with pytest.raises(wb.InputError):
        game.layout().upload(kind, name, b"<html>not so")
    assert sorted(path.name for path in (home / "game").iterdir()) == ["cards.csv", "rulebook.txt"]


def test_art_finds_the_card_of_its_name_with_no_layout(game):
    Image.new("RGB", (9, 9), "red").save(file := io.BytesIO(), "png")
    game.layout().upload("art", "BEAR.png", file.getvalue())
    faces = CardFaces(game._snapshot)
    assert [card.name for card in game._snapshot.cards if faces.face(card).picture.image] == ["Bear"]


def test_a_font_is_used_for_the_words_that_it_has(game):
    pen, font = TTGlyphPen(None), FontBuilder(1000, isTTF=True)
    pen.moveTo((0, 0)), pen.lineTo((0, 700)), pen.lineTo((500, 0)), pen.closePath()
    font.setupGlyphOrder([".notdef", "A"])
    font.setupCharacterMap({65: "A"})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "A": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (500, 0), "A": (600, 0)})
    font.setupHorizontalHeader()
    font.save(file := io.BytesIO())
    panel = lay_out(game, {"text": "AA BB", "font": "wedge"})
    panel.upload("fonts", "Wedge.ttf", file.getvalue())
    assert panel.state["face"].count('d="M0 0V-700L500 0Z"') == 2 and ">BB<" in panel.state["face"]


CELLS = st.lists(
    st.sampled_from(["", "0", "12", "red", "yes", "a.png", "A long line of the card's own text."]),
    min_size=3,
    max_size=3,
)


@given(
    st.dictionaries(
        st.sampled_from(["cost", "attack", "health", "text", "type", "lore", "traits", *"abcdefghijklm"]),
        CELLS,
    ),
    st.sampled_from(list(styles.STYLES)),
)
def test_a_style_suits_any_columns_and_keeps_its_text_in_the_safe_zone(columns, style):
    for element in styles.elements_of(style, {"name": ["A", "B", "C"], **columns}):
        if element.kind in ("text", "number"):
            assert 4.7 <= element.x <= 95.3 - element.width and 3.4 <= element.y <= 96.6 - element.height


def test_a_layouts_words_stay_text(game):
    assert "<script" not in lay_out(game, {"text": '"><script>x</script>'}).state["face"] + card_svg(
        Face("<script>")
    )


def test_a_playtests_copy_follows_the_layout_and_a_folder_that_only_looks_like_one_does_not(game, home):
    kept = home / "game/playtests/designs" / versions.digest_of(game._snapshot)
    lay_out(game, {"text": "Old"})
    versions.write_copy(game._snapshot, kept, {})
    lay_out(game, {"text": "New"})
    assert layers(wb.load(kept))[0].text == "New" and not (kept / model.FILE).exists()
    assert layers(wb.load(game.save(home / "playtests/spring/mine")))[0].text == "New"


def test_a_layout_that_cannot_be_read_is_warned_of_as_the_design_opens(game, capsys):
    (game.folder / model.FILE).write_text("{", encoding="utf-8")
    wb.load(game.folder)
    assert re.search("layout.json cannot be read.*drawn automatically", capsys.readouterr().err)
