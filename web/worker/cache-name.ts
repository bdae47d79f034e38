// Names the service worker's caches. Each version of the site has its own cache. The name includes
// the worker's scope, so two copies of the site on one origin do not share caches.

export function cachePrefix(scope: string): string {
  return `minofall ${scope} `;
}

export function cacheName(scope: string, version: string): string {
  return cachePrefix(scope) + version;
}
