"""Sizes, bleed, pictures, Tabletop Simulator's deck, and the notes that come with a print."""

import io
import json
import zipfile
from collections import Counter
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageOps, ImageStat

import workbench as wb
from workbench.designs.layouts import sizes
from workbench.printing import copies, letters
from workbench.testing import arrange

SHEET = "name,count,cost,attack,health,text\nImp,2,1,2,3,Draw a card.\nOgre,12,4,5,6,Growl.\n"


def pictures(**options):
    archive = zipfile.ZipFile(wb.read_sheet(SHEET).export("cards.zip", format="png", **options))
    return {name: Image.open(io.BytesIO(archive.read(name))) for name in archive.namelist()}


@pytest.mark.parametrize(
    ("size", "pixels"),
    [
        ("poker", (825, 1125)),
        ("bridge", (750, 1125)),
        ("tarot", (900, 1500)),
        ("mini", (600, 825)),
        ("square", (825, 825)),
        ("3.5 x 2.5 in", (1125, 825)),
    ],
)
def test_a_png_has_300_dpi_and_only_colour_in_its_bleed_and_safe_zone(size, pixels):
    made = pictures(size=size, bleed=3.175)
    assert list(made) == ["001-imp[face,2].png", "back.png", "002-ogre[face,12].png"]
    face = made["001-imp[face,2].png"]
    assert face.size == pixels and face.info["dpi"] == pytest.approx((300, 300), abs=0.1)
    face, margin = face.convert("RGB"), round((3.175 + 3) / 25.4 * 300) - 2
    face.paste(face.getpixel((2, 2)), (margin, margin, face.width - margin, face.height - margin))
    assert len(ImageOps.crop(face, 1).getcolors()) == 1


def test_saving_ink_leaves_most_of_a_card_white():
    usual, saving = (
        ImageStat.Stat(pictures(save_ink=on)["back.png"].convert("L")).mean[0] for on in (False, True)
    )
    face = ImageStat.Stat(pictures(save_ink=True)["001-imp[face,2].png"].convert("L")).mean[0]
    assert usual < 100 and min(saving, face) > 235


@pytest.mark.parametrize("bleed", [0, 3])
@pytest.mark.parametrize("size", sizes.SIZES)
@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_nothing_lies_where_a_printer_cannot_reach(paper, size, bleed):
    document = pypdfium2.PdfDocument(
        wb.read_sheet(SHEET).export("cards.pdf", paper=paper, size=size, bleed=bleed)
    )
    for page in (document[0], document[1]):
        image = page.render(scale=2).to_pil().convert("L")
        left, top, right, bottom = ImageOps.invert(image).getbbox()
        assert min(left, top, image.width - right, image.height - bottom) >= 35  # a quarter of an inch is 36
    assert sum(page.get_textpage().get_text_range().count("Ogre") for page in document) == 12


def test_a_print_shop_gets_one_side_to_a_page():
    document = pypdfium2.PdfDocument(
        wb.read_sheet(SHEET).export("cards.pdf", paper="card", size="poker", bleed=3.175)
    )
    assert len(document) == 28 and document[0].get_size() == pytest.approx((198, 270), abs=0.01)


@pytest.mark.parametrize(
    ("options", "said"),
    [({"size": "huge"}, "no size"), ({"size": "2.5x3.5"}, "inches"), ({"bleed": -1}, "0 to 10")],
)
def test_an_impossible_card_is_refused(options, said):
    with pytest.raises(wb.InputError, match=said):
        wb.read_sheet(SHEET).export("cards.pdf", **options)


def test_the_deck_object_names_every_copy_and_sheets_that_are_there(design):
    folder = design.change({"A.count": 50}).export("deck")
    (deck,) = json.loads((folder / "deck.json").read_text())["ObjectStates"]
    assert (
        deck["DeckIDs"]
        == [*range(100, 169), *range(200, 206)]
        == [card["CardID"] for card in deck["ContainedObjects"]]
    )
    assert Counter(card["Nickname"] for card in deck["ContainedObjects"])["A"] == 50
    addresses = [sheet[side] for sheet in deck["CustomDeck"].values() for side in ("FaceURL", "BackURL")]
    assert all(
        (folder / Path(address).name).is_file() and folder.as_posix().lstrip("/") in address
        for address in addresses
    )


@pytest.mark.parametrize("ending", [".", "…", "..."])
@pytest.mark.parametrize(
    ("words", "said"), [(40, ""), (330, "of Saga is smaller than 6 pt"), (990, "all the text of Saga fits")]
)
def test_small_or_cut_text_is_named_whatever_its_punctuation(capsys, ending, words, said):
    wb.read_sheet(f"name,text\nSaga,{'and ' * words}so{ending}\n").export("saga.pdf")
    told = capsys.readouterr().err
    assert said in told and bool(told) == bool(said)


def test_letters_that_no_font_has_are_named_with_a_font_that_has_them(monkeypatch, capsys):
    monkeypatch.setattr(letters, "_font_files", lambda folders: iter(()))
    wb.read_sheet("name,text\n늑대,Howl\nFox,จั่ว\nЛис,Run…\n").export("cards.pdf")
    korean, thai = capsys.readouterr().err.splitlines()
    assert "늑대" in korean and "Noto Sans KR" in korean and "Fox" in thai and "Noto Sans Thai" in thai


def test_a_designers_own_records_are_left_off_and_said_to_be(capsys):
    sheet = wb.read_sheet("name,ID,Notes,Wood,Stone,Traits\nHut,h1,nerf me,2,0,cosy;small\nWall,w1,,0,3,\n")
    text = pypdfium2.PdfDocument(sheet.export("cards.pdf"))[0].get_textpage().get_text_range()
    assert "Cosy, Small" in text and "nerf" not in text and text.count("Stone") == 1
    assert "ID, Notes" in capsys.readouterr().err


def test_what_is_printed_is_enough_to_play():
    exilecon = wb.load("exilecon")
    needed = copies.needed(exilecon._snapshot, None)
    table = arrange(exilecon).game
    assert copies._pieces_in(table) <= needed and needed.total() > copies.counted(exilecon._snapshot).total()

    duel = wb.new("duel", "creature_duel")
    duel.add_card("Ghost", {"count": 0})
    duel.add_card("Shelved", {"count": 0})
    first = duel.cards.index[0]
    duel[f"{first}.ability"] = 'Create a "Ghost" on your Field'
    needed = copies.needed(duel._snapshot, None)
    assert needed[first] == 2 * duel[f"{first}.count"] and needed["Ghost"] >= 2 and not needed["Shelved"]
