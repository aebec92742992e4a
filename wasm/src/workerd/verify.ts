// This folder has the entry points for Cloudflare's workerd, which compiles WebAssembly only when
// a worker is uploaded. The build puts the .wasm files beside them.
import { verifyWasm } from "../generated/verify.js";
import { precompiled } from "../lib/binding/module.js";
import module from "./verify.wasm";

precompiled.set(verifyWasm, module);

export * from "../verify.js";
