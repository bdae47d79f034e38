// Tests the page around the game: the canvas's size, scrolling and the error screens.

import assert from "node:assert/strict";
import { readPageText } from "../tools/page-text.ts";
import { openGame, PHONE, screenshot } from "./browser.ts";
import { check } from "./check.ts";
import { until } from "./wait.ts";

const text = readPageText();

check("the game fills the window and its keys never scroll", {}, async ({ page, server }) => {
  await openGame(page, server.url);
  await page.setViewportSize({ width: 844, height: 390 });
  await until(page, "the canvas to fill the window", async () => {
    const box = await page.locator("#game").boundingBox();
    return box?.width === 844 && box.height === 390;
  });

  // The page is made taller than the window, so that any key that reached the browser would scroll
  // it.
  await page.addStyleTag({ content: "html { overflow: auto } body { height: 500vh }" });
  for (const name of ["ArrowDown", "PageDown", "End", "Tab", "Space"])
    await page.keyboard.press(name);
  // The screenshot waits for a frame, by which time a scroll would have begun.
  await screenshot(page, "landscape");
  assert.deepEqual(await page.evaluate(() => [scrollY, document.activeElement?.id]), [0, "game"]);
});

for (const locale of ["en", "zh-CN"] as const) {
  const options = { locale, flags: ["--disable-webgl2"] };
  check(`without WebGL2 the page says so in ${locale}`, options, async ({ page, server }) => {
    await page.goto(server.url);
    await page.locator("#failure").waitFor();
    assert.equal(await page.locator("#message").innerText(), text[locale]["no-webgl2"]);
    await screenshot(page, `no-webgl2-${locale}`);
  });
}

check("a download that is cut short is reported", {}, async ({ page, server }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ body: "\0asm" }));
  await page.goto(server.url);
  await page.locator("#failure").waitFor();
  assert.equal(await page.locator("#message").innerText(), text.en["download-failed"]);
});

const SHARP_PHONE = { ...PHONE, deviceScaleFactor: 2 };

check("the canvas has one pixel for each device pixel", SHARP_PHONE, async ({ page, server }) => {
  await openGame(page, server.url);
  await until(page, "a canvas of 780 by 1688", () =>
    page
      .locator("#game")
      .evaluate((canvas: HTMLCanvasElement) => canvas.width === 780 && canvas.height === 1688),
  );
  await screenshot(page, "sharp-phone");
});
