"""Every example in the docs runs. A fragment is set into the smallest game that has what it names."""

import re
import runpy
import shlex
import shutil
from pathlib import Path
from textwrap import indent
from urllib.parse import unquote

import pytest
import sheet_files
from PIL import Image
from playtesters import Playtester
from rulebooks import design_in

import workbench as wb
from workbench import testing
from workbench.api import questions
from workbench.checks import conformance
from workbench.cli import main
from workbench.learning.training import Budget
from workbench.servers import dashboards

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]}
BLOCKS = [
    found for text in PAGES.values() for found in re.findall(r"^```(\w*)\n(.*?)^```", text, re.S | re.M)
]
UNTRIED = {text for language, text in BLOCKS if language != "nginx"}
KIT = "from collections.abc import Sequence\nfrom enum import Enum\nfrom workbench.kit import *\n"


def example(words):
    """The one block that has these words."""
    (text,) = [text for _, text in BLOCKS if words in text]
    UNTRIED.discard(text)
    return text


def method(words, depth=1):
    return indent(example(words), "    " * depth).strip()


def write(files):
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")


TOUR, SHEETS, KITTENS = example("design.edit()"), example("sheet.browse()"), example("random_stats")
ABILITIES, RULE_BOOK = example("on death: summon"), example("{starting_health}")
COMMANDS = [example("workbench report"), example("--from siege")]
COMMANDS += [example("my_game --share\n"), example("--public-url"), example("workbench templates")]
COMMANDS += [example("-o my_game.zip")]
HAMLET = {"rulebook.txt": example("Title: Hamlet"), "cards.csv": example("Hut,14")}
TRICKS, TAX = example("repeat 7 times"), example("class Hamlet")
FEUD = {"rules.py": example("class Feud"), "cards.csv": example("Squire,10")}
ENVIRONMENT, LEARNING = example("agent_iter"), example("design.train(2000)")
SECRETS = example("design.secrets()")
TASKS = example("tasks.py run") + example("tasks.py quick")
DUEL = {"rules.py": example("class Duel(Game)"), "cards.csv": example("Peasant,6,1")}
PANEL, VARIANT = example("@tool("), example("class NoStacking")
MARKET = f"""{KIT}from rules import RiverMarket
{example("def shopper")}
class Stall(RiverMarket):
    bots = (shopper,)
    {method("def board(")}
"""
BRAWL = f"""{KIT}
class Fighter(Card):
    ability: Ability = column("What it does.")
class Unit(Piece):
    card: Fighter
    owner: Player
    damage: int
{example("class MyGame")}
class Brawl(MyGame):
    cards: Sheet[Fighter]
    units: Pile[Unit]
    def setup(self):
        self.units = [Unit(self.cards[0], player) for player in self.players]
        self.trigger(DEATH, self.units[0])
        self.resolve()
    def legal_moves(self):
        return []
"""
MARCH = f"""{KIT}
class Ground(Enum):
    GRASS = "grass"
    WALL = "wall"
class Creature(Card):
    legendary: bool = column("Only one.", default=False)
    ability: Ability = column("What it does.")
{example("class Army")}
    side: str = column("Whose it is.")
{example("class Field")}
class MarchSettings(Settings):
    {method("attacker_deck: Army")}
class Unit(Piece):
    card: Creature
    square: Square
    movement: int = 2
ARRIVAL = Trigger("on arrival")
class March(AbilityGame):
    triggers = (ARRIVAL,)
    settings: MarchSettings
    cards: Sheet[Creature]
    decks: Sheet[Army]
    maps: Sheet[Field]
    area: Area
    terrain: list[Ground]
    units: Pile[Unit]
    def setup(self):
        self.area, self.terrain = Area(self.maps[0].width, self.maps[0].height), list(self.maps[0].tiles)
        self.units = [Unit(self.settings.attacker_deck.cards[0], Square(0, 0))]
    def legal_moves(self):
        unit = self.units[0]
        {method("def cost(", 2)}
    @move("Walk to {{square}}")
    def walk(self, unit, square):
        unit.square = square
        self.trigger(ARRIVAL, unit)
        self.resolve()
    {method("def free_squares")}
"""


def test_no_example_is_left_out():
    assert not UNTRIED


def test_every_link_leads_somewhere():
    broken = []
    for page, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", re.sub(r"`.*?`", "", text)):
            path = (page.parent / unquote(target)).resolve() if target else page
            headings = re.findall(r"^#+ (.*)", PAGES.get(path, ""), re.M)
            anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
            if not path.exists() or anchor not in ["", *anchors]:
                broken.append(f"{page.name}: {target}#{anchor}")
    assert broken == []


def test_the_readmes_example():
    exec(TOUR, names := {})
    assert names["match"].round == 1
    tasks = runpy.run_path(str(ROOT / "tasks.py"))["TASKS"]
    assert [line.split()[-1] in tasks for line in TASKS.splitlines()] == [True] * 4
    assert f"\n{' '.join(tasks)}:" in (ROOT / "Makefile").read_text(encoding="utf-8")


def test_no_command_has_single_quotes_which_cmd_exe_passes_on():
    spans = [span for text in PAGES.values() for span in re.findall(r"`([^`\n]*)`", text) if " --" in span]
    commands = [*spans, *(text for language, text in BLOCKS if language == "sh")]
    assert spans and not [command for command in commands if re.search(r"[ =]'", command)]


def test_the_environment():
    exec(ENVIRONMENT, names := {})
    assert names["env"].agents == [] and names["reward"] != 0


def test_games_with_secrets():
    names = {}
    exec(SECRETS, names)
    assert "solved" in names["design"].bots


def test_training():
    exec(LEARNING, {})
    assert Path("designs/auto_battler/learned.weights").exists()


def test_the_commands(monkeypatch):
    served = []
    monkeypatch.setattr(
        dashboards, "serve", lambda designs, *_, share, **__: served.append((designs, bool(share)))
    )
    monkeypatch.setattr(questions, "games_wanted", lambda games: 20)
    for budget in ("FULL", "FIRST_USE"):
        monkeypatch.setattr(f"workbench.learning.training.{budget}", Budget(games=50))
    rows = [["Title", "Qty", "Mana", "Power", "HP"], ["Imp", 20, 1, 2, 1], ["Ogre", 10, 3, 4, 4]]
    sheet_files.write("my_sheet.xlsx", rows)
    for line in "".join(COMMANDS).splitlines():
        if line.startswith("workbench new"):
            shutil.rmtree("my_game", ignore_errors=True)
        assert main(shlex.split(line, comments=True)[1:]) == 0, line
    assert served == [(["my_game"], shares) for shares in (True, False, True, True)]
    assert {path.suffix for path in Path().iterdir()} == {"", ".html", ".pdf", ".xlsx", ".zip"}


def test_the_whole_game_and_its_panel(home):
    write(DUEL)
    design = wb.load(home)
    conformance.check(design._snapshot)
    assert design.simulate(50, progress=False).events.loc["won", "per_game"] == 4
    write({"game.py": f"from rules import Duel\n{PANEL}\nclass WithPanel(Duel):\n    tools = (duel,)"})
    assert "Knight takes it" in str(wb.load(home).tool("Duel", mine="Knight", theirs="Dragon", bonus=2).state)


def test_the_rulebook_and_its_phrases_in_python(home):
    write(HAMLET | {"rules.py": TAX})
    design = wb.load(home)
    design["Well.ability"] = "If your Table is all different, tax 50 percent"
    assert design._snapshot.warnings == []
    assert design.simulate(5, bots="random", engine="plain", progress=False).to_dict()["unfinished"] == 0


def test_the_round_of_tricks(home):
    design = design_in(home, f"{TRICKS}End: after 1 round; the most Gold wins")
    assert (
        design.simulate(2, bots="random", engine="plain", progress=False).events.loc["played", "per_game"]
        == 21
    )


def test_the_game_on_the_stock_mechanics(home):
    write(FEUD)
    assert (
        wb.load(home).simulate(5, bots="random", engine="plain", progress=False).to_dict()["unfinished"] == 0
    )


def test_replacing_one_rule(home):
    write({"rules.py": VARIANT})
    assert testing.arrange(home).game.stacked(2, 3) == 3 and testing.arrange("summon").game.stacked(2, 3) == 5


def test_the_board_and_the_bot(home):
    shutil.copytree(ROOT / "examples/market", home, dirs_exist_ok=True)
    write({"game.py": MARKET})
    match = wb.load(home).play(seed=1, bots="shopper")
    assert "image/svg" in match.step("move", 12)._repr_html_() and any(
        " gains " in line for line in match.log
    )


def test_the_phrases(home):
    ability = "on death, if you have 1 unit: deal 2 to each enemy and self gets +1 attack"
    write({"rules.py": BRAWL, "cards.csv": f'name,ability\nBomb,"{ability}"'})
    assert [unit.damage for unit in testing.arrange(home).game.units] == [0, 2]


@pytest.mark.parametrize("text", ABILITIES.splitlines())
def test_the_abilities(design, text):
    design.add_card("Weak Skeleton", {"count": 0})
    design["G.ability"] = text
    assert design["G.ability"] == text


def test_decks_maps_and_squares(home):
    creatures = [f"Mason {number},on arrival: build a wall on a chosen free square" for number in range(7)]
    army = "\n".join(f"3 Mason {number}" for number in range(7))
    write({"rules.py": MARCH, "cards.csv": "\n".join(["name,ability", *creatures])})
    write({"decks.csv": f'name,side,cards\nRaiders,attack,"{army}"'})
    Path("maps").mkdir()
    field = Image.new("RGB", (3, 2), "#80c060")
    field.putpixel((1, 0), (80, 80, 80))
    field.save("maps/Yard.png")
    table = testing.arrange(home)
    assert sorted(table.moves) == ["Walk to A2", "Walk to B2"]
    assert len(table.play("Walk to B2").moves) == 5
    with pytest.raises(wb.InputError, match="Mason 0"):
        testing.arrange(home, {"Mason 0.legendary": True})


def test_reading_a_sheet():
    sheet_files.write("set.xlsx", Units=[["Name", "Cost", "Atk", "Might", "HP"], ["Imp", 1, 2, 3, 4]])
    exec(SHEETS, names := {"wb": wb})
    assert names["sheet"].mapping["attack"] == "Atk"


def test_the_rules_page(design):
    write({design.save() / "rules.md": RULE_BOOK})
    html = Playtester("auto_battler").go("rules")["html"]
    Playtester.send_home()
    assert "starts with 20 health. Damage stays." in html and "tokens" not in html


def test_random_kittens():
    *steps, last = KITTENS.splitlines()
    exec("\n".join([*steps, f"results = {last}"]), names := {})
    assert len(names["results"].games) == 4000
