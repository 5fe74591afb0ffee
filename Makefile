PYTHON ?= python3
BIN := .venv/bin

.PHONY: run edit test check bench screenshot

run: .venv/ready
	$(BIN)/python -m regression $(OPTIONS)

edit: .venv/ready
	$(BIN)/python -m regression --edit

test: .venv/ready
	$(BIN)/pytest

check: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/ready
	$(BIN)/python -m benchmarks $(ONLY)

screenshot: .venv/ready
	$(BIN)/python -m benchmarks.screenshot

.venv/ready: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@
