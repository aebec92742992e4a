// The entry point "leafsign/node".
export { fileStore } from "./stores/file/store.js";
