// A table of text files in IndexedDB, behind promises.

const DATABASE = "minofall";
const TABLE = "files";
// Some browsers never answer a request to open.
const OPEN_TIMEOUT_MS = 15_000;

export interface StoredFile {
  name: string;
  text: string;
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

export function readAll(database: IDBDatabase): Promise<StoredFile[]> {
  return new Promise((resolve, reject) => {
    const request = database.transaction(TABLE).objectStore(TABLE).getAll();
    request.onsuccess = () => resolve(request.result as StoredFile[]);
    request.onerror = () => reject(request.error ?? new Error("IndexedDB could not be read"));
  });
}

/** Writes a file, or without `text` removes it. Throws at once if the database has closed. */
export function commit(database: IDBDatabase, name: string, text?: string): Promise<void> {
  const transaction = database.transaction(TABLE, "readwrite", { durability: "strict" });
  const table = transaction.objectStore(TABLE);
  if (text === undefined) table.delete(name);
  else table.put({ name, text } satisfies StoredFile);
  // Now, in case the tab is about to close.
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error ?? new Error("The write was aborted"));
  });
}
