import type { ParameterSet } from "../../binding/parameter-set.js";

export interface BootloaderFit {
  /** The lines for wolfBoot's configuration, if its docs/PQ.md has a way to name the set. */
  wolfBoot?: string | undefined;
  /** Whether it is the one set of MCUboot's proposed LMS support (its pull request 2707). */
  mcuboot: boolean;
}

/** wolfBoot has one height and one width for all levels, and always frames LMS as HSS. */
function wolfBootScheme({ algorithm, family, hash, n, levels }: ParameterSet): string | undefined {
  if (hash !== "SHA256" || n !== 32) return undefined;
  if (family === "XMSS" || family === "XMSSMT") return `SIGN=XMSS XMSS_PARAMS='${algorithm}'`;
  const [{ h, w }] = levels;
  if (family !== "HSS" || levels.some((level) => level.h !== h || level.w !== w)) return undefined;
  return `SIGN=LMS LMS_LEVELS=${levels.length} LMS_HEIGHT=${h} LMS_WINTERNITZ=${w}`;
}

export function bootloaderFit(set: ParameterSet): BootloaderFit {
  const { algorithm, approved, signatureBytes } = set;
  const scheme = approved ? wolfBootScheme(set) : undefined;
  // Its examples all give the header twice the signature's size.
  const sizes = `IMAGE_SIGNATURE_SIZE=${signatureBytes} IMAGE_HEADER_SIZE=${2 * signatureBytes}`;
  return {
    wolfBoot: scheme && `${scheme} ${sizes}`,
    mcuboot: algorithm === "LMS-SHA256-H10-W8",
  };
}
