import os
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

import workbench as wb

settings.register_profile(
    "quick",
    max_examples=25,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
settings.load_profile("quick")
os.environ.setdefault("WORKBENCH_CACHE", str(Path(__file__).parents[1] / ".compiled_cache"))
# Most tests are not about the learned bot, and would spend their time training it.
os.environ["WORKBENCH_LEARNING"] = "off"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test works in an empty folder, so it never meets a designer's saved copy."""
    monkeypatch.chdir(tmp_path)
    with mock.patch.dict(os.environ, WORKBENCH_HOME=str(tmp_path)):  # servers set variables of their own
        yield tmp_path.resolve()


@pytest.fixture
def design():
    return wb.load("auto_battler")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI: {report.longrepr}"
    return report


QUICK_FOLDERS = ("designs", "drawing", "examples", "games", "kit", "printing", "released", "reloading")
QUICK_FILES = ("engine/test_secrets.py", "widgets/test_widgets.py", "playtest/test_versions_played.py")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only tests that need no browser and no compiling")


def pytest_ignore_collect(collection_path, config):
    if config.getoption("--quick") and collection_path.name.startswith("test_"):
        path = collection_path.relative_to(Path(__file__).parent)
        return (path.parts[0] not in QUICK_FOLDERS and path.as_posix() not in QUICK_FILES) or None
    return None


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
