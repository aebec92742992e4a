import type { KeyState } from "../../lib/sign/key-info.js";

export function counted(count: bigint | number, noun: string): string {
  return `${count} ${noun}${BigInt(count) === 1n ? "" : "s"}`;
}

export function duration(seconds: number): string {
  const units = [
    [86_400, "day"],
    [3600, "hour"],
    [60, "minute"],
  ] as const;
  const [size, unit] = units.find(([length]) => seconds >= 2 * length) ?? [1, "second"];
  const style = { style: "unit", unit, unitDisplay: "long", useGrouping: false } as const;
  return Math.max(1, Math.round(seconds / size)).toLocaleString("en-US", style);
}

export function leftIn({ next, end, remaining }: KeyState): string {
  const left = `${counted(remaining, "signature")} left`;
  if (remaining === 0n) return left;
  return `${left} (${remaining === 1n ? `number ${next}` : `numbers ${next} to ${end - 1n}`})`;
}

/** Counts are strings, because they can exceed 2^53. */
export function stateJson(state: KeyState | undefined): object {
  if (!state) return {};
  const { next, end, remaining } = state;
  return { next: next.toString(), end: end.toString(), remaining: remaining.toString() };
}
