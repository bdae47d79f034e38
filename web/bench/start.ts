// Measures the time and the bytes from opening the page to its title, when `minofall serve` sends it
// over a simulated 4G link. It measures a first and a second visit, with each kind of compression.

import { resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Page } from "playwright-core";
import { markTitle, openGame, SITE, withBrowser } from "../e2e/browser.ts";
import { startServer, stopNativeGames } from "../e2e/native.ts";
import { storeHistory } from "./history.ts";
import { NO_DRAWING_FLAGS, skipPixels } from "./no-drawing.ts";

/** A link of 9 Mbit/s, on which a round trip takes 170 ms. */
const FOUR_G = {
  offline: false,
  latency: 170,
  downloadThroughput: 9_000_000 / 8,
  uploadThroughput: 1_500_000 / 8,
};

/** Opens the game, and returns what the title cost. The bytes include the HTTP headers. */
async function visit(page: Page, url: string) {
  await openGame(page, url);
  return page.evaluate(() => {
    const title = performance.getEntriesByName("title")[0]?.startTime ?? NaN;
    const requests = ["navigation", "resource"]
      .flatMap((type) => performance.getEntriesByType(type) as PerformanceResourceTiming[])
      .filter((request) => request.startTime < title);
    const downloaded = Math.max(...requests.map((request) => request.responseEnd));
    return {
      bytes: requests.reduce((sum, request) => sum + request.transferSize, 0),
      "download, s": Math.round(downloaded / 10) / 100,
      "title, s": Math.round(title / 10) / 100,
    };
  });
}

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  // How many games the player has in their history.
  options: { games: { type: "string", default: "0" } },
});
const site = resolve(positionals[0] ?? SITE);
const address = await startServer(site);
const rows: object[] = [];
// Chromium accepts Brotli and service workers only from a safe address, such as this machine's own.
// With any other name it behaves as it would on a home network.
const hosts = { brotli: "127.0.0.1", gzip: "minofall.test" };
const flags = [...NO_DRAWING_FLAGS, "--host-resolver-rules=MAP minofall.test 127.0.0.1"];
for (const [compression, host] of Object.entries(hosts)) {
  await withBrowser({ site, flags, hasRealTabs: true }, async ({ page }) => {
    await skipPixels(page);
    await markTitle(page);
    const url = `${address.replace("127.0.0.1", host)}/`;
    await storeHistory(page, url, Number(options.games));
    const session = await page.context().newCDPSession(page);
    await session.send("Network.enable");
    await session.send("Network.emulateNetworkConditions", FOUR_G);
    rows.push({ compression, visit: "first", ...(await visit(page, url)) });
    await page.evaluate("navigator.serviceWorker?.ready.then(() => true)");
    await page.goto("about:blank");
    rows.push({ compression, visit: "second", ...(await visit(page, url)) });
  });
}
stopNativeGames();
console.table(rows);
