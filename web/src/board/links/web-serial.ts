import { messageOf } from "@leafsign/lib";
import { whyUnsupported, choose } from "./chooser";
import { SerialLink, lineSettings } from "./serial-link";
import type { Transport } from "./transport";

/** The default of 255 bytes loses data: https://github.com/WICG/serial/issues/164 */
const bufferSize = 64 * 1024;

export const webSerial: Transport = {
  name: "Web Serial",
  action: "Connect with Web Serial",
  summary: "Your own board, through any USB serial adapter.",

  whyUnavailable: () =>
    whyUnsupported(
      "serial",
      "This browser has no Web Serial. Use Chrome, Edge or Firefox 151 or later on a desktop.",
    ),

  async open(again) {
    const [known, ...others] = again ? await navigator.serial.getPorts() : [];
    const port = await choose(
      known && others.length === 0 ? Promise.resolve(known) : navigator.serial.requestPort(),
      "no port was chosen. If the list was empty, check that the adapter is plugged in",
    );
    try {
      await port.open({ ...lineSettings, bufferSize });
    } catch (cause) {
      throw new Error(
        "the port is busy or not yours to open. Close any terminal or tab that uses it; on " +
          `Linux, join the dialout group (${messageOf(cause)})`,
        { cause },
      );
    }
    // Hosts differ on DTR, and some adapters are silent without it. Others have no such line.
    await port.setSignals({ dataTerminalReady: true }).catch(() => undefined);
    return new SerialLink(port);
  },
};
