// Stores saved games, replays and the history in IndexedDB. IndexedDB is asynchronous, but the game
// reads and writes synchronously. This module bridges the two:
//
// - Every file except the replays is mirrored in memory. A replay is loaded only on request.
// - Each change is first "staged": written to localStorage, and removed from there once IndexedDB
//   has committed it. Changes that a closed tab left in localStorage are committed at the next
//   start. So are the saves of version 0.1, which stored them in localStorage.
// - All changes made in one JavaScript task are staged together and committed together. A game
//   that moves from one file to another is therefore never missing from both.

import {
  commit,
  isReplay,
  openDatabase,
  readContents,
  readFiles,
  type Change,
} from "./database.ts";
import { describe, storageCause } from "./errors.ts";
import { localNames, readLocal, stage, writeLocal } from "./local-files.ts";

/**
 * Returns whether a file is stored only in localStorage, and never in IndexedDB. That is true of
 * `records.json`, the small file of high scores and recent games. The `Mirror` still handles that
 * file, so that it is written in the same batch as the saved games and replays that it describes.
 */
function staysLocal(name: string): boolean {
  return name.startsWith("records.");
}

/** Returns whether a file is read and written through the `Mirror`. */
export function isMirrored(name: string): boolean {
  return name.includes("/") || /^(save|match|records)\./.test(name);
}

export class Mirror {
  /** The file name and the cause of each write that failed in the background. */
  readonly failures: string[][] = [];

  private readonly files = new Map<string, string>();
  private readonly replayNames = new Set<string>();
  /** The replays that `whenReadable` has loaded. They are kept only while its callback runs. */
  private loadedReplays = new Map<string, string>();
  /** Each file's latest change, kept until IndexedDB has stored it. */
  private readonly uncommitted = new Map<string, Change>();
  /**
   * The changes that have reached neither IndexedDB nor localStorage, and so exist only in memory.
   */
  private readonly unstaged = new Map<string, Change>();
  private isFlushQueued = false;
  private isCommitting = false;
  /** Whether the latest IndexedDB transaction failed. */
  private hasFailed = false;

  static async open(): Promise<Mirror> {
    // Other tabs may change files while this tab reads the database, so their changes are collected
    // and applied afterwards.
    const otherTabs = new BroadcastChannel("minofall/files");
    const changesWhileOpening: Change[] = [];
    otherTabs.onmessage = (event: MessageEvent<Change>) => changesWhileOpening.push(event.data);
    const mirror = new Mirror(await openDatabase(), otherTabs);
    const { files, replayNames } = await readContents(mirror.database);
    for (const name of replayNames) mirror.replayNames.add(name);
    for (const change of [...files, ...changesWhileOpening]) mirror.remember(change);
    otherTabs.onmessage = (event: MessageEvent<Change>) => mirror.takeFromOtherTab(event.data);
    mirror.commitLeftovers();
    return mirror;
  }

  private constructor(
    private readonly database: IDBDatabase,
    private readonly otherTabs: BroadcastChannel,
  ) {}

  read(name: string): string | undefined {
    const latest = this.unstaged.get(name) ?? readLocal(name);
    if (latest) return latest.text;
    if (!this.replayNames.has(name)) return this.files.get(name);
    const replay = this.loadedReplays.get(name);
    if (replay === undefined) throw new Error("IndexedDB did not give the file");
    return replay;
  }

  names(): string[] {
    return [...this.files.keys(), ...this.replayNames];
  }

  /**
   * Loads the named replays, and then calls `then`. `read` can return those replays only during
   * that call.
   */
  async whenReadable(names: string[], then: () => void): Promise<void> {
    // Replays that are not yet in IndexedDB are taken from memory, before the database is read. The
    // other order could lose a replay: if its commit finished during the read, the replay would be
    // gone from memory, and the read might have missed it too.
    const waiting = names.flatMap((name) => this.uncommitted.get(name) ?? []);
    const stored = await readFiles(this.database, names).catch((error: unknown) => {
      console.warn("Replays could not be read", error);
      return [];
    });
    for (const { name, text } of [...stored, ...waiting]) {
      if (text !== undefined) this.loadedReplays.set(name, text);
    }
    then();
    this.loadedReplays = new Map();
  }

  /**
   * Writes or removes a file. If the write fails, the file stays in memory, so the player can still
   * export it.
   */
  change(change: Change): void {
    this.remember(change);
    this.uncommitted.set(change.name, change);
    this.unstaged.set(change.name, change);
    this.otherTabs.postMessage(change);
    if (!this.isFlushQueued) queueMicrotask(() => this.flush());
    this.isFlushQueued = true;
  }

  /**
   * Copies the pending changes to localStorage, and starts committing them to IndexedDB. Returns
   * whether every change would survive if the tab closed now.
   */
  flush(): boolean {
    this.isFlushQueued = false;
    const isStaged = stage([...this.unstaged.values()], staysLocal);
    if (isStaged) this.unstaged.clear();
    void this.commitAll();
    return this.unstaged.size === 0;
  }

  /** Stores in IndexedDB any changes that an earlier visit had written only to localStorage. */
  private commitLeftovers(): void {
    const names = localNames().filter((name) => isMirrored(name) && !staysLocal(name));
    for (const change of names.flatMap((name) => readLocal(name) ?? [])) {
      this.remember(change);
      this.uncommitted.set(change.name, change);
      this.otherTabs.postMessage(change);
    }
    void this.commitAll();
  }

  /**
   * Commits every uncommitted change. Only one transaction runs at a time, so a change is never
   * stored without the changes that came before it.
   */
  private async commitAll(): Promise<void> {
    if (this.isCommitting) return;
    this.isCommitting = true;
    while (this.uncommitted.size > 0) {
      const changes = this.nextChanges();
      try {
        await this.commit(changes);
        this.hasFailed = false;
      } catch (error) {
        const written = changes.find(({ text }) => text !== undefined) ?? changes[0];
        this.failures.push([written?.name ?? "", storageCause(error)]);
        this.hasFailed = true;
        break;
      }
    }
    this.isCommitting = false;
  }

  /**
   * Returns the changes for the next transaction. After a failure, removals of replays are
   * committed first and on their own, because they free the space that the other changes need.
   */
  private nextChanges(): Change[] {
    const all = [...this.uncommitted.values()];
    const removals = all.filter(({ name, text }) => isReplay(name) && text === undefined);
    return this.hasFailed && removals.length > 0 ? removals : all;
  }

  private async commit(changes: Change[]): Promise<void> {
    const forDatabase = changes.filter(({ name }) => !staysLocal(name));
    const staged = forDatabase.flatMap(({ name }) => readLocal(name) ?? []);
    await commit(this.database, forDatabase);
    for (const { name, text } of staged) {
      const hasChangedSince = readLocal(name)?.text !== text;
      if (!hasChangedSince) writeLocal({ name });
    }
    for (const change of changes) {
      // If the file has changed again since this transaction began, its newer change stays queued
      // for the next transaction.
      if (this.uncommitted.get(change.name) !== change) continue;
      if (staysLocal(change.name) && this.unstaged.has(change.name)) writeRecords(change);
      this.uncommitted.delete(change.name);
      this.unstaged.delete(change.name);
    }
  }

  private takeFromOtherTab(change: Change): void {
    this.remember(change);
    this.uncommitted.delete(change.name);
    this.unstaged.delete(change.name);
  }

  /** Applies a change to the copy of the files in memory. */
  private remember({ name, text }: Change): void {
    if (staysLocal(name)) return;
    if (text === undefined) {
      this.files.delete(name);
      this.replayNames.delete(name);
    } else if (isReplay(name)) {
      this.replayNames.add(name);
    } else {
      this.files.set(name, text);
    }
  }
}

/**
 * Writes the player's high scores and recent games to localStorage. A quota error is rethrown as a
 * plain error, so that the game does not react by deleting replays. Replays are in IndexedDB, so
 * deleting them would free no space in localStorage.
 */
function writeRecords(change: Change): void {
  try {
    writeLocal(change);
  } catch (error) {
    throw new Error(describe(error), { cause: error });
  }
}
