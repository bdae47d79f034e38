// Tests the page's storage code without the game, using a real browser's IndexedDB and
// localStorage.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import type { Page } from "playwright-core";
import { inProject } from "../tools/paths.ts";
import { check } from "./check.ts";
import { readStored } from "./game.ts";
import { scratchFolder } from "./scratch.ts";
import { repeatUntil, until } from "./wait.ts";

const SCRIPT = `
  import { openStorage } from "./storage.ts";
  globalThis.minofallHost = await openStorage();
  minofallHost.saveOnLeaving(() => {
    if (globalThis.lastSave) minofallHost.write("save.json", lastSave);
    return true;
  });`;
/**
 * A page script that makes IndexedDB discard every write, as a browser may do when a tab closes.
 */
const DROP_WRITES = "IDBTransaction.prototype.commit = function () { this.abort(); }; null";

function buildSite(): string {
  const site = scratchFolder();
  buildSync({
    stdin: { contents: SCRIPT, resolveDir: inProject("web/page") },
    bundle: true,
    format: "esm",
    outfile: join(site, "store.js"),
  });
  const html = `<link rel="icon" href="data:,"><script type="module" src="store.js"></script>`;
  writeFileSync(join(site, "index.html"), html);
  return site;
}

const STORE = { site: buildSite() };

async function openStore(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await page.waitForFunction("globalThis.minofallHost", null, { polling: 100 });
}

/** Writes several files in one JavaScript task. A text of `null` removes the file. */
function change(page: Page, files: Record<string, string | null>): Promise<void> {
  return page.evaluate((files) => {
    for (const [name, text] of Object.entries(files)) {
      if (text === null) minofallHost.remove(name);
      else minofallHost.write(name, text);
    }
  }, files);
}

/**
 * Waits until localStorage holds only the named files, which means that all the others have moved
 * to IndexedDB.
 */
function waitForLocalStorage(page: Page, names: string[]): Promise<boolean> {
  const expected = names.map((name) => `minofall/${name}`).join();
  return until(page, `localStorage to hold only [${expected}]`, async () => {
    const keys = await page.evaluate(() => Object.keys(localStorage));
    return keys.sort().join() === expected;
  });
}

/**
 * Returns whether the file `records.json` in localStorage holds `text`. If a batch of writes is too
 * large for localStorage, the page writes that file only after IndexedDB has stored the rest of the
 * batch. So a true result also shows that IndexedDB has the other files.
 */
function hasRecords(page: Page, text: string): Promise<boolean> {
  return page.evaluate((text) => localStorage.getItem("minofall/records.json") === text, text);
}

check("the saves of version 0.1 move to IndexedDB whole", STORE, async ({ page, server }) => {
  const fixtures = ["long-save/save.json", "long-save/save.1.json", "match.json", "records.json"];
  const files = fixtures.map((path) => ({
    name: path.replace("long-save/", ""),
    text: readFileSync(inProject(`tests/fixtures/${path}`), "utf8"),
  }));
  await openStore(page, server.url);
  await page.evaluate((files) => {
    for (const { name, text } of files) localStorage.setItem(`minofall/${name}`, text);
  }, files);

  await openStore(page, server.url);
  await waitForLocalStorage(page, ["records.json"]);
  await openStore(page, server.url);
  for (const { name, text } of files) assert.equal(await readStored(page, name), text, name);
});

check("a save larger than localStorage is kept", STORE, async ({ page, server }) => {
  const save = "x".repeat(8_000_000);
  await openStore(page, server.url);
  await change(page, { "save.json": save, "records.json": "records" });
  // The save is too large for localStorage, so `records.json` is written there only after IndexedDB
  // has stored the save. Waiting for that file therefore waits for the save too.
  await waitForLocalStorage(page, ["records.json"]);
  await openStore(page, server.url);
  assert.equal((await readStored(page, "save.json"))?.length, save.length);
});

check("a tab that closes before IndexedDB writes loses nothing", STORE, async (visit) => {
  const { page, server } = visit;
  await openStore(page, server.url);
  await change(page, { "save.json": "early", "match.json": "match" });
  await waitForLocalStorage(page, []);
  await page.evaluate(DROP_WRITES);
  await change(page, { "match.json": null, "replays/match.json": "match" });
  await page.evaluate(`globalThis.lastSave = "last"`);

  await openStore(page, server.url);
  await waitForLocalStorage(page, []);
  assert.equal(await readStored(page, "save.json"), "last");
  assert.equal(await readStored(page, "match.json"), undefined);
  assert.equal(await readStored(page, "replays/match.json"), "match");
});

check("changes that belong together are never kept in part", STORE, async ({ page, server }) => {
  const before = { "save.json": "start", "save.1.json": "rest", "records.json": "all games" };
  await openStore(page, server.url);
  await change(page, before);
  await waitForLocalStorage(page, ["records.json"]);
  await page.evaluate(DROP_WRITES);
  await change(page, {
    "save.json": "x".repeat(8_000_000),
    "save.1.json": null,
    "history/1.json": "old games",
    "records.json": "new games",
  });
  await until(page, "the failure", () => page.evaluate(() => minofallHost.takeFailure()));

  const next = await page.context().newPage();
  await openStore(next, server.url);
  for (const [name, text] of Object.entries(before))
    assert.equal(await readStored(next, name), text, name);
});

check("a replay is listed at the start, and loaded only on request", STORE, async (visit) => {
  const { page, server } = visit;
  await openStore(page, server.url);
  await change(page, { "replays/a.json": "replay" });
  await waitForLocalStorage(page, []);
  await openStore(page, server.url);
  assert.deepEqual(await page.evaluate(() => minofallHost.list("replays/")), ["replays/a.json"]);
  await assert.rejects(page.evaluate(() => minofallHost.read("replays/a.json")));
  assert.equal(await readStored(page, "replays/a.json"), "replay");
});

check("a tab sees what another has saved", STORE, async ({ page, server }) => {
  const other = await page.context().newPage();
  await openStore(page, server.url);
  await openStore(other, server.url);
  await change(other, { "save.json": "save", "replays/a.json": "replay" });
  await waitForLocalStorage(other, []);
  await until(page, "the save", async () => (await readStored(page, "save.json")) === "save");
  await until(page, "the replay", () => readStored(page, "replays/a.json"));
});

check("a full browser says so, and writes the rest once replays are gone", STORE, async (visit) => {
  const { page, server } = visit;
  // The text is random, because the browser compresses what it stores.
  const megabytes = (count: number) => randomBytes(count * 750_000).toString("base64");
  const session = await page.context().newCDPSession(page);
  const { origin } = new URL(server.url);
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 10_000_000 });
  await openStore(page, server.url);
  // Chromium sometimes counts a write twice against the quota. The store is therefore filled one
  // megabyte at a time, so that each write takes less than half of the remaining space.
  const oldReplays = Array.from({ length: 7 }, (_, index) => `replays/old-${index}.json`);
  for (const name of oldReplays) {
    await change(page, { [name]: megabytes(1), "records.json": name });
    await until(page, `${name} to be written`, () => hasRecords(page, name));
  }

  await change(page, { "replays/new.json": megabytes(4), "records.json": "every game" });
  const failure = await until(page, "the failure", () =>
    page.evaluate(() => minofallHost.takeFailure()),
  );
  assert.deepEqual(failure, ["replays/new.json", "full"]);

  await change(page, Object.fromEntries(oldReplays.map((name) => [name, null])));
  // The browser takes a while to free the space. Each new save makes the page retry its failed
  // writes.
  await repeatUntil(
    page,
    "the records to be written",
    () => change(page, { "save.json": "save" }),
    () => hasRecords(page, "every game"),
  );
  await openStore(page, server.url);
  assert.deepEqual(await page.evaluate(() => minofallHost.list("replays/")), ["replays/new.json"]);
});
