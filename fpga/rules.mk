# The LMS verifier in Verilog: see docs/fpga.md.

FPGA_RTL := $(sort $(wildcard fpga/rtl/*.v))

FPGA_TOOLS := $(addprefix fpga-tools-,simulate synthesise route prove)
.PHONY: fpga $(FPGA_TOOLS)

# Two runs of apt-get cannot overlap, so these wait for `setup` in any make that may need it.
$(FPGA_TOOLS): fpga-tools-%: | $(if $(filter-out fpga% build/fpga/%,$(MAKECMDGOALS)),setup)
	@fpga/scripts/install.sh $*

fpga: build/fpga/simulate

# ---- Simulation ----

VERILATOR := verilator -Wall --default-language 1364-2005
VERILATOR_INCLUDE = $(shell verilator --getenv VERILATOR_ROOT)/include
VERILATED_FLAGS = -std=c++17 -isystem $(VERILATOR_INCLUDE) -isystem $(VERILATOR_INCLUDE)/vltstd
CXX_WARNINGS := $(filter-out %-prototypes,$(WARNINGS))

# Every model shares these, which are slow to optimise and seldom run.
VERILATED_RUNTIME := build/fpga/runtime.o
$(VERILATED_RUNTIME): | fpga-tools-simulate
	$(quietly)printf '#include "%s.cpp"\n' verilated verilated_threads | \
		$(CXX) $(VERILATED_FLAGS) -xc++ -c - -o $@

# build/fpga/models/NAME/model.o comes from its Verilog, and the options in MODEL.
build/fpga/models/%/model.o: $(FPGA_RTL) fpga/rules.mk | fpga-tools-simulate
	@rm -rf $(@D)
	$(quietly)$(VERILATOR) --cc -O3 --x-initial unique --Mdir $(@D) $(MODEL) $(filter %.v,$^)
	@cat $(@D)/*.cpp | $(CXX) $(VERILATED_FLAGS) -O1 -I$(@D) -xc++ -c - -o $@

link_model = $(announce)$(CXX) $(VERILATED_FLAGS) -isystem $(dir $(filter %/model.o,$^)) -O1 \
	$(CXX_WARNINGS) $(filter %.cpp %.o,$^) -pthread -o $@

SIMULATOR := $(wildcard fpga/simulator/*) $(VERILATED_RUNTIME)

build/fpga/models/whole/model.o: MODEL := --top-module lms_verifier
build/fpga/simulate: build/fpga/models/whole/model.o $(SIMULATOR)
	$(link_model)
