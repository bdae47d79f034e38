// Reloads the page with the site's newest version, after the game server has refused the running
// version.

import { setFrozen } from "./history.ts";
import { showUpdating, stopShowingUpdate } from "./screen.ts";

/**
 * A sessionStorage key. Before the page reloads to update itself, it stores its version under this
 * key. That stops it from reloading for ever when the site has no newer version.
 */
const UPDATED_FROM = "minofall/updated-from";
/**
 * The `watch` parameter of the page's address, which names a replay to show. It is read before the
 * game starts, because the game removes the parameters from the address.
 */
const replayInLink = new URLSearchParams(location.search).get("watch");

/**
 * Waits until the service worker has the new version. Reloading any earlier would get the old
 * version from the worker's cache.
 */
async function installNewVersion(): Promise<void> {
  if (!("serviceWorker" in navigator)) return;
  const registration = await navigator.serviceWorker.getRegistration();
  await registration?.update();
  const worker = registration?.installing ?? registration?.waiting ?? registration?.active;
  while (worker && worker.state !== "activated") {
    if (worker.state === "redundant") throw new Error("The new version could not be fetched");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

async function reloadInto(room: string | undefined, version: string): Promise<void> {
  await installNewVersion();
  const address = new URL(".", location.href);
  if (room !== undefined) address.searchParams.set("room", room);
  else if (replayInLink !== null) address.searchParams.set("watch", replayInLink);
  sessionStorage.setItem(UPDATED_FROM, version);
  location.replace(address);
}

/**
 * Reloads the page with the newest version. The new page joins `room` if it is given, and otherwise
 * opens any replay that the original link named.
 */
export function updatePage(room?: string): void {
  const version = document.documentElement.dataset.version ?? "";
  if (sessionStorage.getItem(UPDATED_FROM) === version) return;
  showUpdating();
  setFrozen(true);
  reloadInto(room, version).catch((error: unknown) => {
    console.warn("The page was not updated", error);
    stopShowingUpdate();
    setFrozen(false);
  });
}
