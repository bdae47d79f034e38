// Tests that the game's sound plays in the browser, and that it is suspended during a pause.

import assert from "node:assert/strict";
import { openGame } from "./browser.ts";
import { check } from "./check.ts";
import { startFromTitle } from "./game.ts";
import { until } from "./wait.ts";

// This page script keeps the audio suspended until a real key press, because Chromium counts
// Playwright's own scripts as user gestures. It also records the loudest sample so far in
// `loudest`.
const SPY_ON_AUDIO = `
  let hasGesture = false;
  addEventListener("keydown", () => (hasGesture = true), { capture: true });
  globalThis.AudioContext = class extends AudioContext {
    constructor(options) {
      super(options);
      this.suspend();
      globalThis.sound = this;
    }
    resume() {
      return hasGesture ? super.resume() : Promise.resolve();
    }
  };
  globalThis.loudest = 0;
  const connect = GainNode.prototype.connect;
  let meter;
  GainNode.prototype.connect = function (...to) {
    connect.call(this, (meter ??= new AnalyserNode(this.context, { fftSize: 32768 })));
    return connect.apply(this, to);
  };
  setInterval(() => {
    const samples = new Float32Array(32768);
    if (globalThis.sound?.state === "running") meter?.getFloatTimeDomainData(samples);
    loudest = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), loudest);
  }, 100);`;

check("sound starts with the first key, and sleeps in a pause", {}, async ({ page, server }) => {
  const loudest = () => page.evaluate<number>("loudest");
  await page.addInitScript(SPY_ON_AUDIO);
  await openGame(page, server.url);
  await startFromTitle(page);
  await until(page, "sound", async () => (await loudest()) > 0.02);
  assert.ok((await loudest()) < 1, "It clips");

  await page.keyboard.press("Escape");
  await until(page, "the sound to sleep", () =>
    page.evaluate<boolean>("sound.state !== 'running'"),
  );
  await page.evaluate("loudest = 0");
  await page.keyboard.press("Escape");
  await until(page, "sound after the pause", async () => (await loudest()) > 0.02);
});
