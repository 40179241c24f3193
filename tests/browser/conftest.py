import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)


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


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """Run a workbench command in a folder of its own, until the module's tests end."""
    processes = []

    def start_command(*arguments, folder=None, **environment):
        folder = folder or tmp_path_factory.mktemp("home")
        process = subprocess.Popen(
            [sys.executable, "-m", "workbench", *arguments, "--no-browser"],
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
