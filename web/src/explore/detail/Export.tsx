import { useState } from "react";
import {
  type Needs,
  type Option,
  buildLine,
  cSnippet,
  commandLine,
  javaScriptSnippet,
} from "@leafsign/lab";
import { CopyButton } from "../../ui/CopyButton";
import { Segments } from "../../ui/Segments";
import { Panel } from "./Panel";

const forms = ["C", "Build line", "JavaScript", "Command"] as const;

export function Export({ option, needs }: { option: Option; needs: Needs }) {
  const [form, setForm] = useState<(typeof forms)[number]>("C");
  const text = {
    C: cSnippet(option),
    "Build line": buildLine(option),
    JavaScript: javaScriptSnippet(option),
    Command: commandLine(needs),
  }[form];
  const controls = (
    <div className="actions push">
      <Segments
        label="Form"
        value={form}
        options={forms.map((each) => [each, each])}
        onChange={setForm}
      />
      <CopyButton label="Copy" text={() => text} />
    </div>
  );
  return (
    <Panel title="Export" aside={controls} wide>
      <pre className="snippet" role="group" aria-label="Code" tabIndex={0}>
        {text}
      </pre>
    </Panel>
  );
}
