import { engineWasm } from "../generated/engine.js";
import { precompiled } from "../lib/binding/module.js";
import module from "./engine.wasm";
import "./verify.js";

precompiled.set(engineWasm, module);

export * from "../index.js";
