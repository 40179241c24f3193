"""A server under the defaults of macOS and Windows, and a page in an older browser."""

import subprocess
import sys
from urllib.request import urlopen

import psutil
import pytest
from playwright.sync_api import expect
from sample_games import write_duel

import workbench as wb

WITH_POOR_DEFAULTS = """
import mimetypes, sys
from workbench.cli import main

mimetypes.add_type("text/plain", ".js")
if sys.platform != "win32":
    import resource
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
main(["serve", "--port=0", "--no-browser"])
"""


@pytest.fixture
def link_and_process():
    with subprocess.Popen(
        [sys.executable, "-c", WITH_POOR_DEFAULTS], stdout=subprocess.PIPE, text=True
    ) as server:
        yield server.stdout.readline().strip(), psutil.Process(server.pid)
        server.terminate()


def test_scripts_have_their_type_and_there_are_files_enough_for_every_visitor(link_and_process):
    link, process = link_and_process
    with urlopen(link.replace("?", "voila/static/voila.js?")) as script:
        assert script.headers.get_content_type() == "text/javascript"
    if hasattr(process, "rlimit"):
        assert process.rlimit(psutil.RLIMIT_NOFILE)[0] >= 1024


def test_a_browser_without_light_dark_gets_the_light_colours(studio):
    page = studio("Edit")
    colours = """() => [...document.querySelectorAll(".wb-root, .wb-root button")]
        .map(getComputedStyle).map((style) => [style.color, style.backgroundColor, style.borderColor])"""
    expect(page.get_by_role("button", name="Save", exact=True)).to_be_visible()
    before, after = page.evaluate(
        f"""() => {{
            const before = ({colours})();
            for (const sheet of document.querySelectorAll("style"))
                if (sheet.textContent.includes("light-dark("))
                    sheet.textContent = sheet.textContent.replaceAll("light-dark(", "unknown(");
            return [before, ({colours})()];
        }}"""
    )
    assert before == after


def test_a_design_that_no_longer_loads_is_served_from_its_last_version(start, visit, home):
    wb.load(write_duel(home / "duel")).save_version("First")
    (home / "duel/cards.csv").write_text("name,power\nImp,lots\n", encoding="utf-8")
    address, token = start("serve", "duel", "--port=0", folder=home).stdout.readline().strip().split("?")
    page = visit(f"{address}voila/render/studio.ipynb?tab=Versions&{token}")
    expect(page.get_by_text("This page shows the version First").first).to_be_attached()
    page.get_by_role("button", name="Restore").first.click()
    expect(page.get_by_text("This page shows the version First")).to_have_count(0)
    assert len(wb.load(home / "duel").cards) == 9
