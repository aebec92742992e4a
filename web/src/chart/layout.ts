import type { Bar, BarGroup } from "../results/bars";

export interface PlacedBar extends Bar {
  /** Of the bar's middle, in pixels from the top. */
  y: number;
  /** Only a group's first bar has one. */
  heading: string | undefined;
}

export const barThickness = 12;
const headingPixels = 28;
const barPixels = 34;

/** Each bar has its origin above it, where a phone has room, and each group its name above that. */
export function layOut(groups: BarGroup[]): { bars: PlacedBar[]; height: number } {
  let height = 0;
  const bars = groups.flatMap(({ label, bars }) =>
    bars.map((bar, i) => {
      height += barPixels + (i === 0 ? headingPixels : 0);
      return { ...bar, y: height - barThickness, heading: i === 0 ? label : undefined };
    }),
  );
  return { bars, height };
}
