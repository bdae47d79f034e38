// A game that has stopped says so instead of freezing.

import { canvas } from "./elements.ts";
import { describe } from "./errors.ts";
import { showFailure, text } from "./screen.ts";

export function reportCrash(error: unknown): void {
  showFailure(text.stopped, describe(error));
}

export function watchForCrashes(): void {
  addEventListener("error", (event) => {
    // Extensions throw too, and that does the game no harm.
    const isOurs = event.filename.startsWith(location.origin) || event.filename.startsWith("wasm:");
    if (isOurs || event.error instanceof WebAssembly.RuntimeError)
      reportCrash(event.error ?? event.message);
  });
  addEventListener("unhandledrejection", (event) => {
    // Other rejections are refusals, of fullscreen for one, and play goes on.
    if (event.reason instanceof WebAssembly.RuntimeError) reportCrash(event.reason);
  });
  canvas.addEventListener("webglcontextlost", (event) => reportCrash(event.type));
}
