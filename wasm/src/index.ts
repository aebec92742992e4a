// The entry point "leafsign": verifying and signing.
export * from "./verify.js";
export { type Audit, type Reuse, createAudit } from "./lib/audit/audit.js";
export { changePassphrase } from "./lib/sign/change-passphrase.js";
export { type Estimate, estimateKeygen } from "./lib/sign/estimate.js";
export { type GenerateOptions, generateKey } from "./lib/sign/generate.js";
export { type KeyInfo, type KeyState, inspectKey } from "./lib/sign/key-info.js";
export type { Message } from "./lib/sign/message.js";
export { adoptKey, skipSignatures, splitKey } from "./lib/sign/ranges.js";
export { type SignOptions, type Signed, type Signer, openSigner } from "./lib/sign/signer.js";
export type { KeyCache, KeyStore } from "./lib/private-key/store.js";
export type { OpenOptions, Progress, WorkOptions } from "./lib/trees/work.js";
export { memoryStore } from "./lib/stores/memory.js";
