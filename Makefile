# `make test ARGS=-x` is `python tasks.py test -x`.
PYTHON ?= python3

.PHONY: run lab quick test test-wheel lint bench weights

run lab quick test test-wheel lint bench weights:
	$(PYTHON) tasks.py $@ $(ARGS)
