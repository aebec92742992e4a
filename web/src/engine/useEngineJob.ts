import { useCallback } from "react";
import type { JobOptions } from "../worker/job";
import { type JobState, useJob } from "../worker/useJob";
import { type JobInput, type JobName, type JobResult, runEngineJob } from "./engine";

export function useEngineJob<Name extends JobName>(
  name: Name,
  input: JobInput<Name> | undefined,
  options?: { typed: boolean },
): JobState<JobResult<Name>> {
  const run = useCallback(
    (given: JobInput<Name>, jobOptions: JobOptions) => runEngineJob(name, given, jobOptions),
    [name],
  );
  return useJob(run, input, options);
}
