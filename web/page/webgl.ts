// Creates the WebGL2 context that the game draws with.

import { canvas } from "./elements.ts";

/**
 * Returns whether the browser has WebGL2. A canvas keeps the first context that is created on it, so
 * the game later gets this one. It leaves out the buffers that a browser adds by default, because
 * the game does not use them and each one costs time in every frame.
 */
export function createWebGlContext(): boolean {
  const options = { alpha: false, antialias: false, depth: false };
  return canvas.getContext("webgl2", options) !== null;
}
