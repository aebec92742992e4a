import { bytes, duration } from "@leafsign/lab";
import { formatShortCount } from "../../ui/format";
import { Headings, ScrollingTable } from "../../ui/ScrollingTable";
import { SourceBadge } from "../../ui/SourceBadge";
import type { Reference } from "./reference-points";

export function References({ references }: { references: Reference[] }) {
  return (
    <details>
      <summary>Where RSA, ECDSA and ML-DSA come from</summary>
      <ScrollingTable label="Reference points">
        <thead>
          <tr>
            <Headings names={["Scheme"]} />
            <Headings names={["Signature", "Cycles to verify", "At your clock"]} figures />
            <Headings names={["Source"]} />
          </tr>
        </thead>
        <tbody>
          {references.map(({ algorithm, figures, verifyCycles, citation, chip }) => (
            <tr key={algorithm}>
              <th scope="row">{algorithm}</th>
              <td className="figure">{bytes.show(figures.size ?? NaN)}</td>
              <td className="figure">{formatShortCount(verifyCycles)}</td>
              <td className="figure">{duration.show(figures.check ?? NaN)}</td>
              <td className="origin">
                <SourceBadge source="published" /> {chip}: {citation}
              </td>
            </tr>
          ))}
        </tbody>
      </ScrollingTable>
      <p className="hint">
        Their cycles are scaled to your clock, and their boot time adds our predicted SHA-256 of the
        image. RAM is their stack. RSA and ECDSA do not resist a quantum computer.
      </p>
    </details>
  );
}
