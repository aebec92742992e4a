import { engineWasm } from "../generated/engine.js";
import module from "./engine.wasm";
import "./verify.js";

engineWasm.module = module;

export * from "../index.js";
