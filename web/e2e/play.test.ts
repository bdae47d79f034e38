// Tests playing solo games in the browser, with the keyboard and by touch.

import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { inProject } from "../tools/paths.ts";
import { openGame, PHONE, screenshot } from "./browser.ts";
import { check } from "./check.ts";
import {
  flickDown,
  frames,
  key,
  landPiece,
  loseGame,
  perform,
  readStored,
  savedGame,
  startFromTitle,
  type Recording,
} from "./game.ts";
import { assertSameAsNative } from "./parity.ts";
import { scratchFolder } from "./scratch.ts";
import { until } from "./wait.ts";

async function toggleMute(page: Page, muted: boolean): Promise<void> {
  await page.keyboard.press("m");
  await until(page, `M to set muted to ${String(muted)}`, async () => {
    const settings = (await readStored(page, "settings.toml")) ?? "";
    return /^muted = true/m.test(settings) === muted;
  });
}

check("a tap keeps its length when one frame reads all of it", {}, async ({ page, server }) => {
  await openGame(page, server.url);
  await startFromTitle(page);
  await landPiece(page);
  const trueLength = await page.locator("#game").evaluate((canvas) => {
    const press = new KeyboardEvent("keydown", { code: "ArrowLeft", key: "ArrowLeft" });
    canvas.dispatchEvent(press);
    // No frame can run while this loop keeps the page busy.
    while (performance.now() < press.timeStamp + 105);
    const release = new KeyboardEvent("keyup", { code: "ArrowLeft", key: "ArrowLeft" });
    canvas.dispatchEvent(release);
    return release.timeStamp - press.timeStamp;
  });
  const length = await until(page, "the tap to be saved", async () => {
    const inputs = (await savedGame(page))?.players[0]?.inputs ?? [];
    const timeOf = (wanted: string) => inputs.find(([, input]) => input === wanted)?.[0] ?? NaN;
    return timeOf("-left") - timeOf("+left");
  });
  assert.ok(Math.abs(length - trueLength) <= 2, `${trueLength} ms became ${length} ms`);
});

check(
  "keys play a game from the title, through a reload, to its end",
  {},
  async ({ page, server }) => {
    await openGame(page, server.url);
    await screenshot(page, "title");
    const { id } = await startFromTitle(page);
    await perform(page, "left", key(page, "ArrowLeft"));
    await landPiece(page);
    await toggleMute(page, true);
    await screenshot(page, "playing");

    await openGame(page, server.url);
    await screenshot(page, "continue");
    assert.equal((await startFromTitle(page)).id, id, "Enter did not continue the saved game");
    await landPiece(page);
    // If the game had not loaded its saved settings, this press would mute the sound instead of
    // unmuting it.
    await toggleMute(page, false);

    const replay = await loseGame(page, id);
    assert.equal((JSON.parse(replay) as Recording).result.state, "lost");
    await until(page, "the records", () => readStored(page, "records.json"));
    await until(page, "the save to go", async () => (await savedGame(page))?.id !== id);
    await screenshot(page, "over");

    await openGame(page, server.url);
    assert.equal(await readStored(page, `replays/${id}.json`), replay, "The replay was not kept");
    const replayFile = join(scratchFolder(), "played.json");
    writeFileSync(replayFile, replay);
    await assertSameAsNative(page, replayFile);
  },
);

check("every fixture gives the same result on wasm and native", {}, async ({ page, server }) => {
  const folder = inProject("tests/fixtures/replays");
  const names = readdirSync(folder).filter((name) => name.endsWith(".json"));
  assert.ok(names.length > 0, `No replays in ${folder}`);
  await openGame(page, server.url);
  for (const name of names) await assertSameAsNative(page, join(folder, name));
});

check("a link names the mode and the seed", {}, async ({ page, server }) => {
  await openGame(page, `${server.url}?mode=sprint&seed=7`);
  const { mode, seed } = await landPiece(page);
  assert.deepEqual({ mode, seed }, { mode: "sprint", seed: 7 });
});

check("on a phone a tap turns and a flick lands the piece", PHONE, async ({ page, server }) => {
  const x = PHONE.viewport.width / 2;
  const y = PHONE.viewport.height / 2;
  await openGame(page, `${server.url}?mode=sprint&seed=7`);
  // The tap is to the right of the centre, where a tap rotates the piece clockwise.
  await perform(page, "cw", () => page.touchscreen.tap(x + 40, y));
  await landPiece(page, () => flickDown(page, x, y));
  await screenshot(page, "phone");
  const view = await page.evaluate(() => [scrollX, scrollY, visualViewport?.scale]);
  assert.deepEqual(view, [0, 0, 1], "The page scrolled or zoomed");
});

check("on a phone the quickest tap works a menu", PHONE, async ({ page, server }) => {
  await openGame(page, server.url);
  const { width, height } = PHONE.viewport;
  // The test taps down the title screen until it hits the first menu row, which starts a game. Each
  // tap is shorter than a frame.
  for (let y = height / 4; y < height * 0.7; y += 30) {
    await page.touchscreen.tap(width / 2, y);
    await frames(page, 1);
  }
  const game = await until(page, "a tap to start a game", () => savedGame(page));
  assert.equal(game.mode, "marathon");
});
