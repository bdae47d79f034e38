// The game's files. Games and the history go to IndexedDB, and the small documents to localStorage.

import type { Change } from "./database.ts";
import { storageCause } from "./errors.ts";
import { readLocal, writeLocal } from "./local-files.ts";
import { isMirrored, Mirror } from "./mirror.ts";

function withPlainErrors<T>(action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new Error(storageCause(error), { cause: error });
  }
}

let hasAskedToPersist = false;

/** Browsers may erase a site's data unless asked not to. Firefox asks the player, so this waits for a first game. */
function askToPersist(): void {
  // `navigator.storage` is missing on plain HTTP.
  if (!hasAskedToPersist && isSecureContext) navigator.storage.persist().catch(console.warn);
  hasAskedToPersist = true;
}

/** Never rejects: blocked storage fails each time it is used, and the game starts anyway. */
export async function openStorage() {
  const [opened] = await Promise.allSettled([Mirror.open()]);
  const mirror = (): Mirror => {
    if (opened.status === "rejected") throw opened.reason;
    return opened.value;
  };
  // Where IndexedDB is blocked, localStorage still keeps the saves and the latest records.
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

    /** A replay can be read only from within `then`, which is never called before this returns. */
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
      // A phone may end a hidden page with no further event.
      document.addEventListener("visibilitychange", () => document.hidden && flush());
      addEventListener("pagehide", flush);
      addEventListener("beforeunload", (event) => flush() || event.preventDefault());
    },

    takeFailure: (): string[] | undefined =>
      opened.status === "fulfilled" ? opened.value.failures.shift() : undefined,
  };
}
