# Node for Windows, which `make test-all` runs under Wine.

WINDOWS_NODE ?= build/windows-node/node.exe

build/windows-node/node.exe:
	@scripts/fetch-windows-node.sh $(@D)

test-all: export WINDOWS_NODE := $(abspath $(WINDOWS_NODE))
test-all-builds: $(WINDOWS_NODE) | needs-wine
