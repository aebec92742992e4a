// The worker's side of job.ts.
import { type Endpoint, expose, wrap } from "comlink";
import type { OnFraction } from "./job";

export type Job<Input, Result> = (input: Input, onProgress: OnFraction) => Result | Promise<Result>;

/** Each report redraws a part of the page. */
const reportMilliseconds = 50;

export function serveJob<Input, Result>(job: Job<Input, Result>): void {
  const report = wrap<OnFraction>(self as Endpoint);
  expose((input: Input) => {
    let reported = -Infinity;
    return job(input, (fraction) => {
      if (performance.now() - reported < reportMilliseconds) return;
      reported = performance.now();
      void report(fraction);
    });
  });
}
