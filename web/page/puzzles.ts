// Downloads the puzzles. To keep the first download small, the game asks for them only after the
// title screen has appeared.

const RETRY_MS = 5000;

let text: string | undefined;
let isFetching = false;

async function fetchPuzzles(): Promise<void> {
  const response = await fetch("puzzles.txt");
  if (!response.ok) throw new Error(`puzzles.txt: ${response.status}`);
  text = await response.text();
}

/**
 * Returns the puzzle file's text, or undefined until it has arrived. The first call starts the
 * download.
 */
export function puzzles(): string | undefined {
  if (!isFetching) {
    isFetching = true;
    fetchPuzzles().catch(() => setTimeout(() => (isFetching = false), RETRY_MS));
  }
  return text;
}
