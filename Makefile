# `make test CONFIGURATION=debug` builds faster after a small change, and runs slower.
CONFIGURATION ?= release
TOOLS := .venv/bin
PREFIX ?= /usr/local
STANDALONE := .build/standalone/release
STATIC := --scratch-path .build/standalone --static-swift-stdlib -debug-info-format none -Xlinker -s
# The programs that `install` and `deb` take, and where `deb` writes.
PROGRAMS := $(STANDALONE)
PACKAGES := .build/deb

.PHONY: build demo dist dist-check bench fuzz test lint unit-tests end-to-end-tests libraries tools
.PHONY: standalone install uninstall deb install-check fresh-check compat-check keep node-check check coverage
.PHONY: image image-check
# Two Swift builds, or two installations, would wait for each other's lock.
ifndef SIDE_BY_SIDE
.NOTPARALLEL:
endif

# Both programs, in .build/release.
build: libraries
	swift build -c release

# A coin and a token cross the gap on a local chain, by file and by QR code.
demo: build tools
	PYTHONPATH=Tests/Devnet $(TOOLS)/python scripts/demo.py .build/release

# Both programs with Swift's runtime inside. Once they are built, `sudo make install` needs no Swift on root's PATH.
standalone: $(STANDALONE)/coldpair-sign

$(STANDALONE)/coldpair-sign: Package.swift $(shell find Sources)
	@scripts/install libraries
	swift build -c release $(STATIC) --product coldpair-watch
	swift build -c release $(STATIC) --product coldpair-sign
	touch $@

install: $(PROGRAMS)/coldpair-sign
	scripts/place install "$(DESTDIR)$(PREFIX)" $(PROGRAMS)/coldpair-sign $(PROGRAMS)/coldpair-watch

uninstall:
	scripts/place uninstall "$(DESTDIR)$(PREFIX)" coldpair-sign coldpair-watch

deb: $(PROGRAMS)/coldpair-sign
	scripts/deb "$(PACKAGES)" $(PROGRAMS)/coldpair-sign $(PROGRAMS)/coldpair-watch

# Installs a clone of the last commit, and its packages in a fresh Debian root, and plays the round trip with each.
install-check: tools
	scripts/install-check

# `make demo` and `make test` on the last commit, in a fresh Debian root that has only Swift, git and make.
# `make fresh-check DEBIAN=trixie` takes another release than this machine's.
fresh-check:
	scripts/fresh-check

# Release 0.1.0's end-to-end tests with today's programs, and each program with the other of that release.
compat-check: build tools
	scripts/compat-check

# Adds this release's vault, database, backups, requests and responses to Tests/Released.
keep: build tools
	COLDPAIR_BIN=.build/release PYTHONPATH=Tests/Devnet $(TOOLS)/python Tests/EndToEnd/keep_release.py

# The signer, packed to be carried to a machine with no packages.
dist: libraries
	scripts/dist

dist-check: dist
	scripts/dist-check

# The signer as a bootable disk, in .build/image. `SIGNER=FILE` takes a signer that is already built.
image: $(if $(SIGNER),,dist)
	@scripts/install image
	scripts/image/build "$(SIGNER)"

# Builds the image a second time and compares, then boots it in QEMU by UEFI and by BIOS.
image-check: image tools $(if $(COLDPAIR_BIN),,build)
	@scripts/install emulator
	scripts/image/build "$(SIGNER)" .build/image-again
	cmp .build/image/coldpair-sign.img .build/image-again/coldpair-sign.img
	COLDPAIR_BIN=$(or $(COLDPAIR_BIN),.build/release) PYTHONPATH=scripts:Tests/Devnet:Tests/EndToEnd PATH="$$PATH:/usr/sbin" \
		$(TOOLS)/python -m image_check .build/image

# `make bench ONLY="batch unlock"` runs some of the measures. It times installed copies, since a program starts a quarter
# more slowly from the file that the linker has just written.
bench: standalone tools
	install -D -t .build/bench $(STANDALONE)/coldpair-sign $(STANDALONE)/coldpair-watch
	COLDPAIR_BIN=.build/bench PYTHONPATH=Tests/Devnet:Tests/EndToEnd $(TOOLS)/python scripts/bench $(ONLY)

# The main scenarios against a development node on loopback: `make node-check RPC=URL KEY=FILE`.
node-check: build tools
	COLDPAIR_BIN=.build/release PYTHONPATH=scripts:Tests/Devnet:Tests/EndToEnd $(TOOLS)/python -m node_check "$$RPC" "$$KEY"

# Each parser under libFuzzer and AddressSanitizer. A second --sanitize would turn off libFuzzer's coverage.
fuzz: SECONDS ?= 600
fuzz: libraries tools
	COLDPAIR_FUZZ=build swift build -c release --scratch-path .build/fuzz --product fuzzer \
		--sanitize fuzzer -Xswiftc -sanitize=fuzzer,address -Xswiftc -enable-testing
	PYTHONPATH=Tests/EndToEnd $(TOOLS)/python scripts/fuzz/campaign.py .build/fuzz/release/fuzzer .build/fuzz/work $(SECONDS) $(TARGETS)

# The modules build one after another, which leaves a core free for the linters and their installation.
test: libraries
	$(MAKE) --no-print-directory --jobs=2 SIDE_BY_SIDE=yes lint unit-tests
	$(MAKE) --no-print-directory end-to-end-tests

# For each edit: the linters, and the unit tests in a debug build.
check: CONFIGURATION = debug
check: lint unit-tests

lint: tools
	swift format lint --strict --parallel --recursive Package.swift Sources Tests
	$(TOOLS)/ruff check .
	$(TOOLS)/ruff format --check .
	$(TOOLS)/mypy
	$(TOOLS)/python scripts/lint_imports.py
	scripts/lint-web

# Package.swift turns warnings into errors. This builds the programs too.
unit-tests: libraries
	swift test -c $(CONFIGURATION) --disable-xctest

# Tests wait for clocks and browsers, so it takes two workers to keep a core busy.
end-to-end-tests: libraries tools
	test -x .build/$(CONFIGURATION)/coldpair-sign || swift build -c $(CONFIGURATION)
	COLDPAIR_BIN=.build/$(CONFIGURATION) $(TOOLS)/pytest Tests -n $$((2 * $$(nproc))) --dist worksteal -q -rsfE

# Lists the commands, options and codes that are missing from the saved record of the end-to-end tests.
coverage: tools
	COLDPAIR_BIN=$${COLDPAIR_BIN:-.build/$(CONFIGURATION)} PYTHONPATH=Tests/EndToEnd $(TOOLS)/python -m harness.coverage .build/record.jsonl

libraries:
	@scripts/install libraries

tools:
	@scripts/install tools
