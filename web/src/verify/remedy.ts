import type { Remedy } from "@leafsign/lib/formats/model/verdict";
import { asList } from "../ui/format";

function modeOf({ preHash, internal }: Remedy): string | undefined {
  if (internal) return "Internal";
  if (preHash) return `Pre-hash with ${preHash}`;
  return preHash === false || internal === false ? "Pure" : undefined;
}

/** A remedy in the words of this view's fields. */
export function remedyInWords(remedy: Remedy): string {
  const { algorithm, digest, context } = remedy;
  const mode = modeOf(remedy);
  const steps = [
    algorithm && `enter ${algorithm} as the algorithm`,
    digest && `choose “Its ${digest} digest”`,
    digest === false && "choose “The file itself”",
    mode && `choose “${mode}” under the SLH-DSA options`,
    context === false && "clear the context",
  ];
  return `If that is intended, ${asList(steps.filter((step) => typeof step === "string"))}.`;
}
