"""Writes a working folder with one of each stored format: `python -m released.make_stored FOLDER`, in tests/.

Run it for a new folder whenever a format changes. A folder that has been released is never changed.
"""

import json
import os
import shutil
import sys
from pathlib import Path
from unittest import mock

import sheet_files
from page_requests import ask
from playtesters import Playtester
from sites import Visitor

import workbench as wb
from workbench.designs import files, library, unsaved
from workbench.designs.sheets import links
from workbench.servers import sharing

RULES = """from workbench.kit import PLAYED, Card, Game, Move, Player, Settings, Sheet, column, move, setting


class RaceSettings(Settings):
    goal: int = setting(12, "Squares to the finish.", low=1, high=99)


class Mount(Card):
    speed: int = column("The sides of its die.", low=1, high=9)


class Rider(Player):
    square: int


class Race(Game):
    settings: RaceSettings
    cards: Sheet[Mount]
    players: list[Rider]

    def setup(self):
        self.begin_round()

    def legal_moves(self):
        return [Move(self.ride, card) for card in self.cards]

    @move("Ride {card}")
    def ride(self, card):
        self.player.square += self.roll(card.speed)
        self.announce(PLAYED, self.player, card)
        if self.player.square >= self.settings.goal:
            self.finish(self.player)
        self.player = self.after(self.player)
"""
ANN, BO = "a" * 32, "b" * 32


def own_game():
    Path("race").mkdir()
    Path("race/rules.py").write_text(RULES, encoding="utf-8")
    rows = [["Title", "Pace", "Memo"], ["007", 2, "Café"], ["Hare", 6, ""]]
    sheet_files.write(Path("race/stable.xlsx"), rows)
    design = wb.load("race", cards="race/stable.xlsx", columns={"speed": "Pace"})
    design.save_version("first", "As drawn up")
    design.update({"goal": 9, "Hare.speed": 5})
    design.targets = {"wins_0": (0.4, None)}
    design.save_version("second")


def changed_bundled_games():
    design = wb.load("summon")
    design.update({"most_mana": 7, "Zombie.attack": 4, "Restless Dead.Zombie": 2})
    design.add_map(design.save_map("River", "Ford.png"))
    Path("Ford.png").unlink()
    design.save()


def playtests():
    ann = Playtester("race", "Ann", ANN).start("random").finish()
    ask(ann.seat, "comment", name="Ann", text="Why? 猫", position=2)
    ask(ann.seat, "rate", name="Ann", text="Brisk", stars=4)
    ann.go("cards")
    ask(ann.lobby, "comment", card="Hare", name="Ann", text="=Too fast")
    ann.go("sandbox")
    ask(ann.lobby._sandbox, "set_cells", cells=[["Hare", "speed", 4]], gesture=None)
    ask(ann.lobby._sandbox, "suggest", name="Ann", text="Slower")

    host = Playtester("siege", "Ann", ANN).start("friend")
    Playtester("siege", "Bo", BO).sit(host.view["invitations"][0][1]).move("Bid")  # out of turn


def matches(logs):
    for name in ["race", *wb.bundled_games()]:
        match = wb.load(name, original=True).play(seed=7, bots="random")
        match.step("move", 1 if name.endswith("poker") else 4 if name in ("race", "tic_tac_toe") else 40)
        match.save_game(f"games/{name}.json")
        logs[f"games/{name}.json"] = match.log
    for name in ("race", "battle_kittens", "exilecon", "summon", "tic_tac_toe"):
        match = wb.load(name, original=True).change({"round_limit": 1}).play(seed=7, bots="random")
        match.finish()
        match.save_replay(f"replays/{name}.json")
        logs[f"replays/{name}.json"] = match.log


def broken_save():
    """Cut off after the sheet was replaced, and before design.json was."""
    design = wb.load("kuhn_poker", original=True)
    design.save("cut_short")
    design.update({"King.rank": 50, "round_limit": 5})
    rename = files.rename

    def rename_and_copy(source, target):
        rename(source, target)
        if target.name == "cards.csv":
            shutil.copytree("cut_short", "interrupted")

    with mock.patch.object(files, "rename", rename_and_copy):
        design.save()
    shutil.rmtree("cut_short")


def rulebook_game():
    """With deck lists, a layout, a trained bot, a sheet in a code page and unsaved edits."""
    Path("fleet.csv").write_bytes(
        "Name,Count,Cost,Attack,Health,Text\nCafé Barge,6,1,1,2,\nGull,6,2,2,1,Draw a card.\n".encode(
            "cp1252"
        )
    )
    design = wb.new("fleet", "creature_duel", cards="fleet.csv")
    Path("fleet.csv").unlink()
    library.add(design.folder)
    library.set_archived("pig", True)
    design.set_encoding("cp1252")
    design.rulebook = design.rulebook.replace(
        "with every card, shuffled", "with a deck list of {deck size: 10} cards, shuffled"
    )
    design.update({"deck_list_1": "First deck", "starting_life": 9})
    design.layout().use_style("Side bar")
    design.save()
    design.train(games=200, progress=False)
    match = design.play(seed=7, bots="random")
    match.step("move", 9)
    match.save_game("fleet.game.json")
    Path("fleet.log.json").write_text(json.dumps(match.log), encoding="utf-8")
    return design


def linked_game():
    """Its cards came from a Google Sheet."""
    sheet = b"Name,Cost,Attack,Health\nImp,1,1,1\n"
    with mock.patch.object(links, "download", return_value=("Sky.csv", sheet)):
        wb.new("sky", "creature_duel", cards="https://docs.google.com/spreadsheets/d/1AbCdEfGhIjKlMnOp/edit")


def published_site(design):
    """All that is left of it is what the designer keeps, and what its visitors sent."""
    site = design.publish("site", progress=False)
    ann = Visitor(site, "Ann").start("learned:fair").play(3)
    ann.ask("seat", "comment", name="Ann", text="Why? 猫", position=2)
    ann.ask("lobby", "try_changes", changes={"Gull.cost": "7"}, only_what_fits=False)
    ann.ask("lobby", "suggest", name="Ann", text="Too cheap")
    ann.save_feedback("sent.json")
    bo = Visitor(site, "Bo").start("friend").play()
    links = {"turn": bo.view["invitations"][0][1], "feedback": "#feedback=" + bo.go("feedback")["code"]}
    Path("links.json").write_text(json.dumps(links, indent=1), encoding="utf-8")
    for path in site.iterdir():
        if path.name != "site.json":
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    shutil.copytree(Path(ann._folder, "playtests"), "browser/playtests")
    for visitor in (ann, bo):
        shutil.rmtree(visitor._folder)


def unsaved_edit(design):
    unsaved.keep_edits(design._history)
    design["Gull.attack"] = 5
    design._history.unsaved.flush()


def main(folder):
    folder.mkdir(parents=True)
    os.chdir(folder)
    os.environ[files.HOME_VARIABLE] = str(folder)
    logs = {}
    own_game()
    changed_bundled_games()
    playtests()
    Playtester.send_home()
    matches(logs)
    broken_save()
    published_site(design := rulebook_game())
    unsaved_edit(design)
    linked_game()
    sharing._token(is_new=True)
    Path("logs.json").write_text(json.dumps(logs, indent=1), encoding="utf-8")
    for path in [*folder.rglob(".gitignore")]:
        path.unlink()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
