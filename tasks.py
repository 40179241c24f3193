"""Run, test or measure a clone on any system. Each task first installs what it needs into .venv.

python tasks.py run | lab | quick | test | test-wheel | lint | bench | weights [more arguments]
"""

import os
import subprocess
import sys
import tempfile
import venv
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
INSTALLATION_TESTS = ["tests/browser/test_installation.py", "tests/browser/test_lab.py"]
TASKS = {
    "run": ("run", ["workbench serve"]),
    "lab": ("run", ["workbench lab"]),
    "quick": ("test", ["python -m pytest --numprocesses auto --dist loadfile --quick"]),
    "test": ("test", ["python -m pytest --numprocesses auto --dist loadfile"]),
    "test-wheel": ("test", [f"python -m pytest {' '.join(INSTALLATION_TESTS)}"]),
    "lint": ("lint", ["ruff check .", "ruff format --check .", "mypy", "lint-imports"]),
    "bench": ("benchmark", ["python -m benchmarks"]),
    "weights": ("run", ["python -m benchmarks.weights"]),
}
"""The extra that each needs, and its commands."""


def program(name: str, environment: Path = ENVIRONMENT) -> Path:
    return environment / "Scripts" / f"{name}.exe" if os.name == "nt" else environment / "bin" / name


def call(*command: str | Path) -> None:
    with subprocess.Popen(command, cwd=ROOT) as process:
        while process.returncode is None:
            with suppress(KeyboardInterrupt):  # it gets Ctrl-C too, and has its own tidying up to do
                process.wait()
    if process.returncode:
        sys.exit(process.returncode)


def create(environment: Path) -> None:
    venv.create(environment, with_pip=True, symlinks=os.name != "nt")


def install(extra: str) -> None:
    if not program("pip").exists():
        create(ENVIRONMENT)
    ready = ENVIRONMENT / f"{extra}.ready"
    if not ready.exists() or ready.stat().st_mtime < (ROOT / "pyproject.toml").stat().st_mtime:
        call(
            program("python"), "-m", "pip", "install", "--editable", "." if extra == "run" else f".[{extra}]"
        )
        ready.touch()


def install_wheel(folder: Path) -> Path:
    """Into a clean environment outside the clone. Returns its command."""
    call(program("python"), "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ".")
    create(folder / "venv")
    call(program("python", folder / "venv"), "-m", "pip", "install", "--quiet", *folder.glob("*.whl"))
    return program("workbench", folder / "venv")


def main(task: str = "", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Python 3.11 or later is needed. Get it from python.org.")
    if task not in TASKS:
        sys.exit(__doc__)
    # Every page and test starts a Python process, which would otherwise compile the package anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    extra, commands = TASKS[task]
    install(extra)
    with tempfile.TemporaryDirectory() as folder:
        if task == "test-wheel":
            os.environ["WORKBENCH_COMMAND"] = str(install_wheel(Path(folder)))
        for name, *usual in map(str.split, commands):
            call(program(name), *usual, *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
