import "./index.js";

export * from "../explore.js";
