// Converts values that the browser throws into error messages.

export function describe(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}

/**
 * Describes a storage error for the game. Returns "full" if the browser is out of space, because
 * the game has its own message for that. The game shows any other description as it is.
 */
export function storageCause(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull ? "full" : describe(error);
}
