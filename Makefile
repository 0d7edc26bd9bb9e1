PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: demo test test-lowest lint benchmark remediation-demo remediation-control

demo: $(READY)
	$(BIN)/python examples/demo/demo.py

# One thread each: two torch processes that both take every core are slower than one.
test: $(READY)
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n 3 --dist loadfile

# Only polgate's own requirements go to their floors: the test tools have none.
test-lowest: $(READY)
	$(PYTHON) -m venv --clear .lowest
	$(BIN)/uv pip compile --quiet --python .lowest/bin/python --resolution lowest-direct \
		--extra train --extra ray pyproject.toml -o .lowest/constraints.txt
	.lowest/bin/pip install --quiet --no-deps -c .lowest/constraints.txt torch
	$(BIN)/uv pip install --quiet --python .lowest/bin/python -c .lowest/constraints.txt -e '.[dev]'
	OMP_NUM_THREADS=1 .lowest/bin/pytest -q -n 3 --dist loadfile $(TESTS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: $(READY)
	$(BIN)/python -m tests.benchmarks.over_http
	$(BIN)/python -m tests.benchmarks.local_weights
	$(BIN)/python -m tests.benchmarks.large_run
	$(BIN)/python -m tests.benchmarks.commands
	$(BIN)/python -m tests.benchmarks.suites

remediation-demo: $(READY)
	$(BIN)/python examples/remediation/demo.py

remediation-control: $(READY)
	$(BIN)/python examples/remediation/control.py

# torch comes first and from pip, so that pip's settings choose its build (CPU or CUDA).
$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -c constraints.txt torch uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode -c constraints.txt -e '.[dev]'
	touch $@
