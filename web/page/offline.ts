// Sets up the service worker, so that the next visit needs no network.

import { cacheName } from "../worker/cache-name.ts";

export async function cacheForOffline(wasm: ArrayBuffer): Promise<void> {
  // Service workers are unavailable over plain HTTP and in some private windows.
  if (!("serviceWorker" in navigator)) return;

  if (!navigator.serviceWorker.controller) {
    // On a first visit the page puts the game in the cache, so that the service worker does not
    // download it a second time.
    const scope = new URL(".", location.href).href;
    const version = document.documentElement.dataset.version ?? "";
    const cache = await caches.open(cacheName(scope, version));
    await cache.put(WASM_FILE, new Response(wasm));
  }
  const registration = await navigator.serviceWorker.register("service-worker.js");
  // The page checks for a new version explicitly. Browsers postpone their own check while a page is
  // busy, and a game is always busy.
  if (navigator.serviceWorker.controller && navigator.onLine) await registration.update();
}
