import "./index.js";

export * from "../board.js";
