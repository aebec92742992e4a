import { bytes, duration } from "@leafsign/lab";
import { formatShortCount } from "../ui/format";
import type { Row } from "./row";

export interface Metric {
  name: string;
  axis: string;
  of(row: Row): number | undefined;
  show(value: number): string;
}

/** Cycles give a time only at the clock that they were counted at. */
export function secondsOf({ nanoseconds, perSecond, cycles, platform }: Row): number | undefined {
  if (nanoseconds) return nanoseconds.mean / 1e9;
  if (perSecond) return 1 / perSecond;
  return cycles && platform.clockHz ? cycles.mean / platform.clockHz : undefined;
}

export const metrics = {
  cycles: {
    name: "Cycles",
    axis: "Mean cycles",
    of: (row) => row.cycles?.mean,
    show: formatShortCount,
  },
  time: { name: "Time", axis: "Mean time", of: secondsOf, show: (value) => duration.show(value) },
  stack: {
    name: "Stack",
    axis: "Stack, without the workspace",
    of: (row) => row.stackBytes,
    show: (value) => bytes.show(value),
  },
} satisfies Record<string, Metric>;

export type MetricName = keyof typeof metrics;

export const metricOptions = Object.entries(metrics).map(
  ([key, { name }]): [MetricName, string] => [key as MetricName, name],
);
