import { useEffect, useState } from "react";
import { plural } from "../ui/format";
import type { Run } from "./run";
import { eraseRun, loadRuns, saveRun, watchRuns } from "./storage";

const notKept =
  "This browser's storage is full or switched off, so results last only until a reload. Export them.";

/** Sorted by date. Of two runs with one id, the later in the list wins. */
function merged(runs: Run[]): Run[] {
  const unique = new Map(runs.map((run) => [run.id, run]));
  return [...unique.values()].sort((a, b) => a.date.localeCompare(b.date));
}

export function useRuns() {
  const [runs, setRuns] = useState<Run[]>([]);
  const [warning, setWarning] = useState<string>();

  useEffect(() => {
    loadRuns().then(
      ({ runs: stored, unreadable }) => {
        setRuns((newer) => merged([...stored, ...newer]));
        if (unreadable === 0) return;
        const what = plural(unreadable, "saved run");
        setWarning(
          `${what} could not be read: damaged, or of a newer version. Nothing was erased.`,
        );
      },
      () => {
        setWarning("The saved runs could not be loaded from this browser's storage.");
      },
    );
    // Otherwise ticking a run here would overwrite the results that another tab has added to it.
    return watchRuns((run) => {
      setRuns((others) => merged([...others, run]));
    });
  }, []);

  function store(write: () => void): void {
    try {
      write();
    } catch {
      setWarning(notKept);
    }
  }

  /** Adds the run, or replaces its earlier state. */
  function put(run: Run): void {
    setRuns((others) => merged([...others, run]));
    store(() => {
      saveRun(run);
    });
  }

  function remove(run: Run): void {
    setRuns((others) => others.filter(({ id }) => id !== run.id));
    store(() => {
      eraseRun(run);
    });
  }

  return { runs, warning, put, remove };
}

export type Runs = ReturnType<typeof useRuns>;
