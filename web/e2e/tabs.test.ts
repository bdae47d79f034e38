// Tests that no game is lost when the player switches tabs, reloads, closes the page or goes back.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { openGame, waitForGame } from "./browser.ts";
import { check } from "./check.ts";
import {
  frames,
  key,
  landPiece,
  perform,
  pressEach,
  presses,
  reachDepth,
  readStored,
  savedGame,
  startFromTitle,
} from "./game.ts";
import { until } from "./wait.ts";

const REAL_TABS = { hasRealTabs: true };
// This wait is longer than the time between two autosaves.
const AUTOSAVE_MS = 3000;

check("a tab switch saves, pauses and lets go of the keys", REAL_TABS, async ({ page, server }) => {
  await openGame(page, `${server.url}?mode=zen`);
  await landPiece(page);
  await page.keyboard.down("ArrowLeft");
  // Control is pressed here and released in the other tab, as happens when a player presses
  // Ctrl+Tab.
  await page.keyboard.down("Control");
  await frames(page, 3);
  const other = await page.context().newPage();
  await until(page, "the page to be hidden", () => page.evaluate(() => document.hidden));
  await other.keyboard.up("Control");
  assert.equal(presses(await savedGame(page), "left"), 1, "Hiding the page did not save");

  await page.bringToFront();
  await frames(page, 3);
  const paused = await savedGame(page);
  await sleep(AUTOSAVE_MS);
  assert.equal((await savedGame(page))?.result.time, paused?.result.time, "It is not paused");
  const session = await page.context().newCDPSession(page);
  // These keys are sent through the DevTools protocol, because Playwright's keyboard for this page
  // still has Control held down.
  const tap = async (code: string, key: string) => {
    for (const type of ["keyDown", "keyUp"] as const)
      await session.send("Input.dispatchKeyEvent", { type, code, key });
  };
  await tap("Escape", "Escape");
  const game = await perform(page, "ccw", () => tap("KeyZ", "z"));
  assert.ok(
    game.players[0]?.inputs?.some(([, input]) => input === "-left"),
    "Left is still down",
  );
});

check("a link acts once, and a reload loses no move", {}, async ({ page, server }) => {
  await openGame(page, `${server.url}?mode=zen&seed=7&from=friend`);
  const { id } = await landPiece(page);
  assert.equal(page.url(), `${server.url}?from=friend`);
  await page.keyboard.press("x");
  await frames(page, 3);
  await page.reload();
  await waitForGame(page);
  assert.equal(presses(await savedGame(page), "cw"), 1, "Leaving the page did not save");
  assert.equal((await startFromTitle(page)).id, id, "Enter did not continue the saved game");
});

check("a tab that waited continues where another stopped", REAL_TABS, async ({ page, server }) => {
  await openGame(page, `${server.url}?mode=zen`);
  await landPiece(page);
  await openGame(page, server.url);

  const other = await page.context().newPage();
  await openGame(other, server.url);
  await startFromTitle(other);
  await landPiece(other);
  const { id, result } = await landPiece(other);
  await other.close({ runBeforeUnload: true });

  await page.bringToFront();
  const game = await startFromTitle(page);
  assert.deepEqual([game.id, game.result.pieces], [id, result.pieces]);
  assert.equal((await landPiece(page)).id, id);
  assert.equal(await readStored(page, "records.json"), undefined, "It became two games");
});

check("Back closes a menu, and from the title leaves the site", {}, async ({ page, server }) => {
  await openGame(page, server.url);
  await pressEach(page, ["ArrowUp", "Enter", "Enter"]);
  await reachDepth(page, 2);
  await page.goBack();
  await frames(page, 3);
  // Two menus were open. One press of Esc reaches the title screen only if the browser's Back
  // button has already closed the top menu.
  await page.keyboard.press("Escape");
  await reachDepth(page, 0);
  await page.goBack();
  assert.equal(page.url(), "about:blank");
});

check("closing asks first if something could not be written", {}, async ({ page, server }) => {
  await openGame(page, `${server.url}?mode=zen`);
  await landPiece(page);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
    IDBTransaction.prototype.commit = function (this: IDBTransaction) {
      this.abort();
    };
  });
  await key(page, "Space")();
  await frames(page, 3);
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  assert.equal((await asked).type(), "beforeunload");
  await (await asked).dismiss();
});
