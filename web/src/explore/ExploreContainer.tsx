import { useState } from "react";
import type { Plan } from "../board/bench/plan";
import { activeRunId } from "../board/bench/useBench";
import { CopyButton } from "../ui/CopyButton";
import { FailureNotice } from "../ui/FailureNotice";
import { Notice } from "../ui/Notice";
import { ViewHeading } from "../ui/ViewHeading";
import { writeAddress } from "./state/address";
import { calibrates, recordsOf } from "./calibration";
import { Confirm, type ConfirmProps } from "./detail/Confirm";
import { Findings } from "./Findings";
import { NeedsCard } from "./needs/NeedsCard";
import { Presets } from "./needs/Presets";
import { useCandidates } from "./useCandidates";
import type { Exploration } from "./state/useExploreState";

interface Props extends Pick<
  ConfirmProps,
  "runs" | "bench" | "connection" | "canEmulate" | "onStart"
> {
  active: boolean;
  exploration: Exploration;
  onPlan: (changes: Partial<Plan>) => void;
}

export function ExploreContainer({ active, exploration, onPlan, ...board }: Props) {
  const { state, complaints, change } = exploration;
  const [opened, setOpened] = useState(active);
  if (active && !opened) setOpened(true);

  const [calibrationId, setCalibrationId] = useState("");
  const activeId = activeRunId(board.bench);
  const calibrations = board.runs.filter((run) => run.id !== activeId && calibrates(run));
  const calibration = calibrations.find(({ id }) => id === calibrationId);
  const names = state.selected ? [...state.pins, state.selected] : state.pins;
  const sets = useCandidates(names, calibration && recordsOf(calibration), opened);

  if (!active) return null;
  return (
    <>
      <ViewHeading
        title="Which signature fits my device?"
        aside={
          <CopyButton
            label="Copy link"
            text={() => new URL(writeAddress(state), location.href).href}
          />
        }
      >
        State your needs, weigh the hash-based sets that meet them, and confirm one on a board.
      </ViewHeading>
      {complaints.length > 0 && (
        <Notice tone="warning">
          This address could not be read in full: {complaints.join("; ")}. Those settings were left
          as they were.
        </Notice>
      )}
      <Presets
        needs={state.needs}
        onChoose={(needs) => {
          change({
            needs,
            x: "size",
            y: needs.signer === "device" ? "sign" : "boot",
            selected: undefined,
          });
        }}
      />
      {sets.failure !== undefined && <FailureNotice cause={sets.failure} />}
      <div className="explorer" aria-busy={sets.fraction !== undefined}>
        <NeedsCard
          needs={state.needs}
          onChange={(changes) => {
            change({ needs: { ...state.needs, ...changes } });
          }}
          calibrations={calibrations}
          calibration={calibration}
          onCalibration={setCalibrationId}
        />
        {sets.catalog ? (
          <Findings
            {...sets}
            catalog={sets.catalog}
            exploration={exploration}
            onBenchPinned={() => {
              onPlan({ suite: "pinned" });
            }}
            renderConfirm={(set) => (
              <Confirm
                key={set.algorithm}
                {...board}
                candidate={set}
                onPlan={() => {
                  onPlan({ suite: "one", algorithm: set.algorithm, operations: ["verify"] });
                }}
                onCalibration={setCalibrationId}
              />
            )}
          />
        ) : (
          sets.fraction !== undefined && (
            <div className="card predicting">
              <p>Predicting the cost of each set…</p>
              <progress aria-label="Sets done" value={sets.fraction} />
            </div>
          )
        )}
      </div>
    </>
  );
}
