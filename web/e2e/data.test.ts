// Tests restoring and saving a backup in the browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inProject } from "../tools/paths.ts";
import { openGame } from "./browser.ts";
import { check } from "./check.ts";
import { pressEach, reachDepth, readStored } from "./game.ts";
import { until } from "./wait.ts";

const BACKUP = inProject("tests/fixtures/backup.json");
/** A page script that sets `hasAsked` when the page requests persistent storage. */
const SPY_ON_PERSIST = `StorageManager.prototype.persist = async () => (globalThis.hasAsked = true);`;

function filesOf(path: string): Record<string, string> {
  return (JSON.parse(readFileSync(path, "utf8")) as { files: Record<string, string> }).files;
}

/**
 * Asserts that `whole` contains every key and value of `part`. `whole` may have more keys, because
 * the game adds newer keys when it rewrites an old file.
 */
function assertContains(whole: unknown, part: unknown, place: string): void {
  if (typeof part !== "object" || part === null) {
    assert.equal(whole, part, place);
    return;
  }
  for (const [key, value] of Object.entries(part)) {
    const actual = (whole as Record<string, unknown> | undefined)?.[key];
    assertContains(actual, value, `${place}.${key}`);
  }
}

check("a desktop's backup is restored, kept, and saved again", {}, async ({ page, server }) => {
  await page.addInitScript(SPY_ON_PERSIST);
  await openGame(page, server.url);
  await page.locator("#picker").setInputFiles(BACKUP);
  await reachDepth(page, 1);
  await pressEach(page, ["ArrowDown", "Enter"]);
  await until(page, "the saved match", () => readStored(page, "match.json"));
  assert.ok(await page.evaluate("hasAsked"), "The page did not ask for persistent storage");

  await openGame(page, server.url);
  const download = page.waitForEvent("download");
  // These keys open Settings, which is the last row of the title screen. They then open "Your
  // data", the second row from the end, and save a backup.
  await pressEach(page, ["ArrowUp", "Enter", "ArrowUp", "ArrowUp", "Enter", "Enter"]);
  const savedFile = await download;
  const saved = filesOf(await savedFile.path());
  const restored = filesOf(BACKUP);
  assert.deepEqual(Object.keys(saved), Object.keys(restored));
  for (const [name, text] of Object.entries(restored)) {
    const again = saved[name] ?? "";
    if (name.endsWith(".json")) assertContains(JSON.parse(again), JSON.parse(text), name);
    else for (const line of text.split("\n")) assert.ok(again.split("\n").includes(line), line);
  }
});
