// A suite's benchmarks, and how long they are predicted to take.
import {
  type Calibration,
  type Operation,
  type SuiteName,
  type WorkloadRequest,
  bundledCalibration,
  bundledHostCalibration,
  calibrationPlan,
  operations,
  predict,
  suites,
  toWorkload,
} from "@leafsign/lab";

export type Subject =
  { suite: SuiteName } | { calibrate: string[] } | { requests: WorkloadRequest[] };

interface Planned {
  requests: WorkloadRequest[];
  boardCycles: number;
  browserSeconds: number;
}

/** The passes that warm a host up, in `timePasses`. */
const warmUpSeconds = 0.5;

/** A host also counts the work, on the portable kernels. */
const hostPasses = 4;

/** Includes the untimed set-up, in which a benchmark makes its keys and signatures. */
function effortOf(request: WorkloadRequest, calibration: Calibration): number {
  const { algorithm, runs, traversal } = toWorkload(request);
  const operation = operations.find((each) => each === request.operation);
  if (!operation) return 0;
  const time = (asked: Operation): number => {
    const { cycles, nanoseconds } = predict(calibration, {
      algorithm,
      operation: asked,
      traversal,
    });
    return (cycles ?? nanoseconds)?.mean ?? 0;
  };
  if (operation === "verify") return 3 * runs * time("verify");
  if (operation === "load") return runs * (time("keygen") + time("load"));
  return runs * time(operation) + (operation === "sign" ? time("keygen") + time("load") : 0);
}

function requestsOf(subject: Subject): WorkloadRequest[] {
  if ("suite" in subject) return suites[subject.suite]();
  return "calibrate" in subject ? calibrationPlan(subject.calibrate) : subject.requests;
}

export function planSuite(subject: Subject): Planned {
  const requests = requestsOf(subject);
  const total = (calibration: Calibration): number =>
    requests.reduce((sum, request) => sum + effortOf(request, calibration), 0);
  return {
    requests,
    boardCycles: total(bundledCalibration),
    browserSeconds:
      (hostPasses * total(bundledHostCalibration)) / 1e9 + warmUpSeconds * requests.length,
  };
}
