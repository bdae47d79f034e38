// Tests playing offline, and updating to a new version of the site.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import type { Server } from "../tools/server.ts";
import { openGame, SITE, waitForGame } from "./browser.ts";
import { check } from "./check.ts";
import { landPiece, watchForAnswer, readStored, type Recording } from "./game.ts";
import { scratchFolder } from "./scratch.ts";
import { until } from "./wait.ts";

const NEXT_VERSION = "next-version";
const GAME_WASM = /minofall-[\w-]+\.wasm$/;

function wasmDownloads(server: Server): number {
  return server.requests.filter((path) => GAME_WASM.test(path)).length;
}

async function pageVersion(page: Page): Promise<string> {
  const version = await page.locator("html").getAttribute("data-version");
  assert.ok(version, "The page has no version");
  return version;
}

async function visitOnce(page: Page, server: Server): Promise<void> {
  await openGame(page, server.url);
  await until(page, "the service worker", () =>
    page.evaluate(() => navigator.serviceWorker.controller?.state === "activated"),
  );
}

/**
 * Imitates deploying a new build: changes the site's version, and renames its wasm file so that the
 * old name no longer exists.
 */
function publishNextVersion(site: string, version: string): void {
  const oldWasm = readdirSync(site).find((name) => GAME_WASM.test(name));
  assert.ok(oldWasm, `No wasm in ${site}`);
  const newWasm = `minofall-${NEXT_VERSION}.wasm`;
  renameSync(join(site, oldWasm), join(site, newWasm));
  for (const name of ["index.html", "service-worker.js"]) {
    const text = readFileSync(join(site, name), "utf8");
    writeFileSync(
      join(site, name),
      text.replaceAll(version, NEXT_VERSION).replaceAll(oldWasm, newWasm),
    );
  }
}

check("after one visit and one download the game plays offline", {}, async ({ page, server }) => {
  await visitOnce(page, server);
  assert.equal(wasmDownloads(server), 1);

  server.close();
  await page.context().setOffline(true);
  await openGame(page, `${server.url}?mode=sprint&seed=7`);
  await landPiece(page);
});

check("offline the bot plays from its own thread", {}, async ({ page, server }) => {
  await visitOnce(page, server);
  server.close();
  await page.context().setOffline(true);
  await watchForAnswer(page, "placement");
  await openGame(page, `${server.url}?mode=versus`);
  await page.locator("html[data-answered]").waitFor();
  await until(page, "the bot to drop a piece", async () => {
    const saved = JSON.parse((await readStored(page, "match.json")) ?? "{}") as Partial<Recording>;
    return saved.players?.[1]?.inputs?.some(([, input]) => input === "hard_drop");
  });
});

const site = scratchFolder();
cpSync(SITE, site, { recursive: true });

check("a new version arrives whole, for the next visit", { site }, async ({ page, server }) => {
  await visitOnce(page, server);
  const version = await pageVersion(page);
  publishNextVersion(site, version);

  await page.addInitScript(() => {
    navigator.serviceWorker.addEventListener("controllerchange", () => {
      document.documentElement.dataset.updated = "yes";
    });
  });
  await openGame(page, server.url);
  assert.equal(await pageVersion(page), version);
  await until(
    page,
    "the new version",
    async () => (await page.locator("html").getAttribute("data-updated")) === "yes",
  );

  await openGame(page, server.url);
  assert.equal(await pageVersion(page), NEXT_VERSION);
  assert.equal(wasmDownloads(server), 2, "Each version downloads once");
});

for (const serviceWorkers of ["allow", "block"] as const) {
  const site = scratchFolder();
  cpSync(SITE, site, { recursive: true });
  const name = `a page that its server refuses updates itself and goes on to the room (workers: ${serviceWorkers})`;

  check(name, { site, serviceWorkers }, async ({ page, server }) => {
    let refusesNext = false;
    const addresses: string[] = [];
    await page.routeWebSocket(/socket/, (socket) => {
      addresses.push(socket.url());
      if (refusesNext) socket.send(JSON.stringify({ closed: "version" }));
      refusesNext = false;
    });
    if (serviceWorkers === "allow") await visitOnce(page, server);
    await openGame(page, `${server.url}?room=friday`);

    // The mock server never answers, so the game reconnects by itself. The server then refuses the
    // game's version, which makes the page update.
    publishNextVersion(site, await pageVersion(page));
    refusesNext = true;
    await page.waitForEvent("load");
    addresses.length = 0;
    await waitForGame(page);
    assert.equal(await pageVersion(page), NEXT_VERSION);
    await until(page, "the room's socket", () =>
      Promise.resolve(addresses.some((address) => address.endsWith("/socket?room=friday"))),
    );
  });
}
