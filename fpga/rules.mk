# The LMS verifier in Verilog: see docs/fpga.md.

FPGA_RTL := $(sort $(wildcard fpga/rtl/*.v))
FPGA_EXAMPLE := $(sort $(wildcard fpga/example/*.v))
FPGA_ONE_SET := LEVELS=1 N=32 H=20 W=4

.PHONY: fpga fpga-example
fpga: build/fpga/simulate build/fpga/report.json

build/fpga/report.json: build/fpga/simulate build/fpga/xcu-whole.json build/fpga/xcu-one-set.json \
		build/fpga/routed/report.json $(wildcard fpga/scripts/*.js)
	$(announce)node fpga/scripts/report.js > $@

# ---- Simulation ----

VERILATOR := verilator -Wall --default-language 1364-2005
VERILATOR_INCLUDE = $(shell verilator --getenv VERILATOR_ROOT)/include
VERILATED_FLAGS = -std=c++17 -isystem $(VERILATOR_INCLUDE) -isystem $(VERILATOR_INCLUDE)/vltstd
CXX_WARNINGS := $(filter-out %-prototypes,$(WARNINGS))

# Every model shares these, which are slow to optimise and seldom run.
VERILATED_RUNTIME := build/fpga/runtime.o
$(VERILATED_RUNTIME): | needs-verilator
	$(quietly)printf '#include "%s.cpp"\n' verilated verilated_threads | \
		$(CXX) $(VERILATED_FLAGS) -xc++ -c - -o $@

# build/fpga/models/NAME/model.o comes from its Verilog, and the options in MODEL.
build/fpga/models/%/model.o: $(FPGA_RTL) fpga/rules.mk | needs-verilator
	@rm -rf $(@D)
	$(quietly)$(VERILATOR) --cc -O3 --x-initial unique --Mdir $(@D) $(MODEL) $(filter %.v,$^)
	@cat $(@D)/*.cpp | $(CXX) $(VERILATED_FLAGS) -O1 -I$(@D) -xc++ -c - -o $@

link_model = $(announce)$(CXX) $(VERILATED_FLAGS) -isystem $(dir $(filter %/model.o,$^)) -O1 \
	$(CXX_WARNINGS) $(filter %.cpp %.o,$^) -pthread -o $@

SIMULATOR := $(wildcard fpga/simulator/*) $(VERILATED_RUNTIME)

build/fpga/models/whole/model.o: MODEL := --top-module lms_verifier
build/fpga/simulate: build/fpga/models/whole/model.o $(SIMULATOR)
	$(link_model)

# ---- Size, on the paper's family of chips ----

build/fpga/xcu-one-set.json: CUT_DOWN := \
	chparam $(foreach setting,$(FPGA_ONE_SET),-set $(subst =, ,$(setting))) lms_verifier;

build/fpga/xcu-%.json: $(FPGA_RTL) fpga/rules.mk | needs-yosys
	$(announce)yosys -q -l $(@:.json=.log) -p 'read_verilog $(FPGA_RTL); $(CUT_DOWN)' \
		-p 'synth_xilinx -family xcu -flatten -top lms_verifier; write_json $@'

# ---- The example ----

# Places and routes it in the folder $(1), with the key.hex there. It fails below 12 MHz.
define route_example
@yosys -q -l $(1)/yosys.log -p 'read_verilog -defer $(FPGA_RTL) $(FPGA_EXAMPLE)' \
	-p 'chparam -set KEY_FILE "$(1)/key.hex" icebreaker' \
	-p 'synth_ice40 -top icebreaker -json $(1)/netlist.json'
@nextpnr-ice40 --quiet --log $(1)/nextpnr.log --up5k --package sg48 --seed 1 \
	--pcf fpga/example/icebreaker.pcf --json $(1)/netlist.json --asc $(1)/icebreaker.asc \
	--report $(1)/report.json
endef

build/fpga/routed/report.json: $(FPGA_RTL) $(FPGA_EXAMPLE) fpga/example/icebreaker.pcf \
		fpga/example/placeholder.hex fpga/rules.mk | needs-yosys needs-nextpnr
	$(announce)cp fpga/example/placeholder.hex $(@D)/key.hex
	$(call route_example,$(@D))

# The old bitstream goes first, so that a failure cannot leave one with another key.
fpga-example: | needs-yosys needs-nextpnr
	@rm -rf build/fpga/example && mkdir -p build/fpga/example
	@[ -n "$(KEY)" ] || { echo "Name the raw public key: make fpga-example KEY=FILE" >&2; exit 2; }
	@node fpga/example/key-rom.js "$(KEY)" > build/fpga/example/key.hex
	$(call route_example,build/fpga/example)
	@icepack build/fpga/example/icebreaker.asc build/fpga/example/icebreaker.bin
	@echo "Built build/fpga/example/icebreaker.bin"
