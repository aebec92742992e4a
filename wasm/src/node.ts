// The entry point "leafsign/node".
export { fileStore } from "./lib/stores/file/store.js";
