// Jest's jsdom environment hides these two globals. The CommonJS bundle, which is what Jest loads,
// takes them from here.
import util from "util";

export const Decoder = globalThis.TextDecoder ?? util.TextDecoder;
export const Encoder = globalThis.TextEncoder ?? util.TextEncoder;
