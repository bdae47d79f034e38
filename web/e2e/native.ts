// Runs the native game beside the page, as its server or as another player.

import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { DEADLINE_MS } from "./browser.ts";
import { nativeBinary } from "./parity.ts";
import { scratchFolder } from "./scratch.ts";

const running: ChildProcess[] = [];

/** Starts the native game with the given arguments, and returns the first line that it prints. */
export async function firstLine(...words: string[]): Promise<string> {
  const child = spawn(nativeBinary(), words, {
    env: { ...process.env, MINOFALL_HOME: scratchFolder() },
    stdio: ["ignore", "pipe", "inherit"],
    timeout: 4 * DEADLINE_MS,
    killSignal: "SIGKILL",
  });
  running.push(child);
  const [line] = (await once(createInterface(child.stdout), "line")) as [string];
  return line;
}

/** Starts `minofall serve` for a built site, and returns its address. */
export function startServer(site: string): Promise<string> {
  return firstLine("serve", "--port", "0", "--site", site);
}

export function stopNativeGames(): void {
  for (const child of running.splice(0)) child.kill("SIGKILL");
}
