"""Card faces made from columns, and the pictures that they name."""

import base64
import io
import re

import pytest
from PIL import Image as Pillow
from sample_games import write_duel

import workbench as wb
from workbench.drawing.faces import card_svg
from workbench.kit.shapes import Face, Picture

SUIT = 'suit: str = column("Printed on the back.", on_back=True)'


def design_with(column, cells=None):
    folder = write_duel("duel", SUIT, f"{SUIT}\n    {column}")
    design = wb.load(folder)
    design.update(cells or {})
    return design


def face(design, name="Card1"):
    return design._snapshot.rules.card_face(design._snapshot.by_name[name])


def paint(path, colour="red", size=(900, 600), mode="RGB"):
    path.parent.mkdir(parents=True, exist_ok=True)
    Pillow.new(mode, size, colour).save(path)


def pixels(design):
    address = re.search(r'href="data:image/\w+;base64,([^"]+)"', card_svg(face(design)))
    return address and Pillow.open(io.BytesIO(base64.b64decode(address[1])))


def test_columns_say_where_they_are_printed_and_colour_the_card():
    columns = """kind: str = column("", default="beast", printed="caption", colours={"Fire": "#cc3333"})
    weight: int = column("", default=2, printed="nowhere")"""
    design = design_with(columns, {"Card1.kind": "fire"})
    assert (face(design).caption, face(design).colour) == ("Fire", "#cc3333")
    assert face(design, "Card2").colour != "#cc3333"
    assert [badge.label for badge in face(design).badges] == ["Power"]


@pytest.mark.parametrize("name", ["art/wolf.png", "art\\wolf.jpg", "wolf.webp"])
def test_a_named_picture_is_on_the_face_and_the_board_and_the_game_still_compiles(home, name):
    paint(home / "duel" / name.replace("\\", "/"))
    design = design_with("art: Image = column('')", {f"Card{n}.art": name for n in range(1, 10)})
    assert pixels(design).size == (320, 213) and pixels(design).getpixel((5, 5))[0] > 250
    assert "<image" in design.play(0, "human").finish().svg
    assert design.simulate(5, engine="compiled", progress=False).to_dict()["engine"] == "compiled"


def test_clear_pixels_stay_clear(home):
    paint(home / "duel/ghost.png", (0, 0, 0, 0), mode="RGBA")
    assert pixels(design_with("art: Image = column('')", {"Card1.art": "ghost.png"})).getpixel((0, 0))[3] == 0


@pytest.mark.parametrize("name", ["none.png", "../outside.png", "link.png", "rules.py", "a\0b"])
@pytest.mark.slow
def test_a_picture_that_is_missing_damaged_or_outside_the_folder_is_named_and_not_shown(home, name):
    paint(home / "outside.png")
    design = design_with("art: Image = column('')", {"Card1.art": name})
    (home / "duel/link.png").symlink_to(home / "outside.png")
    first = next(iter(design.check(progress=False)))
    assert pixels(design) is None and first.status == "note" and "(Card1)" in first.detail


def test_pictures_go_with_a_saved_copy_and_with_a_version(home):
    paint(home / "duel/art/wolf.png", "blue")
    design = design_with("art: Image = column('')", {"Card1.art": "art/wolf.png"})
    design.save_version("blue")
    design.save("copy")
    paint(home / "duel/art/wolf.png", "red")
    assert pixels(wb.load("duel")).getpixel((0, 0))[0] > 250
    for kept in (wb.load("copy"), wb.load("duel").open_version("blue")):
        assert pixels(kept).getpixel((0, 0))[2] > 250


@pytest.mark.parametrize(
    "address", ["https://example.org/a.png", 'data:image/png;base64,"><a', "data:image/svg+xml;base64,AA"]
)
def test_a_replays_picture_can_only_be_pixels(address):
    assert "<image" not in card_svg(Face("Imp", picture=Picture(image=address)))
