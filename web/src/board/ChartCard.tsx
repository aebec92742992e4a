import { useMemo, useState } from "react";
import { BarChart } from "../chart/BarChart";
import { groupsOf, publishedBeside } from "../results/bars";
import { loadPublished } from "../results/library";
import { type MetricName, metricOptions, metrics } from "../results/metrics";
import type { Row } from "../results/row";
import { Card } from "../ui/Card";
import { FailureNotice } from "../ui/FailureNotice";
import { Segments } from "../ui/Segments";
import { useLoaded } from "../ui/useLoaded";
import { usePage } from "../ui/usePage";

const groupsPerPage = 10;

export function ChartCard({ rows }: { rows: Row[] }) {
  const [chosen, setChosen] = useState<MetricName>();
  // A browser cannot count cycles.
  const name = chosen ?? (rows.at(-1)?.nanoseconds ? "time" : "cycles");
  const metric = metrics[name];
  const { value: works, failure } = useLoaded(loadPublished);
  const groups = useMemo(
    () => groupsOf([...rows, ...publishedBeside(rows, works ?? [], metric)], metric),
    [rows, works, metric],
  );
  // The first page has the newest, so that a long run stays in sight.
  const { page, pager } = usePage([...groups].reverse(), groupsPerPage, "Pages of the chart", name);
  return (
    <Card
      title="Chart"
      aside={<Segments label="Figure" value={name} options={metricOptions} onChange={setChosen} />}
    >
      {failure && <FailureNotice cause={failure} />}
      {page.length > 0 ? (
        <BarChart groups={[...page].reverse()} metric={metric} />
      ) : (
        <p className="empty">
          {rows.length > 0
            ? `These results have no figure for ${metric.name.toLowerCase()}.`
            : "Each result is charted here as it arrives, beside any published figure."}
        </p>
      )}
      {pager}
    </Card>
  );
}
