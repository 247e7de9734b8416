/** Serves the game with no signal. A new version installs whole, then waits to be let in. */

import { PrecacheController, PrecacheRoute, type PrecacheEntry } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { POLICY } from "../policy";
import { cacheName, typed } from "../stored";

declare const self: EventTarget & {
  __WB_MANIFEST: PrecacheEntry[];
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
};

const precache = new PrecacheController({
  cacheName: cacheName(self.registration.scope),
  plugins: [
    {
      handlerWillRespond({ request, response }) {
        const served = typed(request.url, response);
        if (request.destination !== "worker") return Promise.resolve(served);
        // A worker takes its policy from a header, which a static host cannot set.
        const headers = new Headers(served.headers);
        headers.set("Content-Security-Policy", POLICY);
        return Promise.resolve(new Response(served.body, { headers }));
      },
    },
  ],
});

precache.precache(self.__WB_MANIFEST);
registerRoute(new PrecacheRoute(precache, { ignoreURLParametersMatching: [/./] }));
self.addEventListener("activate", () => void self.clients.claim());
self.addEventListener("message", () => void self.skipWaiting());
