// Prints a raw public key as the 16 words of icebreaker.v's ROM.
import { readFileSync } from "node:fs";
import { command } from "../scripts/command.js";

command("key-rom.js KEY", (path) => {
  const key = readFileSync(path);
  // An HSS key has its count of levels first. The ten codes of SHA-256 start at 5.
  const lmsKey = key.subarray(key.length % 8);
  const type = lmsKey.length >= 4 ? lmsKey.readUInt32BE() : 0;
  if (key.length % 4 !== 0 || type < 5 || type > 14 || lmsKey.length !== (type < 10 ? 56 : 48)) {
    throw new Error(`${path} is not a raw LMS or HSS public key over SHA-256`);
  }
  const rom = Buffer.alloc(64);
  key.copy(rom);
  rom.writeUInt32BE(key.length, 60);
  console.log(rom.toString("hex").replace(/.{8}(?!$)/g, "$&\n"));
});
