# Each target installs what it needs into .venv first.
PYTHON ?= python3
BIN := .venv/bin
INSTALLATION_TESTS := tests/browser/test_installation.py tests/browser/test_lab.py
# Every page and test starts a Python process, which would otherwise compile the package anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run lab test test-wheel lint bench

run: .venv/run.ready
	$(BIN)/workbench serve $(ARGS)

lab: .venv/run.ready
	$(BIN)/workbench lab $(ARGS)

test: .venv/test.ready
	$(BIN)/python -m pytest --numprocesses auto --dist loadfile $(ARGS)

# The wheel goes into a clean environment outside the checkout, and the browser tests try it there.
test-wheel: .venv/test.ready
	set -e; place=$$(mktemp -d); trap 'rm -rf "$$place"' EXIT; \
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir "$$place" .; \
	$(PYTHON) -m venv "$$place/venv"; \
	"$$place/venv/bin/python" -m pip install --quiet "$$place"/*.whl; \
	WORKBENCH_COMMAND="$$place/venv/bin/workbench" $(BIN)/python -m pytest $(INSTALLATION_TESTS)

bench: .venv/benchmark.ready
	$(BIN)/python -m benchmarks $(ARGS)

lint: .venv/lint.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/run.ready: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable .
	@touch $@

.venv/%.ready: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable ".[$*]"
	@touch $@
