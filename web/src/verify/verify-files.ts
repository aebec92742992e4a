import { type Verdict, formatNamed, fromHex, verifyFiles } from "@leafsign/lib";
import { inputFile } from "../ui/input-file";
import type { OnFraction } from "../worker/job";
import type { FullForm } from "./form";

/** The worker names the format, so that the page need not load the table of formats. */
export type NamedVerdict = Verdict & { format?: string | undefined };

export async function verifyChosenFiles(
  form: FullForm,
  onProgress: OnFraction,
): Promise<NamedVerdict> {
  const { key, signature, file, mode } = form;
  const context = form.contextInHex
    ? fromHex(form.context)
    : new TextEncoder().encode(form.context);
  if (!context) throw new Error("the context must be pairs of hex digits");
  const verdict = await verifyFiles({
    key: inputFile(key),
    signature: signature && inputFile(signature),
    file: inputFile(file, onProgress),
    algorithm: form.algorithm.trim() || undefined,
    digest: form.digest || undefined,
    context,
    preHash: mode === "pure" || mode === "internal" ? undefined : mode,
    internal: mode === "internal",
  });
  return { ...verdict, format: verdict.container && formatNamed(verdict.container).name };
}
