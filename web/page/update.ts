// Loads the site's new version, once its server has refused this one.

import { setFrozen } from "./history.ts";
import { showUpdating, stopShowingUpdate } from "./screen.ts";

/** Holds the version that last tried to update, so that a site with no newer version is not reloaded for ever. */
const UPDATED_FROM = "minofall/updated-from";
/** The game takes a link's parameters out of the address, so this one is read before it starts. */
const replayInLink = new URLSearchParams(location.search).get("watch");

/** A service worker answers with the version that it has, so it must have the new one before the reload. */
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

/** Goes on to the room, or to the replay that the page was opened for. */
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
