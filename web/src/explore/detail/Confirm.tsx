import { useState } from "react";
import { type Candidate, bytes } from "@leafsign/lab";
import { BenchStatus } from "../../board/bench/BenchStatus";
import type { Bench } from "../../board/bench/useBench";
import { type Connection, targetOf } from "../../board/connection/useConnection";
import type { Subject } from "../../engine/plan.job";
import { type Row, originOf } from "../../results/row";
import type { Run } from "../../runs/run";
import { FailureNotice } from "../../ui/FailureNotice";
import { formatCount, formatDifference } from "../../ui/format";
import { SourceBadge } from "../../ui/SourceBadge";
import { Panel } from "./Panel";

export interface ConfirmProps {
  candidate: Candidate;
  runs: Run[];
  bench: Bench;
  connection: Connection;
  /** Whether `onStart` can start the emulated board. */
  canEmulate: boolean;
  /** Returns the new run's id. */
  onStart: (name: string, subject: Subject) => string;
  /** Sets the Board view up to verify this set. */
  onPlan: () => void;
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

export function Confirm(props: ConfirmProps) {
  const { candidate, runs, bench, connection, canEmulate, onStart, onPlan, onCalibration } = props;
  const { algorithm } = candidate;
  const target = targetOf(connection);
  const hasBoard = target?.board !== undefined || canEmulate;
  const [runId, setRunId] = useState<string>();
  const busy = bench.phase === "running" || connection.phase === "connecting";
  const started = bench.phase !== "idle" && bench.task.run.id === runId;
  const record = runs
    .flatMap(({ records }) => records)
    .filter(
      (each) =>
        each.algorithm === algorithm && each.operation === "verify" && each.checked && each.cycles,
    )
    .at(-1);

  function confirm(): void {
    if (!busy) setRunId(onStart(algorithm, { requests: [{ algorithm, operation: "verify" }] }));
  }

  function calibrate(): void {
    if (busy) return;
    const id = onStart(`Calibration for ${algorithm}`, { calibrate: [algorithm] });
    setRunId(id);
    onCalibration(id);
  }

  return (
    <Panel title="On a board">
      <p className="hint">
        {hasBoard && target?.board?.info.source !== "measured"
          ? "The emulated board"
          : "Your board"}{" "}
        checks this set&apos;s signatures and counts the cycles. Calibrating renews the predictions
        for all sets of its kind.
      </p>
      <div className="actions">
        {hasBoard || connection.phase === "connecting" ? (
          <>
            <button type="button" aria-disabled={busy} onClick={confirm}>
              Confirm on the board
            </button>
            <button type="button" aria-disabled={busy} onClick={calibrate}>
              Calibrate
            </button>
          </>
        ) : (
          <a className="button" href="#board" onClick={onPlan}>
            Connect a board to confirm
          </a>
        )}
      </div>
      {runId && connection.phase === "disconnected" && connection.cause !== undefined && (
        <FailureNotice cause={connection.cause} />
      )}
      {started && bench.phase !== "finished" && (
        <BenchStatus bench={bench} connected={target !== undefined} />
      )}
      {record && <Confirmation candidate={candidate} record={record} />}
    </Panel>
  );
}
