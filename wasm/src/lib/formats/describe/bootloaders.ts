import type { SetFacts } from "../../binding/verification.js";

export interface BootloaderFit {
  /** The lines for wolfBoot's configuration, if its docs/PQ.md has a way to name the set. */
  wolfBoot?: string | undefined;
  /** Whether it is the one set of MCUboot's proposed LMS support (its pull request 2707). */
  mcuboot: boolean;
}

/** wolfBoot has one height and one width for all levels, and always frames LMS as HSS. */
function wolfBootScheme(algorithm: string): string | undefined {
  if (/^XMSS(MT)?-SHA2_.*_256$/.test(algorithm)) return `SIGN=XMSS XMSS_PARAMS='${algorithm}'`;
  const [, level, height, width] = /^HSS-SHA256(-H(\d+)-W(\d))\1*$/.exec(algorithm) ?? [];
  if (!level || !height || !width) return undefined;
  const levels = algorithm.split(level).length - 1;
  return `SIGN=LMS LMS_LEVELS=${levels} LMS_HEIGHT=${height} LMS_WINTERNITZ=${width}`;
}

export function bootloaderFit({ algorithm, approved, signatureBytes }: SetFacts): BootloaderFit {
  const scheme = approved ? wolfBootScheme(algorithm) : undefined;
  // Its examples all give the header twice the signature's size.
  const sizes = `IMAGE_SIGNATURE_SIZE=${signatureBytes} IMAGE_HEADER_SIZE=${2 * signatureBytes}`;
  return {
    wolfBoot: scheme && `${scheme} ${sizes}`,
    mcuboot: algorithm === "LMS-SHA256-H10-W8",
  };
}
