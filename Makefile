# Each target sets up what it needs in .venv. PYTHON must be 3.11 or newer.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e

.PHONY: demo test lint wheel bench strength fuzz mutants generated

demo: .venv/has-inuit
	$(BIN)/inuit demo

test: .venv/has-test
	$(BIN)/pytest -q -n auto --maxprocesses 4

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Builds a wheel, compares it with the tree, and runs it outside the checkout.
wheel: .venv/has-lint
	$(BIN)/python -m tests.wheel

# Some parts only: make bench ONLY="audit start"
bench: .venv/has-test .venv/has-bench
	$(BIN)/python -m tests.benchmarks $(ONLY)

# How well the bots play, and how well review estimates. This takes a quarter of an hour.
strength: .venv/has-inuit
	$(BIN)/python -m tests.benchmarks.strength

fuzz: .venv/has-test .venv/has-fuzz
	$(BIN)/python -m tests.fuzz $(SECONDS)

mutants: .venv/has-test
	$(BIN)/python -m tests.mutants

generated: .venv/has-test
	$(BIN)/python -m tests.generated
	$(BIN)/python -m tests.promises.additions

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-inuit: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	@touch $@

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[$*]'
	@touch $@
