import type { Needs, Option } from "@leafsign/lab";
import { type Measure, showMeasure } from "../state/measures";

interface Props {
  measure: Measure;
  option: Option;
  needs: Needs;
  best?: boolean;
}

export function FigureCell({ measure, option, needs, best }: Props) {
  const value = measure.of(option, needs);
  const broken = measure.limit !== undefined && option.broken.includes(measure.limit);
  return (
    <td className="figure" data-broken={broken} data-best={best} data-unknown={Number.isNaN(value)}>
      {broken && (
        <span role="img" aria-label="Not within the limit:">
          ▲{" "}
        </span>
      )}
      {showMeasure(measure, value)}
    </td>
  );
}
