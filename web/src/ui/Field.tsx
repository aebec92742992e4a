import { type ReactNode, useId } from "react";

export interface FieldProps {
  label: string;
  hint?: string;
  /** Takes the hint's place. */
  complaint?: string;
  /** The label stands beside the control. */
  inline?: boolean;
}

interface Props extends FieldProps {
  /** Gets the attributes that link the control to its label and hint. */
  children: (ties: { id: string; "aria-describedby": string | undefined }) => ReactNode;
}

export function Field({ label, hint, complaint, inline, children }: Props) {
  const id = useId();
  const noteId = (complaint ?? hint) && `${id}-note`;
  return (
    <div className={inline ? "field inline" : "field"}>
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": noteId })}
      {noteId && (
        <p id={noteId} className={complaint ? "hint refusal" : "hint"} role={complaint && "alert"}>
          {complaint ?? hint}
        </p>
      )}
    </div>
  );
}
