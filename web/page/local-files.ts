// The game's files in localStorage. It holds only about 5 MB, but a write is done at once, even in a closing tab.

import type { Change } from "./database.ts";

const PREFIX = "minofall/";
/** Stands for the removal of a file that IndexedDB may still hold. */
const REMOVED = "";
/** Changes with more characters than this would crowd out the settings. */
const MAX_STAGED_LENGTH = 1_000_000;

/** What localStorage has for a file: its text, its removal, or nothing. */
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

/** Keeps changes that are on their way to IndexedDB: all of them, or none. Returns whether they fitted. */
export function stage(changes: Change[], staysLocal: (name: string) => boolean): boolean {
  const length = changes.reduce((sum, { text }) => sum + (text?.length ?? 0), 0);
  if (length > MAX_STAGED_LENGTH) return false;
  const replaced: Change[] = [];
  try {
    for (const { name, text } of changes) {
      const before = localStorage.getItem(PREFIX + name) ?? undefined;
      writeLocal({ name, text: staysLocal(name) ? text : (text ?? REMOVED) });
      replaced.push({ name, text: before });
    }
    return true;
  } catch {
    replaced.reverse().forEach(writeLocal);
    return false;
  }
}
