import { expect } from "vitest";
import { simulate } from "../../fpga/scripts/simulator.js";
import { useNative } from "../support/native.js";

export const slow = Boolean(process.env.LEAFSIGN_SLOW);

export const everySet = [32, 24].flatMap((n) =>
  [5, 10, 15, 20, 25].flatMap((h) => [1, 2, 4, 8].map((w) => ({ n, h, w }))),
);

/** The set that takes the fewest cycles. */
export const quickSet = { n: 24, h: 5, w: 2 };

export const verdicts = (...call) => simulate(...call).map(({ accepted }) => accepted);

export function withWord(bytes, offset, value) {
  const copy = Buffer.from(bytes);
  copy.writeUInt32BE(value, offset);
  return copy;
}

/** Returns a check that the Verilog and the C core both give each case its `valid`. */
export function useBothCores() {
  const native = useNative();

  async function inC(signed) {
    const algorithm = signed.publicKey.length % 8 === 4 ? "hss" : "lms";
    // It refuses a malformed key with a status from 20 to 26, where the Verilog rejects.
    return native.verify({ ...signed, algorithm }).catch((failure) => {
      if (/^status 2[0-6]$/.test(failure.message)) return false;
      throw failure;
    });
  }

  return async (cases, options) => {
    expect(cases).not.toEqual([]);
    const results = simulate(cases, options);
    const wrong = [];
    for (const [i, signed] of cases.entries()) {
      const [verilog, c] = [results[i].accepted, await inC(signed)];
      if (verilog !== signed.valid || c !== signed.valid) wrong.push([signed.name, { verilog, c }]);
    }
    expect(wrong).toEqual([]);
    return results;
  };
}
