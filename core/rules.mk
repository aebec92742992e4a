# The core's files. A target can compile all of them: those of other targets come out empty.

CORE_SOURCES := $(sort $(wildcard core/*/*.c core/*/*/*.c))
CORE_ASSEMBLY := $(sort $(wildcard core/arch/*/*.S))
CORE_HEADERS := $(sort $(wildcard core/*/*.h core/*/*/*.h))
CORE_INCLUDES := -Icore -Icore/include

# The core as one pair of files: see docs/c.md.
.PHONY: one-file
one-file: build/one-file/leafsign.c

build/one-file/leafsign.c: $(CORE_SOURCES) $(CORE_HEADERS) $(CORE_ASSEMBLY) \
		$(wildcard core/arch/*/*.inc scripts/one-file/*.js) | needs-node
	$(announce)node scripts/one-file/generate.js $(@D)

.PHONY: lint-core-layers
lint: lint-core-layers
lint-core-layers:
	node scripts/check-core-layers.js
