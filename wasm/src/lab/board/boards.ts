// The supported boards. The build takes them from firmware/boards/boards.json.
import { boardTable } from "../../generated/boards.js";

export type BoardName = keyof typeof boardTable;

interface BoardSpec {
  title: string;
  flashAddress: string;
  /** Set for a board with no ST-LINK, which is flashed through the chip's USB bootloader. */
  dfu: { device: string; steps: string } | null;
  /** Whether a USB serial adapter is one way to reach it. */
  takesAdapter: boolean;
  /** How to connect it, for people. */
  link: string;
}

export const boards: Record<BoardName, BoardSpec> = boardTable;

/** The first is the default. */
export const boardNames = Object.keys(boards) as [BoardName, ...BoardName[]];

/** The shell command that writes an image to the board. */
export function flashCommand(board: BoardName, file: string): string {
  const { dfu, flashAddress } = boards[board];
  if (!dfu) return `st-flash --reset write ${file} ${flashAddress}`;
  const options = `--device ${dfu.device} --alt 0 --dfuse-address ${flashAddress}:leave`;
  return `# First ${dfu.steps}.\ndfu-util ${options} --download ${file}`;
}
