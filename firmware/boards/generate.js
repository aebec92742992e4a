// Prints one of the files that the build makes from boards.json: BOARD.c, BOARD.ld or list.h.
import { readFileSync } from "node:fs";

/** @typedef {typeof import("./boards.json")} Table */
/** @typedef {Table[keyof Table]} Board */

/** @type {Record<string, Board>} */
const boards = JSON.parse(readFileSync(new URL("boards.json", import.meta.url), "utf8"));

/** @type {(name: string, board: Board) => string} */
const source = (name, { chip, hseMhz, hseBypass, usb }) => `#include "chips/stm32f4/board.h"

const board_table board = {
    .name = "${name}",
    .chip = &${chip.toLowerCase()},
    .hse_mhz = ${hseMhz},
    .hse_bypass = ${hseBypass},
    .usb = USB_${usb.toUpperCase().replaceAll("-", "_")},
};`;

/**
 * The key store takes the last sectors, so flashing an image leaves it alone.
 * @param {Board} board
 */
const linkerScript = ({ flashAddress, flashKb, keyStoreKb }) => `MEMORY
{
    rom (rx) : ORIGIN = ${flashAddress}, LENGTH = ${flashKb - keyStoreKb}K
    keys (r) : ORIGIN = ${flashAddress} + ${flashKb - keyStoreKb}K, LENGTH = ${keyStoreKb}K
}

INCLUDE chips/stm32f4/layout.ld`;

/** The rows are the emulator's `emu_board_type`. */
function list() {
  const rows = Object.entries(boards).map(
    ([name, { chip, hseMhz, hseBypass, usb }]) =>
      `{"${name}", &${chip.toLowerCase()}, .hse_hz = ${hseMhz} * MHZ, ` +
      `.hse_is_a_clock = ${hseBypass}, .vbus_reaches_pa9 = ${usb === "vbus-on-pa9"}}`,
  );
  return `#define BOARD_NAMES "${Object.keys(boards).join(", ")}"
#define BOARD_ROWS ${rows.join(", \\\n    ")}`;
}

/** @type {Record<string, string>} */
const files = { "list.h": list() };
for (const [name, board] of Object.entries(boards)) {
  files[`${name}.c`] = source(name, board);
  files[`${name}.ld`] = linkerScript(board);
}

const text = files[process.argv[2] ?? ""];
if (text === undefined) throw new Error(`Name one of ${Object.keys(files).join(", ")}`);
console.log(`/* Generated from firmware/boards/boards.json. */\n${text}`);
