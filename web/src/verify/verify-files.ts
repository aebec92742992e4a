import { type Verdict, fromHex, verifyFiles } from "@leafsign/lib";
import { inputFile } from "../ui/input-file";
import type { OnFraction } from "../worker/job";
import type { FullForm } from "./form";

export async function verifyChosenFiles(form: FullForm, onProgress: OnFraction): Promise<Verdict> {
  const { key, signature, file, mode } = form;
  const context = form.contextInHex
    ? fromHex(form.context)
    : new TextEncoder().encode(form.context);
  if (!context) throw new Error("the context must be pairs of hex digits");
  return verifyFiles({
    key: inputFile(key),
    signature: signature && inputFile(signature),
    file: inputFile(file, onProgress),
    algorithm: form.algorithm.trim() || undefined,
    digest: form.digest || undefined,
    context,
    preHash: mode === "pure" || mode === "internal" ? undefined : mode,
    internal: mode === "internal",
  });
}
