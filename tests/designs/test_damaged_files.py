"""Whatever is done to a file, it either works or is refused with an InputError."""

import os
import random
import shutil
import struct
import zlib
from pathlib import Path
from xml.etree import ElementTree

import damage
import pytest
import sheet_files
from sites import ROOT

import workbench as wb
from workbench.bots.learned import weights
from workbench.designs import decks_and_maps, edits
from workbench.learning.training import Budget
from workbench.widgets.bots_panel import BotsPanel


def survives(good, ways, use, times=60):
    refused, times = 0, times * int(os.environ.get("TIMES_THE_DAMAGE", 1))
    for seed in range(times):
        dice = random.Random(seed)
        try:
            use(dice.choice(ways)(dice, good))
        except wb.InputError:
            refused += 1
    assert 0 < refused < times, "the damage is too heavy or too light to show anything"


def written(name, data):
    Path(name).write_bytes(data)
    return name


@pytest.mark.parametrize("suffix", sheet_files.FORMATS)
def test_sheets(suffix):
    inside = {"json": [damage.in_json], "xlsx": [damage.in_zip], "ods": [damage.in_zip]}.get(suffix, [])
    good, folders = sheet_files.write(f"good.{suffix}").read_bytes(), iter(range(1000))

    def use(data):
        path = written(f"sheet.{suffix}", data)
        assert len(wb.read_sheet(path).cards)
        design = wb.load("auto_battler", cards=path)
        design.add_card("Extra")
        assert wb.load(design.save(f"saved {next(folders)}")).cards.equals(design.cards)

    survives(good, [damage.in_bytes, *inside], use, 25)


def test_a_worksheet_whose_name_reads_in_two_ways_is_refused():
    parts = sheet_files.parts_of(path := sheet_files.write("cards.xlsx"))
    sheet_files.repack(path, {name: data.replace(b'"Sheet1"', b'"She\tet"') for name, data in parts.items()})
    with pytest.raises(wb.InputError, match="not a whole XLSX"):
        wb.read_sheet(path)


def test_maps():
    snapshot = wb.load("summon")._snapshot

    def with_a_chunk(dice, data):
        kind = dice.choice([b"tRNS", b"gAMA", b"cHRM", b"iCCP", b"zTXt", b"acTL", b"pHYs", b"sRGB"])
        body, at = bytes(dice.choice([0, 1, 3, 8])), dice.choice([33, len(data) - 12])
        chunk = struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        return data[:at] + chunk + data[at:]

    survives(
        decks_and_maps.png_of(snapshot, "River"),
        [damage.in_bytes, with_a_chunk, with_a_chunk],
        lambda data: decks_and_maps.add_png(snapshot, "New", data, "new.png"),
        150,
    )


def test_abilities(design):
    def use(data):
        changed = edits.set_cell(design._snapshot, "A", "ability", data.decode(errors="replace"))
        changed.rules.card_face(changed.by_name["A"])

    card = max(wb.load("auto_battler", cards="abilities.csv").cards["ability"], key=len)
    survives(card.encode(), [damage.in_bytes], use, 200)


def test_a_replay_that_loads_also_shows_and_steps():
    match = wb.load("kuhn_poker").play(1)

    def use(data):
        replay = wb.load_replay(written("replay.json", data))
        try:
            for moment in [replay.step("event"), replay.view(0), replay.finish(), replay.back("round")]:
                ElementTree.fromstring(moment.svg)
                assert "<script" not in moment._repr_html_()
        except wb.InputError as error:
            pytest.fail(f"It loaded, and then: {error}")
        replay.fork()

    survives(match.save_replay("good.json").read_bytes(), [damage.in_json] * 3 + [damage.in_bytes], use, 150)


def test_saved_games(design):
    match = design.play(1)
    match.step(times=3)
    good = match.save_game("good.json").read_bytes()
    survives(
        good, [damage.in_json, damage.in_bytes], lambda data: design.resume(written("game.json", data)).step()
    )


@pytest.mark.parametrize("file", ["design.json", "versions/one/version.json"])
def test_a_designs_own_files(file):
    design = wb.load("auto_battler", cards=sheet_files.write("set.tsv"), columns={"attack": "ATK"})
    design["starting_health"] = 5
    design.save_version("one", "A note.")

    def use(data):
        written(design.folder / file, data)
        opened = wb.load("auto_battler")
        assert opened.version and list(opened.versions.index) == ["one"]

    survives((design.folder / file).read_bytes(), [damage.in_json, damage.in_bytes], use, 40)


@pytest.mark.parametrize(
    "game", ["templates/creature_duel", "templates/trick_taker", "examples/rulebooks/velvet_court"]
)
def test_a_rulebook_that_loads_also_plays_or_names_its_line(game):
    folder = Path(shutil.copytree(ROOT / game, "game"))
    good = (
        (folder / "rulebook.txt")
        .read_bytes()
        .replace(b"with every card", b"with a deck list of {size: 9} cards", "duel" in game)
    )

    def use(data):
        written(folder / "rulebook.txt", data)
        design = wb.load(folder).change({"round_limit": 3})
        try:
            ElementTree.fromstring(design.play(1, "random").step("move", 25).svg)
        except wb.RuleError as error:
            assert "rulebook.txt, line" in str(error) or ".ability" in str(error)

    survives(good, [damage.in_bytes, damage.in_words, damage.in_words], use, 40)


@pytest.mark.slow
def test_weights_that_load_also_play(monkeypatch):
    monkeypatch.setattr("workbench.learning.training.NEW_RULES", Budget(games=20))  # for a damaged hash
    design = wb.load(shutil.copytree(ROOT / "templates/push_your_luck", "game"))
    design.train(games=300, progress=False)
    good = (design.folder / "learned.weights").read_bytes()

    def use(data):
        weights.decode(data, "learned.weights")
        written(design.folder / "learned.weights", data)
        wb.load(design.folder).play(1, "learned").step("move", 3)
        assert "<script" not in BotsPanel(wb.load(design.folder)._history).state["curve"]

    survives(good, [damage.in_json, damage.in_json, damage.in_bytes], use, 40)


def test_a_layout_that_loads_also_draws_and_prints():
    design = wb.new("game", "deduction")
    design.layout().use_style("Classic")

    def use(data):
        written(design.folder / "layout.json", data)
        opened = wb.load(design.folder)
        picture = opened.play(1).step().svg
        assert "<script" not in picture and len(ElementTree.fromstring(picture))
        assert opened.export("cards.pdf").stat().st_size

    survives((design.folder / "layout.json").read_bytes(), [damage.in_json] * 3 + [damage.in_bytes], use, 25)
