// Checks that a replay gives the same result in the browser as in the native game.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";

export function nativeBinary(): string {
  const binary = process.env.MINOFALL_BINARY;
  assert.ok(binary, "Set MINOFALL_BINARY to the native game, as scripts/check-web does");
  return binary;
}

export async function assertSameAsNative(page: Page, replayFile: string): Promise<void> {
  const native = spawnSync(nativeBinary(), ["replay", replayFile, "--json"], { encoding: "utf8" });
  assert.equal(
    native.status,
    0,
    `${replayFile} did not play: ${native.error?.message ?? native.stderr}`,
  );

  const wasm = await page.evaluate(
    (text) => minofall.playReplay(text),
    readFileSync(replayFile, "utf8"),
  );
  assert.equal(
    wasm.trim(),
    native.stdout.trim(),
    `${replayFile}\nwasm:   ${wasm}\nnative: ${native.stdout}`,
  );
}
