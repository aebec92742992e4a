import { useState } from "react";
import { Card } from "../ui/Card";
import { FailureNotice } from "../ui/FailureNotice";
import { plural } from "../ui/format";
import { Notice } from "../ui/Notice";
import { SourceBadge } from "../ui/SourceBadge";
import { ImportButton } from "./ImportButton";
import { type Run, dateOf } from "./run";
import type { Runs } from "./useRuns";

/** `busyId` is the run that is still getting results. */
export function RunsCard({ runs, warning, put, remove, busyId }: Runs & { busyId?: string }) {
  const [failure, setFailure] = useState<unknown>();
  const [deleted, setDeleted] = useState<Run>();
  return (
    <Card title="Saved runs" aside={<ImportButton onRun={put} onFailure={setFailure} />}>
      {failure !== undefined && <FailureNotice cause={failure} />}
      {warning && <Notice tone="warning">{warning}</Notice>}
      {deleted && (
        <Notice tone="info">
          Deleted {deleted.name}.{" "}
          <button
            type="button"
            className="link"
            onClick={() => {
              put(deleted);
              setDeleted(undefined);
            }}
          >
            Undo
          </button>
        </Notice>
      )}
      {runs.length === 0 && (
        <p className="hint">
          Runs are kept in this browser. You can also import an export, or a file from{" "}
          <code>leafsign bench --save</code>.
        </p>
      )}
      <ul className="runs">
        {[...runs].reverse().map((run) => (
          <li key={run.id}>
            <label>
              <input
                type="checkbox"
                checked={run.shown}
                disabled={run.id === busyId}
                onChange={({ target }) => {
                  put({ ...run, shown: target.checked });
                }}
              />
              <span>
                {run.name}
                <span className="hint">
                  {plural(run.records.length, "result")}, {dateOf(run)}
                </span>
              </span>
            </label>
            {[...new Set(run.records.map(({ source }) => source))].map((source) => (
              <SourceBadge key={source} source={source} />
            ))}
            <button
              type="button"
              className="icon"
              aria-label={`Delete ${run.name}`}
              disabled={run.id === busyId}
              onClick={() => {
                remove(run);
                setDeleted(run);
              }}
            >
              ×
            </button>
          </li>
        ))}
      </ul>
    </Card>
  );
}
