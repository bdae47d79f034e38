// Frame rates differ a hundredfold between machines, so the checks poll and never count on a delay.

import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { DEADLINE_MS, throwIfFailed } from "./browser.ts";

const POLL_MS = 200;
// Longer than the time between two saves, so that a press is seen before it is repeated.
const REPEAT_MS = 5000;

type Probe<T> = () => Promise<T | undefined | false>;

/** Does `action` every `repeatMs` until `probe` finds something, and returns that. */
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

export function until<T>(page: Page, what: string, probe: Probe<T>): Promise<T> {
  return repeatUntil(page, what, () => Promise.resolve(), probe);
}
