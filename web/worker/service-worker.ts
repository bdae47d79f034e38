// Serves one whole version of the site from a cache. A new version downloads in the background
// and is used from the next load on. Versions cannot mix: the page holds its script and styles,
// and names its wasm by content.

import { cacheName, cachePrefix } from "./cache-name.ts";

declare const self: ServiceWorkerGlobalScope;
// Supplied by tools/site.ts.
declare const VERSION: string;
declare const WASM_FILE: string;
declare const SMALL_FILES: string[];

const PAGE = "index.html";
/** Any version's cache may answer for these. */
const NAMED_BY_CONTENT = /\/(minofall|search)-[\w-]+\.(wasm|js)$/;
const { scope } = self.registration;
const CACHE = cacheName(scope, VERSION);

async function download(file: string): Promise<Response> {
  const response = await fetch(file, { cache: "no-cache" });
  // Some hosts answer for a missing file with their front page.
  const isHtml = response.headers.get("Content-Type")?.startsWith("text/html") ?? false;
  if (!response.ok || (isHtml && file !== PAGE)) throw new Error(`${file} is not on the server`);
  return response;
}

/** A failure leaves the old version in place, and the next visit tries again. */
async function install(): Promise<void> {
  const page = await (await download(PAGE)).text();
  if (!page.includes(VERSION)) throw new Error(`${PAGE} on the server is another version`);

  const cache = await caches.open(CACHE);
  await cache.put(WASM_FILE, (await caches.match(WASM_FILE)) ?? (await download(WASM_FILE)));
  for (const file of SMALL_FILES) await cache.put(file, await download(file));
  await cache.put(
    PAGE,
    new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }),
  );
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const older = (await caches.keys()).filter(
    (name) => name.startsWith(cachePrefix(scope)) && name !== CACHE,
  );
  // The latest of them stays, for a tab that has its page and not yet its wasm.
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const { origin, pathname } = new URL(request.url);
  const file = origin + pathname === scope ? PAGE : origin + pathname;
  const cached = await caches.match(
    file,
    NAMED_BY_CONTENT.test(pathname) ? {} : { cacheName: CACHE },
  );
  return cached ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(scope)) event.respondWith(answer(event.request));
});
