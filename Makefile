PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint stress bench constraints

run: .venv/.installed
	$(BIN)/carnet install
	$(BIN)/carnet serve --open

test: .venv/.installed
	$(BIN)/python -m tests.support.programs
	$(BIN)/pytest -n 3 --dist worksteal

lint: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

stress: .venv/.installed
	$(BIN)/python -m tests.stress

bench: .venv/.installed
	$(BIN)/python -m benchmarks
	$(BIN)/python -m benchmarks.recall
	$(BIN)/python -m benchmarks.attention

# Pins the versions now in .venv, once the tests have passed on them.
constraints:
	$(BIN)/pip freeze --exclude-editable > constraints.txt

.venv/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[dev]"
	touch $@
