// SLH-DSA's modes, as signing and verifying both take them.
import { type Command, InvalidArgumentError, Option } from "commander";
import { fromHex } from "../../lib/util/bytes.js";
import type { Mode } from "../../lib/binding/module.js";

export interface ModeFlags {
  context?: string;
  contextHex?: Uint8Array;
  preHash?: string;
  internal?: boolean;
}

function hexBytes(text: string): Uint8Array {
  const bytes = fromHex(text);
  if (!bytes) throw new InvalidArgumentError("It must be pairs of hex digits.");
  return bytes;
}

export function addModeOptions(command: Command): Command {
  return command
    .option("--context <text>", "SLH-DSA: the context, as UTF-8")
    .addOption(
      new Option("--context-hex <hex>", "the same in hex").argParser(hexBytes).conflicts("context"),
    )
    .option("--pre-hash <name>", "SLH-DSA: the pre-hash, such as SHA2-256 or SHAKE-128")
    .option("--internal", "SLH-DSA: the internal mode, which signs the file as it is");
}

export function modeOf({ context, contextHex, preHash, internal }: ModeFlags): Mode {
  const bytes = context === undefined ? contextHex : new TextEncoder().encode(context);
  return { context: bytes, preHash, internal };
}
