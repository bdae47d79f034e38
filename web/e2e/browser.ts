// Opens the built site in Chromium, for the end-to-end tests and for scripts that take screenshots.

import { spawn } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import type { Readable, Writable } from "node:stream";
import {
  chromium,
  type Browser,
  type BrowserContextOptions,
  type ConnectOverCDPTransport,
  type Page,
} from "playwright-core";
import { inProject } from "../tools/paths.ts";
import { serve, type Server } from "../tools/server.ts";
import { scratchFolder } from "./scratch.ts";

/**
 * The longest that a test waits for anything. With software rendering on a busy machine, the game
 * can take most of a minute to start.
 */
export const DEADLINE_MS = 180_000;
export const SITE = inProject("dist");
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const SCREENSHOTS = process.env.MINOFALL_SCREENSHOTS ?? join(tmpdir(), "minofall-screenshots");
const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];
const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

export interface VisitOptions extends BrowserContextOptions {
  site?: string;
  flags?: string[];
  /**
   * Whether tabs can really be hidden and lose the focus. By default, Playwright makes every page
   * believe that it is visible and focused.
   */
  hasRealTabs?: boolean;
}

export interface Visit {
  page: Page;
  server: Server;
  /** Console errors and uncaught exceptions so far. */
  errors: string[];
}

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = BROWSER_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error("Put chromium on PATH, or set CHROMIUM to the browser's path.");
  return found;
}

/**
 * Starts Chromium without Playwright's launcher, so that its tabs can be hidden. Playwright then
 * connects to it through a pipe.
 */
function launchWithRealTabs(args: string[]): Promise<Browser> {
  const plain = ["--headless", "--no-sandbox", "--remote-debugging-pipe", "--window-size=800,600"];
  const profile = `--user-data-dir=${scratchFolder()}`;
  const child = spawn(findChromium(), [...args, ...plain, profile, "about:blank"], {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });
  const toBrowser = child.stdio[3] as Writable;
  const fromBrowser = child.stdio[4] as Readable;
  const transport: ConnectOverCDPTransport = {
    send(message: { method?: string }) {
      // Playwright always turns on focus emulation, which stops a tab from being hidden, so that
      // request is changed to turn it off.
      const fakesFocus = message.method === "Emulation.setFocusEmulationEnabled";
      const sent = fakesFocus ? { ...message, params: { enabled: false } } : message;
      toBrowser.write(`${JSON.stringify(sent)}\0`);
    },
    close: () => child.kill(),
  };
  let unfinished = "";
  fromBrowser.setEncoding("utf8").on("data", (chunk: string) => {
    const messages = (unfinished + chunk).split("\0");
    unfinished = messages.pop() ?? "";
    for (const message of messages) transport.onmessage?.(JSON.parse(message) as object);
  });
  child.on("exit", () => transport.onclose?.());
  return chromium.connectOverCDP(transport, { noDefaults: true });
}

/**
 * Starts a new browser and a server for the site, and calls `use` with a blank page. The site is
 * served below a sub-path, as many hosts would serve it.
 */
export async function withBrowser(
  { site = SITE, flags = [], hasRealTabs = false, ...options }: VisitOptions,
  use: (visit: Visit) => Promise<void>,
): Promise<void> {
  const args = [...FLAGS, ...flags];
  const browser = await (hasRealTabs
    ? launchWithRealTabs(args)
    : chromium.launch({ executablePath: findChromium(), args }));
  const server = await serve(site, { base: "/games/minofall/" });
  try {
    const defaults = { viewport: { width: 1280, height: 720 }, locale: "en-US" };
    const context =
      browser.contexts()[0] ?? (await browser.newContext({ ...defaults, ...options }));
    context.setDefaultTimeout(DEADLINE_MS);
    const page = await context.newPage();
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    page.on("console", (message) => {
      if (message.type() === "error") errors.push(message.text());
      if (process.env.MINOFALL_CONSOLE) console.log(`[${message.type()}] ${message.text()}`);
    });
    await use({ page, server, errors });
  } finally {
    server.close();
    await browser.close();
  }
}

/**
 * Loads `url` and waits for the game to start. If the page shows its error screen, throws that
 * screen's message.
 */
export async function openGame(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await waitForGame(page);
}

export async function waitForGame(page: Page): Promise<void> {
  await page.waitForFunction(() => document.body.dataset.state !== "loading", null, {
    polling: 100,
  });
  await throwIfFailed(page);
}

/** Makes the page add a performance mark named "title" when its loading screen goes. */
export async function markTitle(page: Page): Promise<void> {
  await page.addInitScript(() => {
    new MutationObserver(() => performance.mark("title")).observe(document, {
      subtree: true,
      attributeFilter: ["data-state"],
    });
  });
}

export async function throwIfFailed(page: Page): Promise<void> {
  const failure = page.locator("#failure");
  if (await failure.isVisible()) throw new Error(`The page says: ${await failure.innerText()}`);
}

export async function screenshot(page: Page, name: string): Promise<string> {
  mkdirSync(SCREENSHOTS, { recursive: true });
  const path = join(SCREENSHOTS, `web-${name}.png`);
  await page.screenshot({ path });
  return path;
}
