// Tests fullscreen, including in a browser that does not support it.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { openGame } from "./browser.ts";
import { check } from "./check.ts";
import { frames, landPiece, readStored } from "./game.ts";
import { until } from "./wait.ts";

// This page script removes the fullscreen API, because an iPhone lacks it. The script also stores
// settings that turn fullscreen on, as a player's old settings file may do.
const IPHONE = `
  for (const name of ["requestFullscreen", "webkitRequestFullscreen", "webkitRequestFullScreen"])
    delete Element.prototype[name];
  for (const name of ["fullscreenEnabled", "fullscreenElement", "exitFullscreen"])
    delete Document.prototype[name];
  localStorage["minofall/settings.toml"] ??= "[display]\\nfullscreen = true";`;

function settingBecomes(page: Page, value: boolean): Promise<boolean> {
  return until(page, `fullscreen to be ${String(value)}`, async () =>
    (await readStored(page, "settings.toml"))?.includes(`fullscreen = ${String(value)}`),
  );
}

check("with no fullscreen the game starts, and F11 does no harm", {}, async ({ page, server }) => {
  await page.addInitScript(IPHONE);
  await openGame(page, `${server.url}?mode=zen`);
  await settingBecomes(page, false);
  await page.keyboard.press("F11");
  await frames(page, 3);
  await landPiece(page);
  await settingBecomes(page, false);
});

check("the setting follows when the browser leaves fullscreen", {}, async ({ page, server }) => {
  await openGame(page, server.url);
  await page.keyboard.press("F11");
  await settingBecomes(page, true);
  await until(page, "fullscreen", () => page.evaluate(() => document.fullscreenElement !== null));
  await page.evaluate(() => document.exitFullscreen());
  await settingBecomes(page, false);
  assert.equal(await page.evaluate(() => document.fullscreenElement), null);
});
