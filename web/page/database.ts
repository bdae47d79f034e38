// Stores text files in one IndexedDB table, and wraps IndexedDB's callbacks in promises.

const DATABASE = "minofall";
const TABLE = "files";
// Opening the database needs a timeout, because some browsers never answer the request.
const OPEN_TIMEOUT_MS = 15_000;

// Every file name that starts with "replays/" sorts between these two strings, because "0" is the
// character after "/".
const REPLAYS_START = "replays/";
const REPLAYS_END = "replays0";

interface StoredFile {
  name: string;
  text: string;
}

/** A change to one file. The file gets the new `text`, or is removed if there is no `text`. */
export interface Change {
  name: string;
  text?: string | undefined;
}

export interface Contents {
  /** Every file that is not a replay. */
  files: StoredFile[];
  replayNames: string[];
}

export function isReplay(name: string): boolean {
  return name.startsWith(REPLAYS_START);
}

export function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE, { keyPath: "name" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("IndexedDB did not open"));
    setTimeout(() => reject(new Error("IndexedDB did not answer")), OPEN_TIMEOUT_MS);
  });
}

function finished(transaction: IDBTransaction): Promise<void> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error ?? new Error("IndexedDB gave up"));
  });
}

/**
 * Reads all the stored files except replays. For replays it reads only the names, because their
 * text can add up to hundreds of megabytes.
 */
export async function readContents(database: IDBDatabase): Promise<Contents> {
  const transaction = database.transaction(TABLE);
  const table = transaction.objectStore(TABLE);
  const before = table.getAll(IDBKeyRange.upperBound(REPLAYS_START, true));
  const after = table.getAll(IDBKeyRange.lowerBound(REPLAYS_END));
  const replayNames = table.getAllKeys(IDBKeyRange.bound(REPLAYS_START, REPLAYS_END, false, true));
  await finished(transaction);
  return {
    files: [...(before.result as StoredFile[]), ...(after.result as StoredFile[])],
    replayNames: replayNames.result as string[],
  };
}

/** Reads the named files, skipping any that do not exist. */
export async function readFiles(database: IDBDatabase, names: string[]): Promise<StoredFile[]> {
  const transaction = database.transaction(TABLE);
  const table = transaction.objectStore(TABLE);
  const requests = names.map((name) => table.get(name));
  await finished(transaction);
  return requests.flatMap((request) => (request.result as StoredFile | undefined) ?? []);
}

/** Applies the changes in one transaction, so either all of them are stored or none is. */
export async function commit(database: IDBDatabase, changes: Change[]): Promise<void> {
  const transaction = database.transaction(TABLE, "readwrite", { durability: "strict" });
  const table = transaction.objectStore(TABLE);
  for (const { name, text } of changes) {
    if (text === undefined) table.delete(name);
    else table.put({ name, text } satisfies StoredFile);
  }
  // The transaction is committed now, in case the tab is about to close.
  transaction.commit();
  await finished(transaction);
}
