type Role = "key" | "signature" | "file";

/** The Verify view's fields, as they were filled in. */
export interface Form extends Partial<Record<Role, File>> {
  algorithm: string;
  /** Empty for the file itself. */
  digest: string;
  /** "pure", "internal", or the name of a pre-hash. */
  mode: string;
  context: string;
  contextInHex: boolean;
}

/** It has no `signature` if `file` carries its own. */
export type FullForm = Form & Record<"key" | "file", File>;

export const emptyForm: Form = {
  algorithm: "",
  digest: "",
  mode: "pure",
  context: "",
  contextInHex: false,
};

export const isFull = (form: Form): form is FullForm => Boolean(form.key && form.file);
