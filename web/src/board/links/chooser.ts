// What Web Serial and WebUSB share: both may be missing, and both ask the user to pick a device.
import { LeafsignError, messageOf } from "@leafsign/lib";

export function whyUnsupported(api: "serial" | "usb", unsupported: string): string | undefined {
  if ((navigator as Partial<Navigator>)[api]) return undefined;
  return window.isSecureContext
    ? unsupported
    : "Browsers allow this only on a page served over HTTPS or from localhost.";
}

export async function choose<Device>(request: Promise<Device>, dismissed: string): Promise<Device> {
  try {
    return await request;
  } catch (cause) {
    if (cause instanceof DOMException && cause.name === "NotFoundError") {
      throw new LeafsignError("CANCELLED", dismissed, { cause });
    }
    throw new Error(`the browser would not list its devices (${messageOf(cause)})`, { cause });
  }
}
