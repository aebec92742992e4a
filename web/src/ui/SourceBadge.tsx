import type { Source } from "@leafsign/lab";

export const sourceMeanings: Record<Source, string> = {
  measured: "on real hardware",
  emulated: "the real firmware, with modelled timing",
  simulated: "our Verilog, on no chip",
  predicted: "by the cost model",
  published: "by others, on their hardware",
};

export function SourceBadge({ source }: { source: Source }) {
  return (
    <span className={`badge ${source}`} title={sourceMeanings[source]}>
      {source}
    </span>
  );
}
