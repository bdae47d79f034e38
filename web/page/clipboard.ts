// Copies and pastes text for the game. If the browser denies access to the clipboard, a prompt lets
// the player copy or paste by hand.

// The game refuses pasted text that is longer than this. The page cuts a longer text to this length
// plus one character, so that the game still sees that it is too long.
const MAX_LENGTH = 1_000_000;
// The text of a paste event stays usable for this long, because the game asks for the text a frame
// or two after the player presses Ctrl+V.
const PASTE_EVENT_LIFETIME_MS = 2000;

let latestPasteEvent: { text: string; at: number } | undefined;
let pasted: string | undefined;
let wasCopied = false;

/**
 * Remembers the text of each paste event. Such an event needs no permission, while `readText` may
 * make the browser ask the player.
 */
export function acceptPastes(): void {
  addEventListener("paste", (event) => {
    latestPasteEvent = { text: event.clipboardData?.getData("text") ?? "", at: performance.now() };
  });
}

async function read(): Promise<string | null> {
  const event = latestPasteEvent;
  latestPasteEvent = undefined;
  if (event && performance.now() - event.at < PASTE_EVENT_LIFETIME_MS) return event.text;
  try {
    return await navigator.clipboard.readText();
  } catch {
    return prompt(document.title);
  }
}

async function write(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    wasCopied = true;
  } catch {
    prompt(document.title, text);
  }
}

/** Starts reading the clipboard. The game collects the text later with `takePasted`. */
export function requestPaste(): void {
  void read().then((text) => {
    pasted = text?.slice(0, MAX_LENGTH + 1);
  });
}

export function takePasted(): string | undefined {
  const text = pasted;
  pasted = undefined;
  return text;
}

export function copyText(text: string): void {
  void write(text);
}

/** Returns whether any text has reached the clipboard since the last call. */
export function takeCopied(): boolean {
  const answer = wasCopied;
  wasCopied = false;
  return answer;
}
