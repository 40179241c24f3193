"""Percentages, numbers as headings, workbooks full of calculations, and Google Sheets."""

import io
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import openpyxl
import pypdfium2
import pytest
import sheet_files

import workbench as wb
from workbench.cli import main
from workbench.designs.card_faces import CardFaces
from workbench.designs.sheets import links

LINK = "https://docs.google.com/spreadsheets/d/1AbCdEfGhIjKlMnOp/edit"
CARDS = [
    ["Name", "Cost", "Attack", "Health", "Rules"],
    *([f"Imp {at}", at, 1, 1, "Draw a card."] for at in range(17)),
]


@pytest.mark.parametrize(
    ("code", "shown"), [("0%", "25%"), ("0.0%", "25.0%"), ('0.00"%"', "0.25"), ("General", "0.25")]
)
def test_a_number_prints_as_the_workbook_shows_it_and_keeps_its_value(code, shown):
    book = openpyxl.Workbook()
    for row in (["Name", "Dodge"], ["Fox", 0.25]):
        book.active.append(row)
    book.active["B2"].number_format = code
    book.save("set.xlsx")
    sheet = wb.read_sheet("set.xlsx")
    assert sheet.cards["Dodge"].tolist() == [0.25]
    assert shown in pypdfium2.PdfDocument(sheet.export())[0].get_textpage().get_text_range().split()
    free = wb.new("free", "free_table", cards="set.xlsx")._snapshot
    assert f"Dodge {shown}" in [
        f"{badge.label} {badge.value}" for badge in CardFaces(free).face(free.cards[0]).badges
    ]


def test_numbers_that_count_up_are_headings_only_beside_a_headings_word():
    assert list(wb.read_sheet("Role,Reward,2,3,4\nFarmer,Food,1,1,2\nGuard,Peace,0,1,1\n").cards)[-3:] == [
        "2",
        "3",
        "4",
    ]
    assert len(wb.read_sheet("Imp,Bites,2,3\nOgre,Growls,4,4\n")) == 2


def test_the_cards_are_told_from_what_is_worked_out_from_them():
    by_level = [
        ["Name", "Level", "Worth"],
        *([row[0], level, level * 2] for row in CARDS[1:] for level in range(99)),
    ]
    pivot = [["Name", "SUM of Cost"], ["Imp 1", 1]]
    sheet_files.write(
        "set.xlsx", Levels=by_level, Sheet3=pivot, Ratios=[["Name", "Ratio"], ["Imp 2", 0.5]], Set=CARDS
    )
    sheet = wb.read_sheet("set.xlsx")
    assert len(sheet) == 17 and len(sheet.warnings) == 2 and "Read the worksheet Set" in sheet.warnings[0]
    assert len(wb.new("game", "creature_duel", cards="set.xlsx").cards) == 17


def test_it_asks_which_of_two_worksheets_a_game_should_have(design):
    editor = design.edit()
    sheet_files.write("set.xlsx", Old=CARDS[:3], New=CARDS)
    editor.upload_sheet("set.xlsx", Path("set.xlsx").read_bytes())
    assert "Are these the right cards? New could" in editor.preview["question"]


def test_warnings_of_one_kind_are_one():
    rows = [
        ["Name", *"ABCDEFGH"],
        *([name, *[cell] * 16] for name, cell in (("Imp", 1), ("Elf", 2), ("Orc", "X"))),
    ]
    assert len(wb.read_sheet(sheet_files.write("set.csv", rows)).warnings) == 2


def test_a_corrected_mapping_is_there_for_the_next_import(design):
    text = "name,Sparks,attack,health\nImp,{},1,1\n"
    editor = design.edit()
    editor.paste_sheet(text.format(2))
    editor.read_as("cards", "", {"cost": "Sparks"})
    editor.apply_import()
    again = wb.load(design.save()).edit()
    again.paste_sheet(text.format(3))
    assert again.preview["changes"] == ["Imp: cost 2 → 3"]


@pytest.fixture
def google(monkeypatch):
    """It answers as Google's export does: by sending the client on to another address."""

    class Export(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            status, kind, data = (307, "text/html", b"") if self.path != "/content" else server.answer
            self.send_response(status)
            for name, value in {
                "Location": "/content",
                "Content-Type": kind,
                "Content-Length": len(data) + server.missing * bool(data),
            }.items():
                self.send_header(name, value)
            self.send_header("Content-Disposition", "attachment; filename*=UTF-8''Sky%20Set.csv")
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *_):
            pass

    server = HTTPServer(("127.0.0.1", 0), Export)
    server.asked, server.missing = [], 0
    threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
    monkeypatch.setattr(links, "SERVER", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize(
    ("link", "asked"),
    [
        (f"{LINK}?usp=sharing", "1AbCdEfGhIjKlMnOp/export?format=xlsx"),
        (f" {LINK}#gid=42\n", "1AbCdEfGhIjKlMnOp/export?format=csv&gid=42"),
        (
            "https://docs.google.com/spreadsheets/d/e/2PACX-1vAbCdEf/pubhtml",
            "e/2PACX-1vAbCdEf/pub?output=xlsx",
        ),
    ],
)
def test_a_link_is_read_from_its_export_address(google, link, asked):
    book = openpyxl.Workbook()
    for row in CARDS:
        book.active.append(row)
    book.save(file := io.BytesIO())
    google.answer = 200, "application/octet-stream", file.getvalue()
    assert len(wb.read_sheet(link)) == 17 and google.asked[0] == f"/spreadsheets/d/{asked}"


@pytest.mark.parametrize(
    ("answer", "missing", "said"),
    [
        ((401, "text/html", b""), 0, "is private"),
        ((200, "text/html", b"<html>Sign in"), 0, "is private"),
        ((404, "text/html", b""), 0, "no Google Sheet"),
        ((429, "text/html", b""), 0, "Try again"),
        ((200, "text/csv", b"name\nImp\n"), 9, "cannot be reached"),
    ],
)
def test_a_sheet_that_does_not_come_whole_says_why(google, answer, missing, said):
    google.answer, google.missing = answer, missing
    with pytest.raises(wb.InputError, match=said):
        wb.read_sheet(LINK)


def test_no_other_link_is_followed_and_no_network_is_said(google):
    with pytest.raises(wb.InputError, match="not the link of a Google Sheet"):
        wb.read_sheet(f"{links.SERVER}/spreadsheets/d/1AbCdEfGhIjKlMnOp")
    google.shutdown()
    google.server_close()
    with pytest.raises(wb.InputError, match="Check the network"):
        wb.read_sheet(LINK)
    assert google.asked == []


def test_a_game_keeps_its_link_and_previews_a_refresh(google):
    google.answer = 200, "text/csv", b"Name,Sparks,Attack,Health\nImp,1,1,1\n"
    page = wb.new_game()
    page.paste_sheet(LINK)
    page.use_template("creature_duel")
    page.read_as("", {"cost": "Sparks"})
    design = wb.load(page.create("Sky")["folder"])
    design["Imp.attack"] = 2
    design = wb.load(design.save())
    google.answer = 200, "text/csv", b"Name,Sparks,Attack,Health\nImp,4,2,1\n"
    editor = design.edit()
    editor.refresh_sheet("cards")
    assert editor.preview["changes"] == ["Imp: cost 1 → 4"] and design["Imp.cost"] == 1
    editor.apply_import()
    again = wb.load(design.save())
    assert again["Imp.cost"] == 4 and again.edit().state["linked_sheets"] == ["cards"]


@pytest.mark.parametrize("start", ["", "--template creature_duel", "--from auto_battler"])
def test_a_new_game_starts_from_a_link_and_keeps_it(google, start):
    google.answer = 200, "text/csv", b"Name,Count,Cost,Attack,Health\nImp,20,4,2,1\n"
    assert main(["new", "sky", "--cards", LINK, *start.split()]) == 0
    design = wb.load("sky")
    assert design["Imp.cost"] == 4 and design.edit().state["linked_sheets"] == ["cards"]


def test_a_link_is_read_or_refused_as_a_link_wherever_a_file_is_asked_for(google, capsys):
    google.answer = 200, "text/csv", b"Name,Cost,Attack,Health\nImp,4,2,1\n"
    assert wb.new("sky", "creature_duel", cards=LINK)["Imp.cost"] == 4
    assert main(["export", LINK, "-o", "sky.pdf"]) == 0
    assert "Imp" in pypdfium2.PdfDocument("sky.pdf")[0].get_textpage().get_text_range()
    assert main(["simulate", "sky", "--cards", LINK]) == 2
    assert "Paste it under Import" in capsys.readouterr().err
