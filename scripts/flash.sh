#!/usr/bin/env bash
# Writes an image to a board with whichever tool is installed. Each is told to erase only the
# sectors that the image covers, so a key on the device stays.
set -euo pipefail

board=${1:-}
image=${2:-}
table=${0%/*}/../firmware/boards/boards.json

has() { command -v "$1" > /dev/null; }
fail() { echo "$*" >&2; exit 1; }
run() { echo "$*"; "$@"; }

# Prints a JavaScript expression of boards and board, or nothing if it has no value.
look_up() {
    node -p "const boards = JSON.parse(fs.readFileSync(0)), board = boards[process.argv[1]]; $1 ?? ''" \
        -- "$board" < "$table"
}

address=$(look_up 'board?.flashAddress')
if [ -z "$address" ] || [ -z "$image" ]; then
    names=$(look_up 'Object.keys(boards).sort().join(" ")')
    fail "${board:+There is no board $board. }Run make flash BOARD=NAME, with one of: $names"
fi

# A board without a debug probe is written through its chip's USB bootloader.
dfu_device=$(look_up 'board.dfu?.device')
if [ -n "$dfu_device" ] && has dfu-util; then
    if [[ "$(dfu-util --list 2> /dev/null)" == *"$dfu_device"* ]]; then
        run dfu-util --device "$dfu_device" --alt 0 --dfuse-address "$address:leave" --download "$image"
        exit
    fi
    dfu_steps=$(look_up 'board.dfu.steps')
    has st-flash || has openocd || fail "The board is not in DFU mode: $dfu_steps. Then try again."
    echo "The board is not in DFU mode ($dfu_steps), so this tries an ST-LINK." >&2
fi

if has st-flash; then
    run st-flash --reset write "$image" "$address"
elif has openocd; then
    run openocd -f interface/stlink.cfg -f target/stm32f4x.cfg \
        -c "program $image verify reset exit $address"
elif [ -n "$dfu_device" ]; then
    fail "Install dfu-util, or st-flash (Debian: stlink-tools) or openocd to use an ST-LINK."
else
    fail "Install st-flash (Debian: stlink-tools) or openocd. $image belongs at $address."
fi
