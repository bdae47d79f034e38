// Shows an error message when the game crashes, so that the player is not left with a frozen
// screen.

import { canvas } from "./elements.ts";
import { describe } from "./errors.ts";
import { showFailure, text } from "./screen.ts";

export function reportCrash(error: unknown): void {
  showFailure(text.stopped, describe(error));
}

export function watchForCrashes(): void {
  addEventListener("error", (event) => {
    // Browser extensions also throw errors in this page, but their errors do not stop the game.
    const isOurs = event.filename.startsWith(location.origin) || event.filename.startsWith("wasm:");
    if (isOurs || event.error instanceof WebAssembly.RuntimeError)
      reportCrash(event.error ?? event.message);
  });
  addEventListener("unhandledrejection", (event) => {
    // A rejected promise counts as a crash only if its reason is a WebAssembly error. Promises also
    // reject when the browser refuses a request, such as for fullscreen, but the game survives
    // that.
    if (event.reason instanceof WebAssembly.RuntimeError) reportCrash(event.reason);
  });
  canvas.addEventListener("webglcontextlost", (event) => reportCrash(event.type));
}
