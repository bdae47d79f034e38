// Tests online play in the page, against the real server and a native client.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import type { Page } from "playwright-core";
import { openGame, PHONE, screenshot, SITE, waitForGame } from "./browser.ts";
import { check } from "./check.ts";
import { key, pressEach, reachDepth } from "./game.ts";
import { firstLine, startServer, stopNativeGames } from "./native.ts";
import { assertSameAsNative } from "./parity.ts";
import { scratchFolder } from "./scratch.ts";
import { repeatUntil, until } from "./wait.ts";

/** The parts of a message from the server that these tests look at. */
interface ServerReply {
  welcome?: { player: { id: string } };
  renamed?: { name: string };
  round?: { lease: { seat: number } | null; scripts: { until: number }[] };
  room?: { seated: unknown[]; latest: { seats: { state: unknown }[] } | null };
}

after(stopNativeGames);
const address = await startServer(SITE);

/** Returns a list that collects every message that the server sends to the page, newest first. */
function recordReplies(page: Page): ServerReply[] {
  const replies: ServerReply[] = [];
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) =>
      replies.unshift(JSON.parse(String(payload)) as ServerReply),
    ),
  );
  return replies;
}

/** Waits until `pick` returns a truthy value for some reply, and returns that value. */
function waitForReply<T>(
  page: Page,
  replies: ServerReply[],
  what: string,
  pick: (reply: ServerReply) => T | undefined | false,
): Promise<T> {
  return until(page, what, () => Promise.resolve(replies.map(pick).find(Boolean)));
}

/**
 * Joins a room with a native bot, and returns the result that the bot prints when its match ends.
 */
function seatBot(room: string): Promise<string> {
  return firstLine(
    "join",
    `${address}/r/${room}`,
    "--bot-level",
    "2",
    "--players",
    "2",
    "--rounds",
    "1",
    "--json",
  );
}

check(
  "a page plays a native client to the end of a match, through a reload",
  PHONE,
  async ({ page }) => {
    const replies = recordReplies(page);
    await openGame(page, `${address}/r/friday`);
    await waitForReply(page, replies, "the room", (reply) => reply.room);
    await screenshot(page, "room");
    let printed: string | undefined;
    void seatBot("friday").then((line) => (printed = line));
    await waitForReply(page, replies, "a seat", (reply) => reply.round?.lease?.seat === 0);

    replies.length = 0;
    await page.reload();
    await waitForGame(page);
    await waitForReply(page, replies, "the seat again", (reply) => reply.round?.lease?.seat === 0);
    await screenshot(page, "online-round");
    const line = await repeatUntil(
      page,
      "the match to end",
      key(page, "Space"),
      () => Promise.resolve(printed),
      200,
    );
    const result = JSON.parse(line) as { match: string; seat: number; winner: number };
    assert.deepEqual([result.seat, result.winner], [1, 1]);

    const replay = await (await fetch(`${address}/api/matches/${result.match}/rounds/1`)).text();
    const file = join(scratchFolder(), "round.json");
    writeFileSync(file, replay);
    await assertSameAsNative(page, file);
    assert.match(replay, /hard_drop/);
  },
);

check(
  "the server plays a hidden tab's board, and gives it back",
  { hasRealTabs: true },
  async ({ page }) => {
    const replies = recordReplies(page);
    const state = (reply: ServerReply) => reply.room?.latest?.seats[0]?.state;
    await openGame(page, `${address}/r/hidden`);
    await waitForReply(page, replies, "the room", (reply) => reply.room);
    void seatBot("hidden");
    await waitForReply(page, replies, "a seat", (reply) => reply.round?.lease);

    await page.context().newPage();
    await waitForReply(page, replies, "the seat to be away", (reply) => state(reply) === "away");
    await page.waitForTimeout(4000);
    replies.length = 0;
    await page.bringToFront();
    const round = await waitForReply(page, replies, "the board", (reply) => reply.round);
    assert.ok(round.lease && (round.scripts[0]?.until ?? 0) > 500, "The board stood still");
    await waitForReply(page, replies, "the seat to play", (reply) => state(reply) === "playing");
  },
);

check("the site offers its own server, and a name is typed in the page", {}, async ({ page }) => {
  const replies = recordReplies(page);
  await openGame(page, address);
  await pressEach(page, ["ArrowDown", "ArrowDown", "ArrowRight", "Enter"]);
  await reachDepth(page, 1);
  assert.equal(replies.length, 0, "It connected before a server was chosen");
  await page.keyboard.press("Enter");
  await waitForReply(page, replies, "a welcome", (reply) => reply.welcome);

  await pressEach(page, [...Array<string>(6).fill("ArrowRight"), "Enter"]);
  await page.locator("dialog input").fill("<b>小明</b>");
  await screenshot(page, "name");
  await page.keyboard.press("Enter");
  assert.equal(
    (await waitForReply(page, replies, "the name", (reply) => reply.renamed)).name,
    "<b>小明</b>",
  );
});
