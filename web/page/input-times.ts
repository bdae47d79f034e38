// Records when each key and touch really happened, because the events reach the game through winit,
// which drops their timestamps. The game pairs the times with the events by their order, so this
// file records exactly the events that winit passes on.

import { canvas } from "./elements.ts";

const keyTimes: number[] = [];
const touchTimes: number[] = [];

function recordKey(event: KeyboardEvent): void {
  keyTimes.push(event.timeStamp);
}

function recordTouch(event: PointerEvent): void {
  if (event.pointerType !== "touch") return;
  // A browser may merge several movements into one event, and winit passes each of them on. The
  // method that lists them exists only on HTTPS and on localhost.
  const isMerged = event.type === "pointermove" && "getCoalescedEvents" in event;
  for (const part of isMerged ? event.getCoalescedEvents() : [event]) {
    touchTimes.push(part.timeStamp);
  }
}

/** Must be called before the game starts, so that these listeners run before winit's. */
export function recordInputTimes(): void {
  for (const type of ["keydown", "keyup"] as const) canvas.addEventListener(type, recordKey);
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, recordTouch);
  }
}

/** Empties `times`, and returns how many milliseconds ago each of them was. */
function takeAges(times: number[]): number[] {
  const now = performance.now();
  return times.splice(0).map((time) => now - time);
}

export function takeKeyAges(): number[] {
  return takeAges(keyTimes);
}

export function takeTouchAges(): number[] {
  return takeAges(touchTimes);
}
