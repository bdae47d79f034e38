// Writes fumens, whose comments are a way to have the game show any text.

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/** The action of a page that has a comment and no piece. */
const COMMENTED_PAGE = "AgW";

/** A number in base 64, with its lowest digit first. */
function digits(value: number, count: number): string {
  return Array.from({ length: count }, (_, at) => DIGITS[Math.floor(value / 64 ** at) % 64]).join(
    "",
  );
}

/** The length of the escaped comment, and then five digits for every four of its characters. */
function encodeComment(comment: string): string {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- The format is defined by it.
  const escaped = escape(comment);
  let encoded = digits(escaped.length, 2);
  for (const four of escaped.match(/.{1,4}/g) ?? []) {
    const value = Array.from(four).reduceRight((sum, it) => sum * 96 + it.charCodeAt(0) - 32, 0);
    encoded += digits(value, 5);
  }
  return encoded;
}

/** The query of a link to empty pages, one for each comment. */
export function fumenQuery(comments: string[]): string {
  const emptyFields = `vh${digits(comments.length - 1, 1)}`;
  const pages = comments.map((comment) => COMMENTED_PAGE + encodeComment(comment));
  return `?fumen=${encodeURIComponent(`v115@${emptyFields}${pages.join("")}`)}`;
}
