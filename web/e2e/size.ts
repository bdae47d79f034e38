// Adds up the compressed size of everything that a browser downloads before the title screen appears.
// Fails if a total is over its limit.

import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { markTitle, openGame, SITE, withBrowser } from "./browser.ts";

/** The most bytes that may be downloaded before the title, for each kind of compressed file. */
const LIMITS = { ".br": 4_800_000, ".gz": 7_200_000 };
const LOCALES = ["en-US", "zh-CN"];

/** Returns the size of a file's compressed copy, or of the file itself if the site has no copy. */
function sentSize(name: string, suffix: string): number {
  const copy = join(SITE, name + suffix);
  return statSync(existsSync(copy) ? copy : join(SITE, name)).size;
}

for (const locale of LOCALES) {
  let fetched: string[] = [];
  // The service worker is blocked, so that its downloads are not counted. It starts only after the
  // title screen has appeared, and its downloads are for the next visit.
  await withBrowser({ locale, serviceWorkers: "block" }, async ({ page, server }) => {
    await markTitle(page);
    await openGame(page, server.url);
    fetched = await page.evaluate(() => {
      const title = performance.getEntriesByName("title").at(-1)?.startTime ?? Infinity;
      const before = performance
        .getEntriesByType("resource")
        .filter((entry) => entry.startTime < title);
      return ["index.html", ...before.map((entry) => entry.name)];
    });
  });
  if (!fetched.some((name) => name.endsWith(".wasm"))) throw new Error("The game was not counted.");
  for (const [suffix, limit] of Object.entries(LIMITS)) {
    let total = 0;
    for (const name of fetched.map((url) => basename(url))) {
      total += sentSize(name, suffix);
      console.log(String(sentSize(name, suffix)).padStart(10), name);
    }
    const summary = `before the title in ${locale} with ${suffix} files, of at most ${limit}\n`;
    console.log(String(total).padStart(10), summary);
    if (total > limit) process.exitCode = 1;
  }
}
