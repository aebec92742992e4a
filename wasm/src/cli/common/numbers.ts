// Reads the numbers that options are given.
import { InvalidArgumentError } from "commander";

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export function parseCount(text: string): bigint {
  if (!/^\d+$/.test(text) || BigInt(text) === 0n) {
    throw new InvalidArgumentError("It must be a whole number above 0, in plain digits.");
  }
  return BigInt(text);
}

export function parseIndex(text: string): bigint {
  if (/^\d+$/.test(text)) return BigInt(text);
  throw new InvalidArgumentError("It must be a whole number, in plain digits.");
}

export function parseWord(text: string): number {
  if (/^(\d+|0x[\da-f]+)$/i.test(text) && Number(text) < 2 ** 32) return Number(text);
  throw new InvalidArgumentError(
    "It must be one whole number from 0 to 4294967295, in plain digits or after 0x.",
  );
}

/** Requires 0x, because hex digits without it could be read as another, decimal address. */
export function parseAddress(text: string): number {
  if (/^(0|0x[\da-f]+)$/i.test(text)) return parseWord(text);
  throw new InvalidArgumentError("It must be in hex after 0x, such as 0x08020000.");
}
