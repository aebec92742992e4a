// The entry of the bundle that serial.ts loads. Importing it loads native code.
import { autoDetect } from "@serialport/bindings-cpp";

export const binding = autoDetect();
