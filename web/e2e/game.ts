// Helps the tests to play the game in a page, and to see what happened by reading the files that
// the game stores.

import type { Page } from "playwright-core";
import { repeatUntil, until } from "./wait.ts";

export interface Recording {
  id: string;
  mode?: string;
  seed?: number;
  players: { inputs?: [number, unknown][] }[];
  result: { state: string; time: number; score: number; lines: number; pieces: number };
}

export function readStored(page: Page, name: string): Promise<string | undefined> {
  return page.evaluate(
    (name) =>
      new Promise<string | undefined>((resolve) =>
        minofallHost.whenReadable([name], () => resolve(minofallHost.read(name))),
      ),
    name,
  );
}

export async function savedGame(page: Page): Promise<Recording | undefined> {
  const text = await readStored(page, "save.json");
  return text === undefined ? undefined : (JSON.parse(text) as Recording);
}

/** Counts how many times the first player pressed `action` in a recorded game. */
export function presses(game: Recording | undefined, action: string): number {
  const inputs = game?.players[0]?.inputs ?? [];
  return inputs.filter(([, input]) => input === action || input === `+${action}`).length;
}

/** Waits until the game has run this many more frames. */
export async function frames(page: Page, count: number): Promise<void> {
  for (let frame = 0; frame < count; frame++) {
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(done)));
  }
}

/** Waits until `depth` menus are open on top of the title screen. */
export function reachDepth(page: Page, depth: number): Promise<boolean> {
  const here = () => page.evaluate<number>("history.state?.depth ?? 0");
  return until(page, `menu depth ${depth}`, async () => (await here()) === depth);
}

export async function pressEach(page: Page, names: string[]): Promise<void> {
  for (const name of names) await page.keyboard.press(name);
}

/** Returns a function that presses the named key. */
export function key(page: Page, name: string): () => Promise<void> {
  return () => page.keyboard.press(name);
}

/**
 * Presses Enter on the title screen until a new or a continued game is running, and returns that
 * game's save.
 */
export async function startFromTitle(page: Page): Promise<Recording> {
  const stoppedAt = (await savedGame(page))?.result.time;
  return repeatUntil(page, "Enter to start a game", key(page, "Enter"), async () => {
    const game = await savedGame(page);
    return game?.result.time !== stoppedAt && game;
  });
}

/** Repeats `input` until the saved game records one more press of `action`. */
export async function perform(
  page: Page,
  action: string,
  input: () => Promise<unknown>,
): Promise<Recording> {
  const before = presses(await savedGame(page), action);
  return repeatUntil(page, `${action} to be recorded`, input, async () => {
    const game = await savedGame(page);
    return presses(game, action) > before && game;
  });
}

/**
 * Hard-drops a piece and waits for it to lock. It first waits for the hard drop to be recorded,
 * because gravity alone would also lock a piece.
 */
export async function landPiece(
  page: Page,
  input: () => Promise<unknown> = key(page, "Space"),
): Promise<Recording> {
  const before = (await savedGame(page))?.result.pieces ?? 0;
  await perform(page, "hard_drop", input);
  return until(page, "a piece to land", async () => {
    const game = await savedGame(page);
    return game && game.result.pieces > before && game;
  });
}

/** Hard-drops until the game `id` is over, and returns the text of its replay. */
export function loseGame(page: Page, id: string): Promise<string> {
  const replay = () => readStored(page, `replays/${id}.json`);
  return repeatUntil(page, "the game to be lost", key(page, "Space"), replay, 1000);
}

export async function flickDown(page: Page, x: number, y: number): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const touch = (type: "touchStart" | "touchMove" | "touchEnd", distance?: number) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: distance === undefined ? [] : [{ x, y: y + distance }],
    });
  // The touch events are sent without waiting in between. The browser takes a frame to acknowledge
  // each event, so waiting would turn the flick into a slow drag.
  await Promise.all([
    touch("touchStart", 0),
    ...[50, 100, 150].map((distance) => touch("touchMove", distance)),
    touch("touchEnd"),
  ]);
  await session.detach();
}

/**
 * Makes the page set `data-answered` on its root element once the search worker posts an answer
 * that contains `word`.
 */
export async function watchForAnswer(page: Page, word: string): Promise<void> {
  await page.addInitScript((wanted) => {
    globalThis.Worker = class extends Worker {
      constructor(url: string | URL, options?: WorkerOptions) {
        super(url, options);
        this.addEventListener("message", ({ data }: MessageEvent<string | null>) => {
          if (data?.includes(wanted)) document.documentElement.dataset.answered = "yes";
        });
      }
    };
  }, word);
}
