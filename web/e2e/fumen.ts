// Encodes fumens (shareable board diagrams). The tests use a fumen's comments to make the game show
// any text.

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/** The three digits with which the fumen format says that a page has a comment and no piece. */
const COMMENTED_PAGE = "AgW";

/** Encodes a number as `count` base-64 digits, with the least significant digit first. */
function digits(value: number, count: number): string {
  const digitAt = (place: number) => DIGITS[Math.floor(value / 64 ** place) % 64];
  return Array.from({ length: count }, (_, place) => digitAt(place)).join("");
}

/**
 * Encodes a comment as the length of its escaped text, followed by five digits for every four
 * characters.
 */
function encodeComment(comment: string): string {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Fumen is defined with `escape`.
  const escaped = escape(comment);
  let encoded = digits(escaped.length, 2);
  for (const four of escaped.match(/.{1,4}/g) ?? []) {
    // The four characters form a number in base 96, where a space (code 32) is the digit 0.
    const value = Array.from(four).reduceRight(
      (sum, character) => sum * 96 + character.charCodeAt(0) - 32,
      0,
    );
    encoded += digits(value, 5);
  }
  return encoded;
}

/** Returns the query string of a link that opens a fumen with one empty page for each comment. */
export function fumenQuery(comments: string[]): string {
  const emptyFields = `vh${digits(comments.length - 1, 1)}`;
  const pages = comments.map((comment) => COMMENTED_PAGE + encodeComment(comment));
  return `?fumen=${encodeURIComponent(`v115@${emptyFields}${pages.join("")}`)}`;
}
