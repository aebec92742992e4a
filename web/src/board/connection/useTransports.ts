import { useEffect, useState } from "react";
import { emulator } from "../links/emulator";
import type { Transport } from "../links/transport";
import { webSerial } from "../links/web-serial";
import { webUsb } from "../links/web-usb";

export interface TransportChoice {
  transport: Transport;
  obstacle: string | undefined;
}

/** Empty until the server has said whether it has an emulated board. */
export function useTransports(): TransportChoice[] {
  const [choices, setChoices] = useState<TransportChoice[]>([]);
  useEffect(() => {
    const asked = [emulator, webSerial, webUsb].map(async (transport) => ({
      transport,
      obstacle: await transport.obstacle(),
    }));
    void Promise.all(asked).then(setChoices);
  }, []);
  return choices;
}
