// The games and the history, in IndexedDB. IndexedDB is asynchronous and the game is not, so:
//
// - Every file but the replays is mirrored in memory. A replay is loaded when it is asked for.
// - A change is first staged in localStorage, and leaves it once IndexedDB has the change. What a closed tab left
//   there is committed at the next start. So are the saves of version 0.1, which kept them in localStorage.
// - The changes of one task are staged together and committed together, so a game that moves from one file to
//   another is never missing from both.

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

/** The records change together with the games. They are small, so localStorage is their only home. */
function staysLocal(name: string): boolean {
  return name.startsWith("records.");
}

export function isMirrored(name: string): boolean {
  return name.includes("/") || /^(save|match|records)\./.test(name);
}

export class Mirror {
  /** The name and cause of each write that failed after `change` had returned. */
  readonly failures: string[][] = [];

  private readonly files = new Map<string, string>();
  private readonly replayNames = new Set<string>();
  /** The replays that `whenReadable` has loaded for the callback that is running. */
  private loadedReplays = new Map<string, string>();
  /** The latest change to each file that IndexedDB does not have yet. */
  private readonly uncommitted = new Map<string, Change>();
  /** Those of the uncommitted changes that are only in memory. */
  private readonly unstaged = new Map<string, Change>();
  private isFlushQueued = false;
  private isCommitting = false;
  private hasFailed = false;

  static async open(): Promise<Mirror> {
    // Other tabs may change files while this one reads them.
    const otherTabs = new BroadcastChannel("minofall/files");
    const heardMeanwhile: Change[] = [];
    otherTabs.onmessage = (event: MessageEvent<Change>) => heardMeanwhile.push(event.data);
    const mirror = new Mirror(await openDatabase(), otherTabs);
    const { files, replayNames } = await readContents(mirror.database);
    for (const name of replayNames) mirror.replayNames.add(name);
    for (const change of [...files, ...heardMeanwhile]) mirror.remember(change);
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

  /** Loads replays, so that `read` gives them while `then` runs. */
  async whenReadable(names: string[], then: () => void): Promise<void> {
    // These may leave memory for IndexedDB while the others are being read.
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

  /** A file that fails to be written stays in memory, so the player can still export it. */
  change(change: Change): void {
    this.remember(change);
    this.uncommitted.set(change.name, change);
    this.unstaged.set(change.name, change);
    this.otherTabs.postMessage(change);
    if (!this.isFlushQueued) queueMicrotask(() => this.flush());
    this.isFlushQueued = true;
  }

  /** Writes the changes so far. Returns whether they would all survive the tab's closing now. */
  flush(): boolean {
    this.isFlushQueued = false;
    if (stage([...this.unstaged.values()], staysLocal)) this.unstaged.clear();
    void this.commitAll();
    return this.unstaged.size === 0;
  }

  private commitLeftovers(): void {
    const names = localNames().filter((name) => isMirrored(name) && !staysLocal(name));
    for (const change of names.flatMap((name) => readLocal(name) ?? [])) {
      this.remember(change);
      this.uncommitted.set(change.name, change);
      this.otherTabs.postMessage(change);
    }
    void this.commitAll();
  }

  /** Runs one transaction at a time, so that no change is committed without those before it. */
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

  /** After a failure the removal of replays goes first and alone, since it makes the room for the rest. */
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
      // A later change to the file waits for the next transaction.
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

/** Deleting replays makes no room in localStorage, so its being full is not reported as a full store. */
function writeRecords(change: Change): void {
  try {
    writeLocal(change);
  } catch (error) {
    throw new Error(describe(error), { cause: error });
  }
}
