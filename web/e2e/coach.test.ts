// Tests importing and reviewing replays in the browser.

import { openGame, screenshot } from "./browser.ts";
import { check } from "./check.ts";
import { frames, watchForAnswer, pressEach, reachDepth, readStored } from "./game.ts";
import { until } from "./wait.ts";

/** Returns a TETR.IO replay file in which each piece is hard-dropped where it spawns. */
function replay(name: string) {
  const drops = [10, 20, 30, 40].flatMap((frame) =>
    ["keydown", "keyup"].map((type) => ({ frame, type, data: { key: "hardDrop", subframe: 0 } })),
  );
  const stream = {
    options: { version: 19, seed: 1, handling: {} },
    events: [...drops, { frame: 50, type: "end", data: {} }],
  };
  const buffer = Buffer.from(JSON.stringify({ replay: stream }));
  return { name, mimeType: "application/octet-stream", buffer };
}

check(
  "TETR.IO's files open together, and the worker reviews them",
  {},
  async ({ page, server }) => {
    await watchForAnswer(page, "CoversHole");
    await openGame(page, server.url);
    await page.locator("#picker").setInputFiles([replay("a.ttr"), replay("b.ttr")]);
    await reachDepth(page, 1);
    await frames(page, 5);
    // The menu's first row opens a summary of both replays. The test moves down one row, to open a
    // single replay.
    await pressEach(page, ["ArrowDown", "Enter"]);
    await reachDepth(page, 2);
    await page.locator("html[data-answered]").waitFor({ state: "attached" });
    await page.keyboard.press("v");
    await until(page, "the drills", () => readStored(page, "drills.json"));
    await screenshot(page, "review");
  },
);
