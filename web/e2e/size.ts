// Adds up the Brotli-compressed size of everything that a browser downloads before the title screen
// appears. Fails if the total is over the limit.

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { openGame, SITE, withBrowser } from "./browser.ts";

/** The most bytes that may be downloaded before the title screen appears. */
const LIMIT = 4_500_000;
const LOCALES = ["en-US", "zh-CN"];
const options = { params: { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS } };
const sizes = new Map<string, number>();

function packedSize(name: string): number {
  const size =
    sizes.get(name) ?? brotliCompressSync(readFileSync(join(SITE, name)), options).length;
  sizes.set(name, size);
  return size;
}

for (const locale of LOCALES) {
  let fetched: string[] = [];
  // The service worker is blocked, so that its downloads are not counted. It starts only after the
  // title screen has appeared, and its downloads are for the next visit.
  await withBrowser({ locale, serviceWorkers: "block" }, async ({ page, server }) => {
    await page.addInitScript(() => {
      new MutationObserver(() => performance.mark("title")).observe(document, {
        subtree: true,
        attributeFilter: ["data-state"],
      });
    });
    await openGame(page, server.url);
    fetched = await page.evaluate(() => {
      const title = performance.getEntriesByName("title").at(-1)?.startTime ?? Infinity;
      const before = performance
        .getEntriesByType("resource")
        .filter((entry) => entry.startTime < title);
      return ["index.html", ...before.map((entry) => entry.name)];
    });
  });
  let total = 0;
  for (const name of fetched.map((url) => basename(url))) {
    total += packedSize(name);
    console.log(String(packedSize(name)).padStart(10), name);
  }
  console.log(String(total).padStart(10), `before the title in ${locale}, of at most ${LIMIT}\n`);
  if (total > LIMIT || !fetched.some((name) => name.endsWith(".wasm"))) process.exitCode = 1;
}
