"""The bundled games and two templates as published sites, in a new headless Chromium over loopback."""

import shutil
import statistics
import threading
import time
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

import workbench as wb
from benchmarks.browser import chromium
from benchmarks.rows import Row
from workbench.designs import files

_GAMES = ("auto_battler", "battle_kittens", "exilecon", "siege", "summon")
_TEMPLATES = ("creature_duel", "trick_taker")
_MOVES = 12
_TIME_THE_BOTS = """{
  window.botMoves = [];
  const Plain = Worker;
  let last = 0;
  window.Worker = class extends Plain {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => {
        if (data.moved) botMoves.push(performance.now() - last);
        last = performance.now();
      });
    }
  };
}"""
_PLAY = """async (moves) => {
  const seen = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  for (let made = 0; made < moves; made++) {
    while (seen("[data-waiting]")[0] || !seen(".wb-picker[data-deciding], .wb-ending")[0]) {
      seen(".wb-seat [aria-label=End]")[0]?.click(); // or each event would be shown in turn
      await new Promise((done) => setTimeout(done, 100));
    }
    if (seen(".wb-ending")[0]) break;
    seen(".wb-picker button").find((each) => each.textContent === "All moves")?.click();
    seen(".wb-move").at(-1).click();
  }
  return botMoves;
}"""


class _Host(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def measure() -> Iterator[Row]:
    designs = [*map(wb.load, _GAMES), *(wb.new(files.home() / name, name) for name in _TEMPLATES)]
    for design in designs[len(_GAMES) :]:
        design.train(games=3000, progress=False)
    folder, found = files.home() / "site", {}
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), partial(_Host, directory=folder)) as host,
        sync_playwright() as playwright,
    ):
        threading.Thread(target=host.serve_forever, daemon=True).start()
        for design in designs:
            design.publish(folder, progress=False)
            found[design.name] = _visit(chromium(playwright), host.server_port, folder)
            shutil.rmtree(folder)
        host.shutdown()
    for at, (measure, target, unit) in enumerate(
        [
            ("the site, as sent", 10, " MB"),
            ("first visit, to the first decision", 6, " s"),
            ("a hard bot's move", 0.5, " s"),
        ]
    ):
        figures = {name: each[at] for name, each in found.items() if each[at]}
        worst = max(figures, key=lambda name: figures[name])
        how = f"{worst}, the worst of {len(figures)} games; median {statistics.median(figures.values()):.2f}{unit}"
        yield Row(measure, how, figures[worst], target, unit, at_most=True)


def _visit(browser: Any, port: int, site: Path) -> tuple[float, float, float]:
    """The bot's time is its slowest move, with the drawing of the board, or 0 in a solo game."""
    page = browser.new_page()
    page.add_init_script(_TIME_THE_BOTS)
    started = time.perf_counter()
    page.goto(f"http://127.0.0.1:{port}/")
    page.wait_for_selector(".wb-starting")
    if (against := page.get_by_label("Against")).is_visible():
        against.select_option(label="A hard bot")
    page.locator(".wb-starting button").first.click()
    page.wait_for_selector(".wb-picker[data-deciding]")
    seconds, moves = time.perf_counter() - started, page.evaluate(_PLAY, _MOVES)
    browser.close()
    size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
    return size / 1e6, seconds, max(moves, default=0) / 1000
