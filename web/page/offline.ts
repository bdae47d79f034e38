// Sets up the service worker, so that the next visit needs no network.

import { cacheName } from "../worker/cache-name.ts";

export async function keepForOffline(wasm: ArrayBuffer): Promise<void> {
  // Missing on plain HTTP and in some private windows.
  if (!("serviceWorker" in navigator)) return;

  if (!navigator.serviceWorker.controller) {
    // The worker would otherwise download the game a second time.
    const scope = new URL(".", location.href).href;
    const version = document.documentElement.dataset.version ?? "";
    const cache = await caches.open(cacheName(scope, version));
    await cache.put(WASM_FILE, new Response(wasm));
  }
  const registration = await navigator.serviceWorker.register("service-worker.js");
  // Browsers put off their own check while the page is busy, and a game always is.
  if (navigator.serviceWorker.controller && navigator.onLine) await registration.update();
}
