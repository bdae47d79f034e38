// Measures how exactly the page records the length of a tap. It taps a key and a touch button, and
// compares each tap in the saved game with the timestamps of the browser's own events.

import { resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Page } from "playwright-core";
import { openGame, PHONE, SITE, withBrowser } from "../e2e/browser.ts";
import { presses, savedGame } from "../e2e/game.ts";
import { until } from "../e2e/wait.ts";
import { NO_DRAWING_FLAGS, skipPixels } from "./no-drawing.ts";
import { summarise } from "./statistics.ts";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    taps: { type: "string", default: "100" },
    // Without a GPU, drawing gives a few frames a second. Not drawing gives 60.
    draw: { type: "boolean", default: false },
  },
});

/** Where the button that moves the piece left is on a phone. */
const LEFT_BUTTON = { x: 50, y: 710 };

interface Device {
  /** The events that the browser sends for a press and for a release. */
  events: string[];
  /** Returns a function that presses or releases Left. */
  connect: (page: Page) => Promise<(isDown: boolean) => Promise<unknown>>;
}

const DEVICES: Record<string, Device> = {
  key: {
    events: ["keydown", "keyup"],
    connect: (page) =>
      Promise.resolve((isDown) => page.keyboard[isDown ? "down" : "up"]("ArrowLeft")),
  },
  touch: {
    events: ["pointerdown", "pointerup"],
    async connect(page) {
      const session = await page.context().newCDPSession(page);
      return (isDown) =>
        session.send("Input.dispatchTouchEvent", {
          type: isDown ? "touchStart" : "touchEnd",
          touchPoints: isDown ? [LEFT_BUTTON] : [],
        });
    },
  },
};

/** Turns the times of alternating presses and releases into the length of each tap. */
function tapLengths(times: number[]): number[] {
  return times.flatMap((time, index) => (index % 2 === 1 ? time - (times[index - 1] ?? 0) : []));
}

/** Returns how many milliseconds too long or too short each recorded tap is. */
async function tapErrors(page: Page, device: Device): Promise<number[]> {
  const count = Number(options.taps);
  const setLeft = await device.connect(page);
  const eventTimes = await page.evaluateHandle((types) => {
    const times: number[] = [];
    for (const type of types) addEventListener(type, (event) => times.push(event.timeStamp));
    return times;
  }, device.events);

  // The browser confirms an event only after a frame, so the taps do not wait for that.
  const confirmations: Promise<unknown>[] = [];
  for (let step = 0; step < 2 * count; step++) {
    confirmations.push(setLeft(step % 2 === 0));
    await new Promise((done) => setTimeout(done, 40 + ((step * 37) % 90)));
  }
  await Promise.all(confirmations);

  const logged = await until(page, "the taps to be saved", async () => {
    const game = await savedGame(page);
    const inputs = game?.players[0]?.inputs ?? [];
    const times = inputs.filter(([, input]) => input === "+left" || input === "-left");
    return presses(game, "left") === count && inputs.at(-1)?.[1] !== "+left" && times;
  });
  const trueLengths = tapLengths(await eventTimes.jsonValue());
  const loggedLengths = tapLengths(logged.map(([time]) => time));
  return loggedLengths.map((length, tap) => Math.abs(length - (trueLengths[tap] ?? 0)));
}

const sites = positionals.length > 0 ? positionals.map((folder) => resolve(folder)) : [SITE];
const flags = options.draw ? [] : NO_DRAWING_FLAGS;
const rows: object[] = [];
for (const [name, device] of Object.entries(DEVICES)) {
  for (const site of sites) {
    const screen = name === "touch" ? PHONE : {};
    await withBrowser({ site, flags, ...screen }, async ({ page, server }) => {
      if (!options.draw) await skipPixels(page);
      await page.addInitScript(() =>
        localStorage.setItem("minofall/settings.toml", '[devices]\ntouch = "buttons"'),
      );
      await openGame(page, `${server.url}?mode=zen&seed=1`);
      await until(page, "the game", async () => ((await savedGame(page))?.result.time ?? 0) > 0);
      const errors = await tapErrors(page, device);
      const within = `${errors.filter((error) => error <= 2).length} of ${errors.length}`;
      rows.push({ device: name, site, ...summarise(errors), "within 2 ms": within });
    });
  }
}
console.table(rows);
