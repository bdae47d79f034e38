// One cache a version. The scope keeps two copies of the site on one origin apart.

export function cachePrefix(scope: string): string {
  return `minofall ${scope} `;
}

export function cacheName(scope: string, version: string): string {
  return cachePrefix(scope) + version;
}
