import "./index.js";

export * from "../formats.js";
