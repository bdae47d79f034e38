// Measures how long the page's main thread works for each frame, from Chromium's own trace. The
// time includes everything on that thread: the game, Bevy's layout and rendering, the WebGL calls,
// the key events and the garbage collector.

import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Page } from "playwright-core";
import { screenshot, SITE, withBrowser } from "../e2e/browser.ts";
import { stopNativeGames } from "../e2e/native.ts";
import { storeHistory } from "./history.ts";
import { NO_DRAWING_FLAGS, skipPixels } from "./no-drawing.ts";
import { SCENES, type Scene } from "./scenes.ts";
import { summarise } from "./statistics.ts";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    scene: { type: "string", multiple: true, default: Object.keys(SCENES) },
    seconds: { type: "string", default: "15" },
    // How many times slower Chromium makes the processor.
    slowdown: { type: "string", default: "1" },
    // How many games the player has in their history.
    games: { type: "string", default: "20" },
    // By default the page draws no pixels, for the reason given in no-drawing.ts.
    draw: { type: "boolean", default: false },
    // The file to save a profile in, for Chromium's developer tools.
    profile: { type: "string" },
  },
});

/** An event in Chromium's trace. Its times are in microseconds. */
interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  /** The processor time that the thread spent on the event. */
  tdur?: number;
}

/** Returns the milliseconds that the page's thread worked for each frame in the trace. */
function frameTimes(events: TraceEvent[]): number[] {
  const frame = events.find(({ name }) => name === "BeginMainThreadFrame");
  const onMainThread = events
    .filter(({ pid, tid }) => pid === frame?.pid && tid === frame.tid)
    .sort((first, second) => first.ts - second.ts);
  const times: number[] = [];
  let sinceLastFrame = 0;
  for (const { name, tdur = 0 } of onMainThread) {
    if (name === "RunTask") sinceLastFrame += tdur / 1000;
    if (name === "BeginMainThreadFrame") {
      times.push(sinceLastFrame);
      sinceLastFrame = 0;
    }
  }
  // The first frames are left out, because they include the work of starting the trace.
  return times.slice(2);
}

async function pressKeys(page: Page, { keys, keyInterval }: Scene): Promise<void> {
  const end = Date.now() + Number(options.seconds) * 1000;
  for (let count = 0; Date.now() < end; count++) {
    const key = keys[count % keys.length] ?? "";
    await Promise.all([page.keyboard.press(key), page.waitForTimeout(keyInterval)]);
  }
}

async function measure(page: Page, scene: Scene): Promise<number[]> {
  const browser = page.context().browser();
  if (!browser) throw new Error("The page has no browser.");
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: Number(options.slowdown) });
  if (options.profile) {
    await session.send("Profiler.enable");
    await session.send("Profiler.setSamplingInterval", { interval: 250 });
    await session.send("Profiler.start");
  }
  const categories = ["disabled-by-default-devtools.timeline"];
  await browser.startTracing(page, { categories: [...categories, `${categories[0]}.frame`] });
  await pressKeys(page, scene);
  const trace = JSON.parse(String(await browser.stopTracing())) as { traceEvents: TraceEvent[] };
  if (options.profile) {
    const { profile } = await session.send("Profiler.stop");
    writeFileSync(options.profile, JSON.stringify(profile));
  }
  return frameTimes(trace.traceEvents);
}

const sites = positionals.length > 0 ? positionals.map((folder) => resolve(folder)) : [SITE];
const flags = options.draw ? [] : NO_DRAWING_FLAGS;
const rows: object[] = [];
for (const name of options.scene) {
  const scene = SCENES[name];
  if (!scene) throw new Error(`The scenes are ${Object.keys(SCENES).join(", ")}.`);
  for (const site of sites) {
    await withBrowser({ site, flags, serviceWorkers: "block" }, async ({ page, server }) => {
      if (!options.draw) await skipPixels(page);
      await storeHistory(page, server.url, Number(options.games));
      await scene.open(page, server.url, site);
      const times = await measure(page, scene);
      const share = times.filter((time) => time < 16).length / times.length;
      const under16 = `${(share * 100).toFixed(1)}%`;
      rows.push({ scene: name, site, ...summarise(times), "under 16 ms": under16 });
      if (options.draw) await screenshot(page, `frames-${name}`);
    }).finally(stopNativeGames);
  }
}
console.table(rows);
