import { useMemo } from "react";
import type { Metric } from "../results/metrics";
import { type Dataset, type Row, benchmarkOf, operationOf, originOf } from "../results/row";
import { Card } from "../ui/Card";
import { plural } from "../ui/format";
import { Notice } from "../ui/Notice";
import { ResearchBadge } from "../ui/ResearchBadge";
import { Headings, ScrollingTable } from "../ui/ScrollingTable";
import { SourceBadge } from "../ui/SourceBadge";
import { usePage } from "../ui/usePage";
import { Citations } from "./Citations";
import { geometricMean, pairsOf } from "./pairs";

interface Props {
  a: Dataset;
  b: Dataset;
  passes: (row: Row) => boolean;
  metric: Metric;
}

const times = (ratio: number): string =>
  `${Number(ratio.toPrecision(3)).toLocaleString("en-US", { maximumFractionDigits: 9 })}×`;

export function Versus({ a, b, passes, metric }: Props) {
  const pairs = useMemo(
    () => pairsOf(a, b, metric).filter(({ first }) => passes(first)),
    [a, b, metric, passes],
  );
  const { page, pager } = usePage(pairs, 15, "Pages of the pairs", pairs);
  const reach = Math.max(1, ...pairs.map(({ ratio }) => Math.abs(Math.log2(ratio))));
  const mixed = pairs.some(
    ({ first, second }) =>
      first.source !== second.source || first.platform.chip !== second.platform.chip,
  );
  const cell = (name: string, row: Row) => (
    <td className="figure" data-name={name} title={originOf(row)}>
      {metric.show(metric.of(row) ?? NaN)} <SourceBadge source={row.source} />
    </td>
  );
  return (
    <>
      <Card title="B against A" aside={pager}>
        {pairs[0] ? (
          <>
            <div>
              <p className="headline" role="status">
                B takes {times(geometricMean(pairs))} the {metric.name.toLowerCase()} of A
              </p>
              <p className="hint">
                The geometric mean over {plural(pairs.length, "shared benchmark")}. A:{" "}
                {originOf(pairs[0].first)}. B: {originOf(pairs[0].second)}.
              </p>
            </div>
            {mixed && (
              <Notice tone="info">
                These figures differ in their machine or their source, so the ratio is not that of
                the code alone.
              </Notice>
            )}
            <ScrollingTable label="Pairs" stacks>
              <thead>
                <tr>
                  <Headings names={["Algorithm", "Operation"]} />
                  <Headings names={["A", "B", "B ÷ A"]} figures />
                </tr>
              </thead>
              <tbody className="pairs">
                {page.map(({ first, second, ratio }) => (
                  <tr key={benchmarkOf(first)}>
                    <th scope="row">
                      {first.algorithm} {first.research && <ResearchBadge />}
                    </th>
                    <td>{operationOf(first)}</td>
                    {cell("A", first)}
                    {cell("B", second)}
                    <td className="figure">
                      {times(ratio)}
                      <span className="lean" data-less={ratio < 1}>
                        <span style={{ width: `${(50 * Math.abs(Math.log2(ratio))) / reach}%` }} />
                      </span>
                    </td>
                  </tr>
                ))}
              </tbody>
            </ScrollingTable>
          </>
        ) : (
          <p className="empty">
            These two share no benchmark that has a figure for {metric.name.toLowerCase()} and
            passes the filters.
          </p>
        )}
      </Card>
      <Citations datasets={a === b ? [a] : [a, b]} />
    </>
  );
}
