// The entry point "leafsign/browser".
export { indexedDbStore } from "./lib/stores/indexed-db.js";
