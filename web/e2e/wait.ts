// Waits for conditions by polling. The tests never rely on a fixed delay, because frame rates
// differ a hundredfold between machines.

import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { DEADLINE_MS, throwIfFailed } from "./browser.ts";

const POLL_MS = 200;
// The time to wait before repeating a key press. It is longer than the gap between two autosaves,
// so the test can see a press in the saved game before it presses again.
const REPEAT_MS = 5000;

type Probe<T> = () => Promise<T | undefined | false>;

/**
 * Calls `action` every `repeatMs` until `probe` returns a truthy value, and returns that value.
 * `what` describes the condition in the timeout's error message.
 */
export async function repeatUntil<T>(
  page: Page,
  what: string,
  action: () => Promise<unknown>,
  probe: Probe<T>,
  repeatMs = REPEAT_MS,
): Promise<T> {
  const deadline = Date.now() + DEADLINE_MS;
  let nextAction = 0;
  while (Date.now() < deadline) {
    if (Date.now() >= nextAction) {
      await action();
      nextAction = Date.now() + repeatMs;
    }
    await sleep(POLL_MS);
    await throwIfFailed(page);
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`Waited ${DEADLINE_MS / 1000} s for ${what}`);
}

/** Polls `probe` until it returns a truthy value, and returns that value. */
export function until<T>(page: Page, what: string, probe: Probe<T>): Promise<T> {
  return repeatUntil(page, what, () => Promise.resolve(), probe);
}
