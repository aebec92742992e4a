import { useEffect, useRef, useState } from "react";
import { FailureNotice } from "../ui/FailureNotice";
import { runEngineJob } from "../worker/engine";
import { type Example, examples } from "./example-files";
import { type Form, emptyForm } from "./form";

export function Examples({ form, onLoad }: { form: Form; onLoad: (form: Form) => void }) {
  const [failure, setFailure] = useState<unknown>();
  const latest = useRef<AbortController>(undefined);

  // A late example would replace the user's own files, and its verdict could pass for theirs.
  useEffect(() => () => latest.current?.abort(), [form]);

  async function load(example: Example): Promise<void> {
    latest.current?.abort();
    const { signal } = (latest.current = new AbortController());
    try {
      const files = await runEngineJob("example", example, { signal });
      onLoad({ ...emptyForm, ...files, algorithm: example.named ? example.algorithm : "" });
      setFailure(undefined);
    } catch (cause) {
      if (!signal.aborted) setFailure(cause);
    }
  }

  return (
    <>
      <div className="chips" role="group" aria-label="Examples">
        <span className="hint">Examples</span>
        {Object.entries(examples).map(([title, example]) => (
          <button key={title} type="button" onClick={() => void load(example)}>
            {title}
          </button>
        ))}
      </div>
      {failure !== undefined && <FailureNotice cause={failure} />}
    </>
  );
}
