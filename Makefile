PYTHON ?= python3
BIN := .venv/bin
# The tests start hundreds of processes, which would each compile Ray and torch again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-cluster

demo: .venv/base
	$(BIN)/ray-absa score examples/app-reviews.csv -o out/demo --group-by platform --keep version --format csv --overwrite

test: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	$(BIN)/pytest

# One of these listens on every interface, so they get a network that has only loopback.
test-cluster: .venv/dev
	unshare -rn sh -c 'ip link set lo up && exec $(BIN)/pytest -m cluster'

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -e .
	touch $@

# The tests run on the torch release that the bundled model was exported with.
.venv/dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile torch==2.13.0
	$(BIN)/pip install --quiet --no-compile -e '.[train,dev]'
	touch $@
