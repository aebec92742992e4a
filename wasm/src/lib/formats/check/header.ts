import { type SignatureHeader, describe } from "../../binding/inspect.js";
import type { Valid } from "../model/verdict.js";

/** A signature, with the key and the algorithm that it is to be verified under. */
export interface ParsedSignature {
  publicKey: Uint8Array;
  signature: Uint8Array;
  algorithm: string;
  /** What its length and type codes say. The verdict and any diagnosis both use this. */
  header: SignatureHeader;
}

export function parseSignature(
  publicKey: Uint8Array,
  signature: Uint8Array,
  algorithm: string,
): ParsedSignature {
  return { publicKey, signature, algorithm, header: describe(publicKey, signature, algorithm) };
}

/** The verdict for a signature that has verified. */
export function validFor({ header }: ParsedSignature): Valid {
  const { set, index } = header;
  return { valid: true, algorithm: set.algorithm, research: set.research, index };
}
