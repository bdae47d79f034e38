// Turns whatever the browser throws into words.

export function describe(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}

/** The game has its own sentence for "full", and quotes any other cause. */
export function storageCause(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull ? "full" : describe(error);
}
