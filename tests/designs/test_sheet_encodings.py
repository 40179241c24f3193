"""CSV files in a computer's own code page, as Excel saves them."""

import json

import pytest
from page_requests import ask
from raid_game import write_raid
from sample_games import write_duel

import workbench as wb
from workbench.cli import main

NAMES = {
    "cp1250": ("Łucznik", "Źródło"),
    "cp1251": ("Лучник", "Источник"),
    "cp932": ("弓兵", "ソウル表"),
    "gbk": ("弓箭手", "源泉"),
    "cp1254": ("Kılıç", "Dağ"),
}


def sheet_of(encoding, *names):
    rows = "".join(f"{name};2;sun;9;{name}!\r\n" for name in names)
    return f"name;power;suit;count;text\r\n{rows}".encode(encoding)


@pytest.fixture
def cards(home):
    return write_duel(home / "duel") / "cards.csv"


@pytest.mark.parametrize("encoding", NAMES)
def test_a_chosen_encoding_is_read_written_and_remembered(cards, encoding):
    old, new = NAMES[encoding]
    cards.write_bytes(before := sheet_of(encoding, old))
    design = wb.load("duel", encoding=encoding)
    design.add_card(new, {"count": 9, "text": f"{new}!", "suit": "sun"})
    design.save_version("v1")
    assert cards.read_bytes() == sheet_of(encoding, old, new) and cards.read_bytes().startswith(before)
    for again in (wb.load("duel"), wb.load("duel").open_version("v1"), wb.load(design.save("copy"))):
        assert list(again.cards.index) == [old, new] and not again._snapshot.warnings


@pytest.mark.parametrize("encoding", ["cp1250", "cp1251", "cp1254"])
def test_a_wrong_guess_is_never_made_permanent(cards, encoding):
    old, new = NAMES[encoding]
    cards.write_bytes(before := sheet_of(encoding, old))
    design = wb.load("duel")
    design.update({f"{design.cards.index[0]}.power": 7})
    design.add_card(new)
    with pytest.raises(wb.InputError, match=r"cards.csv is read as Windows-1252.*set_encoding"):
        design.save()
    assert cards.read_bytes() == before
    design.set_encoding(encoding)
    design.save()
    again = wb.load("duel")
    assert list(again.cards.index) == [old, new]
    assert (again[f"{old}.power"], again[f"{old}.text"]) == (7, f"{old}!")


def test_an_edit_under_a_wrong_guess_leaves_the_other_cells_bytes(cards):
    cards.write_bytes(before := sheet_of("cp1250", "Łucznik"))
    design = wb.load("duel")
    design["£ucznik.power"] = 7
    design.save()
    assert cards.read_bytes() == before.replace(b";2;", b";7;")


@pytest.mark.parametrize("chosen", [None, "cp1250"])
def test_a_letter_that_the_encoding_lacks_is_saved_beside_the_file(cards, chosen):
    cards.write_bytes(before := sheet_of("cp1250", "Café"))
    design = wb.load("duel", encoding=chosen)
    design.add_card("⚔")
    design.save()
    assert cards.read_bytes() == before and list(wb.load("duel").cards.index) == ["Café", "⚔"]


@pytest.mark.parametrize("unicode", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_again_in_unicode_still_reads(cards, unicode):
    cards.write_bytes(sheet_of("cp1250", "Łucznik"))
    wb.load("duel", encoding="windows-1250").save()
    cards.write_bytes(sheet_of(unicode, "Łucznik"))
    assert list(wb.load("duel").cards.index) == ["Łucznik"]


def test_the_encoding_covers_every_sheet_that_names_the_card(home):
    folder = write_raid(home / "raid")
    for name in ("cards.csv", "bands.csv"):
        (folder / name).write_bytes((folder / name).read_text().replace("Brute", "Łotr").encode("cp1250"))
    guessed = wb.load(folder)
    guessed.set_encoding("cp1250")
    assert (
        guessed.deck("Wolves") == wb.load(folder, encoding="cp1250").deck("Wolves") == {"Scout": 2, "Łotr": 2}
    )


def test_the_commands_take_it_and_name_it_as_the_cure(cards, capsys, home):
    cards.write_bytes(sheet_of("cp1250", *NAMES["cp1250"]))
    assert main(["cards", str(cards)]) == 2
    assert "line 3: this is neither UTF-8 nor Windows-1252" in (error := capsys.readouterr().err)
    assert "--encoding cp1250" in error
    assert main(["cards", str(cards), "--encoding", "cp1250", "--json"]) == 0
    assert [card["name"] for card in json.loads(capsys.readouterr().out)["cards"]] == [*NAMES["cp1250"]]
    assert main(["simulate", "duel", "--encoding", "cp1250", "--games", "2", "--engine", "plain"]) == 0
    assert main(["versions", "duel", "--encoding", "cp1250", "--save", "v1"]) == 0
    assert "Źródło" in wb.load("duel").cards.index
    (home / "mine.csv").write_bytes("name,count,cost,attack,health\nŹródło,30,1,1,1\n".encode("cp1250"))
    assert main(["new", "mine", "--from", "auto_battler", "--cards", "mine.csv", "--encoding", "cp1250"]) == 0
    assert list(wb.load("mine").cards.index) == ["Źródło"]


@pytest.mark.parametrize("name", ["polish", "hex", "rot13", "a\0b"])
def test_an_unknown_encoding_lists_the_usual_ones(cards, name):
    with pytest.raises(wb.InputError, match=r"no encoding called.*cp1250 \(Central European\)"):
        wb.read_sheet(cards, encoding=name)


def test_the_import_page_and_the_browser_offer_it_for_a_file_that_does_not_read(cards):
    data, design, sheet = sheet_of("cp1250", "Źródło"), wb.load("duel"), wb.read_sheet(cards)
    editor, browser = design.edit(), sheet.browse()
    ask(editor, "upload_sheet", [data], name="polish.csv")
    assert "neither UTF-8" in editor.preview["problems"][0] and editor.preview["encodings"]
    ask(editor, "decode_as", encoding="cp1250")
    ask(editor, "apply_import")
    design.save()
    assert list(wb.load("duel").cards.index) == ["Źródło"]
    assert "neither UTF-8" in ask(browser, "upload_sheet", [data], name="polish.csv")["error"]
    ask(browser, "decode_as", encoding="cp1250")
    assert list(sheet.cards["name"]) == ["Źródło"]
