"""What `publish` writes, and what it refuses."""

import gzip
import hashlib
import io
import json
import subprocess
import sys
import zipfile
from array import array

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image
from playtesters import Playtester
from sample_games import write_duel
from sites import ROOT, copy_of, hosting, manifest_of, with_weights

import workbench as wb
from workbench.bots.learned import vectors
from workbench.bots.learned.terms import AMOUNT_SHIFT, ROW_BITS, WIDTH
from workbench.browser.substitutes import vectors as substitute
from workbench.cli import main
from workbench.designs.layouts import model
from workbench.playtest.trial import trial_game
from workbench.publishing import runtime


def everything_in(site):
    """With the contents of its archives, apart from Python's own library."""
    found = {path.name: path.read_bytes() for path in site.iterdir() if not path.name.startswith("library")}
    for name in [name for name in found if name.endswith(".zip")]:
        with zipfile.ZipFile(io.BytesIO(found[name])) as archive:
            found |= {f"{name}/{each}": archive.read(each) for each in archive.namelist()}
    return found


def test_a_zip_has_its_page_at_the_top_and_is_under_ten_megabytes(home, capsys):
    assert main(["publish", "auto_battler", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"path": str(home / "auto-battler-site.zip")}
    with zipfile.ZipFile("auto-battler-site.zip") as archive:
        assert {"index.html", ".nojekyll"} < {*archive.namelist()}
        assert sum(each.file_size for each in archive.infolist()) < 10_000_000


def test_a_site_holds_nothing_private(home):
    design = copy_of("templates/shedding")
    lines = (design.folder / "cards.csv").read_text("utf-8").splitlines()
    (design.folder / "cards.csv").write_text(
        "\n".join([f"{lines[0]},todo", *(f"{line},nerf-this" for line in lines[1:])]), "utf-8"
    )
    (design.folder / ".playtest-link.json").write_text('{"format": 1, "token": "top-secret-token"}', "utf-8")
    tester = Playtester(design.folder, "Zebedee").start("friend")
    Playtester.send_home()
    site = wb.load(design.folder).publish("site", progress=False)
    for name, data in everything_in(site).items():
        for private in (
            "nerf-this",
            "top-secret-token",
            "Zebedee",
            tester.secret,
            str(home),
            str(ROOT),
            sys.prefix,
        ):
            assert private.encode() not in data, name


def test_publishing_again_replaces_only_the_sites_own_files(home):
    design = wb.load("pig")
    site = design.publish("docs", progress=False)
    (site / "CNAME").write_text("pig.example", "utf-8")
    first = everything_in(site)
    assert everything_in(design.publish("docs", progress=False)) == first
    (site / "code-0123456789.zip").write_bytes(b"of an earlier release")
    listing = json.loads(first["site.json"])
    listing["files"] += ["code-0123456789.zip", "../outside.txt"]
    (site / "site.json").write_text(json.dumps(listing), "utf-8")
    (home / "outside.txt").touch()
    design["round_limit"] = 77
    design.publish("docs", progress=False)
    assert (
        (site / "CNAME").exists()
        and (home / "outside.txt").exists()
        and not (site / "code-0123456789.zip").exists()
    )
    assert len(manifest_of(site)["editions"]) == 2


@pytest.mark.parametrize(
    ("target", "why"),
    [("blog", "its own index.html"), ("duel", "holds a design"), ("blog/index.html", "is a file")],
)
def test_other_files_are_never_overwritten(home, target, why):
    write_duel("duel")
    (home / "blog").mkdir()
    (home / "blog/index.html").write_text("mine", "utf-8")
    with pytest.raises(wb.InputError, match=why):
        wb.load("pig").publish(target)
    assert (home / "blog/index.html").read_text("utf-8") == "mine"


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("import numpy", r"rules.py, line \d+: a published game cannot import numpy"),
        ("import pathlib; pathlib.Path(__file__).with_name('words.txt').read_text()", "no other file"),
        ("import os; self.announce(str(os.getpid()))", "another game on the site"),
        ("assert self.round", "fail in a trial game"),
    ],
)
def test_rules_that_would_not_run_the_same_are_refused_with_the_cause(home, line, why):
    folder = write_duel("duel", "        self.begin_round()", f"        {line}\n        self.begin_round()")
    (folder / "words.txt").touch()
    with pytest.raises(wb.InputError, match=why):
        with_weights(wb.load("duel")).publish("site", progress=False)
    assert not (home / "site").exists()


def test_a_layout_with_art_icons_and_a_font_looks_the_same_without_their_libraries(home):
    design = copy_of("templates/creature_duel")
    for kind, name in (("art", design.cards.index[0]), ("icons", "gem"), ("fonts", "")):
        (design.folder / kind).mkdir()
        if name:
            Image.new("RGB", (900, 700), "teal").save(design.folder / kind / f"{name}.png")
    font, pen = FontBuilder(1000), TTGlyphPen(None)
    pen.moveTo((0, 0)), pen.lineTo((200, 613)), pen.lineTo((400, 0)), pen.closePath()
    font.setupGlyphOrder([".notdef", "e"]), font.setupCharacterMap({ord("e"): "e"})
    font.setupGlyf({"e": pen.glyph(), ".notdef": TTGlyphPen(None).glyph()})
    (
        font.setupHorizontalMetrics({"e": (500, 0), ".notdef": (500, 0)}),
        font.setupHorizontalHeader(),
        font.setupPost(),
    )
    font.save(design.folder / "fonts/spiky.ttf")
    elements = [
        model.Element("art", 0, 20, 100, 50),
        model.Element("text", 0, 0, 100, 20, "name", "{gem} e", font="spiky"),
    ]
    model.write(design.folder, model.Layout(fronts=[model.Front(elements)]))
    site = design.publish("site", progress=False)
    manifest = manifest_of(site)
    for name, folder in (("code.zip", "code"), ("looks.zip", "design")):
        zipfile.ZipFile(site / manifest["files"][name]).extractall(folder)
    zipfile.ZipFile(site / manifest["editions"][manifest["facts"]["current"]]).extractall("design")
    program = """import json, pathlib, sys; sys.path.insert(0, "code")
from workbench.playtest import editions, trial
print(json.dumps(trial.trial_game(editions.read(pathlib.Path("design").resolve())[0], 1, 10)))"""
    there = json.loads(subprocess.check_output([sys.executable, "-I", "-S", "-c", program]))
    assert there == trial_game(design._snapshot, 1, 10)
    assert there["pictures"][1].count("data:image/jpeg") >= 2 and "613" in there["pictures"][1]


def test_the_browsers_arithmetic_gives_numpys_bits():
    random = np.random.default_rng(3)
    stored = vectors.quantised(random.normal(0, 2, (200, WIDTH)).astype(np.float32), np.arange(190), 1000)
    features = [[(int(row), int(row) - 90) for row in random.integers(0, 200, size)] for size in (1, 9, 30)]
    terms = array(
        "q", [row + (row % 3 << ROW_BITS) + ((row * 7 - 500) << AMOUNT_SHIFT) for row in range(200)]
    )
    results = []
    for lane in (vectors, substitute):
        weights, rows = lane.stored_matrix(200, *stored), lane.zero_matrix(7)
        rows[:3] = lane.weighted_sums(weights, *lane.padded(features), 0.25 / 256)
        lane.sum_terms(rows, 3, weights, terms, 0, 200)
        lane.sum_terms(rows, 4, weights, terms, 5, 5)
        lane.centre(rows, 5, 3, weights, 17)
        lane.multiply(rows, 6, 5, weights, 100)
        results.append([[[*map(float, row)] for row in rows], lane.dot(rows, 6, 3)])
    assert results[0] == results[1] and results[0][1] != 0


@pytest.fixture
def mirror(home, monkeypatch):
    """A small runtime on loopback, with no npm and an empty cache."""
    parts = {
        "pyodide.mjs": b'version="314.0.1"',
        "pyodide.asm.wasm": b"\0asm",
        "pyodide-lock.json": b'{"info": {}}',
    }
    parts = dict.fromkeys(runtime.HASHES, b"x") | parts
    (home / "mirror").mkdir()
    for name, data in parts.items():
        (home / "mirror" / name).write_bytes(data)
    monkeypatch.setattr(
        runtime, "HASHES", {name: hashlib.sha256(data).hexdigest() for name, data in parts.items()}
    )
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("WORKBENCH_CACHE", str(home / "cache"))
    with hosting(home / "mirror") as server:
        monkeypatch.setattr(runtime, "ADDRESS", f"{server.address}/")
        yield server


def test_the_runtime_is_fetched_once_and_again_if_its_copy_is_damaged(mirror, home):
    first = runtime.runtime_from(None)
    assert runtime.runtime_from(None) == first and len(mirror.asked) == 5
    next(home.glob("cache/pyodide*/python_stdlib.zip")).write_bytes(b"half")
    assert runtime.runtime_from(None) == first and len(mirror.asked) == 10


@pytest.mark.parametrize(("damage", "why"), [("changed", "wrong hash"), ("missing", "File not found")])
def test_without_a_runtime_the_error_says_what_to_do(mirror, home, damage, why):
    path = home / "mirror/python_stdlib.zip"
    path.write_bytes(b"other") if damage == "changed" else path.unlink()
    with pytest.raises(wb.InputError, match=f"{why}.*--runtime"):
        wb.load("pig").publish("site")
    assert not list(home.glob("cache/pyodide*")) and not (home / "site").exists()


def test_a_runtime_folder_needs_no_network(mirror, home, capsys):
    assert main(["publish", "pig", "-o", "site", "--runtime", "mirror"]) == 0
    assert gzip.decompress(next(home.glob("site/*.bin")).read_bytes()) == b"\0asm" and not mirror.asked
    assert main(["publish", "pig", "-o", "site", "--runtime", "site"]) == 2
    assert "site has no pyodide.mjs" in capsys.readouterr().err


@pytest.mark.parametrize("game", ["exilecon", "templates/free_table"])
def test_a_game_with_weights_but_no_opponent_is_published_without_them(game):
    design = copy_of(game) if "/" in game else wb.load(game)
    (edition,) = design.publish("site", progress=False).glob("edition-*.zip")
    assert "learned.weights" not in zipfile.ZipFile(edition).namelist()
