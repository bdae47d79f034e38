// Keeps one entry in the browser's history for each open menu, so that Back closes it.

import { canvas } from "./elements.ts";

let wanted = 0;
let isMoving = false;
let isFrozen = false;
let room: string | undefined;

function setParameter(name: string, value?: string): void {
  const url = new URL(location.href);
  if ((url.searchParams.get(name) ?? undefined) === value) return;
  if (value === undefined) url.searchParams.delete(name);
  else url.searchParams.set(name, value);
  history.replaceState(history.state, "", url);
}

function depthHere(): number {
  return (history.state as { depth?: number } | null)?.depth ?? 0;
}

function catchUp(): void {
  if (isMoving || isFrozen) return;
  isMoving = wanted < depthHere();
  if (isMoving) history.go(wanted - depthHere());
  while (depthHere() < wanted) history.pushState({ depth: depthHere() + 1 }, "");
  // Each entry has an address of its own, so it is put right on arriving.
  if (!isMoving) setParameter("room", room);
}

/** A step through the history would cancel the loading of another page, so that freezes it first. */
export function setFrozen(frozen: boolean): void {
  isFrozen = frozen;
  catchUp();
}

export function setRoom(name?: string): void {
  room = name;
  catchUp();
}

export function setDepth(depth: number): void {
  wanted = depth;
  catchUp();
}

export function passBackToGame(): void {
  addEventListener("popstate", () => {
    if (isMoving || depthHere() >= wanted) {
      isMoving = false;
      catchUp();
      return;
    }
    for (; wanted > depthHere(); wanted--) {
      for (const type of ["keydown", "keyup"]) {
        canvas.dispatchEvent(new KeyboardEvent(type, { code: "BrowserBack", key: "BrowserBack" }));
      }
    }
  });
}

export function forgetParameter(name: string): void {
  setParameter(name);
}
