"""Printed cards, read back from the PDF and the deck sheets."""

import io
import re
import zipfile
from collections import Counter

import pypdfium2
import pytest
from PIL import Image

import workbench as wb
from workbench.cli import main

POINTS = 72 / 25.4


def cards_on(page):
    """The text in each of the nine places, by where 63 x 88 mm cards in the middle of the page must be."""
    (width, height), text = page.get_size(), page.get_textpage()
    left, top = width / 2 - 94.5 * POINTS, height / 2 + 132 * POINTS
    boxes = [(left + at % 3 * 63 * POINTS, top - at // 3 * 88 * POINTS) for at in range(9)]
    return [" ".join(text.get_text_bounded(x, y - 88 * POINTS, x + 63 * POINTS, y).split()) for x, y in boxes]


def faces(path):
    return [card for page in pypdfium2.PdfDocument(path) for card in cards_on(page) if card]


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("Letter", (215.9, 279.4))])
def test_each_kittens_symbol_is_behind_it_and_the_marks_are_on_the_cuts(paper, size):
    design = wb.load("battle_kittens")
    pages = pypdfium2.PdfDocument(design.export(paper=paper))
    assert len(pages) == 12 and pages[0].get_size() == pytest.approx(
        [side * POINTS for side in size], abs=0.01
    )
    seen = {}
    for number in range(0, 12, 2):
        fronts, backs = cards_on(pages[number]), cards_on(pages[number + 1])
        seen |= {
            front.split()[0]: backs[at // 3 * 3 + 2 - at % 3] for at, front in enumerate(fronts) if front
        }
    assert seen == design.cards["symbol"].to_dict()
    pixels = pages[0].render(scale=10 / POINTS).to_pil().convert("L")
    y = round(10 * ((size[1] - 264) / 2 - 1))
    dark = {
        round((x + 0.5) / 10 - (size[0] - 189) / 2)
        for x in range(pixels.width)
        if pixels.getpixel((x, y)) < 128
    }
    assert dark == {0, 63, 126, 189}


def names(path):
    return Counter(re.search(r"[A-Z][a-z]*", card)[0] for card in faces(path))


def test_copies_follow_counts_and_deck_lists(design):
    assert names(design.export(backs=False)) == design.cards["count"].to_dict()
    assert names(design.export(backs=False, deck="Cheap swarm")) == design.deck("Cheap swarm")
    summon = wb.load("summon")
    assert names(summon.export(backs=False))["Blessing"] == sum(
        summon.deck(each)["Blessing"] for each in ("Restless Dead", "Iron Company")
    )


def test_only_changed_cards_and_added_copies_are_printed_again(design, capsys):
    design.save_version("v1")
    assert (
        main(["export", "auto_battler", "--since", "v1"]) == 2
        and "No card has changed" in capsys.readouterr().err
    )
    design.update({"G.cost": 3, "A.count": 6, "B.count": 1, "starting_health": 9})
    design.copy_card("F", "H")
    assert names(design.export(since="v1", backs=False)) == {"G": 2, "A": 1, "H": 3}


def test_a_bare_sheet_prints_whole_however_long_or_odd_its_text(home, capsys):
    long = " ".join(f"word{at}" for at in range(150))
    odd = '#panic("x") <b>&amp; $x$ Привет'
    Image.new("RGB", (1500, 1500), "red").save("imp.png")
    rows = [
        "Title\tQty\tMana\tText\tIcon",
        f"Tome\t1\t2 blood\t{long}\t",
        f"007\t2\t1\t{odd}\timp.png",
        f"Rope\t\t1\t{'ab' * 90}\t",
    ]
    (home / "set.tsv").write_text("\n".join(rows), encoding="utf-8")
    assert main(["export", "set.tsv", "--no-backs"]) == 0 and capsys.readouterr().err == ""
    tome, spy, again, rope = faces("set.pdf")
    assert long in tome and "2 blood" in tome and odd in spy == again and "ab" * 90 in rope.replace(" ", "")
    (picture, *_) = pypdfium2.PdfDocument("set.pdf")[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    assert picture.get_px_size() == (1000, 1000)
    wb.read_sheet(f"name,text\nSaga,{long * 5}\n").export("saga.pdf")
    assert "Not all the text of Saga fits" in capsys.readouterr().err


def test_deck_sheets_hold_every_copy_within_tabletop_simulators_limits(design):
    archive = zipfile.ZipFile(design.change({"A.count": 50}).export("deck.zip"))
    sizes = {
        name: Image.open(io.BytesIO(archive.read(name))).size for name in archive.namelist() if "png" in name
    }
    assert sizes == {"faces-1.png": (4090, 3999), "faces-2.png": (2863, 1143), "back.png": (409, 571)}
    assert (
        "Width: 10. Height: 7. Number: 69." in (note := archive.read("import.txt").decode())
        and "Number: 6." in note
    )
    assert (wb.load("battle_kittens").export("kittens") / "backs-1.png").is_file()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("pig", "nothing to print"),
        ("auto_battler --paper a3", "a4"),
        ("auto_battler -o cards.docx", "wrong kind of name"),
        ("auto_battler --since v9", "no version"),
        ("auto_battler --set A.count=1000 B.count=1000 C.count=1000", "at most 3,000"),
        ("bad.csv", "the count of Imp is 'two'"),
        ("bad.csv --since v1", "need a design"),
    ],
)
def test_a_refused_export_says_why_and_writes_nothing(home, capsys, arguments, message):
    (home / "bad.csv").write_text("name,count\nImp,two\nOgre,1\n", encoding="utf-8")
    assert main(["export", *arguments.split()]) == 2
    assert message in capsys.readouterr().err and [path.name for path in home.iterdir()] == ["bad.csv"]
