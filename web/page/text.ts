// Wraps and draws the texts that the game's fonts cannot, with the fonts of the device.
// Each `font` is a value of CSS's `font`, and all sizes are in pixels.

/** A line may break before a word or an emoji, but not before the punctuation that follows one. */
const STARTS_WORD = /^[\p{L}\p{N}\p{Emoji_Presentation}]/u;
/** An opening bracket, a quote or an isolating mark stays with the word after it. */
const ENDS_OPEN = /[\p{Ps}\p{Pi}\u2068]$/u;

const canvas = document.createElement("canvas");

function contextWith(font: string): CanvasRenderingContext2D {
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("The browser has no 2D canvas");
  context.font = font;
  return context;
}

function segments(text: string, granularity: "word" | "grapheme"): string[] {
  // Firefox has had a segmenter only since version 125.
  if (!("Segmenter" in Intl)) return Array.from(text);
  const segmenter = new Intl.Segmenter(undefined, { granularity });
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** The runs of a paragraph that stay together, each with the spaces after it. */
function words(paragraph: string): string[] {
  const found: string[] = [];
  let word = "";
  for (const segment of segments(paragraph, "word")) {
    const followsSpace = word.endsWith(" ") && !segment.startsWith(" ");
    const startsWord = STARTS_WORD.test(segment) && !ENDS_OPEN.test(word);
    if (word !== "" && (followsSpace || startsWord)) {
      found.push(word);
      word = "";
    }
    word += segment;
  }
  return [...found, word];
}

export function addFont(family: string, file: Uint8Array): void {
  // The file serves every weight, so that the browser does not thicken a font that is bold already.
  document.fonts.add(new FontFace(family, file.slice(), { weight: "1 1000" }));
}

export function lineWidth(line: string, font: string): number {
  return contextWith(font).measureText(line).width;
}

/** With `breaksWords`, a word that is wider than a whole line is broken between its characters. */
export function wrapText(
  text: string,
  font: string,
  width: number,
  breaksWords: boolean,
): string[] {
  const fits = (line: string) => lineWidth(line.trimEnd(), font) <= width;
  const piecesOf = (word: string) =>
    breaksWords && !fits(word) ? segments(word, "grapheme") : [word];

  const lines: string[] = [];
  for (const paragraph of text.split("\n")) {
    let line = "";
    for (const piece of words(paragraph).flatMap(piecesOf)) {
      if (line !== "" && piece !== " " && !fits(line + piece)) {
        lines.push(line.trimEnd());
        line = "";
      }
      line += piece;
    }
    lines.push(line.trimEnd());
  }
  return lines;
}

/** The RGBA pixels of a picture of one line, whose baseline starts at `x` and `y`. */
export function drawLine(
  line: string,
  font: string,
  color: string,
  width: number,
  height: number,
  x: number,
  y: number,
): Uint8ClampedArray {
  // Setting the size also clears the canvas.
  canvas.width = width;
  canvas.height = height;
  const context = contextWith(font);
  context.fillStyle = color;
  context.fillText(line, x, y);
  return context.getImageData(0, 0, width, height).data;
}
