// The service worker. The server is always asked first, so a kept copy never hides a newer page.
import { clientsClaim } from "workbox-core";
import { PrecacheController, type PrecacheEntry } from "workbox-precaching";
import { setCatchHandler, setDefaultHandler } from "workbox-routing";
import { NetworkOnly } from "workbox-strategies";

declare const self: {
  /** Every file of the site, filled in by the build. */
  __WB_MANIFEST: PrecacheEntry[];
  registration: ServiceWorkerRegistration;
  skipWaiting(): Promise<void>;
};

// One cache for each folder that serves the page. Files that the manifest lacks are deleted from
// it.
const kept = new PrecacheController({ cacheName: `leafsign ${self.registration.scope}` });
kept.precache(self.__WB_MANIFEST);

setDefaultHandler(new NetworkOnly());
setCatchHandler(async ({ url }) => {
  const file = url.origin + url.pathname.replace(/\/$/, "/index.html");
  return (await kept.matchPrecache(file)) ?? Response.error();
});

void self.skipWaiting();
clientsClaim();
