// Lists the strings that the page shows by itself, outside the game. Each string is the message
// `page-<id>` in assets/text/<language>/page.ftl.

export const LANGUAGES = ["en", "zh-CN"] as const;

export const MESSAGE_IDS = [
  "title",
  "description",
  "loading",
  "starting",
  "updating",
  "reload",
  "no-script",
  "no-webgl2",
  "download-failed",
  "stopped",
] as const;

export type Language = (typeof LANGUAGES)[number];
export type Messages = Record<(typeof MESSAGE_IDS)[number], string>;
export type PageText = Record<Language, Messages>;

/**
 * Returns the first of the player's preferred languages that the page supports, ignoring regions.
 * Falls back to English.
 */
export function chooseLanguage(preferred: readonly string[]): Language {
  const base = (tag: string) => tag.toLowerCase().split("-")[0];
  const known = preferred.flatMap((tag) => LANGUAGES.filter((ours) => base(ours) === base(tag)));
  return known[0] ?? "en";
}
