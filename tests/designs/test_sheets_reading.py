"""Any sheet, read with no game."""

import json
import re
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sheet_files import FORMATS, ROWS, calculate, parts_of, repack, write, write_ods

import workbench as wb
from workbench.cli import main

PLAIN = "name,count,cost\nImp,2,1\nOgre,3,4\n"


def records(sheet):
    return sheet.cards.to_dict("records")


@pytest.mark.parametrize("suffix", FORMATS)
def test_every_format_gives_the_same_cards(suffix, capsys):
    assert main(["cards", str(write(f"set.{suffix}")), "--json"]) == 0
    out, err = capsys.readouterr()
    keys = ["name", "count", "cost", "attack", "health", "image"]
    assert json.loads(out)["cards"] == [dict(zip(keys, row, strict=True)) for row in ROWS[1:]]
    assert "'ATK' as attack" in err and json.loads(out)["warnings"] == err.splitlines()


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("My game, v2\n\n" + PLAIN, "Skipped row 1, above the table"),
        ("Title,My game,\nMade,2024,\n" + PLAIN, "Skipped rows 1-2, above the table"),
        (",,,\n,NAME , Count,cost\n, Imp ,2,1\n,Ogre,3,4.0\n", ""),
        ("sep=;\n" + PLAIN.replace(",", ";"), "above the table"),
        (PLAIN.replace(",", "  "), "separated by spaces"),
        ("```\n| name | count | cost |\n|---|---|---|\n| Imp | 2 | 1 |\n| Ogre | 3 | 4 |\n```\n", ""),
        (PLAIN.replace("Ogre", '# big ones,"slow\n// and, dear\nOgre'), "rows 3-4, as comments"),
        (PLAIN.replace("Ogre", "Giants,,\n\nOgre"), "row 3, as section titles.*'Giants'"),
        (PLAIN.replace("Ogre", "Name,Count,Cost\nOgre"), "row 3, where the headings are repeated"),
        (PLAIN.replace("Imp", ",(cards),(gold)\nImp"), "row 2, as a row of units"),
        (PLAIN + "Total,5,\n", "row 4, as it adds up"),
        (PLAIN + ",0,9\n", "row 4, with no name"),
        (
            '{"cards": [{"name": "Imp", "count": 2, "cost": 1}, {"name": "Ogre", "count": "3", "cost": 4}]}',
            "",
        ),
        ('```json\n[["name", "count", "cost"], ["Imp", 2, 1], ["Ogre", 3, 4]]\n```', ""),
        ('{"Imp": {"count": 2, "cost": 1}, "Ogre": {"count": 3, "cost": 4}}', ""),
        ('{"name": "Imp", "count": 2, "cost": 1}\n{"name": "Ogre", "count": 3, "cost": 4}', ""),
    ],
)
def test_untidy_sheets_give_the_same_cards_and_say_what_was_skipped(text, note):
    sheet = wb.read_sheet(text)
    assert records(sheet) == [{"name": "Imp", "count": 2, "cost": 1}, {"name": "Ogre", "count": 3, "cost": 4}]
    assert re.search(note, "\n".join(sheet.warnings)) if note else sheet.warnings == []


def test_a_sheet_with_no_headings_is_mapped_by_letter():
    Path("bare.csv").write_bytes("Fée;1,5;2\nOgre;4;3\n".encode("cp1252"))
    sheet = wb.read_sheet("bare.csv", columns={"cost": "B"})
    assert records(sheet)[0] == {"name": "Fée", "cost": 1.5, "column C": 2}
    assert all(
        note in str(sheet.warnings) for note in ("Windows-1252", "no row of headings", "decimal point")
    )


def test_ragged_rows_lose_nothing():
    sheet = wb.read_sheet('name,cost,text\nImp,1\nOgre,4,Big, slow\n"Big" Bob,2,\n')
    assert sheet.cards[["name", "column D"]].values.tolist() == [
        ["Imp", ""],
        ["Ogre", "slow"],
        ['"Big" Bob', ""],
    ]
    assert all(
        note in str(sheet.warnings) for note in ("fewer cells than headings in row 2", "D has no heading")
    )


def test_what_is_not_plainly_a_number_stays_text():
    sheet = wb.read_sheet('name,cost,id,price tag\n12,X,007,"1,000"\n13,2,8,5\n14,2 blood,9,6\n')
    assert sheet.cards.values.tolist() == [
        ["12", "X", "007", "1,000"],
        ["13", 2, "8", "5"],
        ["14", "2 blood", "9", "6"],
    ]
    assert (
        "cost is not a number in rows 2, 4" in sheet.warnings[0] and "may mean 1000 or 1" in sheet.warnings[1]
    )


def test_the_mapping_can_be_corrected():
    text = "name,attack,Might,GoldCost,ManaCost 2,Wood cost\nImp,1,5,2,3,4\n"
    assert "could each be cost, so none is" in wb.read_sheet(text).warnings[0]
    sheet = wb.read_sheet(text, columns={"Attack": "might", "cost": "GoldCost"})
    assert sheet.mapping == {"name": "name", "cost": "GoldCost", "attack": "Might"}
    assert sheet.cards.loc[0, ["attack", "attack (2)"]].tolist() == [5, 1]
    with pytest.raises(wb.InputError, match="Did you mean 'Might'"):
        wb.read_sheet(text, columns={"attack": "Mihgt"})


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_every_worksheet_of_cards_is_read_unless_one_is_named(suffix):
    path = write(
        f"set.{suffix}", Rules=[["Draw five cards."], ["Then play."]], Units=ROWS, Spells=[["Name"], ["Zap"]]
    )
    sheet = wb.read_sheet(path)
    assert (
        sheet.cards["worksheet"].tolist() == ["Units"] * 3 + ["Spells"]
        and "and not Rules" in sheet.warnings[0]
    )
    assert records(wb.read_sheet(path, sheet="spells")) == [{"name": "Zap"}]
    with pytest.raises(wb.InputError, match="Choose from: Rules, Units, Spells"):
        wb.read_sheet(path, sheet="Traps")


def test_formulas_give_their_saved_values_and_never_pass_for_blank():
    path = write("set.xlsx", [["name", "cost", "hp"], ["Imp", "=1+1", "#REF!"], ["Ogre", 1, 2]])
    sheet = wb.read_sheet(path)
    assert records(sheet)[0] == {"name": "Imp", "cost": "=1+1", "health": "#REF!"}
    assert "No value is saved for the formulas in B2" in sheet.warnings[0]
    calculate(path, 2)
    assert records(wb.read_sheet(path))[0]["cost"] == 2


def far_cell(path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(path)


def repeated_rows(path):
    cell = '<table:table-cell office:value-type="float" office:value="1"/>'
    write_ods(
        path, {"A": f'<table:table-row table:number-rows-repeated="900000000">{cell}</table:table-row>'}
    )


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("a.csv", lambda path: path.write_bytes(b"x" * (21 << 20)), "over 20 MB"),
        ("a.csv", lambda path: path.write_bytes(b"a,1\n" * 50_001), "over 50,000 rows"),
        ("a.csv", lambda path: path.write_bytes(b"a," * 300), "over 256 columns"),
        (
            "a.xlsx",
            lambda path: repack(path, parts_of(write(path)) | {"pad": bytes(101 << 20)}),
            "unpacks to over 100 MB",
        ),
        ("a.xlsx", far_cell, "over 50,000 rows"),
        ("a.ods", repeated_rows, "over 50,000 rows"),
        ("a.xlsx", lambda path: path.write_bytes(write(path).read_bytes()[:900]), "not a whole XLSX"),
        ("a.xls", lambda path: path.write_bytes(b"\xd0\xcf\x11\xe0...."), "old XLS workbook"),
        ("a.json", lambda path: path.write_bytes(b'[{"name": "A"},\n]'), "not valid JSON"),
        ("a.json", lambda path: path.write_bytes(b"[" * 100_000), "nested too deeply"),
        ("a.json", lambda path: path.write_bytes(b'[{"hp": 1, "hp": 2}]'), "'hp' twice"),
        ("a.csv", lambda path: path.write_bytes(b"name,cost\n"), "holds no cards"),
        ("a.csv", lambda path: path.write_bytes(b"name\nImp\0\n"), "line 2: it holds a NUL"),
        ("a.csv", lambda path: path.mkdir(), "Cannot read"),
    ],
)
def test_bad_and_oversized_files_are_refused(name, make, message, capsys):
    make(Path(name))
    assert main(["cards", name, "--json"]) == 2
    out, err = capsys.readouterr()
    assert out == "" and name in err and message in err


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from([*',;\t "\n\n\r#|1[{(', "name", "cost", "Total", "2,5", "sep=", "x", "---"]),
        max_size=30,
    )
)
def test_any_text_is_read_or_refused(pieces):
    try:
        assert len(wb.read_sheet("".join(pieces) + "\n")) > 0
    except wb.InputError as error:
        assert "The pasted sheet" in str(error)


def test_the_command_shows_the_mapping_and_the_cards(capsys):
    assert main(["cards", str(write("set.csv")), "--column", "text=Art", "--column", "health="]) == 0
    out = capsys.readouterr().out
    assert all(
        part in out
        for part in ("3 cards, 9 copies", "text    is the column 'Art'", "Also kept: HP", "two lines")
    )


def test_a_notebook_shows_and_plots_a_sheet():
    sheet = wb.read_sheet("name,mana,atk\n<b>Imp,1,2\nRat,1,2\nOgre,4,5\nWisp,X,1\n")
    assert "&lt;b&gt;Imp" in sheet._repr_html_() and "<b>Imp" not in sheet._repr_html_()
    figure = sheet.plot("mana", "attack")
    assert (figure.data[0].x, figure.data[0].text) == ((1, 4), ("&lt;b&gt;Imp, Rat", "Ogre"))
    assert "1 of 4 cards" in figure.layout.title.subtitle.text
    assert sheet.plot("atk").data[0].y == (2, 1, 1)


def test_a_csv_design_imports_no_workbook_library():
    code = "import sys, workbench as wb; wb.load('auto_battler'); sys.exit('python_calamine' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
