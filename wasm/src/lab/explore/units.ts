// Amounts as people write them: "4 KiB", "250 ms", "168 MHz", "2^20".
import { LeafsignError } from "../../lib/util/errors.js";

export interface Quantity {
  /** Throws, with examples, unless the text is a positive amount. */
  parse(text: string): number;
  /** Exactly: `parse` gives the same value back. */
  write(value: number): string;
  /** For reading: to three digits, unless `digits` formats the number otherwise. */
  show(value: number, digits?: Intl.NumberFormat): string;
}

type Units = [name: string, size: number][];

const threeDigits = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const grouped = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const amount = /^(?:2\^(\d+)|((?:\d{1,3}(?:,\d{3})+|\d*)(?:\.\d+)?(?:e[+-]?\d+)?))\s*(\D*)$/;

/** 0.07 times 1000 is not quite 70 in binary. */
const tidy = (value: number): number =>
  Number.isInteger(value) ? value : Number(value.toPrecision(15));

/** `shown` is in rising order. `spellings` are only parsed; "" is the unit of a bare number. */
function quantity(examples: string, shown: Units, spellings: Units, whole = false): Quantity {
  const sizes = new Map([...shown, ...spellings].map(([name, size]) => [name.toLowerCase(), size]));
  const inUnit = (value: number, fits: (scaled: number) => boolean): [number, string] => {
    const [name = "", size = 1] =
      [...shown].reverse().find(([, each]) => value >= each && fits(tidy(value / each))) ??
      shown[0] ??
      [];
    return [tidy(value / size), name];
  };
  return {
    parse(text) {
      const [, power, digits = "", unit = ""] = amount.exec(text.trim().toLowerCase()) ?? [];
      const number = power ? 2 ** Number(power) : Number(digits.replaceAll(",", ""));
      const value = tidy(number * (sizes.get(unit) ?? NaN));
      if (value > 0 && value < Infinity) return whole ? Math.ceil(value) : value;
      const fault = number > 0 && !sizes.has(unit) ? "have a known unit" : "be above zero";
      throw new LeafsignError("INVALID_ARGUMENT", `it must ${fault}, such as ${examples}`);
    },
    write: (value) =>
      inUnit(value, (scaled) => Number.isInteger(tidy(scaled * 100)))
        .join(" ")
        .trim(),
    show(value, digits = threeDigits) {
      const [scaled, name] = inUnit(value, () => true);
      return `${digits.format(scaled)} ${name}`.trim();
    },
  };
}

const plainBytes = quantity(
  "2500 B, 4 KiB or 1 MiB",
  [
    ["B", 1],
    ["KiB", 2 ** 10],
    ["MiB", 2 ** 20],
    ["GiB", 2 ** 30],
  ],
  [
    ["", 1],
    ["bytes", 1],
    ["k", 2 ** 10],
    ["m", 2 ** 20],
    ["kB", 1e3],
    ["MB", 1e6],
    ["GB", 1e9],
  ],
  true,
);

export const bytes: Quantity = {
  ...plainBytes,
  show: (value) => (value < 100_000 ? `${grouped.format(value)} B` : plainBytes.show(value)),
};

const day = 86_400;

export const duration = quantity(
  "250 ms, 2 s or 10 min",
  [
    ["µs", 1e-6],
    ["ms", 1e-3],
    ["s", 1],
    ["min", 60],
    ["h", 3600],
    ["days", day],
    ["years", 365 * day],
  ],
  [
    ["us", 1e-6],
    ["d", day],
    ["day", day],
    ["hour", 3600],
    ["hours", 3600],
    ["year", 365 * day],
  ],
);

export const frequency = quantity(
  "24 MHz",
  [
    ["Hz", 1],
    ["kHz", 1e3],
    ["MHz", 1e6],
    ["GHz", 1e9],
  ],
  [],
);

const plainCount = quantity(
  "1000, 5 M or 2^20",
  [["", 1]],
  [
    ["k", 1e3],
    ["M", 1e6],
    ["G", 1e9],
  ],
  true,
);

function asPower(value: number): string | undefined {
  const exponent = Math.round(Math.log2(value));
  return exponent > 15 && 2 ** exponent === value ? `2^${exponent}` : undefined;
}

export const count: Quantity = {
  ...plainCount,
  write: (value) => asPower(value) ?? String(value),
  show: (value) =>
    asPower(value) ?? (value < 1e9 ? grouped.format(value) : `2^${Math.log2(value).toFixed(1)}`),
};
