PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
PYTEST := $(BIN)/python -m pytest --numprocesses=auto --dist=loadfile
QUICK := -m "not browser and not faults and not install and not spark"

.PHONY: setup run test test-browser test-services test-faults test-spark test-install lint bench-scale pins messages

setup: .venv/installed

run: setup
	@$(BIN)/citarium serve --port $(PORT)

test: .venv/installed-dev
	$(PYTEST) $(QUICK)

test-browser: .venv/installed-dev
	$(PYTEST) -m browser

test-services: .venv/installed-dev
	tests/with-services.sh $(PYTEST) tests/portal $(QUICK)

test-faults: .venv/installed-dev
	$(PYTEST) -m faults --dist=load
	tests/with-services.sh $(PYTEST) -m faults --dist=load

test-spark: .venv/installed-dev
	$(INSTALL) --editable '.[spark]'
	$(BIN)/python -m pytest -m spark

test-install: .venv/installed-dev
	$(PYTEST) -m install

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/python -m mypy
	$(BIN)/lint-imports

# About two hours. POOL is a file of records: see docs/scale.md.
bench-scale: .venv/installed-dev
	$(INSTALL) --editable '.[plots]'
	set -e; scratch=$$(mktemp -d); trap 'rm -rf $$scratch' EXIT; \
	for works in 23000 230000; do for stack in env tests/with-services.sh; do \
	  CITARIUM_HOME=$$(mktemp -d -p $$scratch) $$stack $(BIN)/python -m benchmarks.scale $(POOL) $$scratch --works $$works; \
	done; done > $$scratch/runs.jsonl; \
	$(BIN)/python -m benchmarks.scale_plots $$scratch/runs.jsonl docs/scale.png

pins: .venv/installed-dev
	$(BIN)/uv pip compile pyproject.toml --quiet --extra dev --extra spark --universal --no-header --no-annotate -o constraints.txt

messages: setup
	$(BIN)/citarium makemessages --locale ru --no-location --no-obsolete --no-wrap --ignore tests
	msgfmt --check-format portal/locale/ru/LC_MESSAGES/django.po -o portal/locale/ru/LC_MESSAGES/django.mo

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Citarium needs Python 3.11 or later: name one with make PYTHON=...")'
	@echo "Installing Citarium into .venv; the first time takes a minute or two."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(INSTALL) --editable .
	@$(BIN)/python -m compileall -q extraction linking portal
	@touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) --editable '.[dev]'
	@touch $@
