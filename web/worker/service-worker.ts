// The service worker, which serves one complete version of the site from a cache. A new version
// downloads in the background, and is used from the next page load. Files of different versions
// cannot mix, because the page contains its own script and styles, and the name of each wasm file
// includes a hash of its contents.

import { cacheName, cachePrefix } from "./cache-name.ts";

declare const self: ServiceWorkerGlobalScope;
// tools/site.ts supplies these constants when it bundles the service worker.
declare const VERSION: string;
declare const WASM_FILE: string;
declare const SMALL_FILES: string[];

const PAGE = "index.html";
/**
 * Matches the files whose names include a hash of their contents. The same name always means the
 * same contents, so such a file may be served from any version's cache.
 */
const NAMED_BY_CONTENT = /\/(minofall|search)-[\w-]+\.(wasm|js)$/;
const { scope } = self.registration;
const CACHE = cacheName(scope, VERSION);

async function download(file: string): Promise<Response> {
  const response = await fetch(file, { cache: "no-cache" });
  // Some web hosts answer a request for a missing file with their home page instead of an error.
  const isHtml = response.headers.get("Content-Type")?.startsWith("text/html") ?? false;
  if (!response.ok || (isHtml && file !== PAGE)) throw new Error(`${file} is not on the server`);
  return response;
}

/**
 * Downloads this version into its cache. If that fails, the old version stays in use, and the next
 * visit tries again.
 */
async function install(): Promise<void> {
  const pageResponse = await download(PAGE);
  const page = await pageResponse.text();
  if (!page.includes(VERSION)) throw new Error(`${PAGE} on the server is another version`);

  const cache = await caches.open(CACHE);
  const wasm = (await caches.match(WASM_FILE)) ?? (await download(WASM_FILE));
  await cache.put(WASM_FILE, wasm);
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
  // The newest of the old caches is kept, because a tab may have loaded the old page and still need
  // the old wasm file.
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const { origin, pathname } = new URL(request.url);
  const file = origin + pathname === scope ? PAGE : origin + pathname;
  const cachesToSearch = NAMED_BY_CONTENT.test(pathname) ? {} : { cacheName: CACHE };
  const cached = await caches.match(file, cachesToSearch);
  return cached ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(scope)) event.respondWith(answer(event.request));
});
