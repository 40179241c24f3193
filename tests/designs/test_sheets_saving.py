"""Sheets in a design's folder: finding them, importing them, and saving without harm."""

import json
import pickle
from pathlib import Path

import openpyxl
import pytest
from page_requests import ask
from raid_game import picture, write_raid
from sheet_files import FORMATS, ROWS, calculate, parts_of, write

import workbench as wb
from workbench.designs import folders


@pytest.fixture
def folder(home):
    (home / "mine").mkdir()
    (home / "mine/design.json").write_text('{"format": 1, "game": "auto_battler"}', encoding="utf-8")
    return home / "mine"


def save(design):
    """Returns the notes, and checks that the design opens again as it is."""
    editor = design.edit()
    assert "error" not in ask(editor, "save")
    again = wb.load(design.folder)._snapshot
    assert {name: sheet.rows for name, sheet in again.sheets.items()} == {
        name: sheet.rows for name, sheet in design._snapshot.sheets.items()
    }
    return " ".join(editor.news["notes"])


def names_in(folder):
    return sorted(path.name for path in folder.iterdir() if path.name not in ("design.json", "lists.csv"))


@pytest.mark.parametrize("imported", [False, True])
@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.slow
def test_every_kind_of_edit_saves_and_reopens_in_every_format(folder, suffix, imported):
    path = write(f"cards.{suffix}" if imported else folder / f"cards.{suffix}")
    before = path.read_bytes()
    design = wb.load("auto_battler", cards=path) if imported else wb.load(folder)
    for edit in [
        lambda: None,
        lambda: design.update({"NA.cost": 5, "007.name": "=1+1"}),
        lambda: design.copy_card("NA", "Twin"),
        lambda: design.add_card("Last", {"ability": "on play: draw 1 card"}),
        lambda: design.remove_card("#1"),
        design.undo,
        design.revert,
        lambda: design.update({"Twin.attack": 9}),
    ]:
        edit()
        save(design)
    beside = ["cards-2.csv"] * (suffix == "ods")
    assert names_in(design.folder) == [*beside, f"cards.{suffix}"]
    assert (path.read_bytes() == before) == (imported or suffix == "ods")


def test_a_csv_keeps_every_line_that_was_not_edited(folder):
    text = 'My set\r\n\r\nTitle;Mana;ATK;HP;Worth\r\n# cheap\r\nFée ;1;1;2;=B5*2\r\nGiants;;;;\r\n"Ogre";4;4,0;5;\r\n'
    (folder / "cards.csv").write_bytes(text.encode("cp1252"))
    design = wb.load(folder)
    design["Fée.cost"] = 2
    assert save(design) == ""
    assert (folder / "cards.csv").read_bytes() == text.replace("Fée ;1", "Fée ;2").encode("cp1252")


def with_formulas(folder):
    path = write(
        folder / "cards.xlsx", Sums=[["=SUM(Cards!B2:B4)"]], Cards=[*ROWS, ["Sum cat", 1, "=1+2", 1, 1]]
    )
    book = openpyxl.load_workbook(path)
    book["Cards"]["C2"].font = openpyxl.styles.Font(bold=True)
    book.save(path)
    calculate(path, 3)
    return path


def test_a_workbook_keeps_its_formulas_styles_and_other_worksheets(folder):
    path = with_formulas(folder)
    before, design = parts_of(path), wb.load(folder)
    design.update({"NA.cost": 7, "NA.Art": "=HYPERLINK(1)"})
    assert "keep their old values" in save(design)
    changed = {name for name, data in parts_of(path).items() if data != before[name]}
    assert changed <= {"xl/worksheets/sheet2.xml", "xl/workbook.xml"}
    cards = openpyxl.load_workbook(path)["Cards"]
    assert (cards["C2"].value, cards["C2"].font.bold, cards["C5"].value) == (7, True, "=1+2")
    assert (cards["F2"].value, cards["F2"].data_type) == ("=HYPERLINK(1)", "s")


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda design: design.update({"Sum cat.cost": 1}), "the formula in C5 would be lost"),
        (lambda design: design.copy_card("NA", "Twin"), "a new row would move cells"),
    ],
)
def test_what_would_harm_a_workbook_is_written_beside_it(folder, edit, reason):
    before, design = with_formulas(folder).read_bytes(), wb.load(folder)
    edit(design)
    notes = save(design)
    assert reason in notes and "cards-2.csv" in notes
    design["NA.cost"] = 9
    assert save(design) == ""
    assert (
        names_in(folder) == ["cards-2.csv", "cards.xlsx"] and (folder / "cards.xlsx").read_bytes() == before
    )


def test_an_import_never_replaces_the_designers_file(folder):
    before = write(folder / "cards.csv").read_bytes()
    design = wb.load(folder, cards=write("new.csv", ROWS[:3]))
    assert "cards-2.csv" in save(design)
    design.undo()
    save(design)
    assert (folder / "cards.csv").read_bytes() == before
    assert folders.sheet_files(folder, design._snapshot)["cards"] == folder / "cards.csv"


def test_the_worksheet_and_the_corrected_mapping_persist(folder):
    odd = [["Title", "Qty", "Gold", "Might", "HP", "Art"], *ROWS[1:]]
    write(folder / "cards.xlsx", Old=odd[:2], New=odd)
    with pytest.raises(wb.InputError, match="worksheet Old has no column called cost, attack"):
        wb.load(folder)
    design = wb.load(folder, sheet="new", columns={"cost": "Gold", "attack": "Might"})
    save(design)
    entry = json.loads((folder / "design.json").read_bytes())["sheets"]["cards"]
    assert (entry["file"], entry["worksheet"], entry["columns"]["attack"]) == ("cards.xlsx", "New", "Might")
    assert wb.load(folder)["#1.attack"] == 4


def test_one_workbook_holds_cards_and_decks(home):
    folder = write_raid(home / "raid")
    sheets = {name: wb.read_sheet(folder / f"{name}.csv").cards for name in ("cards", "bands")}
    rows = {name.title(): [list(cards), *cards.values.tolist()] for name, cards in sheets.items()}
    rows["Cards"] = [[{"attack": "power"}.get(cell, cell) for cell in row] for row in rows["Cards"]]
    for name in sheets:
        (folder / f"{name}.csv").unlink()
    path = write(folder / "game.xlsx", **rows)
    design = wb.load(folder)
    assert design._snapshot.warnings == []
    design.update({"Scout.power": 5, "Wolves.Scout": 1})
    assert save(design) == ""
    bands = openpyxl.load_workbook(path)["Bands"]
    assert (bands["C2"].value, bands["C3"].value) == ("1 Scout\n2 Brute", "3x 2 Headed Dog; scout")
    assert names_in(design.save("copy")) == ["cards.xlsx", "maps", "rules.py"]
    assert wb.load("copy")["Wolves.Scout"] == 1


def test_a_workbook_changed_elsewhere_is_taken_in_or_else_not_saved_over(folder):
    write(folder / "cards.xlsx")
    design = wb.load(folder)
    design["NA.cost"] = 7
    write(folder / "cards.xlsx", ROWS[:3])
    assert wb.load(design.save()).cards["cost"].tolist() == [7, ROWS[2][2]]
    design["NA.cost"] = 8
    write(folder / "cards.xlsx")
    with pytest.raises(wb.InputError, match="changed after this design was opened"):
        design.save()


def test_duplicate_names_are_numbered_with_a_warning(folder):
    write(folder / "cards.csv", [*ROWS, ROWS[1], ROWS[1]])
    design = wb.load(folder)
    assert "row 5 as 'NA (2)', row 6 as 'NA (3)'" in design._snapshot.warnings[-1]
    design.remove_card("NA")
    assert save(design) == ""


def test_errors_give_the_real_file_and_row_of_every_bad_cell():
    head = ["name", "Mana", "attack", "health", "ability"]
    write("set.xlsx", Notes=[["Hello"]], Units=[["My set"], [], head, ["Imp", 1, 1, 1, "on play: explode"]])
    with pytest.raises(wb.InputError, match=r"set.xlsx, worksheet Units, row 4 \(Imp\), column ability"):
        wb.load("auto_battler", cards="set.xlsx")
    write("set.csv", [head, *([f"Imp {at}", "2 blood", 1, 1, ""] for at in range(60))])
    with pytest.raises(
        wb.InputError, match=r"(?s)60 bad cells.*set.csv, row 2, column Mana.*rows 2-61"
    ) as caught:
        wb.load("auto_battler", cards="set.csv")
    assert len(caught.value.problems) == 60


def test_workers_are_not_sent_the_file():
    snapshot = wb.load("auto_battler", cards=write("set.xlsx"))._snapshot
    assert b"PK\3\4" not in pickle.dumps(snapshot) and pickle.loads(pickle.dumps(snapshot)) == snapshot


def test_the_editor_imports_as_one_step_of_undo(design):
    editor = design.edit()
    ask(editor, "paste_sheet", text="Title\tGold\tatk\thp\tRank\nImp\t1\t1\t1\tX\nOgre\t4\t4\t4\t?\n")
    assert "no column called cost" in editor.preview["problems"][0]
    ask(editor, "read_as", sheet="cards", worksheet="", columns={"cost": "Rank"})
    assert len(editor.preview["problems"]) == 2 and "error" in ask(editor, "apply_import")
    ask(editor, "read_as", sheet="cards", worksheet="", columns={"cost": "Gold"})
    assert editor.preview["effect"] == "2 added, 7 removed" and design.changes() == []
    ask(editor, "apply_import")
    assert design["Ogre.cost"] == 4 and "'atk' as attack" in editor.state["warnings"][0]
    design.undo()
    assert design.changes() == []


def test_imported_decks_take_over_the_settings_that_named_the_old_ones():
    editor = (design := wb.load(write_raid("raid"))).edit()
    text = b"Deck,side,List\nFoxes,raiders,3 Scout\nWatch,guards,3 Brute\n"
    ask(editor, "upload_sheet", [text], name="bands.csv")
    ask(editor, "apply_import")
    assert "Foxes" in design.settings.values() and "It is now 'Foxes'" in editor.state["warnings"][-1]


def test_the_editor_shows_a_maps_warnings():
    image = picture("C..", ".$.")
    image.putpixel((0, 0), (250, 0, 0))
    image.save(write_raid("raid") / "maps/Vale.png")
    assert "#fa0000" in wb.load("raid").edit().state["warnings"][0]


def test_an_edit_builds_only_the_cards_on_show(monkeypatch):
    from workbench.designs.abilities.reading import Reading

    rows = [["name", "cost", "attack", "health", "ability"]]
    rows += [[f"Imp {at}", 1, 1, 1, f"on play: draw {at + 1} cards"] for at in range(500)]
    editor, read = wb.load("auto_battler", cards=write("set.csv", rows)).edit(), []
    start = Reading.__init__
    monkeypatch.setattr(Reading, "__init__", lambda *arguments: read.append(start(*arguments)))
    ask(editor, "set_cells", cells=[["Imp 0", "ability.1", 7]])
    assert "draw 7" in editor.state["cards"]["chosen"]["values"]["ability"] and len(read) < 50


def test_the_browser_searches_pages_and_corrects():
    sheet = wb.read_sheet("name,Might\n" + "".join(f"Imp {at},{at}\n" for at in range(60)))
    browser = sheet.browse()
    ask(browser, "browse", search="IMP", page=9)
    assert (browser.state["page"], len(browser.state["rows"])) == (2, 10)
    ask(browser, "read_as", worksheet="", columns={"attack": "Might"})
    assert sheet.cards["attack"].sum() == 1770
    assert "holds no cards" in ask(browser, "paste_sheet", text="name\n")["error"] and len(sheet) == 60
    ask(browser, "upload_sheet", [Path(write("set.ods")).read_bytes()], name="set.ods")
    assert browser.state["summary"] == "3 cards, 9 copies"
