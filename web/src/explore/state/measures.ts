// What can be an axis, a column, or a row of the pinned sets.
import {
  type Limit,
  type Needs,
  type Option,
  type Quantity,
  bytes,
  count,
  duration,
  limitFields,
} from "@leafsign/lab";

export interface Measure {
  label: string;
  unit: Quantity;
  /** `NaN` if it is not known. */
  of: (option: Option, needs: Needs) => number;
  limit?: Limit;
  /** For the one measure of which more is better. */
  more?: true;
}

function limited(limit: Limit): Measure {
  const { label, unit } = limitFields[limit];
  return { label, unit, limit, of: (option) => option[limit] };
}

const table = {
  size: limited("size"),
  boot: limited("boot"),
  check: { label: "Signature check", unit: duration, of: (option) => option.checkSignature },
  ram: limited("ram"),
  flash: limited("flash"),
  keygen: limited("keygen"),
  sign: limited("sign"),
  key: { label: "Public key", unit: bytes, of: ({ candidate }) => candidate.publicKeyBytes },
  capacity: {
    label: "Signatures",
    unit: count,
    more: true,
    of: ({ candidate }, { level }) => candidate.capacity[level],
  },
} satisfies Record<string, Measure>;

export type MeasureName = keyof typeof table;
export const measures: Record<MeasureName, Measure> = table;
export const measureNames = Object.keys(table) as MeasureName[];

export function showMeasure({ unit }: Measure, value: number | undefined): string {
  return value === undefined || Number.isNaN(value) ? "unknown" : unit.show(value);
}
