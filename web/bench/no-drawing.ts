// Lets the page run at 60 frames a second on a machine with no GPU. There, filling the pixels takes
// every core and leaves only a few frames a second. The page's own thread does the same work either
// way, because it only sends commands to the process that draws.

import type { Page } from "playwright-core";

/** Makes Chromium skip putting the page's layers on the screen. */
export const NO_DRAWING_FLAGS = ["--disable-gl-drawing-for-tests"];

/** Makes every WebGL context take its commands as usual, but fill no pixels. */
export async function skipPixels(page: Page): Promise<void> {
  await page.addInitScript(`{
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      const context = getContext.call(this, kind, options);
      if (kind === "webgl2") context.enable(context.RASTERIZER_DISCARD);
      return context;
    };
  }`);
}
