// Gives the game its file storage. Saved games, replays and the history go to IndexedDB, and small
// documents such as the settings go to localStorage.

import type { Change } from "./database.ts";
import { storageCause } from "./errors.ts";
import { readLocal, writeLocal } from "./local-files.ts";
import { isMirrored, Mirror } from "./mirror.ts";

/** Runs a storage action, and rethrows any error with a message that the game understands. */
function withPlainErrors<T>(action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new Error(storageCause(error), { cause: error });
  }
}

let hasAskedToPersist = false;

/**
 * Asks the browser not to erase the site's data. Firefox shows the player a prompt for this, so the
 * page asks only when the game first saves the player's high scores and history.
 */
function askToPersist(): void {
  // `navigator.storage` is missing on plain HTTP.
  if (!hasAskedToPersist && isSecureContext) navigator.storage.persist().catch(console.warn);
  hasAskedToPersist = true;
}

/**
 * Opens the storage and returns the functions that the game calls. It never rejects: if the browser
 * blocks storage, the game still starts, and each read or write fails instead.
 */
export async function openStorage() {
  const [opened] = await Promise.allSettled([Mirror.open()]);
  const mirror = (): Mirror => {
    if (opened.status === "rejected") throw opened.reason;
    return opened.value;
  };
  // If IndexedDB is blocked, saved games and high scores are stored in localStorage instead. Files
  // in folders, such as replays, still go to the `Mirror`, which needs IndexedDB. Reading or
  // writing those files then fails.
  const isInMirror = (name: string): boolean =>
    opened.status === "fulfilled" ? isMirrored(name) : name.includes("/");
  const apply = (change: Change): void =>
    withPlainErrors(() => {
      if (isInMirror(change.name)) mirror().change(change);
      else writeLocal(change);
    });

  return {
    read: (name: string): string | undefined =>
      withPlainErrors(() => (isInMirror(name) ? mirror().read(name) : readLocal(name)?.text)),

    /**
     * Loads the named replays, and calls `then` asynchronously. The replays can be read only during
     * that call.
     */
    whenReadable: (names: string[], then: () => void): void => {
      if (opened.status === "fulfilled") void opened.value.whenReadable(names, then);
      else queueMicrotask(then);
    },

    write: (name: string, text: string): void => {
      apply({ name, text });
      if (name === "records.json") askToPersist();
    },

    remove: (name: string): void => apply({ name }),

    list: (folder: string): string[] =>
      withPlainErrors(() =>
        mirror()
          .names()
          .filter((name) => name.startsWith(folder)),
      ),

    saveOnLeaving: (flushGame: () => boolean): void => {
      const flush = (): boolean => {
        const isWritten = flushGame();
        const isSafe = opened.status === "rejected" || opened.value.flush();
        return isWritten && isSafe;
      };
      // Saving starts as soon as the page is hidden, because a phone may close a hidden page
      // without sending another event.
      document.addEventListener("visibilitychange", () => {
        if (document.hidden) flush();
      });
      addEventListener("pagehide", flush);
      addEventListener("beforeunload", (event) => {
        const isSaved = flush();
        // Preventing the default makes the browser ask the player whether to leave.
        if (!isSaved) event.preventDefault();
      });
    },

    takeFailure: (): string[] | undefined =>
      opened.status === "fulfilled" ? opened.value.failures.shift() : undefined,
  };
}
