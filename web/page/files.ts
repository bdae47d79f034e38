// Files that the player picks, drops or downloads.

import { picker } from "./elements.ts";

// The game refuses a larger file by its size alone.
const MAX_BYTES = 256 * 1024 * 1024;
// A browser may ask where to save before it reads the link.
const LINK_LIFETIME_MS = 60_000;

export interface IncomingFile {
  name: string;
  size: number;
  bytes: Uint8Array;
}

const incoming: IncomingFile[] = [];

/** The file as UTF-8, whichever byte-order mark it has. One that cannot be read counts as empty. */
function contents(file: File): Promise<Uint8Array> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () =>
      resolve(new TextEncoder().encode((reader.result as string | null) ?? ""));
    reader.readAsText(file.size > MAX_BYTES ? new Blob() : file);
  });
}

async function enqueue(files: File[]): Promise<void> {
  // All at once, so that the game opens them together.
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
    // Or picking the same file again would be no change.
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
