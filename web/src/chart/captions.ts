import type { Plugin } from "chart.js";
import type { Metric } from "../results/metrics";
import type { PlacedBar } from "./layout";
import type { Theme } from "./theme";

/** The width that a value needs after the longest bar. */
export const valueRoom = 116;

const gap = 6;
const originRise = 15;
const headingRise = 33;

/** Writes each bar's names above it, and its value and source after it. */
export function captions(bars: PlacedBar[], metric: Metric, theme: Theme): Plugin<"bar"> {
  return {
    id: "captions",
    afterDatasetsDraw({ ctx, chartArea: { left }, scales: { x, y }, width }) {
      if (!x || !y) return;
      const write = (text: string, font: string, color: string, from: number, middle: number) => {
        ctx.font = `${font} ${theme.font}`;
        ctx.fillStyle = color;
        ctx.fillText(text, from, middle, width - from);
      };
      ctx.save();
      ctx.textBaseline = "middle";
      for (const { heading, origin, source, value, ...bar } of bars) {
        const middle = y.getPixelForValue(bar.y);
        const end = x.getPixelForValue(value) + gap;
        if (heading) write(heading, "600 13px", theme.text, left, middle - headingRise);
        write(origin, "11px", theme.muted, left, middle - originRise);
        write(`${metric.show(value)} ${source}`, "12px", theme.colorOf(source), end, middle);
      }
      ctx.restore();
    },
  };
}
