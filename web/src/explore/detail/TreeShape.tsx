import { count } from "@leafsign/lab";
import type { Level, ParameterSet } from "@leafsign/lib";

interface Tier {
  layer: Level;
  repeats: number;
}

const mostTiers = 4;

/** In a deep hypertree, equal layers are drawn once. */
function tiersOf(layers: Level[]): Tier[] {
  const tiers: Tier[] = [];
  for (const layer of layers) {
    const last = tiers.at(-1);
    const alike = JSON.stringify(last?.layer) === JSON.stringify(layer);
    if (last && alike && layers.length > mostTiers) last.repeats++;
    else tiers.push({ layer, repeats: 1 });
  }
  return tiers;
}

/** The path from a leaf to the root, with the siblings that a signature carries. */
function Tree({ stacked }: { stacked: boolean }) {
  return (
    <svg viewBox="0 0 96 56" aria-hidden="true">
      {stacked && <path className="ghost" d="M54 2 94 48H14z" />}
      <path className="crown" d="M48 6 88 52H8z" />
      <path className="root-path" d="M48 6 38 22l8 15-6 15" />
      <path className="branch" d="M48 6l10 16M38 22l-9 15M46 37l6 15" />
      {[
        [58, 22],
        [29, 37],
        [52, 52],
      ].map(([x, y]) => (
        <circle key={y} cx={x} cy={y} r={2.5} />
      ))}
    </svg>
  );
}

export function TreeShape({ set: { levels: layers, fewTime, family } }: { set: ParameterSet }) {
  return (
    <ol className="trees">
      {tiersOf(layers).map(({ layer: { h, chains, w, n }, repeats }, i) => (
        <li key={i}>
          <Tree stacked={repeats > 1} />
          <p>
            <strong>
              {repeats > 1
                ? `${repeats} layers`
                : layers.length > 1
                  ? `Layer ${i + 1}`
                  : "One tree"}{" "}
              of height {h}
            </strong>
            {count.show(2 ** h)} leaves, each a one-time key of {chains} chains, {2 ** w} values
            long. A value has {n} bytes.
          </p>
        </li>
      ))}
      {fewTime && (
        <li>
          <svg viewBox="0 0 96 56" aria-hidden="true">
            <path className="crown" d="M18 16 32 44H4zM48 16 62 44H34zM78 16 92 44H64z" />
          </svg>
          <p>
            <strong>
              {family === "SPHINCS-256" ? "A HORST tree" : `${fewTime.opened} FORS trees`} of height{" "}
              {fewTime.height}
            </strong>
            Under each leaf. A signature opens {fewTime.opened} secrets.
          </p>
        </li>
      )}
    </ol>
  );
}
