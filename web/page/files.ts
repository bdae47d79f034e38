// Hands picked or dropped files to the game, and downloads the files that the game exports.

import { picker } from "./elements.ts";

// The game refuses any file larger than this, so the page does not read such a file's contents.
const MAX_BYTES = 256 * 1024 * 1024;
// A download's URL stays valid for this long, because the browser may ask the player where to save
// the file before it reads the URL.
const LINK_LIFETIME_MS = 60_000;

export interface IncomingFile {
  name: string;
  size: number;
  bytes: Uint8Array;
}

const incoming: IncomingFile[] = [];

/**
 * Reads a file as text and returns it as UTF-8, converting it if its byte-order mark names another
 * encoding. A file that is unreadable or too large gives no bytes.
 */
function contents(file: File): Promise<Uint8Array> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () =>
      resolve(new TextEncoder().encode((reader.result as string | null) ?? ""));
    reader.readAsText(file.size > MAX_BYTES ? new Blob() : file);
  });
}

async function enqueue(files: File[]): Promise<void> {
  // The files are queued only once all have been read, so that the game opens them together.
  const read = async (file: File) => ({
    name: file.name,
    size: file.size,
    bytes: await contents(file),
  });
  incoming.push(...(await Promise.all(files.map(read))));
}

export function acceptFiles(): void {
  picker.addEventListener("change", () => {
    void enqueue([...(picker.files ?? [])]);
    // The picker is cleared so that picking the same file again still fires a change event.
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void enqueue([...(event.dataTransfer?.files ?? [])]);
  });
}

export function pickFile(): void {
  picker.click();
}

export function takeFile(): IncomingFile | undefined {
  return incoming.shift();
}

export function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LINK_LIFETIME_MS);
}
