"""The playtesters' site on loopback, in headless Chromium, which shares the machine's cores with it."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.browser import chromium
from benchmarks.rows import Row

PEOPLE = 12
_PLAYING_SECONDS = 60
_RESTING_SECONDS = 7
_SIZES = """performance.getEntries().filter((each) => each.transferSize)
  .reduce(([sent, whole], each) => [sent + each.transferSize, whole + each.decodedBodySize], [0, 0])"""
_TIMED = """() => {
  addEventListener("click", () => (window.clicked = Date.now()), true);
  const board = document.querySelector(".wb-board");
  new MutationObserver(() => (window.changed ||= Date.now())).observe(board, { childList: true });
}"""
_PLAY_ON = """() => setInterval(() => {
  const any = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const open = any(".wb-seat .wb-open, .wb-seat .wb-move");
  open[Math.floor(Math.random() * open.length)]?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  window.alerts = [...(window.alerts ?? []), ...any(".wb-alert").map((each) => each.textContent)];
}, 1500)"""
_TABLES = [
    ("siege", "friend"),
    ("summon", "friend"),
    ("auto_battler", "friend"),
    ("battle_kittens", "friend"),
    ("siege", "greedy"),
    ("summon", "search:100"),
    ("auto_battler", "search:1000"),
    ("exilecon", None),
]


def measure() -> Iterator[Row]:
    with _shared() as (server, link), sync_playwright() as playwright:
        browser = chromium(playwright)
        idle = len(_kernels(server))
        yield from _first_pages(browser, link)
        yield _latency(browser, link)
        yield from _crowd(browser, link, server)
        started = time.monotonic()
        while len(_kernels(server)) > idle and time.monotonic() < started + 120:
            time.sleep(1)
        how = f"{time.monotonic() - started:.0f} s after their tabs were closed without warning"
        yield Row("visitors' kernels left", how, len(_kernels(server)) - idle, 0, "", True)


@contextmanager
def _shared() -> Iterator[tuple[psutil.Process, str]]:
    command = [sys.executable, "-m", "workbench"]
    for game, _ in _TABLES:
        subprocess.run(
            [*command, "simulate", game, "--games=1", "--engine=compiled"], capture_output=True, check=True
        )
    arguments = ["serve", "--share", "--host=127.0.0.1", "--port=0", "--no-browser"]
    with subprocess.Popen(
        [*command, *arguments],
        cwd=os.environ["WORKBENCH_HOME"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        try:
            link = server.stdout.readline().strip()
            time.sleep(3 * _RESTING_SECONDS)
            yield psutil.Process(server.pid), link
        finally:
            server.terminate()


def _kernels(server: psutil.Process) -> list[psutil.Process]:
    return [child for child in server.children() if child.status() != psutil.STATUS_ZOMBIE]


def _visitor(browser: Any) -> Any:
    page = browser.new_context(viewport={"width": 390, "height": 800}).new_page()
    page.set_default_timeout(120_000)
    return page


def _sit(page: Any, link: str, game: str, against: str | None) -> str:
    """Returns the friend's link, if there is one."""
    page.goto(f"{link}#game={game}")
    if against:
        page.locator(".wb-starting select").first.select_option(against)
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_selector(".wb-board svg")
    return page.get_by_label("Link for").input_value() if against == "friend" else ""


def _first_pages(browser: Any, link: str) -> Iterator[Row]:
    seconds = []
    for _ in range(5):
        page, started = _visitor(browser), time.perf_counter()
        page.goto(link, wait_until="commit")
        page.wait_for_selector(".wb-game")
        seconds.append(time.perf_counter() - started)
        sent, whole = page.evaluate(_SIZES)
        page.goto("about:blank")
        time.sleep(_RESTING_SECONDS)
    yield Row(
        "a playtester's first page",
        f"median of 5 new browsers; slowest {max(seconds):.2f} s",
        statistics.median(seconds),
        3,
        " s",
        True,
    )
    yield Row("its files, unpacked", f"{sent / 1e6:.1f} MB as sent", whole / 1e6, 12, " MB", True)


def _latency(browser: Any, link: str) -> Row:
    pages, seconds = [_visitor(browser), _visitor(browser)], []
    pages[1].goto(_sit(pages[0], link, "battle_kittens", "friend"))
    for page in pages:
        page.wait_for_selector(".wb-board svg")
        page.evaluate(_TIMED)
    time.sleep(_RESTING_SECONDS)
    for _ in range(12):
        while any(page.get_by_label("End").get_attribute("aria-disabled") != "true" for page in pages):
            time.sleep(0.2)
        mover, other = sorted(pages, key=lambda page: -page.locator(".wb-picker[data-deciding]").count())
        other.evaluate("window.changed = 0")
        mover.locator(".wb-open, .wb-move").first.click()
        other.wait_for_function("window.changed")
        seconds.append((other.evaluate("window.changed") - mover.evaluate("window.clicked")) / 1000)
    for page in pages:
        page.goto("about:blank")
    return Row(
        "a click, to the other browser's board",
        f"median of 12; slowest {max(seconds):.2f} s",
        statistics.median(seconds),
        0.5,
        " s",
        True,
    )


def _crowd(browser: Any, link: str, server: psutil.Process) -> Iterator[Row]:
    pages, errors = [_visitor(browser) for _ in range(PEOPLE)], []
    for page in pages:
        page.on("pageerror", lambda error: "blob:" in (error.stack or "") and errors.append(error))
        page.on("websocket", lambda socket: socket.on("close", errors.append))
    waiting = iter(pages)
    for game, against in _TABLES:
        if invitation := _sit(next(waiting), link, game, against):
            next(waiting).goto(invitation)
    for page in pages:
        page.wait_for_selector(".wb-board svg")
        page.evaluate(_PLAY_ON)
    pages[0].wait_for_timeout(1000 * _PLAYING_SECONDS)
    errors += [alert for page in pages for alert in page.evaluate("window.alerts")]
    lines = sum(page.get_by_label("Log").locator("li").count() for page in pages)
    sizes = sorted(kernel.memory_info().rss / 1e6 for kernel in _kernels(server))
    how = f"five games, {_PLAYING_SECONDS} s, {lines:,} lines of log"
    yield Row(f"errors with {PEOPLE} playing at once", how, len(errors), 0, "", True)
    yield Row(
        "the largest of their kernels",
        f"median {statistics.median(sizes[-PEOPLE:]):.0f} MB",
        sizes[-1],
        300,
        " MB",
        True,
    )
    for page in pages:
        page.context.close()
