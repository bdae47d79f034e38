// Stops the browser from scrolling or zooming in response to the game's keys and touches, and keeps
// the keyboard focus on the game's canvas.

import { canvas, textDialog } from "./elements.ts";
import { hasFailed } from "./screen.ts";

// These keys belong to the game even while a modifier is held, because the player may have bound
// the modifier to an action.
const GAME_KEYS = new Set([
  "Space",
  "ArrowLeft",
  "ArrowRight",
  "ArrowUp",
  "ArrowDown",
  "Tab",
  "F1",
  "Backspace",
]);
// These keys always keep their browser functions: reload, fullscreen and developer tools.
const BROWSER_KEYS = new Set(["F5", "F11", "F12"]);

function isGameKey(event: KeyboardEvent): boolean {
  if (GAME_KEYS.has(event.code)) return true;
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  return !hasModifier && !BROWSER_KEYS.has(event.code);
}

function preventBrowserAction(event: Event): void {
  if (!hasFailed() && !textDialog.open) event.preventDefault();
}

function focusCanvas(): void {
  if (!textDialog.open) canvas.focus({ preventScroll: true });
}

export function claimInput(): void {
  addEventListener("keydown", (event) => {
    if (isGameKey(event)) preventBrowserAction(event);
  });
  // A touchpad pinch zooms through `wheel` events. Safari zooms through `gesturestart`, even though
  // the viewport tag forbids zooming.
  for (const type of ["contextmenu", "wheel", "touchmove", "gesturestart"]) {
    addEventListener(type, preventBrowserAction, { passive: false });
  }
  // Pressing outside the canvas moves the focus away after `pointerdown` has fired, so the canvas
  // takes the focus back on `pointerup` as well.
  for (const type of ["focus", "pointerdown", "pointerup", "keydown"]) {
    addEventListener(type, focusCanvas);
  }
  focusCanvas();
}
