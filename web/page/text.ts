// Wraps and draws text with the device's fonts, for characters that the game's own fonts lack.
// Every `font` parameter is a value of the CSS `font` property, and all sizes are in pixels.

/**
 * Matches a piece of text that starts with a letter, a digit or an emoji. A line may break before
 * such text, but not before punctuation.
 */
const STARTS_WORD = /^[\p{L}\p{N}\p{Emoji_Presentation}]/u;
/**
 * Matches text that ends with an opening bracket, an opening quote or a Unicode isolate mark. A
 * line must not break after these.
 */
const ENDS_OPEN = /[\p{Ps}\p{Pi}\u2068]$/u;

const canvas = document.createElement("canvas");

function contextWith(font: string): CanvasRenderingContext2D {
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("The browser has no 2D canvas");
  context.font = font;
  return context;
}

function segments(text: string, granularity: "word" | "grapheme"): string[] {
  // Firefox before version 125 has no Intl.Segmenter, so there the text is split into characters.
  if (!("Segmenter" in Intl)) return Array.from(text);
  const segmenter = new Intl.Segmenter(undefined, { granularity });
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/**
 * Splits a paragraph at every place where a line may break. Each word keeps the spaces that follow
 * it.
 */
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
  // The font is registered for every weight, so that the browser does not thicken a font that is
  // already bold.
  document.fonts.add(new FontFace(family, file.slice(), { weight: "1 1000" }));
}

export function lineWidth(line: string, font: string): number {
  return contextWith(font).measureText(line).width;
}

/**
 * Splits text into lines that fit in `width`. If `breaksWords` is set, a word that is wider than a
 * whole line is split between its characters.
 */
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

/**
 * Draws one line of text with its baseline starting at (`x`, `y`), and returns the picture's RGBA
 * pixels.
 */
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
