// What the plot shows, in the units of its axes.

export interface Point {
  x: number;
  y: number;
  name: string;
  research?: boolean;
}

export interface Axis {
  title: string;
  show: (value: number) => string;
  /** Whether its round values are powers of two. */
  binary: boolean;
  limit: number | undefined;
}

export interface Scene {
  x: Axis;
  y: Axis;
  outside: Point[];
  fitting: Point[];
  front: Point[];
  references: Point[];
  pinned: Point[];
  selected: Point[];
}

/** Zero has no place on a logarithmic axis, and an unknown figure (NaN) has none at all. */
export const canBeDrawn = ({ x, y }: Point): boolean => x > 0 && y > 0;

/** The sets, those drawn on top first. */
export function setsOf({ selected, pinned, front, fitting, outside }: Scene): Point[] {
  return [...selected, ...pinned, ...front, ...fitting, ...outside];
}

export const labelOf = ({ name, research }: Point): string =>
  research ? `${name} (research)` : name;
