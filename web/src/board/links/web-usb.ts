import { type Port, SerialLink, lineSettings } from "@leafsign/lab";
import { messageOf } from "@leafsign/lib";
import { whyUnsupported, choose } from "./chooser";
import type { Transport } from "./transport";

const cdcControlClass = 2;

/**
 * With no buffer the polyfill asks for one packet at a time, and only when it is read. With one, an
 * answer that ends on a full packet waits for more, and an empty packet, which errors the stream,
 * loses the transfers that were queued behind it.
 */
const bufferSize = 0;

async function openPort(device: USBDevice): Promise<Port> {
  const polyfill = await import("web-serial-polyfill");
  let port;
  try {
    port = new polyfill.SerialPort(device);
  } catch (cause) {
    const message = "this is not a CDC-ACM adapter. FTDI, CP2102 and CH340 ones need Web Serial";
    throw new Error(message, { cause });
  }
  try {
    // This also asserts DTR.
    await port.open({ ...lineSettings, bufferSize });
  } catch (cause) {
    const detail = messageOf(cause);
    const advice = /claim|access denied/i.test(detail)
      ? "the browser cannot claim this device, most likely because the system's own serial " +
        "driver holds it. Connect with Web Serial instead"
      : "the adapter could not be set up";
    throw new Error(`${advice} (${detail})`, { cause });
  }
  return port;
}

export const webUsb: Transport = {
  name: "WebUSB",
  action: "Connect with WebUSB",
  summary: "The Web Serial polyfill, for Android. CDC-ACM adapters only: no FTDI, CP2102 or CH340.",

  whyUnavailable: () =>
    whyUnsupported("usb", "This browser has no WebUSB, which the polyfill needs. Chrome has it."),

  async open() {
    // Asked before the polyfill loads, since a slow download could outlast the user's gesture.
    const device = await choose(
      navigator.usb.requestDevice({ filters: [{ classCode: cdcControlClass }] }),
      "no device was chosen. Only CDC-ACM adapters are listed",
    );
    const link = new SerialLink(await openPort(device), async () => {
      navigator.usb.removeEventListener("disconnect", onDisconnect);
      // The polyfill leaves it open if an earlier step of its closing fails.
      if (device.opened) await device.close();
    });
    // The polyfill has no disconnect event of its own.
    function onDisconnect(event: USBConnectionEvent): void {
      if (event.device === device) link.reportUnplugged();
    }
    navigator.usb.addEventListener("disconnect", onDisconnect);
    return link;
  },
};
