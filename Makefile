# `make test CONFIGURATION=debug` builds faster after a small change, and runs slower.
CONFIGURATION ?= release
TOOLS := .venv/bin

.PHONY: build demo dist dist-check bench test lint unit-tests end-to-end-tests libraries tools
.NOTPARALLEL:

# Both programs, in .build/release.
build: libraries
	swift build -c release

# A coin and a token cross the gap on a local chain, by file and by QR code.
demo: build tools
	PYTHONPATH=Tests/Devnet $(TOOLS)/python scripts/demo.py .build/release

# The signer, packed to be carried to a machine with no packages.
dist: libraries
	scripts/dist

dist-check: dist
	scripts/dist-check

# `make bench ONLY="batch unlock"` runs some of the measures.
bench: build tools
	PYTHONPATH=Tests/Devnet:Tests/EndToEnd $(TOOLS)/python scripts/bench $(ONLY)

test: lint unit-tests end-to-end-tests

lint: tools
	swift format lint --strict --parallel --recursive Package.swift Sources Tests
	$(TOOLS)/ruff check .
	$(TOOLS)/ruff format --check .
	$(TOOLS)/mypy
	scripts/lint-web

# Package.swift turns warnings into errors. This builds the programs too.
unit-tests: libraries
	swift test -c $(CONFIGURATION) --disable-xctest

end-to-end-tests: libraries tools
	test -x .build/$(CONFIGURATION)/coldpair-sign || swift build -c $(CONFIGURATION)
	COLDPAIR_BIN=.build/$(CONFIGURATION) $(TOOLS)/pytest Tests -n auto --dist worksteal -q -rsfE

libraries:
	@scripts/install libraries

tools:
	@scripts/install tools
