import { useState } from "react";
import { chachaHash, xmssForms, xmssHashes } from "@leafsign/lab";
import type { ParameterSet } from "@leafsign/lib";
import { Select } from "../../ui/Select";
import { TextField } from "../../ui/TextField";
import { Levels } from "./Levels";
import { ParameterFields } from "./ParameterFields";
import { type Parameters, nameOf, parametersOf } from "./set-names";

/** Each family's label, and the set that the editor starts with. */
const families = {
  LMS: ["LMS", "LMS-SHA256-H10-W4"],
  HSS: ["HSS", "HSS-SHA256-H10-W4-H10-W4"],
  XMSS: ["XMSS, XMSS^MT", "XMSS-SHA2_10_256"],
  "SLH-DSA": ["SLH-DSA", "SLH-DSA-SHA2-128s"],
  "SPHINCS+": ["SPHINCS+ 3.1", "SPHINCS+-SHA2-128s"],
  "SPHINCS-256": ["SPHINCS-256", "SPHINCS-256"],
} as const;

const familyOptions = Object.entries(families).map(
  ([family, [words]]): [Parameters["family"], string] => [family as Parameters["family"], words],
);

interface Props {
  /** The name that was entered, which may be invalid. */
  name: string;
  /** The last valid set. */
  shown: ParameterSet;
  onSelect: (name: string) => void;
}

export function Editor({ name, shown, onSelect }: Props) {
  const [typed, setTyped] = useState("");
  // Kept while the name is the one that they spell, so that a field can be invalid on the way.
  const [edited, setEdited] = useState<Parameters>();
  const set = edited && nameOf(edited) === name ? edited : parametersOf(shown);
  const change = (changed: Parameters): void => {
    setEdited(changed);
    onSelect(nameOf(changed));
  };
  return (
    <div className="editor">
      <div className="parameters">
        <Select
          label="Family"
          value={set.family}
          options={familyOptions}
          onChange={(family) => {
            onSelect(families[family][1]);
          }}
        />
        {"levels" in set && <Levels set={set} onChange={change} />}
        {set.family === "XMSS" && (
          <ParameterFields
            values={set}
            fields={[
              ["hash", "Hash", [...xmssHashes, chachaHash]],
              ["h", "Total height"],
              ["d", "Layers"],
              ["form", "Form", xmssForms],
            ]}
            onChange={change}
          />
        )}
        {"k" in set && (
          <ParameterFields
            values={set}
            fields={[
              ["hash", "Hash", ["SHA2", "SHAKE"]],
              ["n", "Bytes n", [16, 24, 32]],
              ["h", "Total height h"],
              ["d", "Layers d"],
              ["a", "FORS height a"],
              ["k", "FORS trees k"],
              ["w", "Winternitz w", [4, 8, 16, 32, 64, 128, 256]],
            ]}
            onChange={change}
          />
        )}
      </div>
      <form
        className="parameters any-name"
        onSubmit={(event) => {
          event.preventDefault();
          if (typed.trim()) onSelect(typed.trim());
        }}
      >
        <TextField
          label="Or any name"
          placeholder="such as SPX192H15w16"
          value={typed}
          onChange={setTyped}
        />
        <button>Show</button>
      </form>
    </div>
  );
}
