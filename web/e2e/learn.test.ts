// Tests the puzzles and the perfect-clear trainer in the browser.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { openGame, screenshot } from "./browser.ts";
import { check } from "./check.ts";
import { frames, watchForAnswer, pressEach, reachDepth, readStored } from "./game.ts";
import { until } from "./wait.ts";

/**
 * The keys that open the Learn menu from a new player's title screen. They move down past two rows,
 * and then right to the third button of a grid.
 */
const TO_LEARN = ["ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"];

async function learningProgress(page: Page): Promise<{ ratings: number[] } | undefined> {
  const text = await readStored(page, "learning.json");
  return text === undefined ? undefined : (JSON.parse(text) as { ratings: number[] });
}

check("the puzzles come after the title, and work offline", {}, async ({ page, server }) => {
  await openGame(page, server.url);
  await until(page, "the service worker", () =>
    page.evaluate(() => navigator.serviceWorker.controller?.state === "activated"),
  );
  server.close();
  await page.context().setOffline(true);
  await openGame(page, server.url);
  await pressEach(page, [...TO_LEARN, "ArrowRight", "Enter"]);
  await reachDepth(page, 2);
  await frames(page, 20);
  // Pressing H shows the solution, which counts as failing the puzzle and lowers the rating.
  await pressEach(page, ["Enter", "h"]);
  const { ratings } = await until(page, "a rating", () => learningProgress(page));
  assert.ok(ratings.length === 1 && ratings.every((rating) => rating < 800));
});

check("a link opens its puzzle", {}, async ({ page, server }) => {
  await openGame(page, `${server.url}?puzzle=perfect-500-0-OO-GGGGGG____GGGGGG____-O060O080`);
  await reachDepth(page, 1);
  assert.equal(new URL(page.url()).search, "");
});

check("the solver deals a perfect clear from the worker", {}, async ({ page, server }) => {
  await watchForAnswer(page, "picture");
  await openGame(page, server.url);
  await pressEach(page, [...TO_LEARN, "ArrowRight", "ArrowRight", "ArrowRight", "Enter"]);
  await reachDepth(page, 2);
  await page.keyboard.press("Enter");
  await page.locator("html[data-answered]").waitFor({ state: "attached" });
  await frames(page, 20);
  await screenshot(page, "perfect-clear");
  await page.keyboard.press("Escape");
  await reachDepth(page, 3);
});
