// This folder has the entry points for Cloudflare's workerd, which compiles WebAssembly only when
// a worker is uploaded. The build puts the .wasm files beside them.
import { verifyWasm } from "../generated/verify.js";
import module from "./verify.wasm";

verifyWasm.module = module;

export * from "../verify.js";
