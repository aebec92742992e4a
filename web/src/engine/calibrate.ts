// A chunk of its own: the matrix library is large, and most visitors never calibrate.
export { calibrate } from "@leafsign/lab";
