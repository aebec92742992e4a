import { useState } from "react";
import type { Verdict } from "@leafsign/lib/formats/model/verdict";
import { type JobOptions, runJob } from "../worker/job";
import { useJob } from "../worker/useJob";
import { type FullForm, emptyForm, isFull } from "./form";
import { VerifyView } from "./VerifyView";

/** Each verdict has a worker of its own, which knows nothing of earlier files. */
async function verifyInWorker(form: FullForm, options: JobOptions): Promise<Verdict> {
  const worker = new Worker(new URL("./verify.worker.ts", import.meta.url), { type: "module" });
  const verdict = await runJob<Verdict>(worker, form, options);
  worker.terminate();
  return verdict;
}

export function VerifyContainer({ active }: { active: boolean }) {
  const [form, setForm] = useState(emptyForm);
  const { result, failure, fraction } = useJob(verifyInWorker, isFull(form) ? form : undefined, {
    typed: form.algorithm !== "",
  });

  if (!active) return null;
  return (
    <VerifyView
      form={form}
      onChange={(changes) => {
        setForm((earlier) => ({ ...earlier, ...changes }));
      }}
      verification={{ verdict: result, failure, fraction }}
    />
  );
}
