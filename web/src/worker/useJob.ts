import { useEffect, useState } from "react";
import type { JobOptions } from "./job";

export interface JobState<Result> {
  /** Always belongs to the current input. */
  result?: Result;
  failure?: unknown;
  /** While it runs. */
  fraction?: number;
  /** The latest result, even of an earlier input. */
  latest?: Result;
}

const typingMilliseconds = 250;

/**
 * Starts again whenever `input` is another object, and stops when it is `undefined`. An input that
 * is `typed` waits for a pause, so that a name is not tried letter by letter.
 */
export function useJob<Input extends object, Result>(
  run: (input: Input, options: JobOptions) => Promise<Result>,
  input: Input | undefined,
  { typed = false } = {},
): JobState<Result> {
  const [known, setKnown] = useState<JobState<Result> & { input?: Input }>({});

  useEffect(() => {
    if (!input) return undefined;
    const controller = new AbortController();
    const { signal } = controller;
    const report = (state: JobState<Result>): void => {
      if (signal.aborted) return;
      setKnown(({ latest }) => ({ ...state, input, latest: state.result ?? latest }));
    };
    const onProgress = (fraction: number): void => {
      report({ fraction });
    };
    const start = async (): Promise<void> => {
      try {
        report({ result: await run(input, { signal, onProgress }) });
      } catch (failure) {
        report({ failure });
      }
    };
    const timer = setTimeout(() => void start(), typed ? typingMilliseconds : 0);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [run, input, typed]);

  // Decided while rendering, so not even one frame has an old result beside a new input.
  if (input && known.input === input) return known;
  return { latest: known.latest, fraction: input && 0 };
}
