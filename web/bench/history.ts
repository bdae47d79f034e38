// Gives the page a long history of games, stored as the game itself would have stored them.

import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { inProject } from "../tools/paths.ts";

const GAMES_PER_VOLUME = 500;
const MS_BETWEEN_GAMES = 15 * 60 * 1000;

interface GameRecord {
  id: string;
  date: string;
  result: { time: number; score: number };
}

function fixture(name: string): string {
  return readFileSync(inProject("tests/fixtures", name), "utf8");
}

/** Returns `count` variations of the sample games, the oldest first. */
function makeGames(count: number): GameRecord[] {
  const samples = (JSON.parse(fixture("records.json")) as { games: GameRecord[] }).games;
  const rounds = Array.from({ length: Math.ceil(count / samples.length) }, () => samples);
  return rounds
    .flat()
    .slice(0, count)
    .map((sample, index) => {
      const variation = (index * 7919) % 10_007;
      const { time, score } = sample.result;
      return {
        ...sample,
        id: `game-${index}`,
        date: new Date(Date.now() - (count - index) * MS_BETWEEN_GAMES).toISOString(),
        result: { ...sample.result, time: time + variation, score: score + variation },
      };
    });
}

/** Stores `count` games and their replays for the site at `url`. */
export async function storeHistory(page: Page, url: string, count: number): Promise<void> {
  const games = makeGames(count);
  const volumes: { name: string; text: string }[] = [];
  for (let first = 0; first < count; first += GAMES_PER_VOLUME) {
    const name = `history/${String(volumes.length + 1).padStart(6, "0")}-000000.json`;
    const volume = { version: 1, games: games.slice(first, first + GAMES_PER_VOLUME) };
    volumes.push({ name, text: JSON.stringify(volume) });
  }

  // Any file of the site gives access to the site's storage, and this one does not start the game.
  await page.goto(`${url}puzzles.txt`);
  await page.evaluate(
    async ({ volumes, count, replay }) => {
      const opening = indexedDB.open("minofall", 1);
      opening.onupgradeneeded = () =>
        opening.result.createObjectStore("files", { keyPath: "name" });
      await new Promise((done) => (opening.onsuccess = done));
      const transaction = opening.result.transaction("files", "readwrite");
      const files = transaction.objectStore("files");
      for (const volume of volumes) files.put(volume);
      for (let index = 0; index < count; index++) {
        files.put({ name: `replays/game-${index}.json`, text: replay });
      }
      await new Promise((done) => (transaction.oncomplete = done));
    },
    { volumes, count, replay: fixture("replays/sprint.json") },
  );
}
