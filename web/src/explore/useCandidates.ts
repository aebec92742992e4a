import { useCallback, useMemo } from "react";
import type { BenchRecord } from "@leafsign/lab";
import { useEngineJob } from "../engine/useEngineJob";
import type { PredictedSet } from "../engine/candidates.job";

/** The catalog, and any named sets that lie outside it, all evaluated in a worker. */
export function useCandidates(
  names: string[],
  records: BenchRecord[] | undefined,
  wanted: boolean,
) {
  const whole = useEngineJob(
    "candidates",
    useMemo(() => (wanted ? { records } : undefined), [wanted, records]),
  );
  const listed = whole.latest?.sets;
  const catalog = useMemo(() => listed && [...listed.values()], [listed]);

  const unlisted = JSON.stringify(listed ? names.filter((name) => !listed.has(name)) : []);
  const question = useMemo(() => {
    const asked = JSON.parse(unlisted) as string[];
    return asked.length > 0 ? { names: asked, records } : undefined;
  }, [unlisted, records]);
  const others = useEngineJob("candidates", question);

  const named = others.latest?.sets;
  const find = useCallback(
    (name: string): PredictedSet | undefined => listed?.get(name) ?? named?.get(name),
    [listed, named],
  );

  return {
    catalog,
    /** Set while the catalog is being evaluated. */
    fraction: whole.fraction,
    failure: whole.failure ?? others.failure,
    find,
    refusalOf: (name: string): string | undefined => others.latest?.refusals.get(name),
  };
}
