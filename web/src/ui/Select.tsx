import { Field, type FieldProps } from "./Field";

interface Props<Value extends string> extends FieldProps {
  value: Value;
  /** Each value with its label. */
  options: [Value, string][];
  onChange: (value: Value) => void;
  disabled?: boolean;
}

export function Select<Value extends string>(props: Props<Value>) {
  const { value, options, onChange, disabled, ...field } = props;
  return (
    <Field {...field}>
      {(ties) => (
        <select
          {...ties}
          value={value}
          disabled={disabled}
          onChange={(event) => {
            onChange(event.target.value as Value);
          }}
        >
          {options.map(([each, words]) => (
            <option key={each} value={each}>
              {words}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
