import type { Quantity } from "@leafsign/lab";

/** A whole as one bar, and its segments listed under it. */
export function Breakdown({ segments, unit }: { segments: [string, number][]; unit: Quantity }) {
  const total = segments.reduce((sum, [, value]) => sum + value, 0);
  return (
    <div className="breakdown">
      <div aria-hidden="true">
        {segments.map(([name, value]) => (
          <span key={name} style={{ flexGrow: value / total }} />
        ))}
      </div>
      <dl>
        {[...segments, ["Total", total] as const].map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{unit.show(value)}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
