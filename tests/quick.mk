# `make check`, the inner loop: the cached linters, the C unit tests and these Vitest files. They
# touch every area, and leave out sweeps, vectors, installs and the browser.

QUICK_TESTS := $(patsubst %,tests/%.test.js, \
	bench-data/generated bench-data/published bench-data/recorded \
	docs/commands docs/links \
	firmware/board-command firmware/protocol firmware/protocol-surface firmware/bootloader/story \
	firmware/bootloader/refusals firmware/emulator/flash \
	firmware/emulator/boards firmware/emulator/timing \
	peers/noble scripts/fetch-crate \
	wasm/schemes wasm/dashboard-server wasm/boot/images wasm/formats/commands wasm/signing/copies \
	wasm/cli wasm/names wasm/verify wasm/boot/fixtures wasm/boot/refusals \
	wasm/explore/choosing wasm/explore/needs wasm/explore/policy wasm/explore/security \
	wasm/formats/containers wasm/formats/diagnoses wasm/formats/inspect wasm/formats/keys \
	wasm/limits/parameters wasm/signing/file-store wasm/signing/indexed-db wasm/signing/key-file \
	wasm/signing/messages wasm/signing/refusals wasm/signing/stored \
	wasm/surface/command-line)

.PHONY: check quick-checks

# Vitest would pass over a name that matches no file, so make looks for each one.
check: current-wasm $(QUICK_TESTS)
	@$(MAKE) quick-checks
	@npx vitest run $(QUICK_TESTS)

# This cache misses a type that changed in another file, so `make lint` does without it.
quick-checks: ESLINT_FLAGS := --cache --cache-strategy content --cache-location build/lint/eslint
quick-checks: $(UNIT_RUNS) build/test/driver build/test/firmware firmware boot build/emulator lint
