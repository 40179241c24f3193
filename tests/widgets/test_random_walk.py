"""A designer who edits, saves, restores, imports and restarts at random never loses work or the dashboard."""

import json
import random
from pathlib import Path

import pytest
from page_requests import ask
from raid_game import write_raid
from sample_games import CLOCK, rewrite

import workbench as wb
from workbench import pages
from workbench.designs import folders, versions
from workbench.designs.versions import digest_of

STEPS = 60


class Designer:
    """Each public method is one step. A request may be refused, but must then change nothing."""

    def __init__(self, folder, seed):
        self.folder, self.random, self.names = (
            folder,
            random.Random(seed),
            map("Name {}".format, range(10**6)),
        )
        self.versions = {}
        self._open()

    def _open(self):
        self.page = pages.studio()
        studio = self.page.children[0]
        assert {"Edit", "Decks", "Maps", "Versions"} <= studio.tabs.keys(), studio.state
        self.studio, self.history = studio, studio._history

    def _close(self):
        self.history.unsaved.flush()
        for widget in self.page.children:
            widget.close()

    def _ask(self, tab, request, buffers=(), **args):
        before = self._digests()
        error = ask(self.studio.tabs[tab], request, buffers, **args).get("error")
        assert error is None or ("went wrong" not in error and self._digests() == before), error
        return error is None

    def _digests(self):
        return digest_of(self.history.current), digest_of(folders.read_design(self.folder))

    def _card(self):
        return self.random.choice(self.history.current.names)

    def edit(self):
        column, value = self.random.choice([("power", self.random.randrange(9)), ("name", next(self.names))])
        self._ask("Edit", "set_cells", cells=[[self._card(), column, value]])

    def set_rule(self):
        self._ask("Edit", "set_setting", name="largest_band", value=self.random.randrange(1, 9))

    def add_or_remove(self):
        self._ask("Edit", self.random.choice(["copy_card", "remove_card"]), card=self._card())

    def change_rows(self):
        self._ask(
            self.random.choice(["Decks", "Maps"]), self.random.choice(["new_row", "copy_row", "remove_row"])
        )

    def build_deck(self):
        self._ask("Decks", "add_copies", card=self._card(), copies=self.random.choice([-1, 1, 3]))

    def undo(self):
        self._ask("Edit", self.random.choice(["undo", "redo"]))

    def import_sheet(self):
        names = [*self.history.current.names[1:], "Źródło " + next(self.names)]
        text = "name,elite,power\n" + "".join(f"{name},,{self.random.randrange(9)}\n" for name in names)
        if self._ask("Edit", "upload_sheet", [text.encode()], name="cards.csv"):
            self._ask("Edit", "apply_import")

    def save(self):
        wanted = digest_of(self.history.current)
        assert self._ask("Edit", "save") and self._digests() == (wanted, wanted)

    def save_version(self):
        name, wanted = next(self.names), digest_of(self.history.current)
        assert self._ask("Versions", "save_version", name=name, note="")
        self.versions[name] = wanted

    def restore(self):
        if self.versions:
            name, before = self.random.choice(list(self.versions)), self._digests()
            assert self._ask("Versions", "restore", name=name)
            assert self._digests() == (self.versions[name],) * 2
            kept = (
                versions.read_version(self.history, each.name) for each in versions.versions_in(self.folder)
            )
            assert {*before} <= {*map(digest_of, kept)}

    def save_elsewhere(self):
        other, limit, mine = wb.load(self.folder), self.random.randrange(10, 999), self.history.current
        other["round_limit"] = limit
        other.save()
        self.history.catch_up()
        assert self.history.current.settings == {**mine.settings, "round_limit": limit}
        assert self.history.current.names == mine.names

    def restart(self):
        before = self._digests()
        self._close()
        self._open()
        for notice in self.studio.tabs["Edit"].news["notices"]:
            assert self._ask("Edit", "restore_unsaved", **notice["buttons"][0]["args"])
        assert self._digests() == before

    def break_a_file_and_restore(self):
        self.save_version()
        self._close()
        paths = folders.sheet_files(self.folder, self.history.saved).values()
        broken = self.random.choice(
            [*filter(Path.is_file, paths), self.folder / "rules.py", self.folder / "design.json"]
        )
        broken.write_bytes(junk := f"(junk {next(CLOCK)}".encode())
        self._open()
        name = list(self.versions)[-1]
        assert "error" not in ask(self.studio.tabs["Versions"], "restore", name=name)
        assert self._digests() == (self.versions[name],) * 2
        assert junk in [path.read_bytes() for path in self.folder.glob(f"replaced/*/{broken.name}")]


@pytest.mark.parametrize("seed", range(8))
def test_nothing_is_lost_and_the_dashboard_always_opens(home, monkeypatch, seed):
    folder = write_raid(home / "raid")
    rewrite(folder / "bands.csv", "scout", "Scout")  # only a card that exists has its case corrected
    monkeypatch.setenv(pages.DESIGNS_VARIABLE, json.dumps({"raid": str(folder)}))
    designer = Designer(folder, seed)
    steps = [name for name in vars(Designer) if not name.startswith("_")]
    try:
        for step in designer.random.choices([*steps, "edit", "edit", "restart"], k=STEPS):
            print(step)
            getattr(designer, step)()
            assert "error" not in ask(
                designer.studio, "open_tab", name=designer.random.choice(["Play", "Balance"])
            )
    finally:
        designer._close()
