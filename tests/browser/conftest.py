import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)
INSTALLED = os.environ.get("WORKBENCH_COMMAND")  # another installation to try, as the task test-wheel does
WORKBENCH = [INSTALLED] if INSTALLED else [sys.executable, "-m", "workbench"]


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        names = [
            os.environ.get("CHROMIUM"),
            "chromium-headless-shell",
            "chromium",
            "chromium-browser",
            "google-chrome",
        ]
        found = [*(shutil.which(name) for name in names if name), playwright.chromium.executable_path]
        path = next((path for path in found if path and Path(path).exists()), None)
        if path is None:
            pytest.skip(
                "No Chromium was found. Install it, or set CHROMIUM to its path, to run the browser tests."
            )
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Open a link as a new visitor. A script error, or a request that leaves the machine, fails the test."""
    contexts, problems = [], []

    def keep_local(route):
        if urlsplit(route.request.url).hostname == "127.0.0.1":
            route.continue_()
        else:
            problems.append(f"asked for {route.request.url}")
            route.abort()

    def open_link(link, width=1280, height=1000, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        contexts[-1].route(lambda url: url.startswith("http") and "//127.0.0.1:" not in url, keep_local)
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: "blob:" in (error.stack or "") and problems.append(error.stack))
        page.goto(link)
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert problems == []


@contextmanager
def commands(folders):
    """Gives a function that runs a workbench command in a folder of its own."""
    processes = []

    def start_command(*arguments, folder=None, **environment):
        folder = folder or folders.mktemp("home")
        process = subprocess.Popen(
            [*WORKBENCH, *arguments, *["--no-browser"] * (arguments[0] in ("serve", "lab"))],
            cwd=folder,
            env=os.environ | {"WORKBENCH_HOME": str(folder)} | environment,
            stdout=subprocess.PIPE,
            text=True,
        )
        process.folder = folder
        processes.append(process)
        return process

    yield start_command
    for process in processes:
        process.terminate()
        process.communicate(timeout=60)


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    with commands(tmp_path_factory) as start_command:
        yield start_command


@pytest.fixture(scope="package")
def bundled_server(browser, tmp_path_factory):
    with commands(tmp_path_factory) as start_command:
        server = start_command("serve", "--port", "0")
        server.link = server.stdout.readline().strip()
        yield server


@pytest.fixture
def studio(bundled_server, visit):
    """Open a tab of a bundled game. What a test saves there is gone before the next."""

    def open_tab(tab, design="auto_battler", **options):
        address, token = bundled_server.link.split("?")
        page = visit(f"{address}voila/render/studio.ipynb?design={design}&tab={tab}&{token}", **options)
        expect(page.get_by_role("tab", name=tab, exact=True)).to_have_attribute("aria-selected", "true")
        return page

    yield open_tab
    shutil.rmtree(bundled_server.folder / "designs", ignore_errors=True)
