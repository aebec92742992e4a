// A worker does one job at a time. WebAssembly cannot be interrupted, so ending it stops the job.
import { messageOf } from "@leafsign/lib";

type Report<Result> =
  | { kind: "progress"; fraction: number }
  | { kind: "done"; result: Result }
  | { kind: "failed"; message: string };

export type OnFraction = (fraction: number) => void;

export interface JobOptions {
  onProgress?: OnFraction;
  signal?: AbortSignal;
}

/** Each report redraws a part of the page. */
const reportMilliseconds = 50;

export type Job<Input, Result> = (input: Input, onProgress: OnFraction) => Result | Promise<Result>;

/** The worker's side. */
export function serveJob<Input, Result>(job: Job<Input, Result>): void {
  const report = (message: Report<Result>): void => {
    self.postMessage(message);
  };
  self.onmessage = async ({ data }: MessageEvent<Input>) => {
    let reported = -Infinity;
    try {
      const result = await job(data, (fraction) => {
        if (performance.now() - reported < reportMilliseconds) return;
        reported = performance.now();
        report({ kind: "progress", fraction });
      });
      report({ kind: "done", result });
    } catch (error) {
      report({ kind: "failed", message: messageOf(error) });
    }
  };
}

/** The page's side. The worker is ended unless the job succeeds. */
export async function runJob<Result>(
  worker: Worker,
  input: unknown,
  { onProgress, signal }: JobOptions = {},
): Promise<Result> {
  try {
    return await new Promise<Result>((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", () => {
        reject(new Error("cancelled"));
      });
      worker.onerror = () => {
        reject(new Error("a part of this page did not load: check that its server still runs"));
      };
      worker.onmessage = ({ data }: MessageEvent<Report<Result>>) => {
        if (data.kind === "progress") onProgress?.(data.fraction);
        else if (data.kind === "done") resolve(data.result);
        else reject(new Error(data.message));
      };
      worker.postMessage(input);
    });
  } catch (error) {
    worker.terminate();
    throw error;
  }
}
