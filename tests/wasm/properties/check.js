// Every run tries the same inputs. LEAFSIGN_PROPERTY_SEED picks others, and LEAFSIGN_PROPERTY_SCALE
// multiplies their number.
import fc from "fast-check";
import { LeafsignError } from "../../../dist/esm/lib/util/errors.js";

const seed = Number(process.env.LEAFSIGN_PROPERTY_SEED ?? 1);
const scale = Number(process.env.LEAFSIGN_PROPERTY_SCALE ?? 1);

/** Gives the inputs, `runs` times, to the last argument, which throws or rejects to fail. */
export function forAll(runs, ...rest) {
  const check = rest.pop();
  const property = fc.asyncProperty(...rest, async (...inputs) => void (await check(...inputs)));
  return fc.assert(property, { seed, numRuns: Math.ceil(runs * scale) });
}

/** The result, or `undefined` after a LeafsignError with one of these codes. Any other is thrown. */
export async function unlessRefused(codes, read) {
  try {
    return await read();
  } catch (error) {
    if (error instanceof LeafsignError && codes.includes(error.code)) return undefined;
    throw error;
  }
}

export const same = (a, b) => Buffer.compare(a, b) === 0;
