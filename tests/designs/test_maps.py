import io

import pytest
from PIL import Image
from raid_game import picture, raid, write_raid

import workbench as wb


def added(image, **options):
    design = raid()
    image.save("New.png", **options)
    design.add_map("New.png")
    return design


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_every_kind_of_png_loads(mode, capsys):
    image = picture("C.$", "$$.").convert(mode, palette=Image.Palette.ADAPTIVE)
    assert added(image)["New.tiles"] == "C.$\n$$." and not capsys.readouterr().err


@pytest.mark.parametrize("mode", ["RGBA", "P"])
def test_a_clear_pixel_is_the_first_of_the_palette(mode):
    image = picture("C$$").convert("RGBA")
    image.putpixel((2, 0), (9, 9, 9, 0))
    assert added(image.quantize() if mode == "P" else image)["New.tiles"] == "C$."


def test_a_colour_that_is_slightly_off_takes_the_nearest_with_a_warning(capsys):
    image = picture("C..")
    image.putpixel((2, 0), (250, 210, 9))
    assert added(image)["New.tiles"] == "C.$"
    assert "x=2, y=0 (C1) is #fad209, which is read as gold" in capsys.readouterr().err


def test_a_colour_that_is_far_off_is_an_error_that_names_the_pixel():
    image = picture("C.", "..")
    image.putpixel((0, 1), (0, 0, 255))
    with pytest.raises(wb.InputError, match=r"New.png: the pixel at x=0, y=1 \(A2\) is #0000ff"):
        added(image)


@pytest.mark.parametrize(
    ("image", "options", "message"),
    [
        (picture("C" * 9), {}, "is 9 by 1, and a map is at most 8 by 8"),
        (Image.new("1", (20_000, 10_000)), {}, "far too large"),
        (picture("..$"), {}, "It has no camp"),
        (picture("C.$"), {"format": "BMP"}, "not a whole PNG"),
    ],
)
def test_an_unusable_map_is_refused(image, options, message):
    with pytest.raises(wb.InputError, match=message):
        added(image, **options)


def test_a_png_cut_short_anywhere_is_read_or_refused(home):
    design, whole = raid(), io.BytesIO()
    picture("C.$", "$$.").save(whole, "PNG")
    refused = 0
    for length in range(len(whole.getvalue())):
        (home / "Cut.png").write_bytes(whole.getvalue()[:length])
        try:
            design.add_map("Cut.png", f"Cut {length}")
            assert design[f"Cut {length}.tiles"] == "C.$\n$$."
        except wb.InputError:
            refused += 1
    assert refused > 40


def test_the_rules_read_the_chosen_map():
    for land, points in {"Vale": 1 + 3 - 2, "Mine": 3}.items():
        match = raid().change({"land": land}).play(0, "human")
        match.finish()
        assert match.state.players[0].points == points


def test_saving_writes_only_the_maps_that_changed():
    folder = write_raid("raid")
    image = picture("C..")
    image.putpixel((1, 0), (66, 160, 64))
    image.save(folder / "maps/Vale.png")
    before, design = (folder / "maps/Vale.png").read_bytes(), wb.load("raid")
    design.update({"Mine.tiles": "C$.", "Mine.name": "Pit"})
    design.save()
    assert sorted(path.name for path in (folder / "maps").iterdir()) == ["Pit.png", "Vale.png"]
    assert (folder / "maps/Vale.png").read_bytes() == before and wb.load("raid")["Pit.tiles"] == "C$."


@pytest.mark.parametrize("name", ["../up", "a/b", ".hidden", "VALE", "what?"])
def test_a_name_that_cannot_be_a_file_is_refused(name):
    with pytest.raises(wb.InputError, match=r"Use up to|only in case"):
        raid()["Mine.name"] = name


@pytest.mark.parametrize(
    ("tiles", "message"), [("C.\n.", "line 2 has 1 tiles"), ("C?", "B1 is '.'"), ("", "empty")]
)
def test_bad_tiles_are_refused(tiles, message):
    with pytest.raises(wb.InputError, match=message):
        raid()["Mine.tiles"] = tiles


def test_the_painter_resizes_and_its_png_loads_again(home):
    design = raid()
    painter = design.map_painter("Mine")
    painter.resize(3, 1)
    assert painter.state["rows"] == ["C$."]
    painter.upload("Mine.png", design.save_map("Mine", "out.png").read_bytes())
    assert (painter.state["name"], painter.state["rows"]) == ("Mine 2", ["C$."])
    painter.new_row()
    assert painter.state["problems"] == ["It has no camp. Paint one."]


def test_a_replay_holds_its_own_map_and_decks(home):
    design = raid()
    design.play(3).save_replay("game.json")
    design.update({"Vale.tiles": "C$$$", "Wolves.Scout": 1})
    replay = wb.load_replay("game.json")
    assert replay.fork(design).finish().heading.endswith("Game over")
