// One entry for each run, so that neither a damaged one nor another tab can lose the rest.
import type { Run } from "./run";

const prefix = "leafsign.run.";

export async function loadRuns(): Promise<{ runs: Run[]; unreadable: number }> {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  if (keys.length === 0) return { runs: [], unreadable: 0 };
  const { readStoredRun } = await import("./formats");
  const runs = keys.flatMap((key) => {
    try {
      return [readStoredRun(localStorage.getItem(key) ?? "")];
    } catch {
      return [];
    }
  });
  return { runs, unreadable: keys.length - runs.length };
}

/** Reports each run that another tab saves. Returns a function that stops watching. */
export function watchRuns(onRun: (run: Run) => void): () => void {
  const listener = ({ key, newValue }: StorageEvent): void => {
    if (!key?.startsWith(prefix) || newValue === null) return;
    import("./formats")
      .then(({ readStoredRun }) => {
        onRun(readStoredRun(newValue));
      })
      // One that cannot be read is reported at the next load.
      .catch(() => undefined);
  };
  window.addEventListener("storage", listener);
  return () => {
    window.removeEventListener("storage", listener);
  };
}

/** Throws if the browser's storage is full or switched off. */
export function saveRun(run: Run): void {
  localStorage.setItem(prefix + run.id, JSON.stringify(run));
}

export function eraseRun(run: Run): void {
  localStorage.removeItem(prefix + run.id);
}
