// Measures the time from a real key event to changed pixels, for any falling-block game that is
// running on a virtual screen, in a window or in a browser:
//
//   latency.ts SCREEN_FILE LEFT TOP WIDTH HEIGHT
//
// SCREEN_FILE is the file that `Xvfb -fbdir` keeps the screen in. The rectangle must hold the
// falling piece and nothing else in a vivid colour. The keys go to the focused window of $DISPLAY.

import { spawn } from "node:child_process";
import { openSync, readSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { summarise } from "./statistics.ts";

const PRESSES = 40;
const GIVE_UP_MS = 3000;
/** A pixel belongs to the piece if its red, green and blue differ by more than this. */
const VIVID = 100;
const BYTES_PER_PIXEL = 4;

const [screenFile, ...numbers] = process.argv.slice(2);
const [left = 0, top = 0, width = 0, height = 0] = numbers.map(Number);
if (!screenFile || !height) throw new Error("Usage: latency.ts SCREEN_FILE LEFT TOP WIDTH HEIGHT");

// The file is in the XWD format: a header, a table of colours, and then the pixels.
const screen = openSync(screenFile, "r");
const header = Buffer.alloc(100);
readSync(screen, header, { position: 0 });
const bytesPerRow = header.readUInt32BE(48);
const pixelsStart = header.readUInt32BE(0) + 12 * header.readUInt32BE(76);
const row = Buffer.alloc(width * BYTES_PER_PIXEL);

function isVivid(offset: number): boolean {
  const blue = row.readUInt8(offset);
  const green = row.readUInt8(offset + 1);
  const red = row.readUInt8(offset + 2);
  return Math.max(red, green, blue) - Math.min(red, green, blue) > VIVID;
}

/** Returns the column of the piece's left edge, which does not change when the piece falls. */
function leftEdge(): number {
  let edge = width;
  // A cell is many pixels tall, so most rows can be skipped.
  for (let y = top; y < top + height; y += 8) {
    readSync(screen, row, { position: pixelsStart + y * bytesPerRow + left * BYTES_PER_PIXEL });
    for (let x = 0; x < edge; x++) {
      if (isVivid(x * BYTES_PER_PIXEL)) edge = x;
    }
  }
  return edge;
}

// One xdotool process sends all the keys, so that the time to start it is not measured.
const keyboard = spawn("xdotool", ["-"], { stdio: ["pipe", "inherit", "inherit"] });
const times: number[] = [];
for (let press = 0; press < PRESSES; press++) {
  // The pauses differ, so that the keys arrive at every point of a frame.
  await sleep(120 + ((press * 7) % 17));
  const before = leftEdge();
  const key = press % 2 === 0 ? "Left" : "Right";
  const pressed = performance.now();
  keyboard.stdin.write(`keydown --delay 0 ${key} sleep 0.04 keyup --delay 0 ${key}\n`);
  while (Math.abs(leftEdge() - before) < 8) {
    if (performance.now() - pressed > GIVE_UP_MS) throw new Error("The piece did not move.");
    await sleep(1);
  }
  times.push(performance.now() - pressed);
}
keyboard.stdin.end();
console.table([summarise(times)]);
