import { duration, frequency } from "@leafsign/lab";
import { plural } from "../../ui/format";
import { SourceBadge } from "../../ui/SourceBadge";
import { useEngineJob } from "../../engine/useEngineJob";
import type { Target } from "../connection/target";
import type { Subject } from "../../engine/plan.job";

const defaultClockHz = 24e6;

const twoDigits = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 2 });
const roughly = (seconds: number): string => duration.show(Math.max(1, seconds), twoDigits);

/** Shows nothing, not even an error, while a name is half typed. */
export function Estimate({ subject, target }: { subject: Subject; target: Target | undefined }) {
  const { result } = useEngineJob("plan", subject, { typed: "requests" in subject });
  if (!result) return <p className="hint estimate" />;
  const clockHz = target?.board?.info.clockHz ?? defaultClockHz;
  const inBrowser = target && !target.board;
  const seconds = inBrowser ? result.browserSeconds : result.boardCycles / clockHz;
  return (
    <p className="hint estimate">
      {plural(result.requests.length, "benchmark")}: about {roughly(seconds)}{" "}
      {inBrowser ? "in a browser" : `on a chip at ${frequency.show(clockHz)}`}{" "}
      <SourceBadge source="predicted" />
    </p>
  );
}
