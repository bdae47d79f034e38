// Stores the game's files in localStorage. It holds only about 5 MB, but its writes are
// synchronous, so they succeed even in a tab that is closing.

import type { Change } from "./database.ts";

const PREFIX = "minofall/";
/**
 * The text stored in localStorage to mark a file as removed, while IndexedDB may still hold the
 * file.
 */
const REMOVED = "";
/**
 * `stage` keeps a copy of each change in localStorage until IndexedDB has stored it. This is the
 * most characters that it copies at once. More could fill localStorage and leave no room for the
 * settings.
 */
const MAX_STAGED_LENGTH = 1_000_000;

/**
 * Returns the file's text or its pending removal, or undefined if localStorage has no entry for the
 * file.
 */
export function readLocal(name: string): Change | undefined {
  const text = localStorage.getItem(PREFIX + name);
  if (text === null) return undefined;
  return text === REMOVED ? { name } : { name, text };
}

export function writeLocal({ name, text }: Change): void {
  if (text === undefined) localStorage.removeItem(PREFIX + name);
  else localStorage.setItem(PREFIX + name, text);
}

export function localNames(): string[] {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => key.slice(PREFIX.length));
}

/**
 * Writes changes to localStorage, where they are safe until IndexedDB has committed them. Returns
 * whether the changes fitted. If they did not all fit, none is written.
 */
export function stage(changes: Change[], staysLocal: (name: string) => boolean): boolean {
  const length = changes.reduce((sum, { text }) => sum + (text?.length ?? 0), 0);
  if (length > MAX_STAGED_LENGTH) return false;
  const replaced: Change[] = [];
  try {
    for (const { name, text } of changes) {
      const before = localStorage.getItem(PREFIX + name) ?? undefined;
      // A change with no text removes its file. If the file lives only in localStorage, it is
      // deleted at once. Otherwise the `REMOVED` marker is stored, because IndexedDB may still have
      // the old text.
      const textToStore = staysLocal(name) ? text : (text ?? REMOVED);
      writeLocal({ name, text: textToStore });
      replaced.push({ name, text: before });
    }
    return true;
  } catch {
    replaced.reverse().forEach(writeLocal);
    return false;
  }
}
