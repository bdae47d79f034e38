// Tests which fonts the page downloads, and that it draws text in scripts that the game's fonts
// lack.

import assert from "node:assert/strict";
import { basename } from "node:path";
import type { Page } from "playwright-core";
import type { Server } from "../tools/server.ts";
import { openGame, PHONE, screenshot } from "./browser.ts";
import { check } from "./check.ts";
import { fumenQuery } from "./fumen.ts";
import { frames } from "./game.ts";
import { until } from "./wait.ts";

const COMMENTS = [
  "梓萱 張偉 さくら 민수",
  "Ира Ayşe Żółw Nguyễn",
  "محمد علی\u200cرضا שָׂרָה",
  "น้องฟ้า प्रिया",
  "😀🎮 👨\u200d👩\u200d👧 🇯🇵",
  // This code point is unassigned in Unicode, so it is drawn as a box.
  "\u0378",
];

declare global {
  /** Every line that the page has drawn for the game, the oldest first. */
  var drawnLines: { text: string; picture: ImageData }[];
}

function fontsFetched(server: Server): string[] {
  const fonts = server.requests.filter((path) => path.endsWith(".otf"));
  return fonts.map((path) => basename(path)).sort();
}

/** Makes the page record every line of text that it draws, in the global `drawnLines`. */
async function recordDrawnLines(page: Page): Promise<void> {
  await page.addInitScript(() => {
    globalThis.drawnLines = [];
    const { prototype } = CanvasRenderingContext2D;
    // eslint-disable-next-line @typescript-eslint/unbound-method -- `call` supplies `this`.
    const { fillText } = prototype;
    prototype.fillText = function (this: CanvasRenderingContext2D, text, x, y) {
      fillText.call(this, text, x, y);
      const picture = this.getImageData(0, 0, this.canvas.width, this.canvas.height);
      drawnLines.push({ text, picture });
    };
  });
}

/**
 * Returns whether `words` are really on screen. It takes the latest drawn line that contains them,
 * and searches a screenshot for that line's opaque pixels.
 */
async function isOnScreen(page: Page, words: string): Promise<boolean> {
  const png = (await page.screenshot()).toString("base64");
  return page.evaluate(
    async ({ png, words }) => {
      const picture = drawnLines.filter(({ text }) => text.includes(words)).at(-1)?.picture;
      if (!picture) return false;
      const file = await (await fetch(`data:image/png;base64,${png}`)).blob();
      const bitmap = await createImageBitmap(file);
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      if (!context) throw new Error("The browser has no 2D canvas");
      context.drawImage(bitmap, 0, 0);
      const screen = context.getImageData(0, 0, bitmap.width, bitmap.height).data;

      // `picture` is an image of the line of text. `solid` lists the red, green and blue values of
      // its opaque pixels. Each `offset` is where that value would be in the screenshot's data if
      // the text were in the top left corner. The search below shifts these offsets to try every
      // position.
      const solid: { offset: number; value: number }[] = [];
      for (let pixel = 0; pixel < picture.width * picture.height; pixel++) {
        if (picture.data[pixel * 4 + 3] !== 255) continue;
        const onScreen = Math.floor(pixel / picture.width) * bitmap.width + (pixel % picture.width);
        for (const part of [0, 1, 2])
          solid.push({ offset: onScreen * 4 + part, value: picture.data[pixel * 4 + part] ?? 0 });
      }
      if (solid.length === 0) return false;
      for (let start = 0; start < screen.length; start += 4) {
        const matchesHere = solid.every(
          ({ offset, value }) => Math.abs((screen[start + offset] ?? NaN) - value) <= 2,
        );
        if (matchesHere) return true;
      }
      return false;
    },
    { png, words },
  );
}

function waitToSee(page: Page, words: string): Promise<boolean> {
  return until(page, `"${words}" on the screen`, () => isOnScreen(page, words));
}

for (const [locale, fonts] of Object.entries({
  "en-US": [],
  "zh-CN": ["bold-ui.otf", "regular-ui.otf"],
})) {
  check(
    `the title in ${locale} fetches only the fonts that it needs`,
    { locale, serviceWorkers: "block" },
    async ({ page, server }) => {
      await openGame(page, server.url);
      await frames(page, 20);
      assert.deepEqual(fontsFetched(server), fonts);
      await screenshot(page, `title-${locale}`);
    },
  );
}

check(
  "a Chinese title can be read before its fonts arrive",
  { locale: "zh-CN", serviceWorkers: "block" },
  async ({ page, server }) => {
    await recordDrawnLines(page);
    // The route's handler does nothing, so the fonts never arrive.
    await page.route("**/*.otf", () => {});
    await openGame(page, server.url);
    await waitToSee(page, "设置");
    await screenshot(page, "title-without-fonts");
  },
);

check(
  "comments in every script are drawn, with nothing fetched",
  { serviceWorkers: "block" },
  async ({ page, server }) => {
    await recordDrawnLines(page);
    await openGame(page, server.url + fumenQuery(COMMENTS));
    for (const [index, comment] of COMMENTS.entries()) {
      await waitToSee(page, comment);
      await screenshot(page, `comment-${index + 1}`);
      await page.keyboard.press("PageDown");
    }
    assert.deepEqual(fontsFetched(server), []);

    await frames(page, 10);
    const drawnSoFar = await page.evaluate(() => drawnLines.length);
    await frames(page, 10);
    const drawnLater = await page.evaluate(() => drawnLines.length);
    assert.equal(drawnLater, drawnSoFar, "A text that has not changed was drawn again");
  },
);

check("a long comment wraps on a phone", PHONE, async ({ page, server }) => {
  await recordDrawnLines(page);
  const comment = "最初にこの形を組んでから、ティースピンダブルを二回続けて打ちます。終了";
  await openGame(page, server.url + fumenQuery([comment]));
  await waitToSee(page, "最初");
  await waitToSee(page, "終了");
  assert.equal(await isOnScreen(page, comment), false);
  await screenshot(page, "long-comment");
});
