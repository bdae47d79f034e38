// Keeps one entry in the browser's history for each open menu, so that the browser's Back button
// closes the top menu.

import { canvas } from "./elements.ts";

/** The number of menus that the game has open. */
let wantedDepth = 0;
/** Whether the page has called `history.go` and is still waiting for the `popstate` event. */
let isNavigating = false;
let isFrozen = false;
let room: string | undefined;

function setParameter(name: string, value?: string): void {
  const url = new URL(location.href);
  if ((url.searchParams.get(name) ?? undefined) === value) return;
  if (value === undefined) url.searchParams.delete(name);
  else url.searchParams.set(name, value);
  history.replaceState(history.state, "", url);
}

/** Returns how many menus were open when the current entry was added to the browser's history. */
function currentDepth(): number {
  return (history.state as { depth?: number } | null)?.depth ?? 0;
}

/** Goes back or adds entries until the history matches the game's open menus. */
function syncHistory(): void {
  if (isNavigating || isFrozen) return;
  if (wantedDepth < currentDepth()) {
    // Going back is asynchronous. The `popstate` handler calls this function again afterwards.
    isNavigating = true;
    history.go(wantedDepth - currentDepth());
    return;
  }
  while (currentDepth() < wantedDepth) history.pushState({ depth: currentDepth() + 1 }, "");
  // Each history entry has its own URL, so the `room` parameter is set again whenever the current
  // entry changes.
  setParameter("room", room);
}

/**
 * Pauses or resumes changes to the history. The history must be frozen before another page is
 * loaded, because moving through the history would cancel that load.
 */
export function setFrozen(frozen: boolean): void {
  isFrozen = frozen;
  syncHistory();
}

export function setRoom(name?: string): void {
  room = name;
  syncHistory();
}

export function setDepth(depth: number): void {
  wantedDepth = depth;
  syncHistory();
}

/** Sends the game one BrowserBack key press for each step that the player goes back. */
export function passBackToGame(): void {
  addEventListener("popstate", () => {
    const hasPlayerGoneBack = !isNavigating && currentDepth() < wantedDepth;
    if (!hasPlayerGoneBack) {
      isNavigating = false;
      syncHistory();
      return;
    }
    for (; wantedDepth > currentDepth(); wantedDepth--) {
      for (const type of ["keydown", "keyup"]) {
        canvas.dispatchEvent(new KeyboardEvent(type, { code: "BrowserBack", key: "BrowserBack" }));
      }
    }
  });
}

export function forgetParameter(name: string): void {
  setParameter(name);
}
