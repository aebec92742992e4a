# What the build takes from the table of boards: see docs/boards.md.

BOARD_TABLE := firmware/boards/boards.json
from_boards = $(shell node -p 'const boards = require("./$(BOARD_TABLE)"); $(1)')

BOARDS := $(call from_boards,Object.keys(boards).join(" "))
BOARD_LIST := build/generated/boards/list.h
board_source = build/generated/boards/$(1).c
board_script = build/generated/boards/$(1).ld

$(BOARD_LIST) $(foreach board,$(BOARDS),$(call board_source,$(board)) $(call board_script,$(board))): \
		$(BOARD_TABLE) firmware/boards/generate.js | needs-node
	$(quietly)node firmware/boards/generate.js $(@F) > $@
