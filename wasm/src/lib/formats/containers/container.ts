// What X.509, CMS and COSE have in common.
import type { BootKind } from "../../binding/boot.js";
import { limits } from "../../util/limits.js";
import { unreadable } from "../../util/refusal.js";
import type { Identifier } from "./schemes.js";

export type ContainerKind = "certificate" | "cms" | "cose-sign1" | "cose-sign";

export const containerNames: Record<ContainerKind | BootKind, string> = {
  certificate: "X.509 certificate",
  cms: "CMS SignedData",
  "cose-sign1": "COSE_Sign1 message",
  "cose-sign": "COSE_Sign message",
  image: "firmware image",
  "trust-update": "trust-store update",
  "trust-store": "trust store",
};

/** Signed in place of the content, whose digest they hold. */
interface SignedAttributes {
  encoded: Uint8Array;
  digestName: string;
  digest: Uint8Array;
}

export interface Signer extends Identifier {
  signature: Uint8Array;
  attributes?: SignedAttributes | undefined;
  /** What is signed ahead of content of that size. */
  preamble?: (contentBytes: number) => Uint8Array;
  /** Why it is not valid, whatever its signature. */
  flaw?: string | undefined;
  /** What is irregular but harmless. */
  note?: string | undefined;
}

export interface Container {
  kind: ContainerKind;
  /** Absent if it is detached. A certificate's is its tbsCertificate. */
  content?: Uint8Array | undefined;
  signers: Signer[];
}

export function requireFewSigners(kind: ContainerKind, signers: unknown[]): void {
  if (signers.length <= limits.signers) return;
  throw unreadable(`the ${containerNames[kind]} has more than ${limits.signers} signers`);
}
