# Each C file is analysed for the target that it is written for.

# Versions differ in what they accept. Debian 12 and 13 both have this one.
CLANG_FORMAT ?= $(if $(shell command -v clang-format-19),clang-format-19,clang-format)
CLANG_TIDY ?= $(if $(shell command -v clang-tidy-19),clang-tidy-19,clang-tidy)

C_FILES := $(shell find core wasm/exports firmware fpga bench-data tests -name '*.[ch]') \
	$(wildcard fpga/*/*.cpp tests/fpga/*.cpp)
SHELL_FILES := $(shell find scripts firmware fpga bench-data tests -name '*.sh') .ci/run

tidy_runs = $(addprefix lint-tidy/,$(1))
TIDY_ARM := $(call tidy_runs,$(CHIP_SOURCES) $(BOOT_SOURCES) \
	$(wildcard firmware/size/*.c firmware/boards/*.c core/arch/thumb2/*.c tests/firmware/images/*.c))
TIDY_WASM := $(call tidy_runs,$(WASM_EXPORT_SOURCES) $(wildcard core/arch/wasm/*.c) tests/core/kernel_check.c)
TIDY_HOST := $(filter-out $(TIDY_ARM) $(TIDY_WASM),$(call tidy_runs,$(CORE_SOURCES) $(PROTOCOL_SOURCES) \
	$(wildcard bench-data/native/*.c tests/*/*.c tests/firmware/host/*.c)))
TIDY_EMULATOR := $(call tidy_runs,$(EMULATOR_SOURCES))
TIDY_RUNS := $(TIDY_HOST) $(TIDY_ARM) $(TIDY_WASM) $(TIDY_EMULATOR)

NEWLIB_INCLUDE = $(dir $(shell echo | $(ARM_PREFIX)gcc -include newlib.h -xc -M - | grep -o '\S*/newlib\.h'))

LINTS := $(addprefix lint-,c-format js types python shell tidy)
.PHONY: lint format $(LINTS) $(TIDY_RUNS)
lint: $(LINTS)

lint-c-format: | setup
	@echo clang-format && $(CLANG_FORMAT) --dry-run -Werror $(C_FILES)

lint-tidy: $(TIDY_RUNS)
	@echo "clang-tidy passed $(words $^) files"

$(TIDY_HOST): TIDY_FLAGS = $(TEST_CPPFLAGS) $(USB_TEST_CPPFLAGS)
$(TIDY_ARM): TIDY_FLAGS = --target=arm-none-eabi $(ARM_FLAGS) $(ARM_CPPFLAGS) -isystem $(NEWLIB_INCLUDE)
$(TIDY_WASM): TIDY_FLAGS = $(WASM_CFLAGS) --target=wasm32-unknown-emscripten \
	--sysroot=$(shell em-config CACHE)/sysroot
$(TIDY_EMULATOR): TIDY_FLAGS = $(EMULATOR_CFLAGS)

# Even when told to be quiet, clang-tidy counts the warnings that it suppressed if carets are on.
$(TIDY_RUNS): lint-tidy/%: | $(OPENCM3_LIB) build/generated/build_info.h
	@$(CLANG_TIDY) --quiet $* -- -fno-caret-diagnostics $(TIDY_FLAGS)

lint-js: $(PACKAGE)
	npx eslint --max-warnings 0 .
	npx prettier --check --log-level warn .

# Building the package checks wasm/src.
lint-types: $(PACKAGE)
	npx tsc -p web --noEmit
	npx tsc -p tsconfig.scripts.json
	npx tsc -p bench-data/peers

lint-python: $(VENV)
	build/venv/bin/ruff check --no-cache --quiet tests
	build/venv/bin/ruff format --no-cache --check --quiet tests

lint-shell: | setup
	shellcheck $(SHELL_FILES)

format: $(VENV) node_modules/.package-lock.json
	@$(CLANG_FORMAT) -i $(C_FILES)
	@npx prettier --write --log-level warn .
	@build/venv/bin/ruff format --no-cache --quiet tests
