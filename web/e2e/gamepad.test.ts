// Tests playing with a gamepad in the browser.

import type { Page } from "playwright-core";
import { openGame } from "./browser.ts";
import { check } from "./check.ts";
import { landPiece, savedGame } from "./game.ts";
import { repeatUntil, until } from "./wait.ts";

// These are button numbers in the standard gamepad layout.
const SOUTH = 0;
const UP = 12;

// This page script fakes a gamepad in the standard layout. A test holds a button by setting `held`
// to its number. The script also records in `lastDraw` when the game last drew.
const FAKE_GAMEPAD = `
  const like = (kind, values) =>
    Object.create(kind.prototype, Object.getOwnPropertyDescriptors(values));
  globalThis.held = undefined;
  const button = (_, index) =>
    like(GamepadButton, { pressed: index === held, value: Number(index === held) });
  navigator.getGamepads = () => [
    like(Gamepad, {
      id: "Test pad", index: 0, connected: true, mapping: "standard", timestamp: performance.now(),
      axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, button),
    }),
  ];
  globalThis.lastDraw = 0;
  const draw = WebGL2RenderingContext.prototype.drawArrays;
  WebGL2RenderingContext.prototype.drawArrays = function (...what) {
    lastDraw = performance.now();
    draw.apply(this, what);
  };`;

/**
 * Presses and releases a button. After each step it waits for the game to draw a frame, so that the
 * game has seen the change.
 */
async function press(page: Page, button: number): Promise<void> {
  for (const held of [button, undefined]) {
    const since = await page.evaluate<number>(`held = ${String(held)}; performance.now()`);
    await until(page, "a frame", () => page.evaluate<boolean>(`lastDraw > ${String(since)} + 100`));
  }
}

check("a gamepad wakes the idle title, and plays a game", {}, async ({ page, server }) => {
  await page.setViewportSize({ width: 400, height: 400 });
  await page.addInitScript(FAKE_GAMEPAD);
  await openGame(page, server.url);
  await until(page, "the title to stop drawing", () =>
    page.evaluate<boolean>("lastDraw > 0 && performance.now() > lastDraw + 3000"),
  );
  await repeatUntil(
    page,
    "A to start a game",
    () => press(page, SOUTH),
    () => savedGame(page),
  );
  await landPiece(page, () => press(page, UP));
});
