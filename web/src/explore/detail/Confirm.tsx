import { useState } from "react";
import type { Candidate } from "@leafsign/lab/explore/candidate";
import { bytes } from "@leafsign/lab/explore/units";
import { BenchStatus } from "../../board/bench/BenchStatus";
import type { Lab } from "../../board/useLab";
import { type Row, originOf } from "../../results/row";
import { FailureNotice } from "../../ui/FailureNotice";
import { formatCount, formatDifference } from "../../ui/format";
import { SourceBadge } from "../../ui/SourceBadge";
import { Panel } from "./Panel";

export interface BoardAccess {
  lab: Lab;
  /** Sets the Board view up to verify this set. */
  onPlan: (algorithm: string) => void;
  onCalibration: (runId: string) => void;
}

function Confirmation({ candidate, record }: { candidate: Candidate; record: Row }) {
  const { cycles, verifyMemory } = candidate;
  const counted = record.cycles?.mean ?? NaN;
  const ramOf = ({ stackBytes = NaN, workBytes = NaN }: Partial<Row>): string =>
    `${bytes.show(stackBytes + workBytes)} of RAM`;
  return (
    <div className="notice neutral" role="status" aria-label="Confirmation">
      <p>
        <SourceBadge source={record.source} /> {formatCount(counted)} cycles (
        {formatDifference(counted / cycles.verify)}), {ramOf(record)}
      </p>
      <p>
        <SourceBadge source="predicted" /> {formatCount(Math.round(cycles.verify))} cycles
        {verifyMemory && `, ${ramOf(verifyMemory)}`}
      </p>
      <p className="hint">
        The mean of {record.runs} signature checks on {originOf(record)}.
      </p>
    </div>
  );
}

export function Confirm({
  candidate,
  lab,
  onPlan,
  onCalibration,
}: BoardAccess & { candidate: Candidate }) {
  const { algorithm } = candidate;
  const { bench, connection } = lab;
  const [runId, setRunId] = useState<string>();
  const busy = bench.phase === "running" || connection.phase === "connecting";
  const started = bench.phase !== "idle" && bench.task.run.id === runId;
  const record = lab.saved.runs
    .flatMap(({ records }) => records)
    .filter(
      (each) =>
        each.algorithm === algorithm && each.operation === "verify" && each.checked && each.cycles,
    )
    .at(-1);

  function confirm(): void {
    if (!busy) setRunId(lab.start(algorithm, { requests: [{ algorithm, operation: "verify" }] }));
  }

  function calibrate(): void {
    if (busy) return;
    const id = lab.start(`Calibration for ${algorithm}`, { calibrate: [algorithm] });
    setRunId(id);
    onCalibration(id);
  }

  return (
    <Panel title="On a board">
      <p className="hint">
        {lab.hasBoard && lab.target?.board?.info.source !== "measured"
          ? "The emulated board"
          : "Your board"}{" "}
        checks this set&apos;s signatures and counts the cycles. Calibrating reprices all sets of
        its kind.
      </p>
      <div className="actions">
        {lab.hasBoard || connection.phase === "connecting" ? (
          <>
            <button type="button" aria-disabled={busy} onClick={confirm}>
              Confirm on the board
            </button>
            <button type="button" aria-disabled={busy} onClick={calibrate}>
              Calibrate
            </button>
          </>
        ) : (
          <a
            className="button"
            href="#board"
            onClick={() => {
              onPlan(algorithm);
            }}
          >
            Connect a board to confirm
          </a>
        )}
      </div>
      {runId && connection.phase === "disconnected" && connection.cause !== undefined && (
        <FailureNotice cause={connection.cause} />
      )}
      {started && bench.phase !== "finished" && (
        <BenchStatus bench={bench} connected={lab.target !== undefined} />
      )}
      {record && <Confirmation candidate={candidate} record={record} />}
    </Panel>
  );
}
