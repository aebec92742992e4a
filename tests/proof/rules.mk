# CBMC's proofs that the LMS and HSS verifiers are memory-safe, and the controls that must fail.

CBMC_DIR ?= build/cbmc

PROOF_PARTS := $(foreach subject,main sha256,$(addprefix $(subject)-,kernels levels signature)) \
	$(addprefix small-,levels descent signature) memory-source
PROOF_CONTROLS := $(addprefix main-levels-32-,key_header key_length level_count) \
	$(addprefix main-signature-32-,signature_length digest_length) \
	small-levels-32-small_key_length small-signature-32-signature_length memory-source-32-memory_length
PROOFS := $(addprefix proof-,$(PROOF_PARTS:=-32) $(PROOF_PARTS:=-64) $(PROOF_CONTROLS))

.PHONY: proof $(PROOFS)
proof: $(PROOFS)

build/cbmc/cbmc: | goal-needs
	@scripts/fetch-cbmc.sh $(@D)

$(PROOFS): proof-%: | $(CBMC_DIR)/cbmc needs-cc needs-arm
	@CBMC_DIR="$(CBMC_DIR)" ARM_PREFIX="$(ARM_PREFIX)" tests/proof/prove.sh $*

# `make test` has the main parts for 32 bits, and one control. Only on Debian can it count on
# getting CBMC.
ifneq ($(shell grep -s -x ID=debian /etc/os-release),)
checks: $(addprefix proof-,main-levels-32 main-signature-32 memory-source-32 memory-source-32-memory_length)
endif
