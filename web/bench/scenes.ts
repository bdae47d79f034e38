// The screens whose frames are measured, and the keys that a player presses on each.

import type { Page } from "playwright-core";
import { openGame } from "../e2e/browser.ts";
import { frames, pressEach, reachDepth } from "../e2e/game.ts";
import { firstLine, startServer } from "../e2e/native.ts";
import { inProject } from "../tools/paths.ts";

export interface Scene {
  /** Brings the page to this scene. `site` is the site's folder, and `url` is where it is served. */
  open: (page: Page, url: string, site: string) => Promise<void>;
  /** The keys that are pressed in turn, over and over, while the scene is measured. */
  keys: string[];
  /** The time from one key to the next, in milliseconds. */
  keyInterval: number;
}

const COUNTDOWN_MS = 4000;

/** Returns the keys that move a piece by `columns`, which is negative for left, and drop it. */
function dropAt(columns: number): string[] {
  const arrow = columns < 0 ? "ArrowLeft" : "ArrowRight";
  return ["ArrowUp", ...Array<string>(Math.abs(columns)).fill(arrow), "Space"];
}

const DROPS = [-4, -2, 0, 2, 4].flatMap(dropAt);

/** Returns the scene of moving through a menu. Each list of keys opens one menu on the way to it. */
function menuScene(path: string[][]): Scene {
  return {
    async open(page, url) {
      await openGame(page, url);
      for (const [index, keys] of path.entries()) {
        await pressEach(page, keys);
        await reachDepth(page, index + 1);
      }
    },
    keys: ["ArrowDown"],
    keyInterval: 150,
  };
}

export const SCENES: Record<string, Scene> = {
  solo: {
    async open(page, url) {
      // The mode is Zen, because a game of Zen cannot be lost.
      await openGame(page, `${url}?mode=zen&seed=1`);
      await page.waitForTimeout(COUNTDOWN_MS);
    },
    keys: DROPS,
    keyInterval: 80,
  },
  room: {
    async open(page, _, site) {
      const room = `${await startServer(site)}/r/eight`;
      const hasStarted = page
        .waitForEvent("websocket")
        .then((socket) =>
          socket.waitForEvent("framereceived", ({ payload }) => payload.includes('{"round":')),
        );
      for (let bot = 0; bot < 7; bot++) {
        void firstLine("join", room, "--bot-level", "3", "--players", "8", "--json");
      }
      await openGame(page, room);
      await hasStarted;
      await page.waitForTimeout(COUNTDOWN_MS);
    },
    keys: DROPS,
    // These drops clear no lines, so they are slow enough for the player to last the measurement.
    keyInterval: 200,
  },
  analysis: {
    async open(page, url) {
      await openGame(page, url);
      await page.locator("#picker").setInputFiles(inProject("tests/fixtures/replays/sprint.json"));
      await reachDepth(page, 1);
      await frames(page, 60);
    },
    // The replay plays by itself.
    keys: ["ShiftRight"],
    keyInterval: 1000,
  },
  // This is the list of keyboard controls in Settings, which is the longest menu.
  menu: menuScene([
    ["ArrowUp", "Enter"],
    ["ArrowDown", "Enter"],
  ]),
  // These three menus look through the whole history.
  modes: menuScene([["ArrowDown", "Enter"]]),
  review: menuScene([["ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"]]),
  records: menuScene([["ArrowUp", "ArrowLeft", "Enter"]]),
};
