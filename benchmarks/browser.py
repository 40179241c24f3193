"""From letting go of a slider to the figures on the page, timed inside the browser."""

import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator

from playwright.sync_api import Browser, Playwright, sync_playwright

from benchmarks.rows import Row

HEALTHS = (14, 15, 16, 17, 18, 19, 21, 22, 23, 24, 25, 26)
_RELEASE = """(slider, value) => new Promise((resolve) => {
  const panel = document.querySelector(".wb-balance");
  const started = performance.now();
  let first = null;
  new MutationObserver((_, observer) => {
    const seconds = (performance.now() - started) / 1000;
    if (Number(panel.dataset.games) > 0) first ??= seconds;
    if (first !== null && "done" in panel.dataset) {
      observer.disconnect();
      resolve([first, seconds]);
    }
  }).observe(panel, { attributes: true });
  slider.value = value;
  for (const kind of ["input", "change"]) slider.dispatchEvent(new Event(kind));
})"""


def chromium(playwright: Playwright) -> Browser:
    """The system's, or else Playwright's own."""
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=path)


def measure() -> Iterator[Row]:
    command = [sys.executable, "-m", "workbench", "serve", "auto_battler", "--port", "0", "--no-browser"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            assert server.stdout is not None
            page = chromium(playwright).new_page()
            page.goto(server.stdout.readline())
            page.get_by_role("link", name="Edit", exact=True).click()
            page.get_by_role("button", name="Settings").click()
            page.locator(".wb-balance[data-done]").wait_for(timeout=120_000)
            page.wait_for_timeout(5000)  # the next visitor's kernel is starting
            slider, rows = page.get_by_role("slider", name="Starting health"), []
            for bot in ("learned", "steady"):
                for menu in page.locator(".wb-balance select").all():
                    menu.select_option(bot)
                page.wait_for_timeout(500)
                page.locator(".wb-balance[data-done]").wait_for(timeout=120_000)
                firsts, alls = zip(*(slider.evaluate(_RELEASE, health) for health in HEALTHS), strict=True)
                rows += [(f"first `{bot}` estimate", firsts, 0.3), (f"all `{bot}` games", alls, 1)]
        finally:
            server.terminate()
    for what, times, target in rows:
        spread = f"median of {len(times)}; slowest {max(times):.2f} s"
        yield Row(f"slider release to {what}", spread, statistics.median(times), target, " s", True)
