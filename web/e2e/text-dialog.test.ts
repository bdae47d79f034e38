// Tests that the text dialog ignores the tap or the key press that opened it.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { openGame, PHONE } from "./browser.ts";
import { check } from "./check.ts";
import { frames } from "./game.ts";
import { repeatUntil, until } from "./wait.ts";

/** The page's functions that open the text dialog and read its answer. */
declare const minofallHost: {
  askText: (words: string[], limit: number) => void;
  takeText: () => string[] | undefined;
};

const WORDS = ["Name", "Type a name.", "Done", "Cancel"];

function takeText(page: Page): Promise<string[] | undefined> {
  return page.evaluate(() => minofallHost.takeText());
}

/**
 * Returns the centre of one of the dialog's buttons. It opens the dialog to measure the button, and
 * closes the dialog again.
 */
async function middleOf(page: Page, button: string): Promise<{ x: number; y: number }> {
  await page.evaluate((words) => minofallHost.askText(words, 16), WORDS);
  const box = await page.locator(button).boundingBox();
  assert.ok(box, `${button} is not on the screen`);
  await page.keyboard.press("Escape");
  await until(page, "the dialog to close", () => takeText(page));
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

check("the tap that opens the dialog presses nothing in it", PHONE, async ({ page, server }) => {
  await openGame(page, server.url);
  const buttons = [
    { button: "#text-done", answer: ["Ada"] },
    { button: "#text-cancel", answer: [] },
  ];
  for (const { button, answer } of buttons) {
    const { x, y } = await middleOf(page, button);
    // The game opens the dialog as the finger lifts, which is before the browser sends its click.
    await page.evaluate((words) => {
      addEventListener("pointerup", () => minofallHost.askText(words, 16), { once: true });
    }, WORDS);
    await page.touchscreen.tap(x, y);
    await frames(page, 2);
    assert.ok(await page.locator("#text-dialog").isVisible(), `The tap pressed ${button}`);

    await page.keyboard.type("Ada");
    const tap = () => page.touchscreen.tap(x, y);
    const taken = await repeatUntil(page, `a tap on ${button}`, tap, () => takeText(page));
    assert.deepEqual(taken, answer);
  }
});

check("an Enter that is still held does not submit the dialog", {}, async ({ page, server }) => {
  await openGame(page, server.url);
  await page.keyboard.down("Enter");
  await page.evaluate((words) => minofallHost.askText(words, 16), WORDS);
  // Playwright sends a second `down` of a held key as a key repeat.
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  assert.ok(await page.locator("#text-dialog").isVisible(), "The repeat pressed Done");

  await page.keyboard.type("Ada");
  await page.keyboard.press("Enter");
  assert.deepEqual(await until(page, "the name", () => takeText(page)), ["Ada"]);
});
