import { type EngineJobs, engineJobs } from "./jobs";
import { type Job, serveJob } from "../worker/serve";

serveJob(async ({ name, input }: { name: keyof EngineJobs; input: never }, onProgress) => {
  const job: Job<never, unknown> = await engineJobs[name]();
  return job(input, onProgress);
});
