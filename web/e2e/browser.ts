// Opens the built site in Chromium. For the checks, and for any script that takes screenshots.

import { existsSync, mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium, type BrowserContextOptions, type Page } from "playwright-core";
import { inProject } from "../tools/paths.ts";
import { serve, type Server } from "../tools/server.ts";

/** Software rendering on a busy machine can take most of a minute to start. */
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

/** Gives `use` a blank page in a new browser, and the site on a sub-path. */
export async function withBrowser(
  { site = SITE, flags = [], ...context }: VisitOptions,
  use: (visit: Visit) => Promise<void>,
): Promise<void> {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [...FLAGS, ...flags],
  });
  const server = await serve(site, { base: "/games/minofall/" });
  try {
    const page = await browser.newPage({
      viewport: { width: 1280, height: 720 },
      locale: "en-US",
      ...context,
    });
    page.setDefaultTimeout(DEADLINE_MS);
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

/** Loads `url` and waits for the game. Throws the page's own message if it fails. */
export async function openGame(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await page.waitForFunction(() => document.body.dataset.state !== "loading", null, {
    polling: 100,
  });
  await throwIfFailed(page);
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
