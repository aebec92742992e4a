import type { Quantity } from "@leafsign/lab";

/** A whole as one bar, and its parts listed under it. */
export function Breakdown({ parts, unit }: { parts: [string, number][]; unit: Quantity }) {
  const total = parts.reduce((sum, [, value]) => sum + value, 0);
  return (
    <div className="breakdown">
      <div aria-hidden="true">
        {parts.map(([name, value]) => (
          <span key={name} style={{ flexGrow: value / total }} />
        ))}
      </div>
      <dl>
        {[...parts, ["Total", total] as const].map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{unit.show(value)}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
