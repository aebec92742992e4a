import { useState } from "react";
import { messageOf } from "@leafsign/lib";
import { type Needs, fields, limitFields, writeNeed } from "@leafsign/lab";
import { asSentence } from "../../ui/format";
import { Select } from "../../ui/Select";
import { TextField } from "../../ui/TextField";

interface Props {
  name: keyof Needs;
  needs: Needs;
  onChange: (changes: Partial<Needs>) => void;
}

/** Invalid text stays in the field with its error, and the need keeps its last value. */
export function NeedField({ name, needs, onChange }: Props) {
  const field = fields[name];
  const value = needs[name];
  const [draft, setDraft] = useState<{ text: string; value: typeof value; complaint?: string }>();
  if (draft && draft.value !== value) setDraft(undefined);

  function take(text: string): void {
    try {
      const read = field.parse(text);
      setDraft({ text, value: read });
      if (read !== value) onChange({ [name]: read });
    } catch (error) {
      setDraft({ text, value, complaint: asSentence(messageOf(error)) });
    }
  }

  const { label, choices, help } = field;
  const written = writeNeed(name, value);
  return choices ? (
    <Select
      inline
      label={label}
      value={written}
      options={Object.entries(choices)}
      onChange={take}
    />
  ) : (
    <TextField
      inline
      label={label}
      title={asSentence(help)}
      placeholder={name in limitFields ? "no limit" : undefined}
      value={draft?.text ?? written}
      complaint={draft?.complaint}
      onChange={take}
    />
  );
}
