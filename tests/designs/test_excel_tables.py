"""A card that is added to an Excel table is inside the table."""

import re
import zipfile

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table
from sample_games import write_duel

import workbench as wb


def design_in_a_table(home, totals=False, validated=False):
    folder = write_duel(home / "duel")
    (folder / "cards.csv").unlink()
    book = Workbook()
    for row in [("name", "power", "suit"), *((f"Card{n}", n, "sun") for n in range(1, 4))]:
        book.active.append(row)
    if totals:
        book.active.append(["Total", "=SUBTOTAL(109,Table1[power])"])
    book.active.add_table(Table(displayName="Table1", ref=f"A1:C{4 + totals}", totalsRowCount=totals or None))
    if validated:
        book.active.add_data_validation(DataValidation(type="whole", formula1="9", sqref="B2:B4"))
    book.save(folder / "cards.xlsx")
    with zipfile.ZipFile(folder / "cards.xlsx") as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(folder / "cards.xlsx", "w") as archive:
        for name, part in parts.items():  # Excel saves a formula's value too, and openpyxl does not
            archive.writestr(name, re.sub(rb"</f><v ?(/>|></v>)", b"</f><v>6</v>", part))
    return wb.load(folder)


EDITS = {
    "at the end": lambda design: [design.add_card(name) for name in ("Imp", "Orc")],
    "in the middle": lambda design: design.copy_card("Card1", "Imp"),
    "both": lambda design: [design.copy_card("Card1", "Imp"), design.add_card("Orc")],
    "in a removed card's row": lambda design: [design.remove_card("Card3"), design.add_card("Imp")],
}


@pytest.mark.parametrize("totals", [False, True])
@pytest.mark.parametrize("edit", EDITS)
def test_the_table_holds_exactly_the_cards(home, edit, totals):
    design = design_in_a_table(home, totals)
    EDITS[edit](design)
    design.save()
    sheet = load_workbook(home / "duel/cards.xlsx").active
    inside = [row[0].value for row in sheet[sheet.tables["Table1"].ref]]
    assert inside == ["name", *design.cards.index, *["Total"] * totals]
    assert list(wb.load("duel").cards.index) == list(design.cards.index)


def test_a_columns_validation_grows_with_it(home):
    design = design_in_a_table(home, validated=True)
    design.add_card("Imp")
    design.save()
    sheet = load_workbook(home / "duel/cards.xlsx").active
    assert (str(sheet.data_validations.dataValidation[0].sqref), sheet.tables["Table1"].ref) == (
        "B2:B5",
        "A1:C5",
    )
